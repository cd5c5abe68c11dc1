"""The extra `[semantic]`: an embedding model's say in a search in words. Never on the hook path."""
