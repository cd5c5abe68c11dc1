"""What the monitor page's script is given to list and search."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from fn_registry.core import markdown
from fn_registry.core.function import Function
from fn_registry.reports import example_commands
from fn_registry.reports.example_commands import Command
from fn_registry.terms import thesaurus
from fn_registry.terms.words import words

_KEYS = ("id", "name", "symbol", "description", "signature", "usage", "path", "tags", "groups")


def entries(functions: Iterable[Function], uses: Counter[str]) -> list[dict[str, Any]]:
    """The most used first, then those with a card, then by id."""
    return [
        {
            **{key: getattr(function, key) for key in _KEYS},
            "uses": uses[function.id],
            "listed": function.listed and not (function.library or function.submodule),
            **_calls(function),
            "deprecated": function.deprecated and (function.replaced_by or True),
        }
        for function in sorted(functions, key=lambda f: (f.deprecated, -uses[f.id], not f.card))
    ]


def vocabulary(functions: Iterable[Function]) -> dict[str, Any]:
    """The matcher's knowledge of words: which of these say little, and which mean the same."""
    text = " ".join(f"{function.name} {function.description}" for function in functions)
    found = set(re.findall(r"[a-z]+", text.lower()))
    return {
        "slight": sorted(word for word in found if not words(word)),
        "meanings": list(thesaurus.MEANINGS.items()),
    }


def _calls(function: Function) -> dict[str, Any]:
    """`call` is for a template with one button to a function."""
    commands = _commands(function)
    return {"call": commands[0].text, "calls": [command._asdict() for command in commands]}


def _commands(function: Function) -> list[Command]:
    """The card's example, or else the line to type with its arguments by name."""
    if function.visibility in ("private", "local") and not function.card:
        return [Command("")]
    blocks = markdown.blocks(function.example) if function.example else []
    if block := next((block for block in blocks if block.type in markdown.CODE), None):
        lang = block.info.strip().partition(" ")[0]
        if commands := example_commands.split(block.content.strip("\n"), lang):
            return commands
    if function.usage.startswith("fn run "):
        return [Command(" ".join([function.usage, *(name.upper() for name, _ in function.params)]))]
    return [Command(function.usage)]
