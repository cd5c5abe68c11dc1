"""Merges copies in TypeScript and JavaScript."""
