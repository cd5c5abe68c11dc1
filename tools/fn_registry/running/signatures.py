"""A function's parameters, spelt as command-line arguments."""

import ast
import re
import warnings

from fn_registry.function import Function

_USAGE_LINE = re.compile(r"[^\s(]+ +([<\[-].*)")
_CALL = re.compile(r"[\w:.-]+\(")
_OPTIONAL = re.compile(r"\b(optional|opcional|default|defecto)", re.IGNORECASE)


def arguments(function: Function) -> str:
    signature = function.signature.strip()
    if function.lang == "py" and function.kind == "function":
        written = _python_parameters(signature)
    elif function.native and signature.startswith(function.native):
        written = signature.removeprefix(function.native).strip()
    else:
        usage = _USAGE_LINE.match(signature)
        written = usage[1].partition(" -> ")[0] if usage else ""
    return (
        written
        or " ".join(
            f"[{name}]" if _OPTIONAL.search(description) else f"<{name}>"
            for name, description in function.params
        )
        or _call_parameters(signature)
    )


def _call_parameters(signature: str) -> str:
    """A card may write a shell function's signature as a call: `deploy(app: string, port=80)`."""
    return _python_parameters(signature.partition(")")[0] + ")") if _CALL.match(signature) else ""


def _python_parameters(signature: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            header = signature[signature.index("(") :].rstrip(":")
            definition = ast.parse(f"def f{header}: ...").body[0]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""
    assert isinstance(definition, ast.FunctionDef)
    spec = definition.args
    positional = [each.arg for each in (*spec.posonlyargs, *spec.args)]
    required = len(positional) - len(spec.defaults)
    words = [f"<{name}>" if n < required else f"[{name}]" for n, name in enumerate(positional)]
    words += [f"[{spec.vararg.arg}...]"] if spec.vararg else []
    for keyword, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True):
        is_switch = isinstance(default, ast.Constant) and default.value is False
        option = f"--{keyword.arg.replace('_', '-')}{'' if is_switch else ' VALUE'}"
        words.append(f"[{option}]" if default else option)
    return " ".join(words)
