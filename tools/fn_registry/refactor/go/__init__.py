"""Merges copies in Go."""
