"""Changes the user's list of libraries."""

import os

import tomlkit

from fn_registry.core import files, library_list, system
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo
from fn_registry.core.text import is_nameable


def add(name: str, folder: str) -> str:
    """Returns the library's root. A name that is there already is pointed at the new folder."""
    if not library_list.is_name(name):
        raise FnError(f"`{name}` cannot start an id; use letters, digits, `-` and `_`")
    if not os.path.isdir(folder):
        raise FnError("no such folder; give a checkout on this machine", folder)
    root = Repo.find(folder).root
    if not is_nameable(root):
        raise FnError("the path is not UTF-8 or has a control character; rename it", folder)
    for other, known in library_list.load().items():
        if other != name and system.realpath(known) == root:
            raise FnError(f"this is the library `{other}` already", root)
    document = _document()
    document[name] = root
    files.write_text(library_list.path(), tomlkit.dumps(document))
    return root


def remove(name: str) -> None:
    if name not in (known := library_list.load()):
        raise FnError(f"no library `{name}`; the libraries are {', '.join(known) or 'none yet'}")
    document = _document()
    del document[name]
    files.write_text(library_list.path(), tomlkit.dumps(document))


def _document() -> tomlkit.TOMLDocument:
    return tomlkit.parse((files.read_text(library_list.path()) or "").removeprefix("\ufeff"))
