"""A check's result as text, as GitHub annotations, and as SARIF."""

from typing import Any, NamedTuple
from urllib.parse import quote

from fn_registry import __version__
from fn_registry.check.report import Duplicates, Findings
from fn_registry.check.span import STAGED
from fn_registry.core import git
from fn_registry.core.errors import SkippedError
from fn_registry.core.problems import Problem
from fn_registry.core.text import without_controls
from fn_registry.match.code import advice
from fn_registry.store.reader import Entry
from fn_registry.terms.code_text import DISTINCT

_RULE = "duplicate-code"
_TITLE = "Code that the repository already has"
_IF_MEANT = f"Where two are meant to stay apart, put a comment with `{DISTINCT}` above either."
_DESCRIPTION = "A new function or block does the job of a definition that is there already."
_ONLY_STAGED = (
    "Only what is staged was looked at. `fn check --base REF` checks a branch, and"
    " `fn check --all` the whole repository."
)
_NAMED_FOR_A_REASON = 20
# In a SARIF message, brackets make a link and braces a placeholder.
_SARIF_ESCAPES = str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"})


class _Remark(NamedTuple):
    path: str
    line: int
    end_line: int
    message: str
    others: list[Entry]


def as_text(result: Findings | Duplicates) -> str:
    if isinstance(result, Duplicates):
        return _groups_as_text(result)
    kind = "staged" if result.span.end == STAGED else "changed"
    files = _counted(result.files, f"{kind} source file")
    if result.skipped:
        files += f"; {len(result.skipped):,} not checked, or only in part"
    if not result.findings:
        is_empty = result.span.end == STAGED and not result.files and not result.skipped
        return f"No duplicates in {files}." + f"\n{_ONLY_STAGED}" * is_empty
    told = [advice.describe(finding, result.repo) for finding in result.findings]
    total = f"{_counted(len(told), 'finding')} in {files}."
    return "\n\n".join([*told, f"{total}\n{_IF_MEANT}"])


def skipped_files(result: Findings) -> list[Problem]:
    """A warning for each file that was not checked, until one reason has had too many."""
    by_reason: dict[str, list[str]] = {}
    for path, reason in result.skipped.items():
        by_reason.setdefault(reason, []).append(path)
    problems = []
    for reason, paths in by_reason.items():
        message = SkippedError.PREFIX + reason
        problems += [Problem(path, 0, "warning", message) for path in paths[:_NAMED_FOR_A_REASON]]
        if rest := len(paths[_NAMED_FOR_A_REASON:]):
            more = f"{rest:,} more for that reason; `--format json` lists them"
            problems.append(Problem("", 0, "warning", more))
    return problems


def _groups_as_text(result: Duplicates) -> str:
    if not result.groups:
        return "No duplicates."
    told = []
    for group in result.groups:
        places = (f"  {e.path}:{e.line}-{e.end_line}  {e.symbol}" for e in group.members)
        heading = f"{len(group.members)} alike, {_counted(group.lines, 'line')} to save:"
        told.append("\n".join([heading, *places]))
    lines = _counted(sum(group.lines for group in result.groups), "line")
    total = f"{_counted(len(told), 'group')}, {lines} to save. Keep one of each, and call it."
    return without_controls("\n\n".join([*told, f"{total}\n{_IF_MEANT}"]))


def as_github(result: Findings | Duplicates) -> str:
    """Workflow commands, which GitHub Actions shows on the lines of a pull request."""
    level, prefix = "warning" if isinstance(result, Findings) else "notice", git.prefix(result.repo)
    lines = []
    for remark in _remarks(result):
        file = _escaped(prefix + remark.path).replace(":", "%3A").replace(",", "%2C")
        place = f"file={file},line={remark.line},endLine={remark.end_line}"
        lines.append(f"::{level} {place},title={_TITLE}::{_escaped(remark.message)}")
    return "\n".join(lines)


def as_sarif(result: Findings | Duplicates) -> dict[str, Any]:
    prefix = git.prefix(result.repo)

    def location(at: _Remark | Entry) -> dict[str, Any]:
        file = {"uri": quote(prefix + at.path), "uriBaseId": "%SRCROOT%"}
        region = {"startLine": at.line, "endLine": at.end_line}
        return {"physicalLocation": {"artifactLocation": file, "region": region}}

    results = [
        {
            "ruleId": _RULE,
            "level": "warning" if isinstance(result, Findings) else "note",
            "message": _sarif_message(remark.message),
            "locations": [location(remark)],
            "relatedLocations": [
                {"id": number, **location(other), "message": _sarif_message(other.symbol)}
                for number, other in enumerate(remark.others, 1)
            ],
        }
        for remark in _remarks(result)
    ]
    rule = {
        "id": _RULE,
        "shortDescription": {"text": _TITLE},
        "fullDescription": {"text": _DESCRIPTION},
        "help": {"text": _IF_MEANT},
    }
    driver = {"name": "fn", "version": __version__, "rules": [rule]}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _sarif_message(text: str) -> dict[str, str]:
    return {"text": text.translate(_SARIF_ESCAPES)}


def _remarks(result: Findings | Duplicates) -> list[_Remark]:
    remarks = []
    if isinstance(result, Findings):
        for each in result.findings:
            message = f"{advice.summary(each)}. {advice.what_to_do(each, result.repo)}"
            remarks.append(_Remark(each.path, each.line, each.end_line, message, each.existing))
        return remarks
    for kept, *copies in (group.members for group in result.groups):
        for copy in copies:
            told = f"`{copy.symbol}` is like `{kept.symbol}` at {kept.path}:{kept.line}."
            message = without_controls(f"{told} {advice.remedy(kept, copy.path, result.repo)}")
            remarks.append(_Remark(copy.path, copy.line, copy.end_line, message, [kept]))
    return remarks


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
