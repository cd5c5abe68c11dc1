import json

from fn_registry.cli import common
from fn_registry.cli.common import Format, FormatOption, IdArgument
from fn_registry.core.function import Function


def command(reference: IdArgument, output: FormatOption = Format.TEXT) -> None:
    """Show everything about one function."""
    function = common.registry().function(reference)
    common.emit(output, function.as_json(), _as_text(function))


def _deprecation(function: Function) -> str:
    advice = f"use {function.replaced_by}" if function.replaced_by else "yes"
    return advice if function.deprecated else ""


def _as_text(function: Function) -> str:
    rows = [
        ("deprecated", _deprecation(function)),
        ("signature", function.signature),
        ("usage", function.usage),
        ("without fn", function.native if function.native != function.usage else ""),
        *((f"param {name}", description or "-") for name, description in function.params),
        ("output", function.output),
        ("source", f"{function.path}:{function.line}" if function.has_source else "missing"),
        ("card", function.card),
        ("groups", ", ".join(function.groups)),
        ("tags", ", ".join(function.tags)),
        ("version", function.version),
        ("created", function.created),
        ("uses", ", ".join(function.uses_functions)),
        *(("replaces", command) for command in function.replaces),
        *(
            (key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
            for key, value in function.extra.items()
            if value
        ),
    ]
    width = max(len(label) for label, value in rows if value)
    table = "\n".join(f"{label:<{width}}  {value}" for label, value in rows if value)
    heading = f"{function.id}\n{function.description}".rstrip()
    return "\n\n".join(filter(None, (heading, table, function.notes)))
