"""Turns a parsed file's definitions into `Function`s."""

from __future__ import annotations

import re
from dataclasses import replace
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from fn_registry.core.errors import SkippedError
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages.shared import deprecation
from fn_registry.languages.shared.parsed import Definition
from fn_registry.languages.shared.preamble import Preamble

if TYPE_CHECKING:
    from fn_registry.languages.shared.language import Language, Place

_SUCCESSOR = re.compile(
    r"""(?:\b(?:use|prefer|see|replaced by|superseded by|in favou?r of)\s+|ReplaceWith\(\s*")"""
    r"""(?P<marked>(?:\{@link\s+|:\w+:|<see cref=)?[`'"\[#~]*)"""
    r"""(?P<name>[A-Za-z_$][\w$]*(?:(?:\.|::|\#)[\w$]+)*)(?P<after>\(|\ instead|\.?\s*$|\.?")?""",
    re.IGNORECASE | re.MULTILINE,
)


def functions(
    language: Language,
    tree: Tree,
    path: str,
    text: str,
    helpers_only: bool = False,
    for_cards: bool = False,
    with_text: bool = True,
) -> list[Function]:
    """The file's script, if it is one, then every definition but the test cases.

    `helpers_only` is for a test file, of which nothing is listed. `for_cards` is for a file of
    which any definition may be listed. `with_text` is for `body` and `notes`, which only searches
    and pages read. An `UnparsableError` carries all that was found.
    """
    file = language.parse(path, language.without_test_bodies(text) if helpers_only else text)
    if file.errors and file.text != text:
        file = language.parse(path, text)
    if file.is_too_costly:
        raise SkippedError("it would take too much time or memory to parse", path)
    damage = language.damage(file)
    script = language.script(tree, file)
    is_deprecated = deprecation.covers(tree, file)
    found = [replace(script, deprecated=is_deprecated)] if script and not helpers_only else []
    for definition in file.definitions if helpers_only else ():
        definition.listed = False
    if definitions := [each for each in file.definitions if each.listed or not each.is_test_case]:
        place, preamble, lang = language.locate(tree, file), Preamble(), language.lang_of(file)
        deprecation.spread(tree, file, is_deprecated)
        if with_text and (for_cards or any(definition.listed for definition in definitions)):
            language.add_preamble(file, preamble)
        for definition in definitions:
            body = definition.text if with_text else ""
            if body and (for_cards or definition.listed):
                body = preamble.before(body)
            found.append(_function(definition, lang, place, body))
        if language.is_read_as_suite(file):
            found = [entry if entry.is_command else replace(entry, native="") for entry in found]
    if damage:
        raise _unparsable(path, *damage, found)
    return found


def _unparsable(
    path: str, line: int, names: set[str] | None, found: list[Function]
) -> UnparsableError:
    """It blames nobody, since the syntax may be valid and only newer than the grammar."""
    what = ", ".join(f"`{name}`" for name in sorted(names)[:3]) if names else "part of the file"
    message = (
        f"fn cannot parse the syntax here, and skips {what}; if it is valid, leave it as it is"
    )
    error = UnparsableError(message, path, line)
    error.found, error.damaged = found, None if names is None else _ByName(names)
    return error


class _ByName(frozenset[str]):
    """Names, each of which stands for that member of any owner too."""

    def __contains__(self, symbol: object) -> bool:
        return any(map(super().__contains__, str(symbol).split(".")))


def nameable(language: Language, found: list[Function]) -> list[Function]:
    """Those of a file's functions that a card may point at, the listed ones first."""
    if language.script_hides_functions and found and found[0].kind == "script":
        return found[:1]
    named = [each for each in found if each.visibility != "local"]
    listed = {each.symbol for each in named if each.listed}
    return [each for each in named if each.listed or each.symbol not in listed]


def _function(definition: Definition, lang: str, place: Place, body: str) -> Function:
    language, symbol = definition.file.language, definition.symbol
    doc = language.doc(definition)
    mark = definition.deprecation
    parts: Any = SimpleNamespace(
        name=snake_case(symbol),
        lang=lang,
        path=definition.file.path,
        kind=definition.kind,
        symbol=symbol,
        description=doc.description,
        notes=doc.notes if body else "",
        signature=language.signature(definition),
        line=definition.line,
        end_line=definition.end_line,
        body=body,
        owner=definition.owner,
        visibility=definition.visibility,
        listed=definition.listed,
        is_test_helper=definition.is_test_helper,
        overrides=definition.overrides,
        deprecated=mark is not None,
        replaced_by=_successor(mark) if mark else "",
        yields_id=definition.yields_id,
        module=definition.module or place.module,
        package=place.package,
        form=definition.form or place.form,
        definition=definition,
    )
    native = language.spell(parts, "") if definition.visibility != "local" else ""
    return Function(**vars(parts), native=native)


def _successor(mark: str) -> str:
    """The name in "Use `x` instead", unless it could as well be a word of the sentence."""
    for found in _SUCCESSOR.finditer(mark[:400]):
        name = found["name"]
        if found["marked"] or found["after"] or not (name.isalpha() and name.islower()):
            return re.sub("::|#", ".", name)
    return ""
