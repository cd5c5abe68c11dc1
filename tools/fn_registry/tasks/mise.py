"""The tasks of mise: tables in its settings, and scripts in its task folders. Hook path."""

from __future__ import annotations

import os
import re

from fn_registry.tasks import home, script_folder
from fn_registry.tasks.call import one_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task
    from fn_registry.tasks.call import Call
    from fn_registry.tasks.definition import Definition

_FOLDER_OPTIONS = ("-C", "--cd")
_VALUED = ("-j", "--jobs", "-E", "--env", "-t", "--tool", "-o", "--output")


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import functions

    if script_folder(path):
        return _read_script(tree, path, text, private)
    manifest, lines = manifests.from_toml(path, text), manifests.Lines(text, "[tasks")
    variables = manifests.table(manifest, "vars")
    definitions = [
        _definition(name, manifests.table(value) or {"run": value}, variables, lines.of(name))
        for name, value in manifests.table(manifest, "tasks").items()
    ]
    return functions(definitions, path, lang="mise", noun="task", private=private)


def _definition(
    name: str, fields: dict[str, Any], variables: dict[str, Any], lines: tuple[int, int]
) -> Definition:
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import Definition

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
    from dataclasses import replace

    from fn_registry import languages
    from fn_registry.core.names import snake_case
    from fn_registry.languages import comments
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import functions

    language = languages.get(languages.of_text(path, text))
    found = language.read(tree, path, text, private) if language else []
    is_library = any(each.kind != "script" for each in found)
    if is_library or not tree.is_executable(path) or languages.of_text(path, text) != "bash":
        return found
    header = r"(?m)^# ?(?:MISE|\[MISE\]|mise) +(\w+ *=.*)\n?"
    fields: dict[str, Any] = {}
    for setting in re.findall(header, text):
        if not setting.rstrip().endswith(("[", "{")):  # else it goes on over several lines
            fields |= manifests.from_toml(path, setting)
    stem = os.path.splitext(f"/{path}".rpartition(script_folder(path))[2])[0]
    name = stem.replace("/", ":").removesuffix(":_default")
    task = _definition(name, fields, {}, (1, text.rstrip("\n").count("\n") + 1))
    task.commands = [re.sub(header, "", text)]
    if not task.doc.description:
        task.doc = comments.from_comment(comments.header(task.commands[0].split("\n")))
    script_name = found[0].name if found else snake_case(name)
    tasks = functions([task], path, lang="mise", noun="task", private=private)
    return [replace(each, lang="bash", name=script_name) for each in tasks]


def words(task: Task, folder: str) -> list[str]:
    return ["mise", *(["-C", folder] if folder else []), "run", task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    call = one_task(arguments, _FOLDER_OPTIONS, _VALUED)
    if call and call.names in (["run"], ["r"]):
        at = arguments.index(call.names[0])
        call = one_task(arguments[:at] + arguments[at + 1 :], _FOLDER_OPTIONS, _VALUED)
    if call and ":::" in call.arguments:
        rest, call.arguments = call.arguments, []
        call.names += [rest[at + 1] for at, word in enumerate(rest[:-1]) if word == ":::"]
    return call


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    import shutil

    from fn_registry.tasks.arguments import refuse_shell_syntax

    if not script_folder(task.path):
        refuse_shell_syntax(task, arguments)
    elif not shutil.which("mise"):  # it is a script all the same
        return [tree.repo.path(task.path), *arguments]
    return [*words(task, tree.repo.path(home(task.path))), "--", *arguments]
