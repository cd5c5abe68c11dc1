"""Finds the task or script that does the job of a typed command. Hook path.

`search` retrieves, `pairing` and `fit` measure, and `choice` scores and applies `vetoes`.
"""
