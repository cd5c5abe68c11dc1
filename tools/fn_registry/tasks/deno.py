"""The tasks of deno.json. Hook path."""

from __future__ import annotations

import os

from fn_registry.tasks.call import EVERY_PACKAGE, Call, options_and_operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import Definition, functions

    manifest = manifests.from_json_with_comments(path, text)
    lines, definitions = manifests.Lines(text, '"tasks"'), []
    for name, value in manifests.table(manifest, "tasks").items():
        fields = manifests.table(value) or {"command": value}
        task = Definition(
            name=name,
            lines=lines.of(name),
            doc=manifests.doc(fields.get("description")),
            commands=manifests.texts(fields.get("command")),
            needs=manifests.texts(fields.get("dependencies")),
        )
        definitions += [task] if task.commands or task.needs else []
    return functions(definitions, path, lang="deno", noun="task", private=private)


def words(task: Task, folder: str) -> list[str]:
    file = os.path.join(folder, os.path.basename(task.path))
    return ["deno", "task", *(["--config", file] if folder else []), task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    if arguments[:1] != ["task"]:
        return None
    call, rest = Call(), iter(arguments[1:])
    for option, value in options_and_operands(rest, ("-c", "--config", "-f", "--filter", "--cwd")):
        if option in ("-c", "--config"):
            call.file = value
        elif option in ("-f", "--filter", "-r", "--recursive"):
            call.packages.append(value or EVERY_PACKAGE)
        elif not option:
            call.names, call.arguments = [value], list(rest)
    return call
