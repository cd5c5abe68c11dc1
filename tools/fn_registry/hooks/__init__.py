"""What runs on the agent's events. It is hook path, with light imports only, but for the review."""

import os


def are_off() -> bool:
    return os.environ.get("FN_HOOKS", "").lower() in ("off", "0", "false")


def is_probe() -> bool:
    """`fn doctor` runs the hooks with this set: they record nothing, and say how they fared."""
    return os.environ.get("FN_PROBE") == "1"
