"""Kotlin: functions, extensions, classes and objects."""

from __future__ import annotations

import re

from fn_registry.languages.jvm.builds import build_file
from fn_registry.languages.jvm.language import OnTheJvm
from fn_registry.languages.shared.class_based import Member
from fn_registry.languages.shared.language import FRAME, Place
from fn_registry.languages.shared.syntax_trees import child, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Definition, Parsed

_CLASSES = ("class_declaration", "object_declaration")
# Usual layouts that the grammar does not know. `code_of` rewrites each, and keeps its lines.
_CONSTRUCTOR_BELOW = (
    r"(\bclass \w+(?:<.*>)?)((?:\s*+(?://|@).*+)*+\s*\n)[ \t]*(?:\w+ )*constructor\("
)
_ONE_LINE_BODY = (
    r"(\b(?:class|object|interface)\b[^{\n\"]{0,200}\{.{0,400}\b(?:fun|va[lr]) .*[^;])( \}[ )}]*)$"
)
_GUARD = r"^([ \t]*!?i[sn] [\w.<>*?]+) if (?=.*->)"  # in a `when`
_DOLLAR_PREFIX = r'(?<=[\s(=,])\$\$+(?=")'
_TOP_ANNOTATION = r"^@(?!file:)[\w.]+\(.*\)$"
_KEYWORDS = (
    "as|break|class|continue|do|else|false|for|fun|if|in|interface|is|null|object|package|return"
    "|super|this|throw|true|try|typealias|typeof|val|var|when|while"
)


class Kotlin(OnTheJvm):
    test_files = r".*(?:Test|Tests|Spec)\.kt"
    grammar = "tree_sitter_kotlin:language"
    class_types = _CLASSES
    import_type = "import"
    syntax_file = "kotlin_syntax"
    definition_types = frozenset((*_CLASSES, "function_declaration", "secondary_constructor"))
    fragment_frames = ((f"class {FRAME} {{ ", "}\n"),)
    header = r"\b(?:class|object|interface) +{0}\b|\bfun +(?:[^(\n=]*[ .])?`?{0}`?\("
    other_header = r"\b(?:val|var|typealias) +{0}\b"
    listed_visibilities = ("public", "package")  # `internal` is open to its whole module

    def platform_of(self, path: str) -> set[str]:
        """Its source set, such as `jvmMain`."""
        return set(re.findall(r"\bsrc/(?!common)(\w+)(?:Main|Test)/", path))

    def code_of(self, file: Parsed) -> str:
        text = re.sub(_CONSTRUCTOR_BELOW, lambda m: m[1] + "(" + "\n" * m[2].count("\n"), file.text)
        text = re.sub(_ONE_LINE_BODY, r"\1;\2", text, flags=re.MULTILINE)
        text = re.sub(_GUARD, r"\1, ", re.sub(_DOLLAR_PREFIX, "", text), flags=re.MULTILINE)
        return re.sub(_TOP_ANNOTATION, "", text, flags=re.MULTILINE)

    def name_of(self, node: Node) -> Node | None:
        return node.child_by_field_name("name") or child(node, "constructor")

    def body_of(self, definition: Definition) -> Node | None:
        return child(definition.node, "function_body", "class_body", "enum_class_body", "block")

    def refine(self, member: Member) -> None:
        super().refine(member)
        member.name = member.name.strip("`")
        while member.first_line > 1 and member.file.lines[member.first_line - 2].startswith("@"):
            member.first_line -= 1
        body = member.node.parent
        holder = body.parent.type if body and body.parent else ""
        member.is_static = holder in ("companion_object", "object_declaration")
        if holder == "companion_object" and body and text_of(body.parent).startswith("private"):
            member.visibility = "private"
        if holder in ("object_literal", "enum_entry") or (body and body.type == "lambda_literal"):
            member.visibility = "local"
        if "expect" in member.keywords:  # it has no body, yet it is the one to call
            member.overrides = False
        # `actual` is one platform's version of what an `expect` declares.
        member.overrides |= not member.keywords.isdisjoint(("actual", "operator"))

    def locate(self, tree: Tree, file: Parsed) -> Place:
        found = re.search(r"^package +([\w.`]+)", file.text, re.MULTILINE)
        return Place(found[1] if found else "")

    def import_of(self, entry: Record) -> str:
        name = entry.symbol.partition(".")[0]
        name = name if name.isidentifier() and name not in _KEYWORDS.split("|") else f"`{name}`"
        return f"import {entry.module}.{name}" if entry.module else f"import {name}"

    def is_visible(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        if entry.visibility == "package":
            return build_file(entry.path, files) == build_file(file_path, files)
        return entry.visibility == "public"


LANGUAGE = Kotlin()
