"""Where Claude Code keeps its own files."""

import os
from pathlib import Path

# The client makes worktrees of its own here, and removes them.
WORKTREES = ".claude/worktrees"
# The client cuts a longer slug here and appends a hash of its own.
SLUG_LIMIT = 200


def config_dir() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").absolute()


def user_settings() -> str:
    return (config_dir() / "settings.json").as_posix()


def projects_dir() -> Path:
    return config_dir() / "projects"


def project_slug(path: str) -> str:
    """The name of a project's folder under `projects/`; only its start, past `SLUG_LIMIT`."""
    # The client counts UTF-16 units, so a character beyond U+FFFF becomes two dashes.
    dashed = (c if c.isascii() and c.isalnum() else "--" if c > "\uffff" else "-" for c in path)
    return "".join(dashed)[:SLUG_LIMIT]
