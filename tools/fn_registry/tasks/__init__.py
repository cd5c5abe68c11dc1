"""Readers of task files: one module a runner."""
