"""Aligns two syntax trees: read them as terms, try to prove them the same, else measure."""
