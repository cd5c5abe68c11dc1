"""The SQLite index. No SQL is written outside this package."""
