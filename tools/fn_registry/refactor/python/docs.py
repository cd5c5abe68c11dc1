"""Gives the keeper the copy's docstring or comment, where that says more."""

import re

from tree_sitter import Node

from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.python import header, layout, uses
from fn_registry.refactor.python.module import Module, definition_in
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice

_ABOUT_COPYING = re.compile(r"(?i)\b(?:mirror|cop(?:y|ied) (?:of|from)|duplicate|same as)")


def better(source: Module, copy: Node, home: Module, kept: Node, width: int) -> list[Splice]:
    return [*_heading(source, copy, home, kept, width), *_remarks(copy, kept)]


def _remarks(copy: Node, kept: Node) -> list[Splice]:
    """The comments in the copy's body, where the keeper has the same lines and none."""
    (_, ours), (start, theirs) = _below_heading(copy), _below_heading(kept)
    if "#" not in ours or any(uses.descendants(kept, "comment")) or _ABOUT_COPYING.search(ours):
        return []
    bare = ours
    for comment in sorted(map(text_of, uses.descendants(copy, "comment")), key=len, reverse=True):
        bare = re.sub(rf"(?m)\n? *{re.escape(comment)}$", "", bare)
    is_same = re.findall(".+", bare) == re.findall(".+", theirs)
    return [Splice(start, kept.end_byte, ours)] if is_same else []


def _below_heading(function: Node) -> tuple[int, str]:
    definition = definition_in(function)
    colon = next(node for node in definition.children if node.type == ":")
    end = (uses.docstring(definition.child_by_field_name("body")) or colon).end_byte
    rest = (function.text or b"")[end - function.start_byte :].partition(b"\n")[2]
    return function.end_byte - len(rest), rest.decode()


def _heading(source: Module, copy: Node, home: Module, kept: Node, width: int) -> list[Splice]:
    """Nothing that speaks of names which the keeper lacks."""
    ours, theirs = (definition_in(node).child_by_field_name("body") for node in (copy, kept))
    doc, old_doc = uses.docstring(ours), uses.docstring(theirs)
    comment = "".join(f"{text_of(n)}\n" for n in header.comments_of(source.file, copy))
    old_comments = header.comments_of(home.file, kept)
    old = " ".join(map(text_of, (*old_comments, old_doc)))
    foreign = _names(copy) - _names(kept)

    def serves(text: str) -> bool:
        fits = all(len(line) + len("    ") <= width for line in text.split("\n")[:1])
        is_foreign = not foreign.isdisjoint(re.findall(r"\w+", text))
        is_about_copying = _ABOUT_COPYING.search(text)
        return fits and not is_foreign and not is_about_copying and splices.says_more(text, old)

    own, new = (field(definition_in(node), "name") for node in (copy, kept))
    text = re.sub(rf"(?<![\w.]){own}\(", f"{new}(", text_of(doc))  # as in a doctest
    if doc and theirs and serves(text):
        first = theirs.named_children[0]
        indent, old_indent = layout.indent_at(home.file, first), layout.indent_at(source.file, doc)
        if indent != old_indent or len(indent) != first.start_point[1]:
            return []
        if old_doc:
            return [Splice.over(old_doc, text)]
        colon = next(node for node in definition_in(kept).children if node.type == ":")
        start = splices.line_end(home.file, colon.start_byte)
        gap = "\n" * (first.type.endswith("_definition") and home.file.source[start] != ord("\n"))
        return [Splice.at(start, f"{indent}{text}\n{gap}")]
    if comment and serves(comment):
        return [Splice([*old_comments, kept][0].start_byte, kept.start_byte, comment)]
    return []


def _names(function: Node) -> set[str]:
    definition = definition_in(function)
    listed = uses.code_in(definition.child_by_field_name("parameters"))
    names = {re.split("[:=]", text_of(parameter))[0].strip("* ") for parameter in listed}
    own = field(definition, "name")
    return names | ({own} if "_" in own else set())
