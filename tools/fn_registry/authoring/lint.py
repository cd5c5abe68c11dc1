"""The checks of `fn lint` that look beyond one card."""

import re
from collections.abc import Iterator

from fn_registry.authoring import naming
from fn_registry.core import files, git
from fn_registry.core.function import Function
from fn_registry.core.problems import Problem, Severity
from fn_registry.core.repo import CONFIG_FILE, Repo
from fn_registry.indexer.history import Past
from fn_registry.indexer.workspace import Workspace
from fn_registry.store import catalog
from fn_registry.store.reader import Index


def check(workspace: Workspace) -> list[Problem]:
    problems = list(workspace.refresh().problems)
    with workspace.index() as index:
        everything = catalog.load(index, unlisted=True, foreign=True)
        known = {spelling for function in everything for spelling in (function.id, function.name)}
        cards = [function for function in catalog.load(index) if function.card]
        new = _being_added(workspace.repo, cards)
        for card in cards:
            for key, severity, message in _faults(workspace, index, card, known, card.id in new):
                line = _line_of(workspace.repo, card.card, key)
                problems.append(Problem(card.card, line, severity, message))
        for muted in {each for each in workspace.config.muted if ":" not in each} - known:
            line = _line_of(workspace.repo, CONFIG_FILE, "muted")
            problems.append(Problem(CONFIG_FILE, line, "warning", _unknown(index, "muted", muted)))
    return sorted(problems)


def _unknown(index: Index, key: str, name: str) -> str:
    nearest = catalog.nearest_ids(index, name)
    fix = f"did you mean `{nearest[0]}`?" if nearest else "remove it, or add that function"
    return f"`{key}` names `{name}`, which does not exist; {fix}"


def _faults(
    workspace: Workspace, index: Index, function: Function, known: set[str], is_new: bool
) -> Iterator[tuple[str, Severity, str]]:
    if not function.has_source:
        fix = "put it beside the card with the same stem, or give its path as `entry_point`"
        yield "entry_point", "error", f"the source is missing; {fix}"
    elif function.kind == "missing":
        yield "symbol", "error", function.missing_symbol
    for used in function.uses_functions:
        if used not in known:
            yield "uses_functions", "error", _unknown(index, "uses_functions", used)
    if function.extra.get("replaced_by") and function.replaced_by not in known:
        yield "replaced_by", "warning", _unknown(index, "replaced_by", function.replaced_by)
    severity: Severity = "error" if is_new else "warning"
    # A task's name is its runner's business: `make lint` needs no object.
    if function.kind != "task" and (
        fault := naming.fault(function.name, workspace.config, function.description)
    ):
        yield "name", severity, fault
    if fault := naming.domain_fault(function.domain, workspace.config):
        yield "domain", severity, fault


def _being_added(repo: Repo, cards: list[Function]) -> set[str]:
    """The ids whose card the commit adds. A card for code that is already committed is exempt."""
    staged = git.staged_additions(repo)
    added = [function for function in cards if function.card in staged]
    if added and (head := git.head(repo)):
        absent = {function.id for function in Past(repo, head, set()).lacks(added)}
        added = [f for f in added if f.id in absent or f.path in staged]
    return {function.id for function in added}


def _line_of(repo: Repo, path: str, key: str) -> int:
    text = files.read(repo, path) or ""
    found = re.search(
        rf"^\W*?{key.replace('_', '[-_ ]')}\W*[:=]", text, re.MULTILINE | re.IGNORECASE
    )
    return text.count("\n", 0, found.end()) + 1 if found else 1
