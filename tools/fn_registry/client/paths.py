"""Where Claude Code keeps its files."""

import os
import re
from pathlib import Path

SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"
MCP_SERVERS = ".mcp.json"

# The client cuts a longer slug here and appends a hash of its own.
SLUG_LIMIT = 200


def config_dir() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def project_slug(path: str) -> str:
    """The name of a project's folder under `projects/`; only its start, past `SLUG_LIMIT`."""
    # The client counts UTF-16 units, so a character beyond U+FFFF becomes two dashes.
    slug = re.sub(r"[^A-Za-z0-9]", lambda m: "--" if m[0] > "\uffff" else "-", path)
    return slug[:SLUG_LIMIT]
