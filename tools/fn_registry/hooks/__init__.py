"""What runs on the agent's events. All of it is hook path: light imports only."""
