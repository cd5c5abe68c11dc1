"""Gives the keeper the copy's docstring or comment, where that says more."""

import re

from tree_sitter import Node

from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.python import header, layout, uses
from fn_registry.refactor.python.module import Module, definition_in
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice


def better(source: Module, copy: Node, home: Module, kept: Node, width: int) -> list[Splice]:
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
        is_about_copying = re.search(
            r"(?i)\b(?:mirror|cop(?:y|ied) (?:of|from)|duplicate|same as)", text
        )
        return fits and not is_foreign and not is_about_copying and splices.says_more(text, old)

    if doc and theirs and serves(text_of(doc)):
        first = theirs.named_children[0]
        indent, old_indent = layout.indent_at(home.file, first), layout.indent_at(source.file, doc)
        if indent != old_indent or len(indent) != first.start_point[1]:
            return []
        if old_doc:
            return [Splice.over(old_doc, text_of(doc))]
        colon = next(node for node in definition_in(kept).children if node.type == ":")
        start = splices.line_end(home.file, colon.start_byte)
        gap = "\n" * (first.type.endswith("_definition") and home.file.source[start] != ord("\n"))
        return [Splice.at(start, f"{indent}{text_of(doc)}\n{gap}")]
    if comment and serves(comment):
        return [Splice([*old_comments, kept][0].start_byte, kept.start_byte, comment)]
    return []


def _names(function: Node) -> set[str]:
    definition = definition_in(function)
    listed = uses.code_in(definition.child_by_field_name("parameters"))
    names = {re.split("[:=]", text_of(parameter))[0].strip("* ") for parameter in listed}
    own = field(definition, "name")
    return names | ({own} if "_" in own else set())
