"""The matcher for code: finds the definition that new code does over again."""
