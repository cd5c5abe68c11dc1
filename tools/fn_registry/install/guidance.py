"""The skills and the rules. A checksum in the last line tells fn's copy from an edited one."""

import hashlib
import os
import re

from fn_registry.clients.shared.setup import Setup
from fn_registry.core import files
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.render import templates

_SEAL = re.compile(r"\n<!-- fn:installed (\w+) -->\s*\Z")


def install(setup: Setup, env: templates.Environment) -> tuple[list[Edit], list[str]]:
    """The edits, and a note for each file that is left alone."""
    repo, edits, notes = setup.repo, [], []
    for path, template in setup.client.guidance.items():
        if repo.inside(path) is None:
            notes.append(f"skipped {path}: a link leads it outside the repository")
            continue
        old = files.read(repo, path)
        if old is not None and not _is_untouched(old):
            notes.append(f"kept {path}: it has your changes; delete it to get fn's text")
        elif old is None and (command := setup.client.shadowed_by(repo, path)):
            notes.append(f"skipped {path}: it would shadow your own command in {command}")
        else:
            text = templates.render(env, template).rstrip("\n") + "\n"
            sealed = f"{text}\n<!-- fn:installed {_checksum(text)} -->\n"
            edits.append(Edit(path, old, sealed.replace("\n", files.newline_of(old))))
    return edits, notes


def uninstall(repo: Repo, paths: list[str]) -> tuple[list[Edit], list[str]]:
    inside = (path for path in paths if repo.inside(path) and os.path.isfile(repo.path(path)))
    present = {path: files.read(repo, path) or "" for path in inside}
    edits = [Edit(path, text, None) for path, text in present.items() if _is_untouched(text)]
    edited = [path for path, text in present.items() if not _is_untouched(text)]
    return edits, [f"kept {path}: it has your changes" for path in edited]


def _is_untouched(text: str) -> bool:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    seal = _SEAL.search(text)
    return seal is not None and seal[1] == _checksum(text[: seal.start()])


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
