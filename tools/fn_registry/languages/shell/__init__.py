"""Shell."""

# language: name=bash suffixes=.sh,.bash,.zsh aliases=sh,shell,zsh interpreters=sh,bash,dash,ksh,zsh
