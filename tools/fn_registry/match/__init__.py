"""Decides which function, if any, a command, a piece of code or a prompt is about."""
