"""The tasks of Poe the Poet, in its settings and in the files that they include."""

import os
from collections.abc import Iterator
from typing import Any

from fn_registry.core import system
from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import RUNNERS, home, manifests
from fn_registry.tasks.definition import Definition, functions
from fn_registry.tasks.manifests import table, text_of

# Poe is mostly one of the project's own dependencies, which these put on PATH.
_LAUNCHERS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm"}
_MAX_DEPTH = 3
_MAX_FILES = 64


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    if not _has_settings(path, text) or _is_hidden(tree, path):
        return []
    found: dict[str, tuple[Any, tuple[int, int], str]] = {}
    for name, value, lines, folder in _tasks(tree, path, text, home(path), [path]):
        found.setdefault(name, (value, lines, folder))
    given, definitions = {name: value for name, (value, _, _) in found.items()}, []
    for name, (value, lines, folder) in found.items():
        fields = table(value)
        definitions.append(
            Definition(
                name=name,
                lines=lines,
                doc=manifests.doc(fields.get("help")),
                commands=[value] if isinstance(value, str) else _commands(value, given, {name}),
                needs=[each.partition(" ")[0] for each in manifests.texts(fields.get("deps"))],
                folder=system.join(folder, text_of(fields.get("cwd"))).rstrip("/"),
                variables=list(table(fields, "env")),
                is_public=not name.startswith("_"),
            )
        )
    lock_file = (name for name in _LAUNCHERS if tree.exists(system.join(home(path), name)))
    launcher = _LAUNCHERS.get(next(lock_file, ""), "") if "poethepoet" in text else ""
    return functions(definitions, path, lang="poe", noun="task", private=private, module=launcher)


def _has_settings(path: str, text: str) -> bool:
    return not path.endswith("pyproject.toml") or "tool.poe." in text or "tool.poe]" in text


def _is_hidden(tree: Tree, path: str) -> bool:
    """Poe reads only the first of its files in a folder, and what that one includes."""
    names = RUNNERS["poe"].files
    earlier = (
        system.join(home(path), name) for name in names[: names.index(os.path.basename(path))]
    )
    return any(tree.exists(file) and _has_settings(file, tree.text(file)) for file in earlier)


def _tasks(
    tree: Tree, path: str, text: str, root: str, read_so_far: list[str], recursive: bool = True
) -> Iterator[tuple[str, Any, tuple[int, int], str]]:
    """Each task's name, value, lines and folder. Of two with one name, the first counts."""
    manifest = manifests.from_any(path, text)
    settings = table(manifest, "tool", "poe") or table(manifest, "tool.poe") or manifest
    lines = manifests.Lines(text, "poe" if "tool" in manifest else "tasks")
    for group in (settings, *table(settings, "groups").values()):
        for name, value in table(group, "tasks").items():
            yield name, value, lines.of(name), ""
    at_include = manifests.Lines(text, "poe" if "tool" in manifest else "").of("include")
    for include in manifests.items(settings.get("include")) if recursive else ():
        fields = table(include) or {"path": include}
        file = _resolved(text_of(fields.get("path")), path, root)
        if not tree.exists(file) or file in read_so_far or len(read_so_far) >= _MAX_FILES:
            continue
        read_so_far.append(file)
        cwd = text_of(fields.get("cwd"))
        folder = cwd and system.relpath(f"/{_resolved(cwd, path, root)}", f"/{root}")
        deeper = manifests.is_true(fields.get("recursive", True))
        for name, value, _, own in _tasks(tree, file, tree.text(file), root, read_so_far, deeper):
            yield name, value, at_include, own or folder


def _resolved(name: str, includer: str, root: str) -> str:
    """From the repository's root."""
    folder = os.path.dirname(includer)
    starts = {"POE_ROOT": root, "POE_CONF_DIR": folder, "POE_GIT_DIR": "", "POE_GIT_ROOT": ""}
    for variable, start in starts.items():
        if name.startswith(spelt := f"${{{variable}}}"):
            folder, name = start, name.removeprefix(spelt).lstrip("/")
    return system.normpath(system.join(folder, name))


def _commands(value: Any, tasks: dict[str, Any], seen: set[str], depth: int = 0) -> list[str]:
    fields = table(value) or {"sequence": value}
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
