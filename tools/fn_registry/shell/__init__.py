"""Reads shell text, and knows the programs that it names."""
