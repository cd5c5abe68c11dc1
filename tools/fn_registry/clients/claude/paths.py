"""Where Claude Code keeps its files. Hook path."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

SETTINGS = ".claude/settings.json"
LOCAL_SETTINGS = ".claude/settings.local.json"
MCP_SERVERS = ".mcp.json"
SKILL = ".claude/skills/fn_claude/SKILL.md"
RULES = ".claude/rules"

SESSION_VARIABLE = "CLAUDE_CODE_SESSION_ID"
PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR"
ENV_FILE_VARIABLE = "CLAUDE_ENV_FILE"  # what is appended there reaches later Bash calls

# The client cuts a longer slug here and appends a hash of its own.
SLUG_LIMIT = 200


def config_dir() -> Path:
    from pathlib import Path

    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def project_slug(path: str) -> str:
    """The name of a project's folder under `projects/`; only its start, past `SLUG_LIMIT`."""
    # The client counts UTF-16 units, so a character beyond U+FFFF becomes two dashes.
    dashed = (c if c.isascii() and c.isalnum() else "--" if c > "\uffff" else "-" for c in path)
    return "".join(dashed)[:SLUG_LIMIT]
