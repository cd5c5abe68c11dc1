"""A check's result as text, as GitHub annotations, as SARIF, and for GitLab."""

import hashlib
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import quote

from fn_registry import __version__
from fn_registry.check.results import Duplicates, Findings
from fn_registry.check.span import STAGED
from fn_registry.check.standing import Group
from fn_registry.core import git
from fn_registry.core.errors import SkippedError
from fn_registry.core.problems import Problem
from fn_registry.core.text import without_controls
from fn_registry.match.code import advice
from fn_registry.match.code.finding import Finding
from fn_registry.match.code.relation import Relation
from fn_registry.store.reader import Entry
from fn_registry.terms.code_text import DISTINCT

_RULE = "duplicate-code"
_TITLE = "Code that the repository already has"
_IF_MEANT = f"Where two are meant to stay apart, put a comment with `{DISTINCT}` above the copy."
_TO_MERGE = "`fn merge --all` removes those that it safely can, and prints a plan for the rest."
_PASSES = "None of them fails the check."
_DESCRIPTION = "A new function or block does the job of a definition that is there already."
_ONLY_STAGED = (
    "Only what is staged was looked at. `fn check --base REF` checks a branch, and"
    " `fn check --all` the whole repository."
)
_HEADINGS = {"same": "the same", "variant": "nearly the same", "similar": "alike"}
_FOR_A_GROUP = {
    "same": "None can be called from all these places: export one, or move it where all can.",
    "variant": "Make what differs a parameter of one function.",
    "similar": "Compare them: none is sure to stand in for the others.",
}
_SEVERITIES = {"error": "major", "warning": "minor", "notice": "info"}
_NAMED_FOR_A_REASON = 20
# In a SARIF message, brackets make a link and braces a placeholder.
_SARIF_ESCAPES = str.maketrans({"[": r"\[", "]": r"\]", "{": "{{", "}": "}}"})


class _Remark(NamedTuple):
    path: str
    symbol: str
    line: int
    end_line: int
    level: str  # as GitHub has them
    message: str
    others: list[Entry]


def as_text(result: Findings | Duplicates) -> str:
    if isinstance(result, Duplicates):
        return _groups_as_text(result)
    kind = "staged" if result.span.end == STAGED else "changed"
    files = counted(result.files, f"{kind} source file")
    if result.skipped:
        files += f"; {len(result.skipped):,} not checked, or only in part"
    if not result.findings:
        is_empty = result.span.end == STAGED and not result.files and not result.skipped
        return f"No duplicates in {files}." + f"\n{_ONLY_STAGED}" * is_empty
    told = [advice.describe(one, result.repo, result.merge_command(one)) for one in result.findings]
    levels = Counter(finding.level for finding in result.findings)
    counts = " and ".join(counted(levels[level], level) for level in sorted(levels))
    closing = _IF_MEANT if result.failing else _PASSES
    return "\n\n".join([*told, f"{counts} in {files}.\n{closing}"])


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
    everything = [*result.groups, *result.left_off]
    lines = counted(sum(group.lines for group in everything), "line")
    total = f"{counted(len(everything), 'group')}, {lines} to save."
    shown = f" These are the first {len(result.groups):,}." if result.left_off else ""
    told = [*map(group_as_text, result.groups), f"{total}{shown}\n{_TO_MERGE}\n{_IF_MEANT}"]
    return without_controls("\n\n".join(told))


def group_as_text(group: Group) -> str:
    def place(entry: Entry) -> str:
        return f"  {entry.path}:{entry.line}-{entry.end_line}  {entry.symbol}"

    size = f"{len(group.members)} {_HEADINGS[group.relation]}"
    lines = [f"{size}, {counted(group.lines, 'line')} to save:", place(group.members[0])]
    for copy, relation in group.copies:
        is_mixed = relation.name == "same" != group.relation
        lines.append(place(copy) + "  (the same as the first)" * is_mixed)
        if relation.name == "variant":
            lines.append(f"    but for {', '.join(map(advice.contrast, relation.differences))}")
        lines += [f"    {line}" for line in advice.differing_lines(relation)]
    return "\n".join([*lines, f"  {what_to_do(group)}"])


def what_to_do(group: Group) -> str:
    return f"Keep the first: {group.why_keep}." if group.why_keep else _FOR_A_GROUP[group.relation]


def as_github(result: Findings | Duplicates) -> str:
    """Workflow commands, which GitHub Actions shows on the lines of a pull request."""
    prefix, lines = git.prefix(result.repo), []
    for remark in _remarks(result):
        file = _escaped(prefix + remark.path).replace(":", "%3A").replace(",", "%2C")
        place = f"file={file},line={remark.line},endLine={remark.end_line}"
        # Past the tenth, one is seen only in the log, where its place is left out.
        message = _escaped(f"{prefix}{remark.path}:{remark.line}: {remark.message}")
        lines.append(f"::{remark.level} {place},title={_TITLE}::{message}")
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
            "level": "note" if remark.level == "notice" else remark.level,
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


def as_gitlab(result: Findings | Duplicates) -> list[dict[str, Any]]:
    """A Code Quality report. A fingerprint has no line, so that it outlasts edits above it."""
    prefix, seen, issues = git.prefix(result.repo), Counter[str](), []
    for remark in _remarks(result):
        subject = f"{remark.path} {remark.symbol} {remark.others[0].id}"
        seen[subject] += 1
        digest = hashlib.sha256(f"{subject} {seen[subject]}".encode(errors="replace"))
        lines = {"begin": remark.line, "end": remark.end_line}
        issues.append(
            {
                "description": remark.message,
                "check_name": _RULE,
                "fingerprint": digest.hexdigest(),
                "severity": _SEVERITIES[remark.level],
                "location": {"path": prefix + remark.path, "lines": lines},
            }
        )
    return issues


def _sarif_message(text: str) -> dict[str, str]:
    return {"text": text.translate(_SARIF_ESCAPES)}


def _remarks(result: Findings | Duplicates) -> list[_Remark]:
    def message(summary: str, relation: Relation, entry: Entry, copy: Finding | Entry) -> str:
        told = f"{summary}. {advice.on_relation(relation, entry, copy, result.repo)}"
        return without_controls("\n".join([told, *advice.differing_lines(relation), *root]))

    prefix = git.prefix(result.repo)
    root = [f"Paths and commands start from {prefix}."] * bool(prefix)
    remarks = []
    if isinstance(result, Findings):
        # GitHub shows only the first few.
        for one in sorted(result.findings, key=lambda finding: finding.level != "error"):
            text = message(advice.summary(one), one.alignment, one.existing[0], one)
            text += f"\nOr run: {command}" if (command := result.merge_command(one)) else ""
            place = one.path, one.symbol, one.line, one.end_line
            remarks.append(_Remark(*place, one.level, text, one.existing))
        return remarks
    for group in result.groups:
        first = group.members[0]
        for copy, relation in group.copies:
            other = f"`{first.symbol}` at {first.path}:{first.line}"
            summary = f"`{copy.symbol}` {advice.VERBS[relation.name]} {other}"
            text = message(summary, relation, first, copy)
            place = copy.path, copy.symbol, copy.line, copy.end_line
            remarks.append(_Remark(*place, "notice", text, [first]))
    return remarks


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"
