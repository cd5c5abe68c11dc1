"""Which code a conversation wrote, from what changed across its own tool calls."""
