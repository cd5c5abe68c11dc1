"""The part of `sqlite3` that reading needs, without its import of `datetime`. Hook path."""

from _sqlite3 import Connection, DatabaseError, Error, connect

__all__ = ["Connection", "DatabaseError", "Error", "connect"]
