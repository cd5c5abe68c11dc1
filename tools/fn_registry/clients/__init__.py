"""The agent clients, and how they find this machine's `fn`."""
