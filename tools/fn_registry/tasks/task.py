"""The tasks of a Taskfile, and of those that it includes. Task itself is never run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import RUNNERS, manifests
from fn_registry.tasks.definition import Definition, functions, hidden_name
from fn_registry.tasks.manifests import is_true, items, table, text_of, texts

_CONDITION = re.compile(r"(?s)\{\{-?\s*+if\b[^{}]*+\}\}(.{0,300}?)\{\{-?\s*+end\s*+-?\}\}")
_ELSE = re.compile(r"\{\{-?\s*+else\s*+-?\}\}")
_ACTION = re.compile(r"\{\{-?\s*+([^{}]*+)\}\}")
_VARIABLE = re.compile(r"\.(\w+)")
_DEFAULT = re.compile(r'default\s+"([^"]*)"')
_MAX_FILES = 64
_MAX_ALIASES = 16  # they multiply with each level of includes
_MAX_DEPTH = 4


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    definitions = list(_definitions(tree, path, text, {}, (), []))
    module = hidden_name(tree, path, "task")
    return functions(definitions, path, lang="task", noun="task", private=private, module=module)


def _definitions(
    tree: Tree,
    path: str,
    text: str,
    inherited: dict[str, Any],
    includers: tuple[str, ...],
    read_so_far: list[str],
) -> Iterator[Definition]:
    """One file may be included under several names, but not by itself."""
    includers = (*includers, path)
    manifest, lines = manifests.from_yaml(path, text), manifests.Lines(text, "tasks:")
    variables = inherited | table(manifest, "vars")
    given = table(manifest, "tasks")
    for name in given:
        yield replace(_definition(name, given, manifest, variables), lines=lines.of(name))
    for namespace, value in table(manifest, "includes").items():
        fields = table(value) or {"taskfile": value}
        # Every clone must list the same, so a file for each system is read as Linux's.
        named = re.sub(r"\{\{\s*OS\s*\}\}", "linux", text_of(fields.get("taskfile")))
        file = _included(tree, path, _filled(named, variables))
        if not file or file in includers or len(read_so_far) >= _MAX_FILES:
            continue
        read_so_far.append(file)
        prefix = "" if is_true(fields.get("flatten")) else f"{namespace}:"
        handed = variables | table(fields, "vars")
        for task in _definitions(tree, file, tree.text(file), handed, includers, read_so_far):
            if task.name not in texts(fields.get("excludes")):
                yield _in_namespace(task, prefix, fields, lines.of(namespace))


def _included(tree: Tree, path: str, name: str) -> str:
    file = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
    files = (file, *(posixpath.normpath(f"{file}/{each}") for each in RUNNERS["task"].files))
    return next(filter(tree.exists, files), "")


def _in_namespace(
    task: Definition, prefix: str, include: dict[str, Any], lines: tuple[int, int]
) -> Definition:
    def named(name: str) -> str:
        return name if name.startswith(":") else prefix + name

    def called(command: str) -> str:
        return f"task {named(command[5:])}" if re.fullmatch(r"task \S+", command) else command

    prefixes = [prefix, *(f"{alias}:" for alias in texts(include.get("aliases")) if prefix)]
    aliases = [start + name for start in prefixes for name in (task.name, *task.aliases)][1:]
    if prefix and task.name == "default":
        aliases += [start.removesuffix(":") for start in prefixes]
    return replace(
        task,
        name=prefix + task.name,
        lines=lines,
        commands=[called(each).replace("task :", "task ", 1) for each in task.commands],
        needs=[named(each).removeprefix(":") for each in task.needs],
        folder=posixpath.join(text_of(include.get("dir")), task.folder),
        aliases=aliases[:_MAX_ALIASES],
        is_public=task.is_public and not is_true(include.get("internal")),
    )


def _definition(
    name: str, tasks: dict[str, Any], manifest: dict[str, Any], variables: dict[str, Any]
) -> Definition:
    fields = _fields(tasks[name])
    variables = variables | table(fields, "vars")
    needs = [table(each).get("task", each) for each in items(fields.get("deps"))]
    required = [
        table(each).get("name", each) for each in items(table(fields, "requires").get("vars"))
    ]
    return Definition(
        name=name,
        doc=manifests.doc(fields.get("desc") or fields.get("summary")),
        commands=list(_commands(fields, tasks, variables, {name})),
        needs=[_filled(each, variables) for each in texts(needs)],
        folder=_filled(text_of(fields.get("dir")), variables),
        variables=[*table(manifest, "env"), *table(fields, "env")],
        parameters=" ".join(f"{each}=<value>" for each in texts(required)),
        aliases=texts(fields.get("aliases")),
        is_public=not (is_true(fields.get("internal")) or "*" in name or _is_for_windows(fields)),
    )


def _is_for_windows(fields: dict[str, Any]) -> bool:
    """A platform is a system, an architecture, or both with a slash between."""
    return {name.partition("/")[0] for name in texts(fields.get("platforms"))} == {"windows"}


def _fields(task: Any) -> dict[str, Any]:
    return table(task) or {"cmds": task}


def _commands(
    fields: dict[str, Any], tasks: dict[str, Any], variables: dict[str, Any], seen: set[str]
) -> Iterator[str]:
    for step in items(fields.get("cmds") or fields.get("cmd")):
        given = table(step) or {"cmd": step}
        other = text_of(given.get("task"))
        if _is_for_windows(given):
            continue
        if not other:
            yield from (_filled(each, variables).strip() for each in texts(given.get("cmd")))
        elif not is_true(_fields(tasks.get(other)).get("internal")) and "vars" not in given:
            yield f"task {_filled(other, variables)}"
        elif other not in seen and len(seen) < _MAX_FILES:  # no command line could say this
            seen.add(other)
            called = _fields(tasks.get(other))
            handed = variables | table(called, "vars") | table(given, "vars")
            yield from _commands(called, tasks, handed, seen)


def _filled(text: str, variables: dict[str, Any], depth: int = 0) -> str:
    """With the values of plain variables, and a shell variable for any other template."""

    def value(found: re.Match[str]) -> str:
        name = (_VARIABLE.findall(found[1]) or ["value"])[0]
        if name in ("ROOT_DIR", "TASKFILE_DIR") or table(variables, name).get("sh") == "pwd":
            return "."
        if found[1].startswith("exeExt"):
            return ""
        known = manifests.value_of(name, variables) if depth < _MAX_DEPTH else ""
        others = {key: each for key, each in variables.items() if key != name} if known else {}
        known = _filled(known, others, depth + 1) or "".join(_DEFAULT.findall(found[1])[:1])
        return known if 0 < len(known) <= manifests.MAX_VALUE else f"${{{name}}}"

    if "{{" not in text:
        return text
    # A condition mostly adds something optional, so it is read as false.
    text = _CONDITION.sub(lambda found: "".join(_ELSE.split(found[1])[1:2]), text)
    return _ACTION.sub(value, text)
