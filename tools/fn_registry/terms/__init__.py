"""Turns commands, code and prompts into the terms that are compared."""
