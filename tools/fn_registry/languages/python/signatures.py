"""Python's own reading of a header or a string, where the text as typed will not do."""

import ast
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fn_registry.languages.shared.syntax_trees import field, first_line, one_line

if TYPE_CHECKING:
    from tree_sitter import Node

_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def parameters(function: "Node", lines: list[str], is_listed: bool) -> str:
    """`(a, b) -> c`, on one line however it was wrapped."""
    line = lines[first_line(function) - 1]
    if line.endswith(":") and line.count("(") == line.count(")") > 0 and "#" not in line:
        return line[line.find("(") : -1].rstrip()  # nearly always; far cheaper than unparsing
    result = field(function, "return_type")
    header = field(function, "parameters") + (f" -> {result}" if result else "")
    if not is_listed:  # only a page must read the same whichever quotes a formatter prefers
        return one_line(header, "py")
    try:
        with warnings.catch_warnings(action="ignore"):
            node = ast.parse(f"def f{header}: ...").body[0]
        assert isinstance(node, ast.FunctionDef)
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        return f"({', '.join(_spelt(node.args))}){returns}"
    except _UNREADABLE:  # it may be right for a later Python than this one
        return one_line(header, "py")


def string_value(literal: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(f"({literal})")
    except _UNREADABLE:
        return ""
    # An escape may spell a lone surrogate.
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def _spelt(spec: ast.arguments) -> Iterator[str]:
    """Parameters as people space them, which `ast.unparse` does not."""

    def one(parameter: ast.arg, default: ast.expr | None = None) -> str:
        annotation = f": {ast.unparse(parameter.annotation)}" if parameter.annotation else ""
        value = f"{' = ' if annotation else '='}{ast.unparse(default)}" if default else ""
        return parameter.arg + annotation + value

    positional = [*spec.posonlyargs, *spec.args]
    defaults = [None] * (len(positional) - len(spec.defaults)) + spec.defaults
    for count, pair in enumerate(zip(positional, defaults, strict=True), 1):
        yield one(*pair) + (", /" if count == len(spec.posonlyargs) else "")
    if spec.vararg or spec.kwonlyargs:
        yield f"*{one(spec.vararg) if spec.vararg else ''}"
    yield from map(one, spec.kwonlyargs, spec.kw_defaults)
    if spec.kwarg:
        yield f"**{one(spec.kwarg)}"


def without_self(parameters: str) -> str:
    for receiver in ("(self, /, ", "(self, ", "(cls, "):
        if parameters.startswith(receiver):
            return "(" + parameters[len(receiver) :]
    return parameters.replace("(self)", "()", 1).replace("(cls)", "()", 1)
