"""Merges copies in Python."""
