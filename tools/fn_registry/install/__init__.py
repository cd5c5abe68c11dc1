"""Installs, checks and removes what connects fn to the agent client."""
