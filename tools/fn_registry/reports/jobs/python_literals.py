"""Takes what varies, or may not be written, out of inline Python. It is parsed, never run."""

import ast
import warnings
from collections.abc import Iterator
from itertools import accumulate

from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs.pieces import CONSTANT, Parameter, Pieces, Values
from fn_registry.reports.masking import MASK

_Literals = list[tuple[int, int, str | int | float]]  # the bytes that each spans, and its value


def parameterised(
    code: str, others: Values, pieces: Pieces, known: Known | None
) -> tuple[str, dict[str, Parameter]]:
    """The code, reading them from the environment, and the parameter for each variable."""
    frame, literals = _split(code)
    split = {call: _split(text) for call, text in others.items()}
    alike = {call: theirs for call, (their_frame, theirs) in split.items() if their_frame == frame}
    source, at, result, variables = code.encode(), 0, "", {}
    for number, (start, end, value) in enumerate(literals):
        values = {call: str(theirs[number][2]) for call, theirs in alike.items()}
        is_constant = list(values.values()).count(str(value)) >= CONSTANT * len(values)
        may_stay = not known or known.has(str(value).replace(MASK, " "))
        if isinstance(value, str) and MASK in value and may_stay:
            before, _, after = value.partition(MASK)
            name = pieces.secret(before).name
            parts = [before and repr(before), f'os.environ["{name}"]', after and repr(after)]
            reading = f"({' + '.join(filter(None, parts))})"
        elif is_constant and may_stay and "$HOME" not in str(value):
            continue
        else:
            parameter = pieces.parameter("", values, "a value in the Python code")
            if is_constant:
                pieces.withheld_values[str(value)] = parameter
            variables[name := f"ARG_{parameter.name.upper()}"] = parameter
            reading = f'os.environ["{name}"]'
            reading = reading if isinstance(value, str) else f"{type(value).__name__}({reading})"
        result, at = result + source[at:start].decode() + reading, end
    return (f"import os\n{result}{source[at:].decode()}" if at else code), variables


def _split(code: str) -> tuple[str, _Literals]:
    """The code without its literals, and those. Code that is not valid has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
        starts = [0, *accumulate(map(len, code.encode().splitlines(keepends=True)))]
        literals: _Literals = []
        for node in _constants(tree):
            if isinstance(node.value, (str, int, float)) and not isinstance(node.value, bool):
                end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
                literals.append((starts[node.lineno - 1] + node.col_offset, end, node.value))
                node.value = type(node.value).__name__
        return ast.dump(tree), sorted(literals, key=lambda literal: literal[0])
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return code, []


def _constants(node: ast.AST) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Constant):
        yield node
    elif not isinstance(node, (ast.JoinedStr, ast.pattern)):  # no expression can stand there
        for child in ast.iter_child_nodes(node):
            yield from _constants(child)
