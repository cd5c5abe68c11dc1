"""Whether a call in a block's place would compile: the proof of the block infers no types."""

import re

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.go import guards, scopes
from fn_registry.refactor.shared.merger import Block
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.trees import walk

# Their parameters are neither generic nor `any`, so what is passed to one has its very type.
_EXACT = re.compile(r"(?:strings|strconv|filepath|path|os|url|unicode|utf8|math)\.\w+")
_LITERALS = {
    "interpreted_string_literal": "string",
    "raw_string_literal": "string",
    "int_literal": "int",
    "float_literal": "float64",
    "true": "bool",
    "false": "bool",
}


def leaves(file: Parsed, block: Block) -> list[Node]:
    assert file.root
    around = file.root.descendant_for_byte_range(block.start, block.end)
    inside = walk(around) if around else ()
    return [n for n in inside if block.start <= n.start_byte < block.end and not n.child_count]


def require_types(file: Parsed, block: Block, keeper: Node, qualifier: str) -> None:
    """`qualifier` is what the file puts before a name of the keeper's package."""
    first, name = leaves(file, block)[0], field(keeper, "name")
    around = [node for node in ancestors(first) if node.type in scopes.FUNCTIONS]

    def refusal(what: str) -> RefusalError:
        reason = f"the type of {what} at {scopes.place(file, first)} may not be that of `{name}`"
        return RefusalError(Cause.DIFFERS, reason)

    def seen_from_here(kind: str) -> str:
        own = rf"(?<![\w.])(?!(?:{'|'.join(guards.PREDECLARED)}|map|func|chan)\b)\w+\b(?![.{{])"
        return re.sub(own, lambda found: qualifier + found[0], kind)

    arguments = _arguments(file, block.call, name)
    parameters = _typed(keeper.child_by_field_name("parameters"))
    if arguments is None or len(arguments) != len(parameters):
        raise refusal("the arguments")
    for argument, (parameter, kind) in zip(arguments, parameters, strict=True):
        is_forced = kind in guards.PREDECLARED - {"any"} and _is_forced(parameter, keeper)
        is_plain = argument.type != "binary_expression"  # gofmt spaces one by where it stands
        if not (is_plain and (is_forced or _type_of(argument, first) == seen_from_here(kind))):
            raise refusal(f"`{text_of(argument)}`")
    if block.call.startswith(f"return {name}("):
        ours = _results(around[0]) if around else []
        if ours != [seen_from_here(kind) for kind in _results(keeper)]:
            raise refusal("the result")


def _arguments(file: Parsed, statement: str, name: str) -> list[Node] | None:
    opened = "\n}" * statement.endswith("{")
    wrapped = languages.parse(file.path, f"package p\nfunc _() {{\n{statement}{opened}\n}}\n")
    nodes = walk(wrapped.root) if wrapped and wrapped.root else ()
    calls = (node for node in nodes if field(node, "function") == name)
    listed = next((call.child_by_field_name("arguments") for call in calls), None)
    return listed.named_children if listed else None


def _typed(listed: Node | None) -> list[tuple[str, str]]:
    """The name, which may be "", and the type of each parameter or result."""
    declarations = (n for n in (listed.named_children if listed else ()) if n.type != "comment")
    return [
        (name, "..." * node.type.startswith("variadic") + field(node, "type"))
        for node in declarations
        for name in [*map(text_of, scopes.declared(node))] or [""]
    ]


def _results(function: Node) -> list[str]:
    result = function.child_by_field_name("result")
    if result and result.type != "parameter_list":
        return [text_of(result)]
    return [kind for _, kind in _typed(result)]


def _is_forced(parameter: str, keeper: Node) -> bool:
    """The block passes its argument to the same function, and it compiles."""
    calls = (node for node in walk(keeper) if _EXACT.fullmatch(field(node, "function")))
    lists = filter(None, (call.child_by_field_name("arguments") for call in calls))
    return any(text_of(one) == parameter for listed in lists for one in listed.named_children)


def _type_of(argument: Node, at: Node) -> str:
    """Of a literal, or of a name that is declared once and with its type; else ""."""
    if argument.type != "identifier":
        is_typed = argument.type == "composite_literal"
        return field(argument, "type") if is_typed else _LITERALS.get(argument.type, "")
    nodes = walk([at, *ancestors(at)][-2])
    names = {n for node in nodes for n in scopes.declared(node) if text_of(n) == text_of(argument)}
    holder = names.pop().parent if len(names) == 1 else None
    if not holder or not scopes.is_local(text_of(argument), at):
        return ""
    if holder.type in ("parameter_declaration", "var_spec"):
        return field(holder, "type")
    values = holder.parent.child_by_field_name("right") if holder.parent else None
    is_set = values and holder.parent and holder.parent.type == "short_var_declaration"
    value = (
        values.named_children[0] if is_set and values and holder.named_child_count == 1 else None
    )
    return _type_of(value, at) if value and value.type != "identifier" else ""
