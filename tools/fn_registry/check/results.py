"""What a check gives, and its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fn_registry.check.marks import Mark
from fn_registry.check.span import STAGED, WORK_TREE, Span
from fn_registry.check.standing import Group
from fn_registry.core.repo import Repo
from fn_registry.match.code import advice
from fn_registry.match.code.finding import Finding
from fn_registry.match.code.relation import Relation

_MEMBER_KEYS = ("id", "path", "line", "end_line", "symbol")


@dataclass(frozen=True)
class Findings:
    """The code that a change adds and that the repository has already."""

    repo: Repo
    span: Span
    findings: list[Finding]  # by path and line
    files: int  # how many changed source files were checked
    skipped: dict[str, str]  # by path, why one was not, or not wholly
    fail_on: str
    base: str = ""  # as it was given
    # Only where a check is made for a reviewer:
    removed: Sequence[Finding] = ()  # the copies that the change takes out
    marks: Sequence[Mark] = ()  # those that it adds

    @property
    def failing(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fails(self.fail_on)]

    def merge_command(self, finding: Finding) -> str:
        is_on_disk = self.span.end in (WORK_TREE, STAGED)
        return advice.merge_command(finding, self.base) if is_on_disk else ""

    def as_json(self) -> dict[str, Any]:
        found = {"findings": list(map(self._as_json, self.findings))}
        skipped = [{"path": path, "reason": why} for path, why in self.skipped.items()]
        return {**found, "skipped": skipped} if skipped else found

    def _as_json(self, finding: Finding) -> dict[str, Any]:
        existing = [
            {
                "id": entry.id,
                "path": entry.path,
                "line": entry.line,
                "symbol": entry.symbol,
                "usage": advice.usage(entry, finding.path, self.repo),
                "end_line": entry.end_line,
                "signature": entry.signature,
                "confidence": round(chance, 3),
            }
            for entry, chance in zip(finding.existing, finding.chances, strict=True)
        ]
        return {
            "path": finding.path,
            "line": finding.line,
            "end_line": finding.end_line,
            "symbol": finding.symbol,
            "kind": "block" if finding.is_block else "function",
            "confidence": round(finding.confidence, 3),
            "level": finding.level,
            **_relation_as_json(finding.alignment),
            "existing": existing,
            "advice": advice.what_to_do(finding, self.repo),
            "merge": self.merge_command(finding),
        }


@dataclass(frozen=True)
class Duplicates:
    """The duplicates that stand today."""

    repo: Repo
    groups: list[Group]  # those that would save most lines first
    left_off: tuple[Group, ...] = ()

    def top(self, count: int) -> "Duplicates":
        return Duplicates(self.repo, self.groups[:count], tuple(self.groups[count:]))

    def as_json(self) -> dict[str, Any]:
        return {"groups": list(map(_group_as_json, self.groups))}


def _group_as_json(group: Group) -> dict[str, Any]:
    members = [{key: getattr(entry, key) for key in _MEMBER_KEYS} for entry in group.members]
    for member, relation in zip(members[1:], group.relations, strict=True):
        member |= _relation_as_json(relation)
    keep = {"id": members[0]["id"], "reason": group.why_keep} if group.why_keep else None
    return {"lines": group.lines, "relation": group.relation, "keep": keep, "members": members}


def _relation_as_json(relation: Relation) -> dict[str, Any]:
    differences = [
        {"line": one.line, "ours": one.ours, "theirs": one.theirs}
        | ({"note": one.note} if one.note else {})
        for one in relation.differences
    ]
    return {"relation": relation.name, "differences": differences}
