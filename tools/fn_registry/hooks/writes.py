"""What a write or an edit will make of the files on disk."""

import os

from fn_registry.core import system
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.core.source import Source

_NOTEBOOK = ".ipynb"
_MAX_EDITED_CHARS = 200_000  # a longer file takes too long to parse; its edit is judged alone


def placed(repo: Repo, cwd: str, given: list[Change], min_chars: int) -> list[Change]:
    """The changes inside `repo`, with paths relative to its root.

    A file's edits become one change of its whole text, in which the code around them is seen.
    """
    changes: list[Change] = []
    edited: dict[str, Change] = {}
    for change in given:
        path = system.join(cwd, change.path)
        inside = repo.inside(path)
        # A file outside, or in a worktree or repository nested inside, cannot import from here.
        if not inside or Repo.find(os.path.dirname(path)).root != repo.root:
            continue
        if inside.endswith(_NOTEBOOK) and not change.whole:
            changes.append(Change(f"{inside}.py", _cells(path), change.new, whole=False))
        elif change.whole:
            changes.append(Change(inside, current_text(path), change.new))
        elif len(change.new) >= min_chars:
            if inside not in edited:
                text = current_text(path)
                edited[inside] = Change(inside, text, text)
            file = edited[inside]
            if change.old and change.old in file.new and len(file.new) <= _MAX_EDITED_CHARS:
                file.new = file.new.replace(change.old, change.new, 1)
            else:
                changes.append(Change(inside, change.old, change.new, whole=False))
    return [*(file for file in edited.values() if file.new != file.old), *changes]


def current_text(path: str) -> str:
    return Source.of_file(path).text if os.path.isfile(path) else ""


def _cells(path: str) -> str:
    """A notebook's code, which is taken for Python."""
    import json

    try:
        cells = json.loads(current_text(path))["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    except (ValueError, KeyError, TypeError):
        return ""
