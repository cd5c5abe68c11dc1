"""A check's result as Markdown, for the reviewer of a pull request."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fn_registry.check import formats
from fn_registry.check.formats import counted
from fn_registry.check.results import Duplicates, Findings
from fn_registry.check.standing import Group
from fn_registry.core import git
from fn_registry.core.escaping import code, fence, shorten
from fn_registry.core.text import without_controls
from fn_registry.match.code import advice
from fn_registry.match.code.finding import Finding
from fn_registry.store.reader import Entry
from fn_registry.terms.code_text import DISTINCT

MAX_BYTES = 65_000  # GitHub takes 65,536 characters in a comment, and more in a job's summary
_LISTED, _LINE_CHARS = 20, 200


def as_markdown(result: Findings | Duplicates) -> str:
    if isinstance(result, Duplicates):
        everything = [*result.groups, *result.left_off]
        lines = counted(sum(group.lines for group in everything), "line")
        title = f"## Duplicate code: {counted(len(everything), 'group')}, {lines} to save"
        return _within_limit(title + _root(result, "\n\n"), list(map(_group, result.groups)), "")
    errors_first = sorted(result.findings, key=lambda finding: finding.level != "error")
    closing = [
        f"Where two are meant to stay apart, put a comment `{DISTINCT}: REASON` above the copy."
        * bool(result.findings),
        _listing("Copies that this change removes", map(_removal, result.removed)),
        _listing("Marked as distinct by this change", (code(str(mark)) for mark in result.marks)),
        _listing("Not checked in full", (code(": ".join(one)) for one in result.skipped.items())),
    ]
    parts = [_finding(finding, result) for finding in errors_first]
    return _within_limit(_opening(result), parts, "\n\n".join(filter(None, closing)))


def _opening(result: Findings) -> str:
    levels = Counter(finding.level for finding in result.findings)
    counts = " and ".join(counted(levels[level], level) for level in sorted(levels))
    verdict = "fails" if result.failing else "passes"
    files = counted(result.files, "changed source file")
    title = f"## Duplicate code: {counts or 'none added'}"
    return f"{title}\n\nThe check {verdict}, over {files}.{_root(result, ' ')}"


def _root(result: Findings | Duplicates, before: str) -> str:
    prefix = git.prefix(result.repo)
    return prefix and f"{before}Paths and commands start from {code(prefix)}."


def _finding(finding: Finding, result: Findings) -> str:
    first, *others = finding.existing
    title = f"{_subject(finding)} {advice.VERBS[finding.relation]} {code(first.symbol)}"
    places = [f"- New: {_place(finding)}", f"- Existing: {_place(first)}"]
    places += (f"- Also: {code(entry.symbol)} at {_place(entry)}" for entry in others)
    told = [advice.what_to_do(finding, result.repo), *advice.differing_lines(finding.alignment)]
    command = result.merge_command(finding)
    parts = [
        f"### {finding.level.capitalize()}: {title}",
        "\n".join(places),
        fence("\n".join(told), "text"),
        command and f"To take it out:\n\n{fence(command, 'sh')}",
    ]
    return "\n\n".join(filter(None, parts))


def _group(group: Group) -> str:
    title = f"### {code(group.members[0].symbol)}: {counted(group.lines, 'line')} to save"
    return f"{title}\n\n{fence(formats.group_as_text(group), 'text')}"


def _removal(finding: Finding) -> str:
    first = finding.existing[0]
    was = f"{_subject(finding)} in {code(finding.path)}"
    size = counted(finding.end_line - finding.line + 1, "line")
    return f"{was} ({size}), which was like {code(first.symbol)} at {_place(first)}"


def _subject(finding: Finding) -> str:
    name = code(shorten(finding.symbol, _LINE_CHARS)) if finding.symbol else ""
    return " in ".join(filter(None, ["a block" * finding.is_block, name])) or "code"


def _place(at: Finding | Entry) -> str:
    return code(f"{at.path}:{at.line}-{at.end_line}")


def _listing(title: str, items: Iterable[str]) -> str:
    """Short enough to always leave room for findings."""
    everything = list(items)
    shown = [item for item in everything if len(item.encode()) < 3 * _LINE_CHARS][:_LISTED]
    shown += [f"and {len(everything) - len(shown):,} more"] * (len(shown) < len(everything))
    return f"### {title}\n\n" + "\n".join(f"- {item}" for item in shown) if shown else ""


def _within_limit(opening: str, parts: list[str], closing: str) -> str:
    def fitting() -> Iterator[str]:
        room = MAX_BYTES - len(f"{opening}{closing}".encode(errors="replace")) - _LINE_CHARS
        for count, part in enumerate(parts):
            if (room := room - len(part.encode(errors="replace")) - len("\n\n")) < 0:
                yield f"And {len(parts) - count:,} more, which `fn check` lists."
                return
            yield part

    return without_controls("\n\n".join(filter(None, [opening, *fitting(), closing])))
