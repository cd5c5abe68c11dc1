"""Describes an interface in plain data, the same way for a release and for today's code."""

import inspect
import pkgutil

from tests.check.samples import SETTINGS

# An uncommitted pair, so that `fn check` has every key to show.
A_COPY = f"-- shop/first.py --\n{SETTINGS}\n-- shop/second.py --\n{SETTINGS}\n"


def flags(command, name="fn"):
    """The flags of every command, by what is typed to reach it."""
    found = {name: sorted(o for p in command.params for o in p.opts if o.startswith("-"))}
    for word, child in getattr(command, "commands", {}).items():
        found |= flags(child, f"{name} {word}")
    return found


def keys(value, path=""):
    """Every key of a JSON value, as `top[].id`."""
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")}
    if isinstance(value, dict):
        inner = {f"{path}.{key}".lstrip("."): item for key, item in value.items()}
        return {*inner, *(key for name, item in inner.items() for key in keys(item, name))}
    return set()


def arguments(name):
    """As ["path", "text=", "*top="]: `=` for one with a default, `*` for keyword-only."""
    target = pkgutil.resolve_name(name)
    return [
        f"{'*' * (p.kind == p.KEYWORD_ONLY)}{p.name}{'=' * (p.default is not p.empty)}"
        for p in inspect.signature(target).parameters.values()
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
