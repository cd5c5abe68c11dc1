"""The definition that a card points at."""

import posixpath
import re
from dataclasses import replace

from fn_registry import tasks
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages import shebang
from fn_registry.languages.shared.scripts import script
from fn_registry.sources import readers


def find(
    tree: Tree, path: str, lang: str, symbol: str, *, names_symbol: bool = False, card: str = ""
) -> Function:
    """The definition named `symbol`, else one that stands for the whole file.

    `names_symbol` is whether the card gives `symbol` itself, and not just a name.
    """
    text = tree.text(path)
    reader = readers.for_file(tree, path, lang)
    if reader is None:
        return _whole_file(tree, path, text, lang, symbol)
    definitions, error = _read_once(reader, tree, path, text, True)
    if (found := _named(definitions, symbol)) and not (error and found.kind == "script"):
        return replace(found, native=found.native or _inclusion(tree, path, lang))
    if error:
        raise error
    if names_symbol and not re.search(rf"(?<!\w){re.escape(symbol)}(?!\w)", text):
        return Function(name=snake_case(symbol), lang=lang, path=path, kind="missing")
    public, _ = _read_once(reader, tree, path, text, False)
    candidates = [each for each in public if each.kind == "script"]
    if not names_symbol and not candidates and _stem(path) in (_stem(card), symbol):
        candidates = [each for each in public if each.kind in ("function", "class")]
    if len(candidates) == 1:
        return candidates[0]
    if names_symbol:  # a type or a constant, which no reader lists
        return _part_of_file(tree, path, text, lang, symbol)
    return _whole_file(tree, path, text, lang, symbol)


def _read_once(
    reader: readers.Reader, tree: Tree, path: str, text: str, private: bool
) -> tuple[list[Function], UnparsableError | None]:
    """Many cards may point into one source."""

    def read() -> tuple[list[Function], UnparsableError | None]:
        try:
            return reader.read(tree, path, text, private), None
        except UnparsableError as error:
            return [each for each in error.found if each.visibility != "local"], error

    return tree.remembered((id(reader), path, text, private), read)


def _named(definitions: list[Function], symbol: str) -> Function | None:
    for definition in definitions:
        if definition.symbol == symbol:
            return definition
    name = snake_case(symbol)
    alike = [each for each in definitions if each.name.replace("_", "") == name.replace("_", "")]
    alike += [each for each in definitions if snake_case(each.symbol.rpartition(".")[2]) == name]
    return min(alike, key=lambda each: each.kind == "script", default=None)


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _whole_file(tree: Tree, path: str, text: str, lang: str, symbol: str) -> Function:
    if lang == "py" or (shebang(text) and lang not in ("bash", *tasks.RUNNERS)):
        runner = "python3" if lang == "py" else ""
        whole = script(tree, path, text, lang=lang, runner=runner, comment=[], body=text)
        return replace(whole, signature="")
    return _part_of_file(tree, path, text, lang, symbol)


def _part_of_file(tree: Tree, path: str, text: str, lang: str, symbol: str) -> Function:
    line, signature = _declaration(text, symbol)
    return Function(
        name=snake_case(symbol),
        lang=lang,
        path=path,
        symbol=symbol if signature and readers.for_language(lang) is None else "",
        signature=signature,
        line=line,
        end_line=text.rstrip("\n").count("\n") + 1,
        native=_inclusion(tree, path, lang),
        body=text,
    )


def _declaration(text: str, symbol: str) -> tuple[int, str]:
    """The first line that looks like `type symbol(...)`, in a language that has no reader."""
    pattern = (
        rf"^[ \t]*(?!return\b)(\w[\w \t:<>,*&\[\]]{{0,200}}\b{re.escape(symbol)} ?\([^\n{{;]*)"
    )
    found = re.search(pattern, text, re.MULTILINE)
    return (text.count("\n", 0, found.start()) + 1, found[1].strip()[:300]) if found else (1, "")


def _inclusion(tree: Tree, path: str, lang: str) -> str:
    if lang not in ("c", "cpp"):
        return ""
    stem = posixpath.splitext(path)[0]
    headers = [stem + suffix for suffix in (".h", ".hpp", ".hh") if tree.exists(stem + suffix)]
    return f'#include "{headers[0] if headers else path}"'
