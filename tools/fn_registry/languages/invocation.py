"""The native forms of commands and imports, spelt to work from a given folder. Hook path."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

_FOLDER_OPTIONS = {"npm": "--prefix", "pnpm": "--dir", "yarn": "--cwd", "bun": "--cwd"}
_DEFAULT_MAKEFILES = ("Makefile", "makefile", "GNUmakefile")


def quote(word: str) -> str:
    """`word` as a shell reads it back, like `shlex.quote`, which is too slow to import."""
    if word and all(char.isalnum() or char in "_@%+:,./-" for char in word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"


def path_word(path: str) -> str:
    return quote(_not_an_option(path))


def task_words(runner: str, path: str, task: str) -> list[str]:
    """The command that runs a task of the file at `path`, as seen from the current folder."""
    folder, file_name = os.path.split(_not_an_option(path))
    if runner == "make":
        other_file = [] if file_name in _DEFAULT_MAKEFILES else ["-f", file_name]
        return ["make", *(["-C", folder] if folder else []), *other_file, task]
    if runner == "just":
        return ["just", *(["-f", _not_an_option(path)] if folder else []), task]
    place = [_FOLDER_OPTIONS[runner], folder] if folder else []
    return ["bun", "run", *place, task] if runner == "bun" else [runner, *place, "run", task]


def task_command(runner: str, path: str, task: str) -> str:
    return " ".join(map(quote, task_words(runner, path, task)))


def from_folder(entry: Entry, folder: str) -> str:
    """`entry.native`, respelt to work from `folder`, which is relative to the root."""
    native = entry.native
    if not folder or not native:
        return native
    path = _relative(entry.path, folder)
    if entry.kind == "task":
        return task_command(entry.runner, path, entry.symbol)
    if entry.kind == "script" and entry.lang == "go":
        return _go_run(native, entry.path, folder)
    if entry.kind == "script":
        return f"{entry.runner} {path_word(path)}" if entry.runner else quote(_dotted(path))
    if entry.lang == "bash":
        return f"source {quote(_dotted(path))} && {quote(entry.symbol)}"
    if entry.lang in ("js", "ts"):
        return _respell_specifier(native, folder)
    if native.startswith("import runpy"):
        return native.replace(repr(entry.path), repr(path), 1)
    if native.startswith("import sys"):
        return _respell_search_path(native, entry.path, folder)
    return native


def go_command(module: str, package: str) -> str:
    """Runs a main package. `package` is relative to `module`, and that to the current folder."""
    place = f"-C {path_word(module)} " if module not in ("", ".") else ""
    return f"go run {place}{quote(_dotted(package))}"


def _go_run(native: str, path: str, folder: str) -> str:
    package = os.path.dirname(path)
    if native.rstrip("'").endswith(".go"):  # outside any module, or left out of its package
        return go_command("", _relative(path, folder))
    module = package
    while module and go_command(module, _relative(package, module)) != native:
        module = os.path.dirname(module)
    if not module or f"{folder}/".startswith(f"{module}/"):
        return go_command("", _relative(package, folder))
    return go_command(_relative(module, folder), _relative(package, module))


def _respell_specifier(native: str, folder: str) -> str:
    start, end = native.find('"./') + 1, native.rfind('"')
    if not start:
        return native
    return native[:start] + _dotted(_relative(native[start:end], folder)) + native[end:]


def _respell_search_path(native: str, path: str, folder: str) -> str:
    root = os.path.dirname(path)
    while root and f"append({root!r})" not in native:
        root = os.path.dirname(root)
    return native.replace(f"append({root!r})", f"append({_relative(root, folder)!r})", 1)


def _relative(path: str, folder: str) -> str:
    return os.path.relpath(f"/{path}", f"/{folder}")


def _dotted(path: str) -> str:
    return path if path in (".", "..") or path.startswith(("./", "../")) else f"./{path}"


def _not_an_option(path: str) -> str:
    return f"./{path}" if path.startswith(("-", "+")) else path
