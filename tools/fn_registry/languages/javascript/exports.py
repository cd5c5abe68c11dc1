"""What a JavaScript file exports, under which names, and so what is listed. Hook path."""

from __future__ import annotations

import posixpath

from fn_registry.languages.shared.syntax_trees import child, field, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tree_sitter import Node

    from fn_registry.languages.shared.parsed import Definition, Parsed

DEFAULT = "default"
CASTS = ("parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression")

# Calls that take a function and give a value, not another function.
_GIVE_A_VALUE = frozenset(
    """
    map flatMap filter reduce reduceRight find findIndex findLast some every sort toSorted forEach
    from fromEntries groupBy replace replaceAll then catch finally setTimeout setInterval on once
    listen subscribe useMemo useState useRef computed watch derived lazy dynamic hoisted
    createServer
    """.split()  # noqa: SIM905
)
# Inside a function, most calls run their callback at once. These do not.
_GIVE_A_FUNCTION = ("useCallback", "debounce", "throttle", "memo", "memoize", "forwardRef", "once")


def wraps_a_function(call: Node, argument: Node, is_nested: bool) -> bool:
    """Whether `call` makes a function out of `argument`, as `forwardRef(...)` does."""
    callee, arguments = call.child_by_field_name("function"), argument.parent
    if call.type != "call_expression" or callee is None or arguments is None:
        return False
    name = field(callee, "property") or (text_of(callee) if callee.type == "identifier" else "")
    if is_nested or name in _GIVE_A_FUNCTION:
        return name in _GIVE_A_FUNCTION and arguments.named_child(0) == argument
    target = callee.child_by_field_name("object")
    is_chained = target is not None and target.type not in ("identifier", "member_expression")
    earlier = (each for each in arguments.named_children if each.start_byte < argument.start_byte)
    is_first = not any("function" in each.type for each in earlier)
    return is_first and not is_chained and name not in _GIVE_A_VALUE


def apply(file: Parsed) -> None:
    """Give each exported definition, and what it holds, its exported name and `form`."""
    exports: dict[str, tuple[str, str, bool]] = {}  # name -> local name, form, whether wrapped
    for node in file.top:
        for name, value, form in _exports(node):
            local, is_wrapped = _local_name(name, value)
            exports[name] = (local, f"{form} {DEFAULT}" if name == DEFAULT else form, is_wrapped)
    by_local: dict[str, tuple[str, str, bool]] = {}
    # Of several names for one thing, the first that is plain, public and not the default.
    for name in sorted(exports, key=lambda n: (exports[n][2], n.startswith("_"), n == DEFAULT)):
        by_local.setdefault(exports[name][0], (name, *exports[name][1:]))
    last = {each.name: each for each in file.definitions if _is_top(each) and not each.qualifier}
    for each in file.definitions:
        if not _is_top(each):
            if each.parent and each.parent.kind == "class" and each.parent.form:
                each.form = each.parent.form
                each.listed = each.parent.listed and _is_offered(each)
            continue
        local, dot, inner = (each.qualifier or each.name).partition(".")
        name, form, is_wrapped = by_local.get(local, ("", "", False))
        if not form or not (each.qualifier or last[local] is each):
            each.visibility = "private"
            continue
        symbol = name if name != DEFAULT else local if local != DEFAULT else _file_symbol(file.path)
        each.form, each.yields_id = form, each.yields_id or is_wrapped
        if each.qualifier:
            each.qualifier = symbol + dot + inner
            is_plain = each.visibility == "public" and not inner and local != DEFAULT
            each.listed = not name.startswith("_") and (is_plain or _is_offered(each))
        else:
            each.name, each.visibility, each.listed = symbol, "public", not name.startswith("_")


def _is_top(definition: Definition) -> bool:
    return definition.parent is None and definition.visibility != "local"


def _is_offered(method: Definition) -> bool:
    """A public method that is static or documented, and not one that a base class asks for."""
    if method.visibility != "public" or method.overrides or child(method.outer, "get", "set"):
        return False
    return bool(child(method.outer, "static") or method.file.language.comment_of(method))


def _exports(statement: Node) -> Iterator[tuple[str, Node | None, str]]:
    """Each exported name, the value that it is given if it has one, and the keyword to get it."""
    if statement.type == "expression_statement" and (assignment := statement.named_child(0)):
        yield from _common_js(assignment)
    if statement.type != "export_statement" or statement.child_by_field_name("source"):
        return
    if declaration := statement.child_by_field_name("declaration"):
        if name := declaration.child_by_field_name("name"):
            yield DEFAULT if child(statement, DEFAULT) else text_of(name), name, "import"
        yield from _variables(declaration)
    elif value := statement.child_by_field_name("value"):
        yield DEFAULT, value, "import"
    elif clause := child(statement, "export_clause"):
        for specifier in clause.named_children:
            exported = field(specifier, "alias") or field(specifier, "name")
            if exported.replace("$", "_").isidentifier():
                yield exported, specifier.child_by_field_name("name"), "import"


def _variables(declaration: Node) -> Iterator[tuple[str, Node | None, str]]:
    """Only a value that is a call can lead to another of the file's definitions."""
    for variable in declaration.named_children:
        if variable.type == "variable_declarator":
            value = variable.child_by_field_name("value")
            is_call = value is not None and value.type == "call_expression"
            yield field(variable, "name"), value if is_call else None, "import"


def _common_js(assignment: Node) -> Iterator[tuple[str, Node | None, str]]:
    value = assignment.child_by_field_name("right")
    if assignment.type != "assignment_expression" or value is None:
        return
    target = field(assignment, "left")
    owner, _, name = target.rpartition(".")
    if owner in ("exports", "module.exports"):
        yield name, value, "require"
    elif target == "module.exports" and value.type != "object":
        yield DEFAULT, value, "require"
    elif target == "module.exports":
        for member in value.named_children:
            name = field(member, "key") or field(member, "name") or text_of(member)
            if name.isidentifier():
                yield name, member.child_by_field_name("value") or member, "require"


def _local_name(name: str, value: Node | None) -> tuple[str, bool]:
    """What the file calls the definition behind an export, and whether a call wraps it."""
    is_wrapped = False
    while value and value.type in (*CASTS, "call_expression"):
        call, arguments = value, value.child_by_field_name("arguments")
        inside = (arguments or value).named_children
        value = inside[0] if inside else None
        if arguments:
            is_wrapped = True
            # `memo(Row)` is Row, but `createStore(reducer)` is no reducer.
            is_component = text_of(value)[:1].isupper() and (name == DEFAULT or name[0].isupper())
            is_named = value is not None and value.type == "identifier"
            if is_named and value and not wraps_a_function(call, value, is_nested=not is_component):
                return name, True
    if value and value.type.endswith("identifier"):
        return text_of(value), is_wrapped
    return (name == DEFAULT and value and field(value, "name")) or name, is_wrapped


def _file_symbol(path: str) -> str:
    """What importers call a default export that has no name."""
    from fn_registry.core.names import snake_case

    folder, file_name = posixpath.split(path)
    stem = file_name.partition(".")[0]
    name = posixpath.basename(folder) if folder and stem == "index" else stem
    first, *rest = snake_case(name).split("_")
    return ("_" if first[0].isdigit() else "") + first + "".join(map(str.capitalize, rest))
