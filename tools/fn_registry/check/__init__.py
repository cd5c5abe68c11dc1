"""`fn check`: the duplicates that a change adds, or those that stand."""
