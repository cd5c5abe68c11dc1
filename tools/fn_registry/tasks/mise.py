"""The tasks of mise: tables in its settings, and scripts in its task folders."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from fn_registry import languages
from fn_registry.core import system
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages.shared import comments
from fn_registry.shell import quoting
from fn_registry.tasks import RUNNERS, home, manifests, script_folder
from fn_registry.tasks.definition import Definition, functions

_SETTING = r"(?m)^# ?(?:MISE|\[MISE\]|mise) +(\w+ *=.*)\n?"
_MAX_DEPTH = 4  # of folders in a task folder


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    if script_folder(path):
        return _read_script(tree, path, text, private)
    manifest, lines = manifests.from_toml(path, text), manifests.Lines(text, "[tasks")
    variables = manifests.table(manifest, "vars")
    definitions = [
        _definition(name, manifests.table(value) or {"run": value}, variables, lines.of(name))
        for name, value in manifests.table(manifest, "tasks").items()
    ]
    at_includes = manifests.Lines(text, "task_config").of("includes")
    for name, fields in _included(tree, path, manifest):  # these come later, and so win
        definitions.append(_definition(name, fields, variables, at_includes))
    return functions(definitions, path, lang="mise", noun="task", private=private)


def _includes(path: str, manifest: dict[str, Any]) -> list[str] | None:
    """The files, folders and patterns that take the place of the usual task folders."""
    given = manifests.table(manifest, "task_config").get("includes")
    names = (re.sub(r"\{\{\s*config_root\s*\}\}", ".", name) for name in manifests.texts(given))
    paths = [system.normpath(system.join(home(path), name)) for name in names]
    return None if given is None else paths


def _included(
    tree: Tree, path: str, manifest: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    for include in _includes(path, manifest) or ():
        for file in tree.matching(include) if include.endswith(".toml") else ():
            for name, value in manifests.from_toml(file, tree.text(file)).items():
                yield name, manifests.table(value) or {"run": value}
        for depth in () if include.endswith(".toml") else range(1, _MAX_DEPTH + 1):
            for file in tree.matching(include + "/*" * depth):
                inside = "/".join(file.split("/")[-depth:])
                is_read_alone = bool(script_folder(file))
                if is_read_alone or "/." in f"/{inside}" or not tree.is_executable(file):
                    continue
                command = quoting.quote("./" + system.relpath(f"/{file}", f"/{home(path)}"))
                yield _script_name(inside), _settings(file, tree.text(file)) | {"run": command}


def _is_passed_over(tree: Tree, script: str) -> bool:
    """Whether the settings name their own task folders, and not the one that holds a script."""
    for path in (system.join(home(script), name) for name in reversed(RUNNERS["mise"].files)):
        try:
            manifest = manifests.from_toml(path, tree.text(path)) if tree.exists(path) else {}
        except UnparsableError:  # which is told when that file is read
            continue
        if (includes := _includes(path, manifest)) is not None:
            return not script.startswith(tuple(f"{folder}/" for folder in includes))
    return False


def _script_name(inside: str) -> str:
    return os.path.splitext(inside)[0].replace("/", ":").removesuffix(":_default")


def _settings(path: str, script: str) -> dict[str, Any]:
    """Those in its `#MISE` comments. Each is parsed on its own line, for an error to name."""
    fields: dict[str, Any] = {}
    for found in re.finditer(_SETTING, script):
        if not found[1].rstrip().endswith(("[", "{")):  # else it goes on over several lines
            above = "\n" * script.count("\n", 0, found.start())
            fields |= manifests.from_toml(path, above + found[1])
    return fields


def _definition(
    name: str, fields: dict[str, Any], variables: dict[str, Any], lines: tuple[int, int]
) -> Definition:
    def value(found: re.Match[str]) -> str:
        known = manifests.value_of(found[1].removeprefix("vars."), variables)
        return "." if found[1] == "config_root" else known or "${value}"

    def filled(text: str) -> str:
        return re.sub(r"\{\{-?\s*+([\w.]*+)[^{}]*+\}\}", value, text)

    def names(steps: Any) -> list[str]:
        given = (manifests.table(each).get("task", each) for each in manifests.items(steps))
        return [each.partition(" ")[0] for each in manifests.texts(list(given))]

    commands = []
    for step in manifests.items(fields.get("run") or fields.get("file")):
        others = names([step, *manifests.items(manifests.table(step).get("tasks"))])
        is_text = isinstance(step, str)
        commands += [filled(step).strip()] if is_text else [f"mise run {each}" for each in others]
    return Definition(
        name=name,
        lines=lines,
        doc=manifests.doc(fields.get("description")),
        commands=commands,
        needs=names(fields.get("depends")),
        then=names(fields.get("depends_post")),
        folder=filled(manifests.text_of(fields.get("dir"))),
        variables=list(manifests.table(fields, "env")),
        aliases=manifests.texts(fields.get("alias")),
        is_public=fields.get("hide") is not True,
    )


def _read_script(tree: Tree, path: str, text: str, private: bool) -> list[Function]:
    """It keeps the id that it has as a script. One that is not executable is no task."""
    language = languages.get(languages.of_text(path, text))
    found = language.read(tree, path, text, private) if language else []
    is_library = any(each.kind != "script" for each in found)
    if is_library or not tree.is_executable(path) or languages.of_text(path, text) != "bash":
        return found
    if _is_passed_over(tree, path):
        return found
    name = _script_name(f"/{path}".rpartition(script_folder(path))[2])
    task = _definition(name, _settings(path, text), {}, (1, text.rstrip("\n").count("\n") + 1))
    task.commands = [re.sub(_SETTING, "", text)]
    if not task.doc.description:
        task.doc = comments.from_comment(comments.header(task.commands[0].split("\n")))
    script_name = found[0].name if found else snake_case(name)
    tasks = functions([task], path, lang="mise", noun="task", private=private)
    return [replace(each, lang="bash", name=script_name) for each in tasks]
