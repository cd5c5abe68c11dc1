"""The functions that a command or a piece of code already uses. Hook path."""

from __future__ import annotations

import os

from fn_registry.languages.reach import family_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Protocol

    from fn_registry.shell.parser import Command
    from fn_registry.store.reader import Entry

    class Lookup(Protocol):
        """An `Index`, or the same answers from memory."""

        def by_id(self, ids: Iterable[str]) -> list[Entry]: ...
        def by_name(self, names: Iterable[str]) -> list[Entry]: ...
        def by_symbol(self, symbols: Iterable[str]) -> list[Entry]: ...
        def by_path(self, paths: Iterable[str]) -> list[Entry]: ...


_TASK_FILES = {
    "make": ("GNUmakefile", "makefile", "Makefile"),
    "just": ("justfile", "Justfile", "JUSTFILE", ".justfile"),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json",)),
}
_FOLDER_OPTIONS = ("-C", "--directory", "--prefix", "--dir", "--cwd")
_FILE_OPTIONS = ("-f", "--file", "--makefile", "--justfile")
_PACKAGE_OPTIONS = ("--filter", "-F", "--workspace", "-w")
_DRY_RUNS = ("-n", "--dry-run", "--show", "--list", "--summary", "--help", "--just-print")
_NPM_SHORTHANDS = {
    "test": "test",
    "t": "test",
    "start": "start",
    "stop": "stop",
    "restart": "restart",
}
_INTERPRETERS = (
    "bash",
    "sh",
    "zsh",
    "dash",
    "source",
    ".",
    "node",
    "bun",
    "deno",
    "tsx",
    "ruby",
    "perl",
)
_LAUNCHERS = ("uv", "poetry", "pdm", "pipenv", "hatch", "npx", "bunx")


def run_through_fn(commands: Iterable[Command]) -> list[str]:
    """The ids or names given to `fn run`."""
    found = []
    for command in commands:
        words = _launched(command.words)
        if words[1:3] == ["-m", "fn_registry"]:
            words = ["fn", *words[3:]]
        if words[1:2] == ["run"] and words[0].rpartition("/")[2] == "fn":
            found += [word for word in words[2:4] if not word.startswith("-")][:1]
    return found


def in_commands(index: Lookup, commands: Sequence[Command], folder: str) -> list[Entry]:
    """Native calls and `fn run`. `folder` is where the commands start, relative to the root."""
    found: list[Entry] = []
    for name in run_through_fn(commands):
        namesakes = index.by_id([name]) or index.by_name([name])
        found += namesakes if len(namesakes) == 1 else []
    sourced: set[str] = set()
    for command in commands:
        words = _launched(command.words)
        program = words[0].rpartition("/")[2]
        folder = folder_after(index, [command], folder)
        if program in _TASK_FILES:
            found += _tasks(index, program, words[1:], folder)
        if program in ("source", ".") and words[1:]:
            sourced.add(words[1].rpartition("/")[2])
        found += _scripts(index, program, words, folder)
        found += _inline_code(index, program, words, command, folder)
    if sourced:
        found += _shell_functions(index, commands, sourced)
    return list({entry.id: entry for entry in found}.values())


def folder_after(index: Lookup, commands: Iterable[Command], folder: str) -> str:
    for command in commands:
        if command.program in ("cd", "pushd"):
            folder = _resolve(index, folder, command.words[-1] if command.words[1:] else "~")
    return folder


def in_code(index: Lookup, text: str, file_path: str) -> list[Entry]:
    """The functions that this code imports or calls, less those it defines."""
    family = family_of(file_path) if file_path else "py"
    if family == "bash":
        return _in_shell_file(index, text, file_path)
    if not family:
        return []
    from fn_registry.languages import uses_in_code

    return uses_in_code.find(index, text, file_path, family)


def _in_shell_file(index: Lookup, text: str, file_path: str) -> list[Entry]:
    from fn_registry.shell import parser

    folder, file_name = os.path.split(file_path)
    if file_name in _TASK_FILES["make"] + _TASK_FILES["just"]:
        text = text.replace("\t@", "\t").replace("  @", "  ").replace("$(MAKE)", "make")
    else:
        folder = ""  # scripts are mostly written to be run from the root
    commands = parser.commands(text)
    used = in_commands(index, commands, folder)
    # An edit comes without the `source` line of its file.
    symbols = {entry.symbol for entry in used}
    used += [
        each for each in _shell_functions(index, commands, set()) if each.symbol not in symbols
    ]
    return [entry for entry in used if not _defines(text, entry)]


def _launched(words: list[str]) -> list[str]:
    """The command less a launcher such as `uv run`."""
    if words[0] not in _LAUNCHERS or (words[1:2] != ["run"] and not words[0].endswith("x")):
        return words
    rest = words[1 if words[0].endswith("x") else 2 :]
    at = 0
    while at < len(rest) and rest[at].startswith("-"):
        at += 2 if rest[at] in ("--with", "--python", "--extra", "--group", "--project") else 1
    if at < len(rest) and rest[at].endswith(".py"):
        return ["python", *rest[at:]]
    return rest[at:] or words


def _resolve(index: Lookup, folder: str, path: str) -> str:
    """`path` relative to the root. It starts with "/" or ".." when it is outside or unknown."""
    for root in (
        "$(git rev-parse --show-toplevel)",
        "$CLAUDE_PROJECT_DIR",
        "${CLAUDE_PROJECT_DIR}",
    ):
        if path.startswith(root):
            folder, path = "", "." + path[len(root) :]
    if path.startswith(("$", "-")):
        return "/"
    joined = os.path.normpath(os.path.join(folder, os.path.expanduser(path)))
    if joined.startswith("/") and (root := _root_of(index)):
        joined = os.path.relpath(os.path.realpath(joined), root)
    return "" if joined == "." else joined


def _root_of(index: Lookup) -> str:
    db = getattr(index, "db", None)
    file: str = db.execute("PRAGMA database_list").fetchone()[2] if db else ""
    return os.path.dirname(os.path.dirname(file))


def _tasks(index: Lookup, program: str, words: list[str], folder: str) -> list[Entry]:
    names: list[str] = []
    file = ""
    anywhere = False  # a workspace is chosen by its package's name, which is not indexed
    is_package = program not in ("make", "just")
    rest = iter(words)
    for word in rest:
        option, equals, value = word.partition("=")
        if word.startswith("-C") and len(word) > 2:
            option, equals, value = "-C", "=", word[2:]
        if word == "--" or (names and program == "just"):
            break
        if option in _DRY_RUNS and not (is_package and names):
            return []
        if option in _FOLDER_OPTIONS:
            folder = _resolve(index, folder, value if equals else next(rest, ""))
        elif option in _FILE_OPTIONS and not is_package:
            file = value if equals else next(rest, "")
        elif option in _PACKAGE_OPTIONS and is_package and (program, option) != ("pnpm", "-w"):
            anywhere, file = True, value if equals else next(rest, "")
        elif not word.startswith("-") and not equals:
            names.append(word)
    if program == "just" and names and "/" in names[0]:
        folder, names = (
            _resolve(index, folder, os.path.dirname(names[0])),
            [os.path.basename(names[0])],
        )
    if program == "yarn" and names[:1] == ["workspace"] and names[2:]:
        anywhere, file, names = True, names[1], names[2:]
    names = _script_named(program, names) if is_package else names
    tasks = [
        entry
        for entry in (index.by_symbol(names) if names else ())
        if entry.kind == "task" and _TASK_FILES.get(entry.runner) == _TASK_FILES[program]
    ]
    if anywhere:
        package = file.rstrip("/.").rpartition("/")[2]
        return [task for task in tasks if task.path.endswith(f"{package}/package.json")]
    if file:
        return [task for task in tasks if task.path == _resolve(index, folder, file)]
    return _nearest(tasks, program, folder)


def _script_named(program: str, words: list[str]) -> list[str]:
    if words[:1] in (["run"], ["run-script"]):
        return words[1:2]
    if program == "npm":
        return [_NPM_SHORTHANDS[word] for word in words[:1] if word in _NPM_SHORTHANDS]
    return [] if program == "bun" and words[:1] in (["test"], ["build"]) else words[:1]


def _nearest(tasks: list[Entry], program: str, folder: str) -> list[Entry]:
    """Make reads the file in its folder; the others look upward for one."""
    while tasks and not folder.startswith(("/", "..")):
        files = [os.path.join(folder, name) for name in _TASK_FILES[program]]
        here = [task for task in tasks if task.path in files]
        if here or not folder or program == "make":
            return here
        folder = os.path.dirname(folder)
    return []


def _scripts(index: Lookup, program: str, words: list[str], folder: str) -> list[Entry]:
    if program == "go" and words[1:2] == ["run"]:
        return _go_programs(index, words[2:], folder)
    path = words[0] if "/" in words[0] else ""
    if program in _INTERPRETERS or program.startswith("python"):
        only_checks = "-n" in words[1:2] or "--check" in words[1:2]
        operands = [word for word in words[1:] if not word.startswith("-") and word != "run"]
        path = operands[0] if operands and not only_checks else ""
        if words[1:2] == ["-m"]:
            path = path.replace(".", "/") + ".py"
    if not path:
        return []
    if path.startswith("$") and "/" in path:  # "$ROOT/scripts/x.sh", or beside the calling script
        tail = path[path.rfind(")") + 1 :].partition("/")[2]
        named = index.by_symbol([tail.rpartition("/")[2]])
        entries = [entry for entry in named if f"/{entry.path}".endswith(f"/{tail.lstrip('./')}")]
    else:
        entries = index.by_path([_resolve(index, folder, path)])
    # With a runner from fn.toml, a card for a whole file is run in the same way.
    scripts = [entry for entry in entries if entry.kind == "script"]
    return scripts or [each for each in entries if each.lang not in ("bash", "py", "js", "ts")]


def _go_programs(index: Lookup, words: list[str], folder: str) -> list[Entry]:
    if words[:1] == ["-C"] and words[1:]:
        folder, words = _resolve(index, folder, words[1]), words[2:]
    targets = [_resolve(index, folder, word) for word in words if not word.startswith("-")][:1]
    return [
        entry
        for entry in index.by_symbol(["main"])
        if entry.runner == "go" and {entry.path, os.path.dirname(entry.path)} & set(targets)
    ]


def _inline_code(
    index: Lookup, program: str, words: list[str], command: Command, folder: str
) -> list[Entry]:
    if program.startswith("python"):
        options, suffix = ("-c",), ".py"
    elif program in ("node", "bun", "tsx"):
        options, suffix = ("-e",), ".js"
    else:
        return []
    inline = [words[at + 1] for at in range(1, len(words) - 1) if words[at] in options]
    code = inline[0] if inline else command.stdin
    return in_code(index, code, os.path.join(folder, f"-{suffix}")) if code else []


def _shell_functions(index: Lookup, commands: Sequence[Command], sourced: set[str]) -> list[Entry]:
    """A plain word such as `log` or `retry` counts only once its own library has been sourced."""
    called = index.by_symbol({command.words[0] for command in commands})
    functions = [entry for entry in called if entry.lang == "bash" and entry.kind == "function"]
    certain = [entry for entry in functions if entry.path.rpartition("/")[2] in sourced]
    settled = {entry.symbol for entry in certain}
    return certain + [
        entry
        for entry in functions
        if entry.symbol not in settled and ("_" in entry.symbol or "::" in entry.symbol)
    ]


def _defines(text: str, entry: Entry) -> bool:
    forms = (f"{entry.symbol}()", f"{entry.symbol} ()", f"function {entry.symbol} ")
    return entry.kind == "function" and any(form in text for form in forms)
