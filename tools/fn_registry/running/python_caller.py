"""Imports one function and calls it with command-line arguments.

It is run as a script by the project's interpreter, so it needs only Python 3.8 and nothing of fn.
"""

from __future__ import annotations

import sys

if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]  # this folder, whose modules would hide the project's

import collections.abc
import datetime
import decimal
import enum
import importlib.util
import inspect
import json
import os
import pathlib
import runpy
import types
import typing
from inspect import Parameter
from typing import Any

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH.update({"false": False, "no": False, "off": False, "0": False})
_UNIONS = (typing.Union, getattr(types, "UnionType", typing.Union))
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
# The modules whose frames stand between this script's start and the function.
_PLUMBING = ("__main__", "runpy", "importlib", "asyncio", "json")


class ArgumentError(Exception):
    pass


class _Names(dict):  # type: ignore[type-arg]
    """A module's names, and those it may have imported only for a type checker."""

    def __missing__(self, name: str) -> Any:
        for module in ("builtins", "typing", "pathlib", "datetime", "decimal"):
            if hasattr(sys.modules[module], name):
                return getattr(sys.modules[module], name)
        return Any


def resolve(annotation: Any, names: dict[str, Any]) -> Any:
    """The type that an annotation stands for, also when it is text that this Python cannot run."""
    text = getattr(annotation, "__forward_arg__", annotation)
    if not isinstance(text, str):
        return annotation
    generics = {name.lower(): getattr(typing, name) for name in ("List", "Set", "Tuple", "Dict")}
    try:
        scope = _Names({**(generics if sys.version_info[:2] == (3, 8) else {}), **names})
        value = eval(text, {}, scope)
        return Any if value == text else resolve(value, names)
    except Exception:
        parts = _split_union(text)
        if len(parts) == 1:
            return Any
        union: Any = typing.Union
        return union[tuple(resolve(part, names) for part in parts)]


def _split_union(text: str) -> list[str]:
    parts, depth = [""], 0
    for char in text:
        depth += (char == "[") - (char == "]")
        if char == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts]


def convert(text: str, kind: Any) -> Any:
    """`text` as a value of the type `kind`. Raises ValueError or TypeError."""
    origin, inner = typing.get_origin(kind) or kind, typing.get_args(kind)
    if hasattr(kind, "__metadata__"):
        return convert(text, kind.__origin__)
    if origin in _UNIONS:
        return _convert_union(text, inner)
    if origin is typing.Literal:
        return _choose(text, {str(choice): choice for choice in inner})
    if origin in (Any, object, Parameter.empty) or not isinstance(origin, type):
        return text
    return _instance(text, origin, inner)


def _instance(text: str, origin: type, inner: tuple[Any, ...]) -> Any:
    """`text` as an instance of a class. `inner` are the types of its items."""
    if origin is bool:
        return _choose(text.lower(), _TRUTH)
    if issubclass(origin, enum.Enum):
        return _choose(text, {**origin.__members__, **{str(each.value): each for each in origin}})
    if issubclass(origin, (datetime.date, datetime.time)):
        return origin.fromisoformat(text)
    if origin is datetime.timedelta:
        return datetime.timedelta(seconds=float(text))
    if issubclass(origin, (bytes, bytearray)):
        return origin(os.fsencode(text))
    if origin is os.PathLike:
        return pathlib.Path(text)
    if issubclass(origin, collections.abc.Mapping):
        return _from_json(text, dict)
    if _is_collection(origin):
        return _convert_collection(text, origin, inner)
    if hasattr(origin, "__dataclass_fields__") or hasattr(origin, "model_fields"):
        return origin(**_from_json(text, dict))
    return typing.cast(Any, origin)(text)


def _is_collection(origin: Any) -> bool:
    is_abstract = getattr(origin, "__module__", "") == "collections.abc"
    return origin in (list, tuple, set, frozenset) or (
        is_abstract and issubclass(origin, collections.abc.Iterable)
    )


def _convert_union(text: str, kinds: tuple[Any, ...]) -> Any:
    if type(None) in kinds and str not in kinds and text in ("None", "null"):
        return None
    failure: Exception = ValueError()
    for kind in kinds:
        try:
            if kind is not type(None):
                return convert(text, kind)
        except (ValueError, TypeError, decimal.InvalidOperation) as error:
            failure = error
    raise failure


def _convert_collection(text: str, origin: Any, inner: tuple[Any, ...]) -> Any:
    items = _from_json(text, list) if text.startswith("[") else text.split(",") if text else []
    is_fixed = origin is tuple and inner and inner[-1] is not Ellipsis
    kinds = inner if is_fixed else [inner[0] if inner else Any] * len(items)
    if len(kinds) != len(items):
        raise ValueError(f"it needs {len(kinds)} items")
    values = [
        convert(items[n], kind) if isinstance(items[n], str) else items[n]
        for n, kind in enumerate(kinds)
    ]
    return values if inspect.isabstract(origin) else origin(values)


def _from_json(text: str, kind: type) -> Any:
    value = json.loads(text)
    if not isinstance(value, kind):
        raise ValueError(f"it needs a JSON {'object' if kind is dict else 'array'}")
    return value


def _choose(text: str, choices: dict[str, Any]) -> Any:
    if text not in choices:
        raise ValueError("choose from " + ", ".join(choices))
    return choices[text]


def _kind_of(parameter: Parameter, names: dict[str, Any]) -> Any:
    of_default = type(parameter.default)
    if parameter.annotation is Parameter.empty and of_default in (bool, int, float):
        return of_default
    return resolve(parameter.annotation, names)


def _value_of(parameter: Parameter, text: str, names: dict[str, Any]) -> Any:
    try:
        return convert(text, _kind_of(parameter, names))
    except (ValueError, TypeError, decimal.InvalidOperation) as error:
        raise ArgumentError(f"{text!r} does not fit `{parameter}`: {error}") from None


def bind(function: Any, words: list[str]) -> tuple[list[Any], dict[str, Any]]:
    parameters = inspect.signature(function).parameters.values()
    names = getattr(inspect.unwrap(function), "__globals__", {})
    named = {given.name: given for given in parameters if given.kind not in _VARIADIC}
    variadic = {given.kind: given for given in parameters if given.kind in _VARIADIC}
    switches = {name for name in named if _is_switch(_kind_of(named[name], names))}
    texts, options = _split(words, switches)
    keywords = {}
    for name, text in options.items():
        parameter = named.get(name) or variadic.get(Parameter.VAR_KEYWORD)
        if parameter is None:
            raise ArgumentError(
                f"there is no option --{name}; put -- before a value that starts with --"
            )
        keywords[name] = _value_of(parameter, text, names)

    values = []
    for name, parameter in named.items():
        is_positional = parameter.kind is not Parameter.KEYWORD_ONLY
        if name not in keywords and is_positional and texts:
            keywords[name] = _value_of(parameter, texts.pop(0), names)
        if name not in keywords and parameter.default is Parameter.empty:
            raise ArgumentError(f"{'' if is_positional else '--'}{name} is missing")
        if is_positional:
            values.append(keywords.pop(name, parameter.default))
    if texts and Parameter.VAR_POSITIONAL not in variadic:
        raise ArgumentError(f"{texts[0]!r} is one argument too many")
    values += [_value_of(variadic[Parameter.VAR_POSITIONAL], text, names) for text in texts]
    return values, keywords


def _is_switch(kind: Any) -> bool:
    is_optional = typing.get_origin(kind) in _UNIONS
    return kind is bool or (is_optional and set(typing.get_args(kind)) == {bool, type(None)})


def _split(words: list[str], switches: set[str]) -> tuple[list[str], dict[str, str]]:
    texts: list[str] = []
    options: dict[str, str] = {}
    rest = collections.deque(words)
    while rest:
        word = rest.popleft()
        if word == "--":
            return texts + list(rest), options
        name, equals, value = word[2:].partition("=")
        name = name.replace("-", "_")
        if not (word.startswith("--") and name.isidentifier()):
            texts.append(word)
        elif equals:
            options[name] = value
        elif name in switches:
            options[name] = (
                rest.popleft() if rest and rest[0].lower() in ("true", "false") else "true"
            )
        elif name.startswith("no_") and name[3:] in switches:
            options[name[3:]] = "false"
        elif rest:
            options[name] = rest.popleft()
        else:
            raise ArgumentError(f"{word} is not a switch, and has no value")
    return texts, options


async def _finish(result: Any) -> Any:
    return [item async for item in result] if inspect.isasyncgen(result) else await result


def _jsonable(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, (bytes, bytearray)):
        return os.fsdecode(bytes(value))
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if hasattr(value, "model_dump"):
        return value.model_dump()
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    if isinstance(value, collections.abc.Mapping):
        return dict(value)
    return list(value) if isinstance(value, collections.abc.Iterable) else str(value)


def _json_key(key: Any) -> Any:
    return key if key is None or isinstance(key, (str, int, float)) else str(key)


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {_json_key(key): _with_text_keys(item) for key, item in value.items()}
    return [*map(_with_text_keys, value)] if isinstance(value, (list, tuple)) else value


def show(result: Any) -> None:
    if isinstance(result, bytes):
        sys.stdout.flush()
        sys.stdout.buffer.write(result)
    elif isinstance(result, (str, pathlib.PurePath)):
        print(result)
    elif result is not None:
        text = json.dumps(
            _with_text_keys(result),
            ensure_ascii=False,
            default=lambda value: _with_text_keys(_jsonable(value)),
        )
        print(text)


def load(repo_root: str, import_root: str, module: str, source: str, symbol: str) -> Any:
    folder = os.path.dirname(source)
    is_loose = not os.path.exists(os.path.join(folder, "__init__.py"))
    sys.path[:] = [import_root, *sys.path, repo_root, *([folder] if is_loose else [])]
    # The project's module may be named like another, such as `email`, that is found first.
    found = module and _is_found(module, import_root)
    return (vars(importlib.import_module(module)) if found else runpy.run_path(source))[symbol]


def _is_found(module: str, import_root: str) -> bool:
    top = module.partition(".")[0]
    spec = None if top in sys.modules else importlib.util.find_spec(top)
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return any(place.startswith(os.path.join(import_root, top)) for place in places)


def main(name: str, target: list[str], words: list[str]) -> int:
    sys.argv = [name, *words]
    function = load(*target)
    usage = f"{target[-1]}{inspect.signature(function)}"
    if words in (["--help"], ["-h"]):
        print(f"{usage}\n\n{inspect.getdoc(function) or ''}".strip())
        return 0
    try:
        values, keywords = bind(function, words)
    except ArgumentError as error:
        print(f"fn run {name}: {error}\n  {usage}", file=sys.stderr)
        return 2
    result = function(*values, **keywords)
    if inspect.isawaitable(result) or inspect.isasyncgen(result):
        import asyncio

        result = asyncio.run(_finish(result))
    show(result)
    return 0


def print_own_traceback(
    kind: type[BaseException], error: BaseException, frames: types.TracebackType | None
) -> None:
    """Start at the project's first frame. A fault of this file has none, and is shown whole."""
    first = frames
    while first and first.tb_frame.f_globals.get("__name__", "").partition(".")[0] in _PLUMBING:
        first = first.tb_next
    shown = first if first or isinstance(error, SyntaxError) else frames
    sys.__excepthook__(kind, error.with_traceback(shown), shown)


if __name__ == "__main__":
    sys.excepthook = print_own_traceback
    sys.exit(main(sys.argv[1], sys.argv[2:7], sys.argv[7:]))
