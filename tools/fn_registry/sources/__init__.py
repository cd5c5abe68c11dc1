"""Readers that turn cards and source files into `Function` values. They run nothing."""
