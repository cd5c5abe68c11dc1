"""Edits `muted` in fn.toml, and leaves the file's comments and layout as they are."""

from collections.abc import Sequence

import tomlkit
from tomlkit.items import Array

from fn_registry.core import files
from fn_registry.core.files import Edit
from fn_registry.core.repo import CONFIG_FILE, Repo


def edit(repo: Repo, add: Sequence[str] = (), remove: Sequence[str] = ()) -> Edit:
    """The file must be one that `config.load` accepts."""
    old = files.read(repo, CONFIG_FILE)
    mark = "\ufeff" if (old or "").startswith("\ufeff") else ""
    text = (old or "").removeprefix(mark).replace("\xa0", " ")
    # As `config.load` reads it, a lone CR ends a line too.
    newline = "\r" if "\r" in text and "\n" not in text else files.newline_of(old)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document = tomlkit.parse(text)
    key = next((key for key in document if key.lower() == "muted"), "muted")
    typed = document.get(key, [])
    before = [typed] if isinstance(typed, str) else list(typed)
    after = list(filter(None, (_without(item, remove) for item in before)))
    after += [name for name in dict.fromkeys(add) if not any(name in _names(i) for i in after)]
    if after == before:
        return Edit(CONFIG_FILE, old, old)
    if isinstance(typed, Array):
        for at in reversed(range(len(before))):
            if not (kept := _without(before[at], remove)):
                del typed[at]
            elif kept != before[at]:
                typed[at] = kept
        typed.extend(after[len(typed) :])
    else:
        document[key] = after
    new = tomlkit.dumps(document).replace("\n", newline)
    return Edit(CONFIG_FILE, old, mark + new)


def _names(item: str) -> list[str]:
    return item.replace(",", " ").split()


def _without(item: str, names: Sequence[str]) -> str:
    kept = [name for name in _names(item) if name not in names]
    return str(item) if kept == _names(item) else ", ".join(kept)
