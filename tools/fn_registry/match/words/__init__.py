"""Searches every definition for a job that is described in words."""
