"""C++: what C has, and classes, methods, templates and named lambdas."""

from __future__ import annotations

import re

from fn_registry.languages.c.headers import HEADERS, Header
from fn_registry.languages.c.language import STATIC, C, Declared
from fn_registry.languages.shared.language import FRAME, Place
from fn_registry.languages.shared.syntax_trees import child, field, first_line, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.core.tree import Tree
    from fn_registry.languages.shared.parsed import Definition, Parsed

_CLASSES = ("class_specifier", "struct_specifier")
_LOCK_ANNOTATION = r" (?=[A-Z])[A-Z_]{0,20}(?:GUARDED_BY|LOCKS_[A-Z]+|LOCK_FUNCTION)\([^()\n]*\)"
_MAX_CLASS_ROWS = 2000
_MAX_DECLARATION_ROWS = 12
_VIRTUAL = r"\b(?:override|virtual)\b"


class Cpp(C):
    grammar = "tree_sitter_cpp:language"
    definition_types = frozenset((*_CLASSES, "function_definition", "lambda_expression"))
    fragment_frames = ((f"struct {FRAME} {{ ", "};"),)

    def code_of(self, file: Parsed) -> str:
        """Less the macro in `class EXPORTED Name`, locks' annotations and pointers to members."""
        text = re.sub(_LOCK_ANNOTATION, "", super().code_of(file))
        text = re.sub(r"\(\w+::\*", "(*", re.sub(r"(?<!operator)->\*", " * ", text))
        pattern = r"\b(class|struct) +[A-Z][A-Z0-9_]+(?:\([^()\n]*\))? +(?!final\b)(?=\w+[^;\n=]*$)"
        return re.sub(pattern, r"\1 ", text, flags=re.MULTILINE)

    def define(self, file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
        if node.type == "lambda_expression":
            return _lambda(file, node, parent)
        if node.type in _CLASSES:
            found = _class(file, node, parent)
        elif found := super().define(file, node, parent):
            _as_method(found)
        if found is None:
            return None
        holder = node.parent
        if holder and holder.type == "template_declaration":
            found.outer, found.first_line = holder, first_line(holder)
        if parent and parent.kind == "class":
            found.visibility = "public" if _is_in_public_part(found, parent) else "private"
        if "" in (namespaces := _namespaces(node)) or (
            found.visibility == "public" and {"detail", "internal", "impl"} & {*namespaces}
        ):
            found.visibility = "private"
        assert isinstance(found, Declared)
        found.namespace = tuple(filter(None, namespaces))
        return found

    def settle(self, file: Parsed) -> None:
        """A class in a source file says there which of its methods are virtual."""
        virtual: set[str] = set()
        for declared in file.text.split(";") if re.search(_VIRTUAL, file.text) else ():
            member = re.split(r"[{}]", declared)[-1]
            if re.search(_VIRTUAL, member):
                virtual.update(re.findall(r"\b(\w++) ?\(", member)[:1])
        for each in file.definitions:
            each.overrides |= bool(each.qualifier) and each.name in virtual
        super().settle(file)

    def locate(self, tree: Tree, file: Parsed) -> Place:
        place = super().locate(tree, file)
        for found in file.definitions:
            assert isinstance(found, Declared)
            is_static_method = found.kind == "method" and found.is_static
            found.form = STATIC * is_static_method + "::".join(found.namespace)
        return place

    def declaration(self, definition: Declared, header: Header) -> int | None:
        rows = header.rows.get(definition.name, [])
        owner = definition.qualifier.rpartition(".")[2]
        if not owner:
            if definition.parent or not rows:
                return None
            if 'extern "C"' in definition.file.text and definition.namespace:
                definition.namespace = tuple(header.namespace_at(rows[0]))  # they may differ
            return rows[0]
        opening = rf"\s*(class|struct|namespace)\b[^;]*\b{re.escape(owner)}\b[^;]*$"
        for row in rows:
            access = ""
            for line in reversed(header.lines[max(0, row - _MAX_CLASS_ROWS) : row + 1]):
                if not access and line.strip().startswith(("public:", "private:", "protected:")):
                    access = line.strip()
                if owner in line and (found := re.match(opening, line)):
                    is_public = access.startswith("public") if access else found[1] != "class"
                    definition.visibility = "public" if is_public else "private"
                    definition.is_static = found[1] == "namespace" or "static " in header.lines[row]
                    declared = " ".join(header.lines[row : row + _MAX_DECLARATION_ROWS])
                    definition.overrides |= bool(re.search(_VIRTUAL, declared.partition(";")[0]))
                    definition.namespace = _before(definition, header.namespace_at(row))
                    return row
        return None

    def signature(self, definition: Definition) -> str:
        header = super().signature(definition).partition(" : ")[0]
        if definition.node.type == "lambda_expression":
            return f"auto {definition.name} = {header}"
        assert isinstance(definition, Declared)
        if definition.qualifier:
            owner = rf"(?<![\w:]){re.escape(definition.qualifier.partition('.')[0])}"
            member = rf"(?={owner}(?:<[^()]*>)?(?:::\w+)*::{re.escape(definition.name)} ?\()"
            return re.sub(
                member, "".join(f"{part}::" for part in definition.namespace), header, count=1
            )
        parts = [*definition.namespace, *definition.symbol.split(".")]
        name = rf"(?<![\w:]){re.escape(definition.name)}(?!\w)(?= ?[(<]|$| final)"
        return re.sub(name, lambda _: "::".join(parts), header, count=1)


def _class(file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
    """A struct that has only data is no function's business."""
    body = node.child_by_field_name("body")
    if body is None or file.source.find(b"(", body.start_byte, body.end_byte) < 0:
        return None
    found = Declared(file, _parts(field(node, "name"))[-1], "class", parent).at(node)
    found.visibility = "public" if file.path.endswith(HEADERS) else "private"
    return found


def _as_method(found: Definition) -> None:
    owners, operator, symbol = found.name.partition("operator")
    is_operator = bool(operator) and owners[-1:] in ("", ":") and not symbol[:1].isalnum()
    *owner, found.name = _parts(owners if is_operator else found.name)
    found.name += "operator" if is_operator else ""
    found.qualifier = ".".join(filter(None, owner))
    if found.owner:
        found.kind = "method"
        header = text_of(found.node).partition("{")[0]
        found.overrides = (
            found.name.lstrip("~") == found.owner.rpartition(".")[2]
            or re.search(_VIRTUAL, header) is not None
        )
    found.overrides |= is_operator


def _lambda(file: Parsed, node: Node, parent: Definition | None) -> Definition | None:
    holder = node.parent
    if holder is None or holder.type != "init_declarator":
        return None
    found = Declared(file, field(holder, "declarator"), "function", parent).at(node, holder.parent)
    found.visibility = "local" if parent else "private"
    return found if found.name.isidentifier() else None


def _parts(name: str) -> list[str]:
    """`A` and `b` for `A<T>::b`."""
    while (bare := re.sub(r"<[^<>]*>", "", name)) != name:
        name = bare
    return "".join(name.split()).split("::")


def _namespaces(node: Node | None) -> list[str]:
    """Outermost first; "" for one that has no name."""
    names: list[str] = []
    while node := node and node.parent:
        if node.type == "namespace_definition":
            names += reversed(field(node, "name").split("::"))
    return names[::-1]


def _before(definition: Declared, declared_in: list[str]) -> tuple[str, ...]:
    """The namespaces that its qualifier leaves out, which `using namespace` lets it do."""
    stated = definition.qualifier.split(".")
    for count in range(len(declared_in) + 1):
        if declared_in[count:] == stated[: len(declared_in) - count]:
            return max(tuple(declared_in[:count]), definition.namespace, key=len)
    return definition.namespace


def _is_in_public_part(member: Definition, owner: Definition) -> bool:
    above = member.file.source[owner.node.start_byte : member.node.start_byte]
    public, hidden = above.rfind(b"public:"), max(map(above.rfind, (b"private:", b"protected:")))
    return public > hidden or (hidden < 0 and child(owner.node, "struct") is not None)


LANGUAGE = Cpp()
