"""The skill and the rules. A checksum in the last line tells fn's copy from an edited one."""

import hashlib
import os
import re

import jinja2

from fn_registry.clients.claude import paths
from fn_registry.core import files
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.render import templates

FILES = {
    paths.SKILL: "claude/SKILL.md.j2",
    f"{paths.RULES}/ids_naming.md": "claude/ids_naming.md.j2",
    f"{paths.RULES}/registry_calls.md": "claude/registry_calls.md.j2",
}

_SEAL = re.compile(r"\n<!-- fn:installed (\w+) -->\s*\Z")


def install(repo: Repo, env: jinja2.Environment) -> tuple[list[Edit], list[str]]:
    """The edits, and a note for each file that is left alone."""
    edits, notes = [], []
    for path, template in FILES.items():
        old = files.read_text(repo.path(path))
        if old is not None and not _is_untouched(old):
            notes.append(f"kept {path}: it has your changes; delete it to get fn's text")
        elif path == paths.SKILL and old is None and (command := _own_command(repo)):
            notes.append(f"skipped {path}: it would shadow your /fn_claude in {command}")
        else:
            text = templates.render(env, template).rstrip("\n") + "\n"
            sealed = f"{text}\n<!-- fn:installed {_checksum(text)} -->\n"
            edits.append(Edit(path, old, sealed.replace("\n", files.newline_of(old))))
    return edits, notes


def uninstall(repo: Repo) -> tuple[list[Edit], list[str]]:
    present = {p: text for p in FILES if (text := files.read_text(repo.path(p))) is not None}
    edits = [Edit(path, text, None) for path, text in present.items() if _is_untouched(text)]
    edited = [path for path, text in present.items() if not _is_untouched(text)]
    return edits, [f"kept {path}: it has your changes" for path in edited]


def _own_command(repo: Repo) -> str:
    candidates = (
        ".claude/commands/fn_claude.md",
        str(paths.config_dir() / "commands/fn_claude.md"),
    )
    return next((path for path in candidates if os.path.exists(repo.path(path))), "")


def _is_untouched(text: str) -> bool:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    seal = _SEAL.search(text)
    return seal is not None and seal[1] == _checksum(text[: seal.start()])


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
