"""How much an agent needs to know of a task or script before it types the job by hand."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from math import log2

from fn_registry.core.function import Function
from fn_registry.render import ranking_words as words
from fn_registry.render.references import Survey
from fn_registry.render.wording import says_nothing

# Points for each sign, on top of those of its job. Set by reading, like those of helpers.
_POINTS = {
    "mentions": 0.8,  # for each doubling of the documents, CI files and scripts that run it
    "depth": -1.5,  # for each folder below the root, or below a folder of scripts
    "variant": -1.5,  # for each doubling of the words in its name: `test-unit` against `test`
    "repeated": -3.0,  # a task of that name is nearer the root, or as near and more in use
    "seldom wanted": -3.0,
    "sideline": -4.5,  # a task of the docs or the website
    "script": -1.5,
    "undescribed": -1.0,
}
_MOST_MENTIONS, _MOST_DEPTH = 3.5, 2
_MANY = 4  # packages that all have a task of one name: only the first is worth a line


def worth(functions: Sequence[Function], survey: Survey) -> dict[str, float]:
    """Points by id, for each command that someone would type."""
    commands = [function for function in functions if function.is_command]
    beside, namesakes = defaultdict(set), defaultdict(list)
    for command in commands:
        beside[command.path].add(command.symbol)
        namesakes[command.name].append(command)

    def mentions(command: Function) -> int:
        return len(survey.users.get(command.id, ()))

    first = {
        min(each, key=lambda c: (_depth(c), -mentions(c), c.id)).id for each in namesakes.values()
    }
    points = {}
    for command in commands:
        is_one_of_many = command.id not in first and len(namesakes[command.name]) > _MANY
        if _is_typed(command, beside[command.path]) and (mentions(command) or not is_one_of_many):
            name = command.name.split("_")
            top_folder = command.path.partition("/")[0]
            signs = {
                "mentions": min(log2(1 + mentions(command)), _MOST_MENTIONS),
                "depth": min(_depth(command), _MOST_DEPTH),
                "variant": 0 if "".join(name) in words.JOBS else log2(len(name)),
                "repeated": command.id not in first,
                "seldom wanted": not words.SELDOM_WANTED.isdisjoint(name) or _watches(command),
                "sideline": command.kind == "task" and top_folder in words.SIDELINES,
                "script": command.kind == "script",
                "undescribed": says_nothing(command),
            }
            job = words.JOBS.get(_job(command), 0.0)
            points[command.id] = job + sum(_POINTS[sign] * n for sign, n in signs.items())
    return points


def topics(command: Function) -> dict[str, float]:
    """What makes two lines alike, and how much."""
    is_telling = command.description and not command.description.startswith("Runs ")
    alias = {f"{command.path} says {command.description}": 100.0} if is_telling else {}
    return {f"job {_job(command) or command.name}": 1.5, **alias}


def _watches(command: Function) -> bool:
    return re.search(r"\bwatch", command.description, re.IGNORECASE) is not None


def _job(command: Function) -> str:
    """`lint` for `lint-fix` and for `helm-lint`."""
    name = command.name.split("_")
    return next((word for word in ("".join(name), name[0], name[-1]) if word in words.JOBS), "")


def _is_typed(command: Function, siblings: set[str]) -> bool:
    if command.kind != "task":
        return True
    hooked = {command.symbol.removeprefix(when) for when in ("pre", "post")} - {command.symbol}
    is_hook = command.lang == "npm" and not hooked.isdisjoint(siblings)
    return not is_hook and command.symbol.lower() not in words.NEVER_TYPED


def _depth(command: Function) -> int:
    folders = [part for part in posixpath.dirname(command.path).split("/") if part]
    if command.kind == "script":
        return max(len(folders) - 1, 0)
    return sum(not folder.startswith(".") for folder in folders)
