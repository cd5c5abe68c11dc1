"""Turns a parsed file's definitions into `Function`s."""

import re
from dataclasses import replace

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree
from fn_registry.languages.language import Language, Place
from fn_registry.languages.parsed import Definition
from fn_registry.languages.preamble import Preamble

_SUCCESSOR = re.compile(
    r"""(?:\b(?:use|prefer|see|replaced by|superseded by|in favou?r of)\s+|ReplaceWith\(\s*")"""
    r"""(?P<marked>(?:\{@link\s+|:\w+:|<see cref=)?[`'"\[#~]*)"""
    r"""(?P<name>[A-Za-z_$][\w$]*(?:(?:\.|::|\#)[\w$]+)*)(?P<after>\(|\ instead|\.?\s*$|\.?")?""",
    re.IGNORECASE | re.MULTILINE,
)


def functions(
    language: Language, tree: Tree, path: str, text: str, helpers_only: bool = False
) -> list[Function]:
    """The file's script, if it is one, then every definition but the test cases.

    `helpers_only` is for a test file, of which nothing is listed.
    """
    file = language.parse(path, text)
    language.check_syntax(file)
    script = language.script(tree, file)
    found = [script] if script and not helpers_only else []
    for definition in file.definitions if helpers_only else ():
        definition.listed = False
    if definitions := [each for each in file.definitions if each.listed or not each.is_test_case]:
        place, preamble, lang = language.locate(tree, file), Preamble(), language.lang_of(file)
        language.add_preamble(file, preamble)
        may_be_deprecated = any(word in text for word in ("eprecat", "EPRECAT", "Obsolete"))
        found += [_function(each, lang, place, preamble, may_be_deprecated) for each in definitions]
    return found


def for_cards(language: Language, found: list[Function]) -> list[Function]:
    """Those of a file's functions that a card may point at, the listed ones first."""
    if language.script_hides_functions and found and found[0].kind == "script":
        return found[:1]
    named = [each for each in found if each.visibility != "local"]
    listed = {each.symbol for each in named if each.listed}
    return [each for each in named if each.listed or each.symbol not in listed]


def _function(
    definition: Definition, lang: str, place: Place, preamble: Preamble, may_be_deprecated: bool
) -> Function:
    language, symbol = definition.file.language, definition.symbol
    doc = language.doc(definition)
    deprecation = definition.deprecation if may_be_deprecated else None
    function = Function(
        name=snake_case(symbol),
        lang=lang,
        path=definition.file.path,
        kind=definition.kind,
        symbol=symbol,
        description=doc.description,
        notes=doc.notes,
        signature=language.signature(definition),
        line=definition.line,
        end_line=definition.end_line,
        body=preamble.before(definition.text),
        owner=definition.owner,
        visibility=definition.visibility,
        listed=definition.listed,
        is_test_helper=definition.is_test_helper,
        overrides=definition.overrides,
        deprecated=deprecation is not None,
        replaced_by=_successor(deprecation) if deprecation else "",
        yields_id=definition.yields_id,
        module=place.module,
        package=place.package,
        form=definition.form or place.form,
        definition=definition,
    )
    native = language.spell(function, "") if definition.visibility != "local" else ""
    return replace(function, native=native) if native else function


def _successor(deprecation: str) -> str:
    """The name in "Use `x` instead", unless it could as well be a word of the sentence."""
    for found in _SUCCESSOR.finditer(deprecation[:400]):
        name = found["name"]
        if found["marked"] or found["after"] or not (name.isalpha() and name.islower()):
            return re.sub("::|#", ".", name)
    return ""
