"""Turns the index into the files that agents and people read."""
