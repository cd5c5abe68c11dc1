"""What the languages share in which nearly everything is a member of a class. Hook path."""

from __future__ import annotations

import posixpath
import re
from functools import lru_cache

from fn_registry.languages.shared.language import Language
from fn_registry.languages.shared.parsed import Definition, Parsed
from fn_registry.languages.shared.syntax_trees import first_line, one_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Kind, Record, Visibility
    from fn_registry.languages.shared.comments import Doc
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.preamble import Preamble

_VISIBILITIES: dict[str, Visibility] = {
    "public": "public",
    "internal": "package",
    "protected": "private",
    "private": "private",
    "file": "private",
}
_TABLE_OF_CASES = (
    r"""(?:[dD]ataProvider|MethodSource|MemberData|TestCaseSource|DynamicData)"""
    r"""(?: +|\((?:nameof\(|["']))(\w+)"""
)


class Member(Definition):
    name_node: Node
    starts_at = 0  # the offset after its annotations
    keywords: frozenset[str] = frozenset()
    annotations: frozenset[str] = frozenset()


class ClassBased(Language):
    """`form` has the word "static" for a method that is called on its class."""

    class_types: tuple[str, ...] = ()
    import_type = ""  # the node of a statement that brings in one name, its last word
    default_visibility: Visibility = "public"
    test_annotations: tuple[str, ...] = ()
    member_mark = "."  # between an owner and its member, in a signature
    has_namesakes = True
    routes_to_libraries = False

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        name = self.name_of(node)
        if name is None:
            return None
        kind: Kind = "method" if parent and parent.kind == "class" else "function"
        found = Member(
            file, text_of(name), "class" if node.type in self.class_types else kind, parent
        )
        found.at(node)
        found.line, found.name_node = first_line(name), name
        _read_modifiers(found)
        stated = (_VISIBILITIES[word] for word in _VISIBILITIES if word in found.keywords)
        found.visibility = next(stated, self.default_visibility)
        if _is_in_an_interface(found) and "private" not in found.keywords:
            found.visibility = "public"
        found.is_static = "static" in found.keywords
        found.is_test_case = found.kind != "class" and any(
            each.endswith(self.test_annotations) for each in found.annotations
        )
        found.overrides = found.kind != "class" and (
            "override" in found.keywords
            or "Override" in found.annotations
            or node.type.endswith(("structor_declaration", "constructor"))
            or found.body is None  # it is what others override
            or found.name.lower() == "main"
        )
        found.is_test_case |= file.is_test and found.kind == "method" and _gives_cases(found)
        self.refine(found)
        return found

    def name_of(self, node: Node) -> Node | None:
        return node.child_by_field_name("name")

    def refine(self, member: Member) -> None:
        """What only this language's own rules tell."""

    def settle(self, file: Parsed) -> None:
        super().settle(file)
        for each in file.definitions:
            assert isinstance(each, Member)
            each.form = "static" if each.is_static else ""
            if each.kind != "class" and not each.overrides:
                each.overrides = self.has_customary_shape(each)

    def has_customary_shape(self, member: Member) -> bool:
        """Such a method is compared as an override is, yet it stays listed."""
        is_a_default = bool(member.keywords & {"virtual", "open"}) or (
            _is_in_an_interface(member) and not member.is_static
        )
        return is_a_default or _delegates(member)

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        for text in (text_of(node).strip() for node in file.top if node.type == self.import_type):
            preamble.add_import(re.split(r"[.\\ ]", text.rstrip("; "))[-1], text)

    def signature(self, definition: Definition) -> str:
        assert isinstance(definition, Member)
        source, name, body = definition.file.source, definition.name_node, definition.body
        before = source[definition.starts_at : name.start_byte].decode(errors="replace")
        after = source[name.end_byte : body.start_byte if body else definition.node.end_byte]
        symbol = definition.symbol.replace(".", self.member_mark)
        header = before.removeprefix("public ") + symbol + after.decode(errors="replace")
        return one_line(header, self.name).rstrip(";")

    def needs_an_object(self, entry: Record) -> bool:
        return entry.kind == "method" and "static" not in entry.form.split()

    def has_namesake(self, entry: Record, file_path: str, files: Neighbours, mark: str) -> bool:
        """Whether another file gives the name of the entry's outermost class to a second one."""
        if entry.kind not in ("class", "method") or entry.path == file_path:
            return False
        stem = posixpath.splitext(posixpath.basename(file_path))[0]
        text = files.text(file_path) or f"class {stem}"  # as it will, once it is written
        outermost = entry.symbol.partition(".")[0]
        name = re.escape(outermost)
        imports = rf"^(?:import|use) +\\?([\w.\\]*\b{name}|.* as {name}) *;?$"
        if set(re.findall(imports, text, re.MULTILINE)) - {entry.module + mark + outermost}:
            return True
        # A class that repeats the entry itself will be gone.
        declared = rf"^[\w \t]*\b(?:class|interface|enum|record|object|struct|trait) +{name}\b"
        return entry.symbol != outermost and re.search(declared, text, re.MULTILINE) is not None

    def doc(self, definition: Definition) -> Doc:
        from fn_registry.languages.shared import comments

        return comments.from_comment(comments.without_markup(self.comment_of(definition)))


def _is_in_an_interface(member: Member) -> bool:
    return member.parent is not None and "interface" in member.parent.node.type


def _gives_cases(method: Member) -> bool:
    """It is the table of a test's cases: marked or named as that, or named by the test."""
    if not method.annotations.isdisjoint(("Parameters", "DataProvider")):
        return True
    if method.name.lower().endswith("dataprovider"):  # a base class's test may name it
        return True
    return method.name in _named_tables(method.file.text)


@lru_cache(maxsize=1)
def _named_tables(text: str) -> frozenset[str]:
    return frozenset(re.findall(_TABLE_OF_CASES, text))


def _delegates(member: Member) -> bool:
    """An overload that fills in some arguments, or a wrapper's method that calls its namesake."""
    body = member.body
    if body and body.named_child_count == 1 and body.named_children[0].type == "block":
        body = body.named_children[0]
    steps = [each for each in body.named_children if "comment" not in each.type] if body else []
    callee = text_of(steps[0]).partition("(")[0].partition("<")[0] if len(steps) == 1 else ""
    return re.split(r"\W", callee)[-1] == member.name and callee.count(" ") <= 1


def _read_modifiers(member: Member) -> None:
    keywords, annotations = set(), set()
    starts: list[int] = []
    for child in member.node.children:
        if child.start_byte > member.name_node.start_byte:
            break
        for each in child.children if child.type == "modifiers" else (child,):
            if "annotation" in each.type or "attribute" in each.type:
                bare = re.sub(r"\((?s:.*?)\)", "", text_of(each))
                annotations.update(re.findall(r"\w+", bare))
                starts.clear()
            elif "comment" not in each.type:
                keywords.add(text_of(each))
                starts.append(each.start_byte)
    member.keywords, member.annotations = frozenset(keywords), frozenset(annotations)
    member.starts_at = starts[0] if starts else member.name_node.start_byte
