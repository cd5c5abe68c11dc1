"""A parsed file and its definitions, alike in every language. Hook path."""

from __future__ import annotations

from functools import cached_property

from fn_registry.languages.shared.file_kinds import may_deprecate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Kind, Visibility
    from fn_registry.languages.shared.language import Language

_NARROWEST_FIRST = ("local", "private", "package", "public")


class Parsed:
    def __init__(self, language: Language, path: str, text: str) -> None:
        self.language = language
        self.path = path
        self.text = text
        self.source = b""  # what the nodes' offsets count in; its lines are those of `text`
        self.root: Node | None = None  # None in a language that is read without a grammar
        self.top: list[Node] = []  # the statements and comments at the top level
        self.definitions: list[Definition] = []  # in source order, each before those inside it
        self.is_too_costly = False  # and so not parsed
        self.has_error = False
        self.errors: list[Node] = []  # those that may hide a definition
        self.is_test = language.is_test(path)
        self.for_comparing: object = None  # what comparing its trees has worked out so far

    @cached_property
    def may_be_deprecated(self) -> bool:
        return may_deprecate(self.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


class Definition:
    """A function, method or class. Its language fills in what differs from these defaults."""

    node: Node  # holds the parameters and the body; unset without a grammar
    outer: Node  # `node` with its decorators, `export` or `const name =`

    qualifier = ""  # an owner that is no definition: a Go receiver, a Rust `impl`, an object
    visibility: Visibility = "public"
    listed = False
    yields_id = False
    module = ""  # these two where they are not its file's
    form = ""
    is_test_case = False  # or a part of one
    is_test_helper = False
    overrides = False
    is_static = False

    def __init__(self, file: Parsed, name: str, kind: Kind, parent: Definition | None) -> None:
        self.file = file
        self.name = name
        self.kind = kind
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.first_line = 1  # of its decorators or attributes, if it has any
        self.line = 1
        self.end_line = 1

    def at(self, node: Node, outer: Node | None = None) -> Definition:
        self.node, self.outer = node, outer or node
        self.first_line = self.line = self.outer.start_point[0] + 1
        self.end_line = self.outer.end_point[0] + 1
        return self

    def inherit(self) -> None:
        """Nothing is more visible than what holds it, or less of a test."""
        if parent := self.parent:
            limit: Visibility = parent.visibility if parent.kind == "class" else "local"
            self.visibility = min(self.visibility, limit, key=_NARROWEST_FIRST.index)
            self.is_test_case |= parent.is_test_case and parent.kind != "class"
            self.is_test_helper |= parent.is_test_helper or parent.is_test_case
        self.is_test_helper = (self.is_test_helper or self.file.is_test) and not self.is_test_case

    @property
    def owner(self) -> str:
        outer = self.parent.symbol if self.parent else ""
        return f"{outer}.{self.qualifier}" if outer and self.qualifier else outer or self.qualifier

    @property
    def symbol(self) -> str:
        owner = self.owner
        return f"{owner}.{self.name}" if owner else self.name

    @property
    def in_test(self) -> bool:
        return self.is_test_case or self.is_test_helper

    @property
    def body(self) -> Node | None:
        return self.file.language.body_of(self) if self.file.root else None

    @property
    def text(self) -> str:
        """Its source, from `first_line` to `end_line`."""
        return self.file.language.text_of(self)

    @property
    def deprecated(self) -> bool:
        return self.deprecation is not None

    @cached_property
    def deprecation(self) -> str | None:
        """What its mark of deprecation says; None without one."""
        if not self.file.may_be_deprecated:
            return None
        from fn_registry.languages.shared import deprecation

        return deprecation.of(self)
