"""What a person or an agent is told about a finding. Hook path."""

from __future__ import annotations

from fn_registry.core.text import without_controls
from fn_registry.languages.shared import invocation, neighbours, reach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.match.code.finding import Finding
    from fn_registry.store.reader import Entry

_MOVE_OUT = "move it out, and call it from both places."


def usage(entry: Entry, path: str, repo: Repo | Neighbours | None = None) -> str:
    """The line that lets the file at `path` call the entry; "" if it needs none, or none would."""
    files = neighbours.of(repo)
    if entry.path == path or not reach.can_call(entry, path, files):
        return ""
    return invocation.in_file(entry, path, files)


def remedy(entry: Entry, path: str, repo: Repo | None = None) -> str:
    """One sentence on how the file at `path` comes to use the entry."""
    if entry.visibility == "local":
        return f"`{entry.symbol}` is nested in `{entry.owner}`: {_MOVE_OUT}"
    files = neighbours.of(repo)
    name = f"`{invocation.name_in(entry, path, files)}`"
    line = usage(entry, path, files)
    if not line and entry.path != path and not reach.can_use(entry, path, files):
        if entry.is_test_helper and reach.is_test(entry.path):
            return f"{name} is in a test file: move it where both can call it."
        return f"{name} cannot be reached from here: export it, or move it where both can call it."
    language = invocation.language_of(entry)
    first = _first_step(line, language.line_comments) if language else ""
    if reach.needs_an_object(entry):
        otherwise = "without such an object at hand, move what they share to a function"
        return f"Call {name}{first and f' ({first})'} or, {otherwise}."
    if not line or (language and language.imports_nothing(line)):
        return f"Call {name} instead{first and f', but {first}'}."
    return f"Call {name} instead: {line}"


def _first_step(line: str, comment_marks: tuple[str, ...]) -> str:
    """The note in an import line on what must come before it, such as "first add a to b"."""
    notes = (line.partition(f"{mark} first ")[2] for mark in comment_marks)
    return next((f"first {note}" for note in notes if note), "")


def what_to_do(finding: Finding, repo: Repo | None = None) -> str:
    return without_controls(remedy(finding.existing[0], finding.path, repo))


def subject(finding: Finding) -> str:
    if not finding.is_block:
        return f"`{finding.symbol}`"
    return f"a block in `{finding.symbol}`" if finding.symbol else "a block"


def summary(finding: Finding) -> str:
    """What repeats what, less the finding's own place."""
    first = finding.existing[0]
    told = f"{subject(finding)} repeats `{first.symbol}` at {first.path}:{first.line}"
    likely = min(finding.confidence, 0.99)  # never 100%, which no likeness proves
    return without_controls(f"{told} ({likely:.0%} likely)")


def describe(finding: Finding, repo: Repo | None = None) -> str:
    """Both places and what to do, in a few lines."""
    others = ", ".join(f"`{e.symbol}` at {e.path}:{e.line}" for e in finding.existing[1:])
    lines = [
        f"{finding.path}:{finding.line}-{finding.end_line}: {summary(finding)}",
        *([f"  Also like {others}."] if others else []),
        f"  {what_to_do(finding, repo)}",
    ]
    return without_controls("\n".join(lines))
