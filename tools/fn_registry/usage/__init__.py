"""The usage log, and the figures drawn from it."""
