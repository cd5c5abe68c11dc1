"""The usage log: writing it, and reading it back."""
