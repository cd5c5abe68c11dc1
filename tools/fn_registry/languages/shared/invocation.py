"""The line that imports or runs an entry, spelt for a given folder or file. Hook path."""

from __future__ import annotations

from fn_registry import languages
from fn_registry.core import system
from fn_registry.core.text import without_controls
from fn_registry.shell.quoting import dotted, path_word, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.core.repo import Repo
    from fn_registry.languages.shared.language import Language
    from fn_registry.languages.shared.neighbours import Neighbours


def from_folder(entry: Record, folder: str) -> str:
    """What works without fn from `folder`, which is relative to the root. Not for a task."""
    if not folder or not entry.native:
        return entry.native
    language = language_of(entry)
    if entry.kind != "script":
        return (language and language.spell(entry, folder)) or entry.native
    path = relative(entry.path, folder)
    by_path = f"{entry.runner} {path_word(path)}" if entry.runner else quote(dotted(path))
    return (language and language.spell_script(entry, folder)) or by_path


def in_file(entry: Record, file_path: str, repo: Repo | Neighbours | None = None) -> str:
    """The line that code in `file_path` needs to call an entry; "" where there is none.

    With a `repo` it is spelt as the repository's other files spell it. What the reader must know
    besides, such as a dependency to add, is in a comment of the language's.
    """
    language = language_of(entry)
    if language is None or entry.kind in ("script", "task"):
        return entry.native
    if entry.path == file_path:
        return f"{language.line_comments[0]} same file: call {name_in(entry, file_path, repo)}"
    if entry.card and entry.native and not entry.module:  # such as a type, which is not found
        return entry.native
    files = neighbours_of(repo)
    if not language.offers(entry, file_path, files):
        return ""
    return without_controls(language.spell_in(entry, file_path, files))


def name_in(entry: Record, file_path: str, repo: Repo | Neighbours | None = None) -> str:
    """What code in `file_path` calls an entry by, such as `shop::slug`."""
    language = language_of(entry)
    return language.name_in(entry, file_path, neighbours_of(repo)) if language else entry.symbol


def neighbours_of(repo: Repo | Neighbours | None) -> Neighbours:
    from fn_registry.languages.shared import neighbours  # a command's hint reads no other file

    return neighbours.of(repo)


def language_of(entry: Record) -> Language | None:
    return languages.for_path(entry.path) or languages.get(entry.lang)


def relative(path: str, folder: str) -> str:
    """Both are relative to the root."""
    return system.relpath(f"/{path}", f"/{folder}")
