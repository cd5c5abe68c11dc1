"""PHP: functions, classes, methods, and scripts with a shebang."""

# language: name=php suffixes=.php interpreters=php

from __future__ import annotations

import posixpath

from fn_registry.languages.class_based import ClassBased, Member
from fn_registry.languages.invocation import relative
from fn_registry.languages.language import FRAME, Place
from fn_registry.languages.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.tree import Tree
    from fn_registry.languages.entries import Entry
    from fn_registry.languages.neighbours import Neighbours
    from fn_registry.languages.parsed import Parsed
    from fn_registry.languages.preamble import Preamble

_CLASSES = tuple(f"{each}_declaration" for each in ("class", "interface", "trait", "enum"))
_RUN_BY_PHPUNIT = ("test", "setUp", "tearDown")
_CLOSURES = ("anonymous_function", "arrow_function")


class Php(ClassBased):
    """`module` is the namespace. Without one, the file itself is required."""

    line_comments = ("//", "# ")
    test_files = r".*Test(?:Case)?\.php"
    generated_files = r"_ide_helper.*\.php"
    grammar = "tree_sitter_php:language_php"
    class_types = _CLASSES
    definition_types = frozenset(
        (*_CLASSES, *_CLOSURES, "function_definition", "method_declaration")
    )
    fragment_frames = ((f"class {FRAME} {{ ", "}"),)
    header = r"\b(?:function +&?|class +|interface +|trait +|enum +){0}\b"
    deprecation_mark = r"@deprecated\b|#\[\\?Deprecated\b"
    test_annotations = ("Test",)
    member_mark = "::"
    script_runner = "php"
    script_hides_functions = True

    def grammar_of(self, file: Parsed) -> str:
        """An edit comes without its file's `<?php`."""
        return self.grammar if "<?" in file.text else f"{self.grammar}_only"

    def name_of(self, node: Node) -> Node | None:
        if node.type not in _CLOSURES:
            return super().name_of(node)
        holder = node.parent
        is_assigned = holder and holder.type == "assignment_expression"
        variable = holder.child_by_field_name("left") if holder and is_assigned else None
        return child(variable, "name") if variable and variable.type == "variable_name" else None

    def refine(self, member: Member) -> None:
        node, parent = member.node, member.parent
        holder = node.parent.parent if node.parent else None
        if node.type in _CLOSURES and node.parent:
            member.at(node, node.parent).visibility = "local"
        elif holder and holder.type == "anonymous_class":
            member.visibility, member.overrides = "local", True
        if member.kind == "method" and parent:
            # No keyword marks an implementation, so any public method of such a class may be one.
            implements = child(parent.node, "class_interface_clause") is not None
            is_offered = member.visibility == "public" and not member.is_static
            member.overrides |= member.name.startswith("__") or (implements and is_offered)
            if member.file.is_test:
                is_marked = any("@test" in line for line in self.comment_of(member))
                member.is_test_case |= is_marked or member.name.startswith(_RUN_BY_PHPUNIT)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        namespaces = [node for node in file.top if node.type == "namespace_definition"]
        for each in file.definitions:
            above = [node for node in namespaces if node.start_byte < each.node.start_byte]
            each.module = field(above[-1], "name") if above else ""
        return Place()

    def add_preamble(self, file: Parsed, preamble: Preamble) -> None:
        for text in (text_of(n) for n in file.top if n.type == "namespace_use_declaration"):
            preamble.add_import(text.replace("\\", " ").rstrip("; ").rpartition(" ")[2], text)

    def spell(self, entry: Entry, folder: str) -> str:
        if entry.visibility != "public":
            return ""
        if not entry.module:
            return f"require_once {_quoted(relative(entry.path, folder))};"
        keyword = "use function" if entry.kind == "function" else "use"
        return f"{keyword} {entry.module}\\{entry.symbol.partition('.')[0]};"

    def spell_in(self, entry: Entry, file_path: str, files: Neighbours) -> str:
        if not entry.module:
            path = relative(entry.path, posixpath.dirname(file_path))
            return f"require_once __DIR__ . {_quoted('/' + path)};"
        if f"namespace {entry.module};" in files.text(file_path):
            return f"// same namespace: call {entry.symbol.replace('.', '::')}, with no use"
        theirs, own = (files.nearest(path, "composer.json") for path in (entry.path, file_path))
        line, name = self.spell(entry, ""), files.json(theirs).get("name")
        if line and own not in ("", theirs) and name and f'"{name}"' not in files.text(own):
            return f"{line} // first add {name} to {own}"
        return line


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


LANGUAGE = Php()
