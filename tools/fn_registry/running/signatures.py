"""A function's parameters, spelt as command-line arguments."""

import ast
import re
import warnings

from fn_registry.function import Function

_OPTIONAL = re.compile(r"\b(optional|opcional|default|defecto)", re.IGNORECASE)


def arguments(function: Function) -> str:
    signature = function.signature.strip()
    if function.lang == "py" and function.kind == "function":
        parameters = _python_parameters(signature)
        if parameters is not None:
            return parameters
    elif function.kind == "task" and signature.startswith(function.native):
        if written := signature.removeprefix(function.native).strip():
            return written
    elif start := re.search(r" [<\[]", signature):
        if "(" not in signature[: start.start()]:
            words = signature[: start.start()].split()[1:]
            options = " ".join(words) if words[:1] and words[0].startswith("-") else ""
            return (options + signature[start.start() :].partition(" -> ")[0]).strip()
    return " ".join(
        f"[{name}]" if _OPTIONAL.search(description) else f"<{name}>"
        for name, description in function.params
    )


def _python_parameters(signature: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            header = signature[signature.index("(") :].rstrip(":")
            definition = ast.parse(f"def f{header}: ...").body[0]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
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
