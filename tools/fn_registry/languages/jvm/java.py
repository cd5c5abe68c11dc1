"""Java: classes and their methods."""

from __future__ import annotations

from fn_registry.languages.jvm.language import OnTheJvm
from fn_registry.languages.shared.class_based import Member
from fn_registry.languages.shared.language import Place
from fn_registry.languages.shared.syntax_trees import child, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Parsed

_CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_CONVENTIONAL = ("toString", "equals", "hashCode", "compareTo", "clone", "close", "iterator")


class Java(OnTheJvm):
    test_files = r".*(?:Test|Tests|TestCase)\.java"
    generated_files = r".*(?:OuterClass|Grpc|_)\.java"
    setup_files = r"(?:module|package)-info\.java"
    grammar = "tree_sitter_java:language"
    class_types = _CLASSES
    import_type = "import_declaration"
    syntax_file = "java_syntax"
    definition_types = frozenset((*_CLASSES, *_METHODS))
    header = (
        r"\b(?:class|interface|enum|record) +{0}\b"
        r"|^[ \t]*(?!return\b|new\b|throw\b|else\b)\w[\w <>,.?\[\]@]* {0}\("
    )
    default_visibility = "package"

    def refine(self, member: Member) -> None:
        body = member.node.parent
        holder = body.parent if body else None
        if holder and holder.type in ("object_creation_expression", "enum_constant"):
            member.visibility, member.overrides = "local", True  # of a class that has no name
        member.overrides |= member.name in _CONVENTIONAL and not member.is_static
        super().refine(member)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        declared = next((node for node in file.top if node.type == "package_declaration"), None)
        return Place(text_of(declared and child(declared, "scoped_identifier", "identifier")))

    def import_of(self, entry: Record) -> str:
        return f"import {entry.module}.{entry.symbol.partition('.')[0]};" if entry.module else ""

    def is_visible(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        is_open = entry.visibility == "public" and bool(entry.module)
        is_shared = entry.visibility in ("public", "package")
        return is_open or (is_shared and self.is_in_package(entry, file_path, files))


LANGUAGE = Java()
