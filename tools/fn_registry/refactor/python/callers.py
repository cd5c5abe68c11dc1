"""Mends the calls of a function whose name or parameters change."""

import re
from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.python import layout, safety, uses
from fn_registry.refactor.python.module import Module, definition_in
from fn_registry.refactor.python.uses import Role
from fn_registry.refactor.shared.merger import Block, Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_LINES_SAVED = 2  # by a call, or its import would take them again


class Keywords(NamedTuple):
    """How the keeper's parameters are named where the copy's are named otherwise."""

    renamed: dict[str, str]
    takes_any: bool  # with `**kwargs`, a keyword that it lacks is no error

    @classmethod
    def between(cls, copy: Node, kept: Node) -> "Keywords":
        ours, theirs = _keywords(copy), _keywords(kept)
        if len(ours) != len(theirs):
            raise RefusalError(Cause.CALLERS, "the two take their arguments in different ways")
        listed = field(definition_in(kept), "parameters")
        return cls({a: b for a, b in zip(ours, theirs, strict=True) if a != b}, "**" in listed)

    def mended(self, module: Module, references: list[Node]) -> list[Splice]:
        if not self.renamed:
            return []
        if node := safety.first_as_value(references, by_position=True):
            raise _unknown_keywords(module, node)
        changes = []
        for argument in (one for node in references for one in uses.code_in(uses.call_of(node))):
            name = argument.child_by_field_name("name")
            keyword = text_of(name) if argument.type == "keyword_argument" else ""
            is_captured = self.takes_any and keyword in self.renamed.values()
            if name and keyword in self.renamed:
                changes.append(Splice.over(name, self.renamed[keyword]))
            elif argument.type == "dictionary_splat" or is_captured:
                raise _unknown_keywords(module, argument)
        return changes

    def forwarding(self, function: Node, copy: Copy, kept: Copy) -> Block | None:
        """The copy's body, and the call that can stand there. None unless that is plain to see."""
        holder = function.child_by_field_name("body")
        body = uses.code_in(holder)[bool(uses.docstring(holder)) :]
        is_long = bool(body) and body[-1].end_point[0] - body[0].start_point[0] >= _LINES_SAVED
        text = text_of(function)
        if not (self.renamed and is_long) or self.takes_any or re.search(r"\byield\b", text):
            return None
        arguments, by_keyword = [], False
        for parameter in map(text_of, uses.code_in(function.child_by_field_name("parameters"))):
            if found := re.match(r"\*?\s*\w+", parameter):
                name = found[0]
                arguments.append(f"{name}={name}" if by_keyword else name)
            by_keyword |= parameter.startswith("*")
        call = f"{'await ' * text.startswith('async')}{kept.name}({', '.join(arguments)})"
        gives_nothing = field(function, "return_type") == "None"
        statement = call if gives_nothing else f"return {call}"
        return Block(copy.path, body[0].start_byte, body[-1].end_byte, statement)


def _unknown_keywords(module: Module, node: Node) -> RefusalError:
    reason = f"the parameters have other names, and {module.place(node)} may pass them by keyword"
    return RefusalError(Cause.CALLERS, reason)


def _keywords(function: Node) -> list[str]:
    names: list[str] = []
    for parameter in uses.code_in(definition_in(function).child_by_field_name("parameters")):
        if parameter.type == "positional_separator":
            names.clear()
        elif name := re.match(r"\w+", text_of(parameter)):
            names.append(name[0])
    return names


def renaming(module: Module, old: str, new: str, gone: list[Node]) -> list[Splice] | None:
    """Of each use outside the code that goes. None if one of them cannot be told or changed."""
    found = module.occurrences(old)
    found = [use for use in found if not any(uses.holds(node, use.node) for node in gone)]
    reads = module.reads(old, gone)
    nodes = [use.node for use in reads]
    if module.hides(old, nodes) or module.hides(new, nodes) or any(map(_is_shown, nodes)):
        return None
    is_plain_word = "_" not in old  # in prose it may be just that
    prose = [use for use in found if use.role is Role.PROSE and not _is_dotted(module, use.start)]
    if is_plain_word and any(">>>" in text_of(use.node) for use in prose):
        return None
    in_code = (use for use in found if use.role is Role.STRING)
    if any(f"{old}(" in text_of(use.node) for use in in_code):
        return None
    starts = [use.start for use in (*reads, *(() if is_plain_word else prose))]
    return [Splice(start, start + len(old.encode()), new) for start in starts]


def _is_dotted(module: Module, start: int) -> bool:
    return module.file.source[start - 1 : start] == b"."


def _is_shown(node: Node | None) -> bool:
    """As `f"{name(x)=}"` prints its own code."""
    while node and node.type != "interpolation":
        node = node.parent
    return bool(node and any(inner.type == "=" for inner in node.children))


def require_same_wrapping(module: Module, changes: list[Splice], width: int) -> None:
    if not layout.keeps_wrapping(module.file, changes, width):
        raise RefusalError(Cause.LAYOUT, f"lines of {module.path} would have to be wrapped anew")
