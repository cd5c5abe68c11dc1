"""PHP."""

# language: name=php suffixes=.php interpreters=php
