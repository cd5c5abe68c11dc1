"""How likely other code is to write a function again instead of calling it.

That is a small function that needs little of the program around it, takes plain values, and is
wanted in several places. Being imported most is not it: nobody rewrites the session manager.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log2

from fn_registry import languages
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree
from fn_registry.render import ranking_words as words
from fn_registry.render.references import Survey, is_view_helper

# Points for each sign. Set by reading the blocks of public repositories, not fitted.
_POINTS = {
    "files": 0.8,  # for each doubling of the files that use it
    "folders": 0.8,  # and of their folders
    "namesakes": 1.2,  # for each doubling of the definitions with its name: it has been rewritten
    "small job": 2.0,
    "plain data": 1.0,
    "utility module": 1.5,
    "documented": 0.5,
    "wiring": -2.5,
    "of an entity": -1.5,  # a static method of a model or a job is about that alone
    "no parameters": -1.0,
    "own types": -2.0,  # for each in its signature
    "own names": -0.5,  # for each that its body needs
    "long": -1.5,  # for each doubling past _SHORT_LINES
    "unused": -1.5,
    "sideline": -2.0,  # in docs, scripts, a private module, or a language that has little code
}
_MOST = {"files": 4.5, "folders": 3.0, "namesakes": 2.0, "own types": 2, "own names": 6}
_SHORT_LINES = 35
_MINOR_SHARE = 0.1

_CALLED_OR_TYPE = re.compile(r"\b(?:[A-Z]\w+|\w+(?=\())")
_NO_PARAMETERS = re.compile(r"^[^(]*\(\s*\)")
_STATIC = re.compile(r"\bstatic |^def [\w:]+\.")  # the second is how Ruby writes it
_REGISTERED = re.compile(r"^\s*@\w+\.\w+\(", re.MULTILINE)  # a route, a command or a handler


def is_never_rewritten(function: Function) -> bool:
    """A component or an exception is used by name, however often."""
    is_js = languages.family(function.lang) == "js"
    if function.kind == "class":
        return function.symbol.endswith(("Error", "Exception"))
    return is_js and function.kind == "function" and function.symbol[:1].isupper()


def is_utility_module(path: str) -> bool:
    folder, file_name = posixpath.split(path)
    stem, parent = snake_case(file_name.partition(".")[0]), snake_case(posixpath.basename(folder))
    ends = (stem.rpartition("_")[2], parent.rpartition("_")[2])
    return any(end in words.UTILITY_MODULES or end.endswith(("util", "utils")) for end in ends)


def topics(function: Function) -> dict[str, float]:
    """What makes two lines alike, and how much. One name twice is a twin for another platform."""
    name = _namesake_key(function)[1]
    return {function.path: 1.0, f"verb {name.partition('_')[0]}": 0.7, f"name {name}": 100.0}


def worth(tree: Tree, definitions: Sequence[Function], survey: Survey) -> dict[str, float]:
    """Points by id, for each listed function that could be a helper at all."""
    code = [f for f in definitions if not f.is_command and not f.is_test_helper]
    free = [f for f in code if f.kind == "function"]
    namesakes = Counter(key for key, _ in {(_namesake_key(f), _scope(f)) for f in free})
    sizes = Counter(languages.family(function.lang) for function in code)
    minor = {family for family, size in sizes.items() if size < _MINOR_SHARE * len(code)}
    own_names = survey.types | {f.symbol for f in free if "_" in f.name}
    by_path, points = defaultdict(list), {}
    for function in filter(_could_be_helper, code):
        by_path[function.path].append(function)
    for path, functions in by_path.items():
        lines = tree.text_if_any(path).split("\n")
        for function in functions:
            body = "\n".join(lines[function.line - 1 : function.end_line])
            if not _REGISTERED.match(body):
                needed = own_names.intersection(_CALLED_OR_TYPE.findall(body)) - {function.symbol}
                copies = namesakes[_namesake_key(function)] - 1
                signs = _signs(function, survey, needed, max(copies, 0))
                is_minor = languages.family(function.lang) in minor
                signs["sideline"] = is_minor or _is_sideline(path)
                points[function.id] = sum(_POINTS[sign] * n for sign, n in signs.items())
    return points


def _is_sideline(path: str) -> bool:
    *folders, file_name = path.lower().split("/")
    is_private_module = file_name.startswith("_") and not file_name.startswith("__")
    is_apart = path.endswith(".rake") or any(
        folder.startswith(".") or folder.endswith(("example", "examples")) for folder in folders
    )
    return is_private_module or is_apart or not words.SIDELINES.isdisjoint(folders[:2])


def _is_of_an_entity(path: str) -> bool:
    return not words.ENTITIES.isdisjoint(path.lower().split("/")[:-1])


def _scope(function: Function) -> str:
    """In one Go package, a name twice is one function for two platforms."""
    return posixpath.dirname(function.path) if function.lang == "go" else function.path


def _could_be_helper(function: Function) -> bool:
    is_static = function.kind == "method" and bool(_STATIC.search(function.signature))
    is_free = function.kind == "function" or is_static or is_view_helper(function)
    return is_free and function.listed and not is_never_rewritten(function)


def _signs(function: Function, survey: Survey, needed: set[str], copies: int) -> dict[str, float]:
    users = [path for path in survey.users.get(function.id, ()) if not languages.is_test(path)]
    name = _namesake_key(function)[1].split("_")
    is_small_job = not words.SMALL_JOBS.isdisjoint(name)
    types = set(_CALLED_OR_TYPE.findall(function.signature)) & survey.types - {function.owner}
    is_plain, is_utility = not words.PLAIN_DATA.isdisjoint(name), is_utility_module(function.path)
    signs = {
        "files": log2(1 + len(users)),
        "folders": log2(max(1, len({posixpath.dirname(path) for path in users}))),
        # `run` and `load` are everywhere, and do another job in each place.
        "namesakes": log2(1 + copies) if is_small_job or len(name) > 1 else 0,
        "small job": is_small_job,
        "plain data": is_plain,
        "utility module": is_utility,
        "documented": bool(function.description),
        "of an entity": function.kind == "method" and _is_of_an_entity(function.path),
        "wiring": name[0] in words.WIRING or name[-1] in words.CALLED_BACK,
        "no parameters": not is_plain and bool(_NO_PARAMETERS.match(function.signature)),
        "own types": len(types) / (2 if is_utility else 1),
        "own names": len(needed - types),
        "long": log2(max(1, (function.end_line - function.line + 1) / _SHORT_LINES)),
        "unused": not users,
    }
    return {sign: min(amount, _MOST.get(sign, amount)) for sign, amount in signs.items()}


def _namesake_key(function: Function) -> tuple[str, str]:
    return languages.family(function.lang), snake_case(function.symbol.rpartition(".")[2])
