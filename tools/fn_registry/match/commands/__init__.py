"""Holds a command, or a prompt, against functions and scripts."""
