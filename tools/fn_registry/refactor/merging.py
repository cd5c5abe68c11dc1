"""`fn merge`, from what it is asked to what is written."""

from collections.abc import Iterator
from dataclasses import replace

from fn_registry import languages
from fn_registry.check import report, span
from fn_registry.check.report import OnProblem
from fn_registry.core import progress
from fn_registry.core.errors import UsageError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.indexer import workers
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code.advice import MERGED_FAMILIES
from fn_registry.refactor import journal, plans, work
from fn_registry.refactor.engine import Engine
from fn_registry.refactor.results import Left, Merge, Place
from fn_registry.refactor.shared.draft import Draft, conflict_line
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.work import Member, Work

Wanted = tuple[str, int]  # a path from the root, and a line or 0


def find(
    workspace: Workspace, wanted: list[Wanted], base: str, standing: bool, on_problem: OnProblem
) -> list[Work]:
    """A line picks one group: of the change if it has one there, or else of those that stand."""
    paths, found = [path for path, _ in wanted], list[Work]()
    if not standing:
        checked = span.find(workspace.repo, base, staged=False)
        if checked.end != span.WORK_TREE:
            raise UsageError("only the work tree can be merged; give --base a branch, not a range")
        findings = report.of_change(workspace, checked, paths, on_problem)
        for path, why in findings.skipped.items():
            on_problem(Problem(path, 0, "warning", f"not looked at in full, because {why}"))
        entries = report.entries_in(workspace, {finding.path for finding in findings.findings})
        found = _picked(work.of_change(findings, entries), wanted)
    missing = wanted if standing else [at for at in wanted if at[1] and not _picked(found, [at])]
    if standing or missing:
        duplicates = report.of_repository(workspace, [path for path, _ in missing], on_problem)
        found += _picked(work.of_repository(duplicates), missing)
    for path, line in wanted:
        if line and not _picked(found, [(path, line)]):
            raise UsageError("no duplicate is there; `fn check --all` lists them", path, line)
    return found


def _picked(found: list[Work], wanted: list[Wanted]) -> list[Work]:
    def is_wanted(member: Member, path: str, line: int) -> bool:
        return member.is_at(path, line) if line else report.under([path])(member.path)

    if not wanted:
        return found
    return [g for g in found if any(is_wanted(m, *at) for m in g.members for at in wanted)]


def unreadable(draft: Draft, wanted: list[Wanted]) -> Iterator[Problem]:
    """Files whose copies may go unseen: with conflict markers or, if named, a syntax error."""
    named = {path for path, _ in wanted}
    suffixes = (s for lang, its in languages.SUFFIXES.items() if _is_merged(lang) for s in its)
    for path, text in draft.texts(tuple(suffixes)):
        if line := conflict_line(text):
            yield Problem(path, line, "warning", "has conflict markers, so it is left alone")
        elif path in named and (file := draft.parsed(path)) and file.has_error:
            yield Problem(path, 0, "warning", "has a syntax error, so it is left alone")


def _is_merged(lang: str) -> bool:
    return languages.family(lang) in MERGED_FAMILIES


def merge(repo: Repo, draft: Draft, found: list[Work], into: str, is_dry_run: bool) -> Merge:
    engine = Engine(draft, into)
    engine.run(found)
    edits = draft.edits()
    if is_dry_run:  # the plans must have the lines that the reader sees
        draft.go_back(0)
    planned = workers.each(lambda at: _left(found[at], engine, draft), range(len(found)))
    left = list(filter(None, progress.track(planned, "Planning", len(found))))
    if edits and not is_dry_run:
        journal.apply(repo, edits)
    return Merge(engine.merged, left, edits, is_dry_run)


def _left(group: Work, engine: Engine, draft: Draft) -> Left | None:
    first, *others = group.members
    # Those that were merged among themselves are now one.
    functions = {engine.current(m): m for m in reversed(others) if engine.lives_on(m)}
    functions.pop(engine.current(first), None)
    blocks = [m for m in others if m.is_block and m not in engine.gone]
    if not (staying := [m for m in others if m in blocks or m in functions.values()]):
        return None
    refusals = (engine.refused[m] for m in (*staying, first) if m in engine.refused)
    refusal = next(refusals, None) or _difference(staying, draft)
    members = [_as_it_stands(member, engine, draft) for member in (first, *staying)]
    places = [Place(m.path, m.symbol, m.line, m.is_block) for m in members]
    return Left(places, refusal.cause.value, refusal.reason, plans.steps(members, draft))


def _difference(members: list[Member], draft: Draft) -> RefusalError:
    for member in members:
        if line := conflict_line(draft.text(member.path)):
            return RefusalError(Cause.FILE, f"{member.path}:{line} has conflict markers")
    are_close = all(m.relation and m.relation.name != "similar" for m in members)
    return RefusalError(
        Cause.DIFFERS, "they differ a little" if are_close else "they are only alike"
    )


def _as_it_stands(member: Member, engine: Engine, draft: Draft) -> Member:
    if not draft.is_edited(member.path):
        return member
    path, name = (member.path, member.symbol) if member.is_block else engine.current(member)
    if (path, name) == (member.path, member.symbol):
        line = draft.line_now(path, member.line)
        return replace(member, line=line, end_line=draft.line_now(path, member.end_line))
    found = next((d for d in draft.editable(path).definitions if d.symbol == name), None)
    if not found:
        return member
    return replace(member, path=path, symbol=name, line=found.line, end_line=found.end_line)
