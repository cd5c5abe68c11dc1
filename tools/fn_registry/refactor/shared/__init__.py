"""What the languages that `fn merge` edits have in common."""
