"""Tells coding agents what a repository already has, before they rewrite it."""

__version__ = "0.3.0"
