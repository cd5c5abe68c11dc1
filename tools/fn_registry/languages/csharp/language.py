"""C#: classes, their methods, and local functions."""

from __future__ import annotations

import re

from fn_registry.languages.csharp import projects as csharp_projects
from fn_registry.languages.shared.class_based import ClassBased, Member
from fn_registry.languages.shared.language import FRAME, Place
from fn_registry.languages.shared.syntax_trees import child, comment_above, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.function import Record
    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.languages.shared.parsed import Definition, Parsed

_CLASSES = tuple(f"{each}_declaration" for each in ("class", "struct", "record", "interface"))
_OPERATORS = ("operator_declaration", "conversion_operator_declaration")
_METHODS = ("method_declaration", "constructor_declaration", "destructor_declaration")
# The standard library's interfaces, and their methods.
_STANDARD = r"I(?:Async)?(?:Disposable|Enumerable|Equatable|Comparable|Cloneable)"
_CONVENTIONAL = ("Dispose", "DisposeAsync", "Equals", "CompareTo", "GetEnumerator", "Clone")
_ELSE_ARM = r"^[ \t]*#else\b.*+((?:\n(?![ \t]*#).*+)*+)(?=\n[ \t]*#endif)"
_EXTENSION_BLOCK = r"^([ \t]++)(extension ?[<(][^{};]{0,400}+\{)((?:.*+\n)+?)\1\}"


class CSharp(ClassBased):
    """`module` is the namespace."""

    test_files = r".*Tests?\.cs"
    generated_files = (
        r".*\.(?:g|g\.i|[Dd]esigner|[Gg]enerated)\.cs|.*Assembly(?:Info|Attributes)\.cs"
    )
    grammar = "tree_sitter_c_sharp:language"
    class_types = _CLASSES
    definition_types = frozenset((*_CLASSES, *_METHODS, *_OPERATORS, "local_function_statement"))
    fragment_frames = ((f"class {FRAME} {{ ", "}"),)
    header = (
        r"\b(?:class|struct|record|interface) +{0}\b"
        r"|^[ \t]*(?!return\b|new\b|throw\b|await\b|else\b)\w[\w <>,.?\[\]()]* {0}(?:<[\w, ]+>)?\("
    )
    default_visibility = "private"
    listed_visibilities = ("public", "package")  # `internal` is open to its whole project
    test_annotations = (
        "Fact",
        "Theory",
        "Test",
        "TestCase",
        "TestMethod",
        "SetUp",
        "TearDown",
        "Benchmark",
        "GlobalSetup",
    )

    def code_of(self, file: Parsed) -> str:
        """Less `extension` blocks, which the grammar lacks, and `#if`, which it takes in part."""
        text = file.text
        if "extension" in text:
            text = re.sub(_EXTENSION_BLOCK, _members, text, flags=re.MULTILINE)
        if "#if" not in text:
            return text
        text = re.sub(_ELSE_ARM, _whole_statements, text, flags=re.MULTILINE)
        return re.sub(r"^[ \t]*#(?:if|elif|else|endif)\b.*", "", text, flags=re.MULTILINE)

    def comment_of(self, definition: Definition) -> list[str]:
        lines, index = definition.file.lines, definition.first_line - 1
        while index and lines[index - 1].lstrip().startswith("#"):  # `#if` around an attribute
            index -= 1
        return comment_above(lines, index, self)

    def name_of(self, node: Node) -> Node | None:
        return child(node, "operator") if node.type in _OPERATORS else super().name_of(node)

    def refine(self, member: Member) -> None:
        node, parent = member.node, member.parent
        if member.kind == "class":
            if parent is None and member.keywords.isdisjoint(("public", "file")):
                member.visibility = "package"
            return
        if node.type == "local_function_statement" and parent and parent.kind == "class":
            member.visibility = "local"  # in a property
        member.is_static |= member.kind == "method" and bool(parent and parent.is_static)
        # No keyword marks an implementation, so any public method of such a class may be one.
        bases = re.sub(_STANDARD, "", text_of(child(parent.node, "base_list") if parent else None))
        may_implement = member.visibility == "public" and re.search(r"\bI[A-Z]", bases)
        member.overrides |= (
            node.type in _OPERATORS
            or child(node, "explicit_interface_specifier") is not None
            or (not member.is_static and bool(may_implement or member.name in _CONVENTIONAL))
        )

    def has_customary_shape(self, member: Member) -> bool:
        """A fluent extension returns what it extends, and each such type needs its own."""
        extended = re.match(r"\(\s*this [^()]*?(\w+) *[,)]", field(member.node, "parameters"))
        body = text_of(member.body)
        is_fluent = extended and re.findall(r"\breturn\b *(.*);", body) == [extended[1]]
        return bool(is_fluent) or super().has_customary_shape(member)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        for each in file.definitions:
            names, node = [], each.node.parent
            while node and not each.parent:
                if node.type == "namespace_declaration":
                    names.append(field(node, "name"))
                node = node.parent
            each.module = each.parent.module if each.parent else ".".join(reversed(names))
        found = re.search(r"^namespace +([\w.]+) *;", file.text, re.MULTILINE)
        return Place(found[1] if found else "")

    def spell(self, entry: Record, folder: str) -> str:
        is_shared = entry.visibility in self.listed_visibilities
        return f"using {entry.module};" if entry.module and is_shared else ""

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        if entry.visibility not in self.listed_visibilities:
            return ""
        projects = {csharp_projects.project_of(path, files) for path in (entry.path, file_path)}
        step = csharp_projects.missing_step(entry.path, file_path, files)
        if step is None or (entry.visibility == "package" and len(projects) > 1):
            return None
        name, text = self.name_in(entry, file_path, files), files.text(file_path)
        within = re.findall(r"^namespace +([\w.]+)", text, re.MULTILINE)
        if name != entry.symbol:
            line = f"// its short name is taken: call {name}, with no using"
        elif within and all(f"{own}.".startswith(f"{entry.module}.") for own in within):
            line = f"// same namespace: call {name}, with no using"
        else:
            line = self.spell(entry, "") or f"// no namespace: call {name}"
        return f"{line} // {step}" if step else line

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        text = files.text(file_path)
        is_a_part = re.search(rf"^namespace +{re.escape(entry.module)}\s*[;{{]", text, re.MULTILINE)
        if entry.module and not is_a_part and self.has_namesake(entry, file_path, files, "."):
            return f"{entry.module}.{entry.symbol}"
        return entry.symbol


def _whole_statements(arm: re.Match[str]) -> str:
    """An `#else` arm that holds only a part of one cannot stand beside the first arm."""
    code = arm[1].strip()
    is_whole = code.endswith((";", "}")) and not code.startswith((";", "=>", ".", "{"))
    return arm[0] if is_whole and code.count("{") == code.count("}") else "\n" * arm[0].count("\n")


def _members(block: re.Match[str]) -> str:
    return "\n" * block[2].count("\n") + block[3]


LANGUAGE = CSharp()
