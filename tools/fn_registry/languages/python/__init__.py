"""Python."""

# language: name=py suffixes=.py aliases=python,python3 interpreters=python,uv
