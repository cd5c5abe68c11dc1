"""What Make targets, just recipes and package scripts share."""

from collections.abc import Sequence

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.languages.comments import Doc
from fn_registry.shell import quoting
from fn_registry.tasks import for_lang

_MAX_NAMED = 6


def task(
    path: str,
    symbol: str,
    *,
    lang: str,
    runner: str,
    doc: Doc,
    lines: tuple[int, int],
    body: str,
    parameters: str = "",
) -> Function:
    native = quoting.join(for_lang(lang).words(runner, path, symbol))
    return Function(
        name=snake_case(symbol),
        lang=lang,
        path=path,
        kind="task",
        symbol=symbol,
        description=doc.description,
        notes=doc.notes,
        signature=f"{native} {parameters}".strip(),
        line=lines[0],
        end_line=lines[1],
        native=native,
        runner=runner,
        body=body,
    )


def described(doc: Doc, what: str, after: Sequence[str] = ()) -> Doc:
    """`doc`, else a description from the task's heading: its body may change, and pages may not."""
    if doc.description:
        return doc
    earlier = ", ".join(after[:_MAX_NAMED]) + ("…" if len(after) > _MAX_NAMED else "")
    return Doc(f"The {what}; runs {earlier}." if after else f"The {what}.", doc.notes)
