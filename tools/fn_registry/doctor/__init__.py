"""The checks of `fn doctor`."""
