"""What could tell two functions apart, although their code is the same."""

import re

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.python import uses
from fn_registry.refactor.python.graph import Graph
from fn_registry.refactor.python.module import Module, definition_in
from fn_registry.refactor.python.outline import IMPORTS
from fn_registry.refactor.python.reaches import Reaches, Way
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_PLAIN_DECORATORS = words("contextmanager asynccontextmanager no_type_check")
_CHANGEABLE = words("list dictionary set call list_comprehension set_comprehension")
_CHANGEABLE |= {"dictionary_comprehension", "generator_expression"}
_FOUND_BY_NAME = re.compile(r"__\w+__|pytest_\w+|(?:setup|teardown)_?(?:module|function)?", re.I)
_LOOKS_AT_FRAMES = re.compile(
    r"_getframe|currentframe|inspect\.stack|(?:extract|print|format)_stack"
)
# These call what they are given, and do not look at it.
_CALL_BY_POSITION = words("map filter reduce starmap sub subn key default_factory defaultdict")
_CALL_ANYHOW = words("""partial to_thread run_in_executor submit run_sync side_effect setattr patch
    object MockTransport""")


def require_plain(module: Module, name: str) -> Node:
    """The function, if it and its helpers are nothing but their code."""
    function = module.function(name)
    is_a_case = languages.is_test(module.path) and name.startswith("test")
    if is_a_case or _FOUND_BY_NAME.fullmatch(name):
        raise RefusalError(Cause.REFLECTION, f"`{name}` in {module.path} is found by its name")
    _require_no_state(module, function)
    for helper, declaration in module.all_needs(function).items():
        if declaration and definition_in(declaration).type == "function_definition":
            _require_no_state(module, declaration)
            _require_no_attributes(module, helper)
    _require_no_attributes(module, name)
    return function


def _require_no_state(module: Module, function: Node) -> None:
    definition = definition_in(function)
    subject = f"`{field(definition, 'name')}` at {module.place(definition)}"
    for decorator in uses.code_in(function)[:-1] if function != definition else ():
        called = text_of(decorator).partition("(")[0].lstrip("@").rpartition(".")[2]
        if "fixture" in called:
            raise RefusalError(Cause.TESTS, f"{subject} is a fixture")
        if called not in _PLAIN_DECORATORS:
            cause = Cause.STATE if re.search("cache|memo", called) else Cause.REFLECTION
            raise RefusalError(cause, f"{subject} is handed to the decorator `{called}`")
    for parameter in uses.code_in(definition.child_by_field_name("parameters")):
        default = parameter.child_by_field_name("value")
        if default and any(uses.descendants(default, *_CHANGEABLE)):
            raise RefusalError(Cause.STATE, f"{subject} has a default that lasts between calls")
    if any(uses.descendants(definition, "global_statement")):
        raise RefusalError(Cause.STATE, f"{subject} sets a name of its module")
    if _LOOKS_AT_FRAMES.search(text_of(definition)):
        raise RefusalError(Cause.REFLECTION, f"{subject} looks at the stack")


def _require_no_attributes(module: Module, name: str) -> None:
    for use in module.reads(name):
        if use.node.parent and use.node.parent.type == "attribute":
            is_special = field(use.node.parent, "attribute").startswith("__")
            reason = f"{module.place(use.node)} uses an attribute of `{name}`"
            raise RefusalError(Cause.REFLECTION if is_special else Cause.STATE, reason)


def first_as_value(references: list[Node], by_position: bool = False) -> Node | None:
    """The first that hands the function to code that may look at its name, its doc or itself."""
    takers = _CALL_BY_POSITION if by_position else _CALL_BY_POSITION | _CALL_ANYHOW
    return next((n for n in references if not uses.call_of(n) and _taker(n) not in takers), None)


def _taker(reference: Node) -> str:
    parent = reference.parent
    if parent and parent.type == "keyword_argument":
        return field(parent, "name")
    if parent and parent.parent and parent.type == "argument_list":
        return field(parent.parent, "function").rpartition(".")[2]
    is_value = parent and parent.type == "assignment"
    return field(parent, "left").partition(".")[2].rpartition(".")[2] if parent and is_value else ""


def require_only_called(module: Module, name: str, references: list[Node]) -> None:
    if node := first_as_value(references):
        reason = f"{module.place(node)} uses `{name}` as a value, whose name or identity may count"
        raise RefusalError(Cause.REFLECTION, reason)


def require_unpatched(reaches: Reaches, module: Module, names: list[str]) -> None:
    """A patch in one module would no longer reach the function, or reach more callers."""
    for name in names:
        for reach in reaches.of(module.path, name):
            if reach.way is Way.PATCH:
                reason = f"{reach.path} patches or names `{name}` of {module.path}"
                raise RefusalError(Cause.REFLECTION, reason)


def require_steady_imports(graph: Graph, reaches: Reaches, path: str, names: set[str]) -> None:
    """`from` takes a name's value of the moment, so two modules may each hold another."""
    for imported, _ in graph.outline(path).imports:
        source = imported.name and imported.bound in names and graph.resolve(path, imported.source)
        if setter := source and reaches.setter(source, imported.name):
            reason = f"{setter} may set `{imported.name}` anew after {path} imports it"
            raise RefusalError(Cause.STATE, reason)


def named_in_a_string(draft: Draft, reaches: Reaches, module: Module, name: str) -> str:
    """A place that may reach the function through a string, such as an entry point."""
    if strings := module.strings(name):
        return module.place(strings[0])
    if found := module.looks_at_itself or reaches.surveyor(module.path):
        return found
    for path in reaches.readers(module.path):
        is_held = module.path in reaches.facts(path).held
        if is_held and any(f"{quote}{name}{quote}" in draft.text(path) for quote in "'\""):
            return path
    return reaches.setting(module.path, name)


def require_defined_in_time(module: Module, start: int, end: int, name: str) -> None:
    """Nothing that runs on import between two offsets may lead to a call of the name."""
    for statement in uses.code_in(module.file.root):
        if not start <= statement.start_byte < end or statement.type in IMPORTS:
            continue
        for node in uses.descendants(statement, "identifier"):
            if uses.role_of(node) is not uses.Role.READ or _is_in_a_body(node):
                continue
            declaration = module.declaration(text_of(node))
            if text_of(node) == name or (declaration and name in module.all_needs(declaration)):
                reason = f"{module.place(node)} would need `{name}` before it is defined"
                raise RefusalError(Cause.ORDER, reason)


def _is_in_a_body(node: Node) -> bool:
    functions = (above for above in ancestors(node) if above.type == "function_definition")
    bodies = (function.child_by_field_name("body") for function in functions)
    return any(body and uses.holds(body, node) for body in bodies)
