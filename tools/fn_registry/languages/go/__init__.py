"""Go."""

# language: name=go suffixes=.go aliases=golang
