"""Rust."""

# language: name=rust suffixes=.rs
