"""Finds the task or script that does the job of a typed command. Hook path."""
