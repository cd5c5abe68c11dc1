"""Claude Code's transcripts."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from fn_registry.clients.claude import paths
from fn_registry.clients.shared.client import Client, field, items, text
from fn_registry.clients.shared.transcripts import (
    ToolCall,
    Transcript,
    files_under,
    is_within,
    time_of,
)
from fn_registry.core import system

_OWN_WORKTREE = re.compile(rf"/{re.escape(paths.WORKTREES)}/[^/]+")


def files(roots: Collection[str]) -> list[Path]:
    slugs = {paths.project_slug(root) for root in roots}
    prefixes = tuple(f"{slug}-"[: paths.SLUG_LIMIT] for slug in slugs)
    return [
        path
        for folder in sorted(paths.projects_dir().glob("*"))
        if folder.name in slugs or folder.name.startswith(prefixes)
        for path in files_under(folder)
        if _is_ours(path, roots, folder.name if folder.name in slugs else "")
    ]


def calls(client: Client, transcript: Transcript) -> Iterator[ToolCall]:
    started_in = ""
    for record in transcript.records():
        cwd = _in_main_checkout(text(record, "cwd"))
        started_in = started_in or cwd
        session = text(record, "sessionId") or transcript.path.stem
        for block in _assistant_blocks(record):
            action = client.action(text(block, "name"), field(block, "input"))
            if action and text(block, "type") == "tool_use":
                for change in action.changes:
                    change.path = _in_main_checkout(change.path)
                place = (session, started_in, cwd or started_in)
                yield ToolCall(text(block, "id"), *place, action, time_of(record))


def _in_main_checkout(path: str) -> str:
    """The client's own worktrees are mostly gone by the time their transcripts are read."""
    return _OWN_WORKTREE.sub("", system.normpath(path)) if path else ""


def _is_ours(path: Path, roots: Collection[str], own_slug: str) -> bool:
    """A slug cannot tell `app/web` from a sibling `app-web`; the records' `cwd` can."""
    cwd = Transcript(path).first(lambda record: text(record, "cwd"))
    return is_within(cwd, roots) or (bool(own_slug) and paths.project_slug(cwd) != own_slug)


def _assistant_blocks(record: Any) -> list[Any]:
    """Many kinds of record have a `message`, but only the assistant's holds calls it made."""
    if text(record, "type") == "progress":  # a subagent's record, wrapped by its parent
        record = field(record, "data", "message")
        if text(record, "type") not in ("assistant", ""):
            return []
    elif text(record, "type") != "assistant":
        return []
    return items(record, "message", "content")
