"""The tasks of Poe the Poet, in pyproject.toml or poe_tasks.toml. Hook path."""

from __future__ import annotations

import os

from fn_registry.tasks import home
from fn_registry.tasks.call import one_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task
    from fn_registry.tasks.call import Call

# Poe is mostly one of the project's own dependencies, which these put on PATH.
_LAUNCHERS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm"}
_MAX_DEPTH = 3


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import Definition, functions

    if path.endswith("pyproject.toml") and "tool.poe." not in text and "tool.poe]" not in text:
        return []
    manifest = manifests.from_toml(path, text)
    given = manifests.table(manifests.table(manifest, "tool", "poe") or manifest, "tasks")
    lines, definitions = manifests.Lines(text, "poe" if "tool" in manifest else "tasks"), []
    for name, value in given.items():
        fields = manifests.table(value)
        definitions.append(
            Definition(
                name=name,
                lines=lines.of(name),
                doc=manifests.doc(fields.get("help")),
                commands=[value] if isinstance(value, str) else _commands(value, given, {name}),
                needs=[each.partition(" ")[0] for each in manifests.texts(fields.get("deps"))],
                folder=manifests.text_of(fields.get("cwd")),
                variables=list(manifests.table(fields, "env")),
                is_public=not name.startswith("_"),
            )
        )
    lock_file = (name for name in _LAUNCHERS if tree.exists(os.path.join(home(path), name)))
    launcher = _LAUNCHERS.get(next(lock_file, ""), "") if "poethepoet" in text else ""
    return functions(definitions, path, lang="poe", noun="task", private=private, module=launcher)


def _commands(value: Any, tasks: dict[str, Any], seen: set[str], depth: int = 0) -> list[str]:
    from fn_registry.tasks import manifests

    fields = manifests.table(value) or {"sequence": value}
    # A `cmd` may run over several lines.
    found = [" ".join(each.split("\n")) for each in manifests.texts(fields.get("cmd"))]
    found += manifests.texts(fields.get("shell"))
    steps = [
        step for key in ("ref", "sequence", "parallel") for step in manifests.items(fields.get(key))
    ]
    for step in steps if depth < _MAX_DEPTH else ():
        if not isinstance(step, str):
            found += _commands(step, tasks, seen, depth + 1)
        elif fields.get("default_item_type") in ("cmd", "shell"):
            found.append(step)
        elif not step.startswith("_"):
            found.append(f"poe {step}")
        elif step not in seen:  # a private task cannot be called
            seen.add(step)
            private = tasks.get(step)
            found += _commands(
                {"cmd": private} if isinstance(private, str) else private, tasks, seen, depth + 1
            )
    return found


def words(task: Task, folder: str) -> list[str]:
    launcher = [task.module, "run"] if task.module else []
    if launcher and folder:
        option = {"uv": "--project", "poetry": "-C", "pdm": "-p"}[task.module]
        at = 1 if task.module == "poetry" else 2
        launcher[at:at] = [option, folder]
    # Poetry's option also changes the folder.
    place = ["-C", folder] if folder and task.module != "poetry" else []
    return [*launcher, "poe", *place, task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    return None if "-d" in arguments[:1] else one_task(arguments, ("-C", "--directory", "--root"))
