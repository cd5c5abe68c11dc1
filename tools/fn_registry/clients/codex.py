"""Codex CLI. Hook path. It voids a reply that has one key too many."""

from __future__ import annotations

import os

from fn_registry.clients.shared.client import AGENTS, Client, field, items, patches, runs, text
from fn_registry.core import system
from fn_registry.core.action import Action, Change

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator
    from pathlib import Path
    from typing import Any

    from fn_registry.clients.shared.client import Read
    from fn_registry.clients.shared.setup import Hook
    from fn_registry.clients.shared.transcripts import ToolCall, Transcript
    from fn_registry.core.finding import Finding
    from fn_registry.core.repo import Repo

_OVERRIDE = "AGENTS.override.md"
_PROJECT_CONFIG = ".codex/config.toml"
_INSTRUCTION_BYTES = 32 * 1024  # unless `project_doc_max_bytes` is set


def _runs(given: Any) -> Action | None:
    """A patch that is applied in the shell comes a second time, as `apply_patch`."""
    command = text(given, "command")
    start, is_patch, _ = command.partition("*** Begin Patch")
    return (
        None
        if is_patch and "apply_patch" in start
        else runs(in_powershell=system.IS_WINDOWS)(given)
    )


class Codex(Client):
    name = "codex"
    title = "Codex"
    tools = {"Bash": _runs, "apply_patch": patches("command")}
    waits_after_tool = False
    unlogged_shell_variable = "CODEX_THREAD_ID"  # its sandbox keeps `.git` read-only
    hook_files = (".codex/hooks.json",)
    user_hook_file = "hooks.json"
    user_approval = "start `codex`, and trust the hooks when it asks"
    signs = (".codex",)
    block_turn = 0
    approval = "start `codex` here, trust the folder, then trust the hooks when it asks"
    mcp_advice = "run `codex mcp add fn -- fn mcp`"
    transcript_mark = b'"session_meta"'

    def chosen_instructions(self, read: Read) -> list[str]:
        return [_OVERRIDE if read(_OVERRIDE) else AGENTS]

    def instruction_bytes(self, repo: Repo) -> int:
        value, _ = _setting(repo, ("project_doc_max_bytes",))
        limit = value if isinstance(value, int) else _INSTRUCTION_BYTES
        # Where fn.toml marks a subfolder, the files from git's root downward use it up first.
        folder = repo.root
        while repo.top and folder != repo.top:
            folder = os.path.dirname(folder)
            found = filter(os.path.isfile, (f"{folder}/{_OVERRIDE}", f"{folder}/{AGENTS}"))
            limit -= next(map(os.path.getsize, found), 0)
        return max(limit, 0)

    def troubles(self, repo: Repo) -> Iterator[Finding]:
        from fn_registry.clients.shared.json_file import JsonFile
        from fn_registry.core import worktrees
        from fn_registry.core.finding import Finding

        are_on, source = _setting(repo, ("features", "hooks"), ("features", "codex_hooks"))
        if are_on is False:
            message = f"`hooks = false` under `[features]` in {source} turns them off"
            yield Finding("hooks", "error", message, "remove that line")
        config = _config(repo, f"{self.home()}/config.toml")
        if config is None or (self.scope and not config):  # or Codex was never started
            return
        roots = worktrees.roots(repo)  # they share their trust
        folders = {*roots, repo.top}
        levels = {system.slashed(k): text(v, "trust_level") for k, v in _table(config, "projects")}
        if not self.scope and all(levels.get(each) != "trusted" for each in folders):
            message = "Codex does not trust this folder, so it skips the hooks"
            yield Finding("trust", "warning", message, self.approval)
            return
        [path] = self.hook_files
        hooks = JsonFile(repo, path).section("hooks")
        untrusted = [
            hook.event
            for hook in self.setup(repo).hooks()
            if not any(_is_trusted(config, system.join(root, path), hook, hooks) for root in roots)
        ]
        if untrusted:
            message = (
                f"Codex skips hooks that are new, changed or turned off: {', '.join(untrusted)}"
            )
            yield Finding("trust", "warning", message, "start `codex`, and trust them in `/hooks`")

    def home(self) -> str:
        return system.slashed(os.environ.get("CODEX_HOME") or super().home())

    def transcripts_dir(self) -> Path:
        from pathlib import Path

        return Path(self.home(), "sessions")

    def transcript_files(self, roots: Collection[str]) -> list[Path]:
        from fn_registry.clients.shared.transcripts import files_under, started_within

        paths = files_under(self.transcripts_dir())
        return started_within(paths, roots, lambda record: text(record, "payload", "cwd"))

    def calls(self, transcript: Transcript) -> Iterator[ToolCall]:
        from urllib.parse import unquote

        from fn_registry.clients.shared.transcripts import ToolCall, time_of

        session = started_in = ""
        for record in transcript.records():
            payload = field(record, "payload")
            if text(record, "type") == "session_meta":
                session = text(payload, "session_id") or text(payload, "id")
                started_in = text(payload, "cwd")
            # The model's own calls hold only the JavaScript from which it calls the tools.
            item = field(payload, "item") if text(payload, "type") == "item_completed" else None
            if action := _recorded_action(item):
                cwd = text(item, "cwd") or started_in
                cwd = unquote(cwd[len("file://") :]) if cwd.startswith("file://") else cwd
                key = f"{session}/{text(item, 'id')}"
                yield ToolCall(key, session, started_in, cwd, action, time_of(record))


def _config(repo: Repo, path: str) -> Any:
    """None for a file that cannot be read, which the client itself complains of."""
    import tomllib

    from fn_registry.core import files
    from fn_registry.core.errors import FnError

    try:
        found = files.read_text(path) if system.isabs(path) else files.read(repo, path)
        return tomllib.loads((found or "").removeprefix("\ufeff"))
    except (ValueError, RecursionError, OSError, FnError):
        return None


def _setting(repo: Repo, *spellings: tuple[str, ...]) -> tuple[Any, str]:
    """A setting, and the file whose word on it counts."""
    for path in (_PROJECT_CONFIG, f"{CLIENT.home()}/config.toml"):
        config = _config(repo, path)
        for keys in spellings:
            if (value := field(config, *keys)) is not None:
                return value, path
    return None, ""


def _table(config: Any, *keys: str) -> list[tuple[str, Any]]:
    found = field(config, *keys)
    return list(found.items()) if isinstance(found, dict) else []


def _is_trusted(config: Any, path: str, hook: Hook, hooks: Any) -> bool:
    """Trust is a hash of the hook, kept by file, event and place."""
    import hashlib
    import json

    event = "".join(f"_{c.lower()}" if c.isupper() else c for c in hook.event)[1:]
    outer, inner = hook.place
    group = hooks[hook.event][outer]
    handlers = [{"async": False, **handler} for handler in items(group, "hooks")[inner:][:1]]
    identity = {**group, "event_name": event, "hooks": handlers}
    spelt = json.dumps(identity, sort_keys=True, separators=(",", ":"))
    states = {system.slashed(key): value for key, value in _table(config, "hooks", "state")}
    kept = states.get(f"{path}:{event}:{outer}:{inner}")
    fits = text(kept, "trusted_hash") == f"sha256:{hashlib.sha256(spelt.encode()).hexdigest()}"
    return fits and field(kept, "enabled") is not False


def _recorded_action(item: Any) -> Action | None:
    from fn_registry.clients.shared import patch

    if text(item, "type") == "CommandExecution":
        words = [word for word in items(item, "command") if isinstance(word, str)]
        is_script = len(words) == 3 and words[1] in ("-c", "-lc")
        return _runs({"command": words[2] if is_script else " ".join(words)})
    files = field(item, "changes")
    if text(item, "type") != "FileChange" or not isinstance(files, dict):
        return None
    changes = []
    for path, change in files.items():
        if text(change, "type") == "add":
            changes.append(Change(path, "", text(change, "content")))
        changes += patch.hunks(path, text(change, "unified_diff").splitlines())
    return Action(changes=changes)


CLIENT = Codex()
