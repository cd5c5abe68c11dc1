"""The SQLite index, and all of its SQL."""
