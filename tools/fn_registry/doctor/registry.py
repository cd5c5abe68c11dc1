"""Checks the index and the generated files."""

import os
from collections.abc import Iterator

from fn_registry.check import marks
from fn_registry.core import listing, patterns
from fn_registry.core.errors import FnError
from fn_registry.core.finding import Finding, Status
from fn_registry.core.problems import has_errors
from fn_registry.indexer import private_index, update
from fn_registry.indexer.workspace import Workspace
from fn_registry.match.code.sources import Sources
from fn_registry.render import capabilities, targets
from fn_registry.render.checkout import Checkout
from fn_registry.sources import left_out
from fn_registry.terms.code_text import DISTINCT

_USUAL_FIXES = {
    True: "mend the file, or list it under `exclude` in fn.toml",
    False: "list it under `exclude` in fn.toml to silence this",
}


def check(
    workspace: Workspace, may_lack_pages: bool = False, wants_pages: bool = True
) -> Iterator[Finding]:
    repo = workspace.repo
    damage = update.damage(repo) if os.path.exists(repo.index_path) else ""
    outcome = workspace.refresh(rebuild=bool(damage))
    if damage:
        yield Finding("index", "warning", f"it was damaged ({damage})", "none; it was rebuilt")
    else:
        message = f"functions: {outcome.functions}; the file and its FTS5 tables are sound"
        yield Finding("index", "ok", message)
    yield from (Finding("sources", "ok", line) for line in left_out.summary(repo, workspace.config))
    for problem in outcome.problems:
        cause, _, fix = problem.message.rpartition("; ")
        where = f"{problem.path}:{problem.line}" if problem.line else problem.path
        yield Finding(
            "files",
            "error" if problem.severity == "error" else "warning",
            f"{where}: {cause or fix}",
            fix if cause else _USUAL_FIXES[problem.severity == "error"],
        )
    if not has_errors(outcome.problems) and (wants_pages or not capabilities.unwritten(workspace)):
        yield _generated_files(workspace, may_lack_pages)
        yield from _block_is_read_once(workspace)
    yield from _idle_patterns(workspace)
    yield from _idle_marks(workspace)


def _idle_patterns(workspace: Workspace) -> Iterator[Finding]:
    config = workspace.config
    if not (config.levels or config.independent):
        return
    tracked, untracked = listing.list_files(workspace.repo)
    files = tracked | untracked
    folders = {path.rpartition("/")[0] + "/" for path in files if "/" in path}
    for key, paths in (("levels", files), ("independent", folders)):
        for pattern in getattr(config, key):
            if not any(map(patterns.matcher((pattern,)), paths)):
                message = f"`{pattern}` under `{key}` in fn.toml fits nothing"
                yield Finding("policy", "warning", message, "mend it, or delete it")


def _idle_marks(workspace: Workspace) -> Iterator[Finding]:
    with private_index.copy(workspace) as index:
        idle = list(marks.idle(index, Sources(workspace.repo)))
    for mark in idle:
        message = f"`{DISTINCT}` at {mark} no longer excuses anything"
        yield Finding("marks", "warning", message, "delete it")


def _block_is_read_once(workspace: Workspace) -> Iterator[Finding]:
    checkout = Checkout(workspace.repo)
    try:
        found = targets.find(checkout, workspace.config)
        readers = {c.title: targets.loaded_blocks(checkout, c) for c in targets.readers(checkout)}
        written = targets.holders(checkout, found.wanted)
    except FnError:  # the finding on the generated files names it
        return
    is_mendable = found.surplus or written != found.wanted
    status: Status = "error" if is_mendable else "warning"
    fix = "run `fn capabilities --keep-ranking`" if is_mendable else ""
    for title, loaded in readers.items():
        if len(loaded) > 1:
            message = f"{title} reads it more than once, in {' and '.join(loaded)}"
            advice = "keep one in `targets`, or drop the import"
        elif written and not loaded:
            message = f"{title} does not load {' or '.join(written)}, so it never reads the block"
            advice = "add a file that it loads to `targets`, or import one of these there"
        else:
            continue
        yield Finding("block", status, message, fix or advice)
    yield from targets.cut_off(checkout)


def _generated_files(workspace: Workspace, may_lack_pages: bool) -> Finding:
    try:
        if capabilities.unwritten(workspace):
            status: Status = "warning" if may_lack_pages else "error"
            return Finding("generated files", status, "not written yet", "run `fn capabilities`")
        edits = capabilities.Capabilities(workspace).plan(keep_ranking=True).edits
    except FnError as error:
        return Finding("generated files", "error", str(error), "then run `fn capabilities`")
    if behind := ", ".join(edit.path for edit in edits if edit.action != "unchanged"):
        fix = "run `fn capabilities --keep-ranking`"
        return Finding("generated files", "error", f"behind the cards and sources: {behind}", fix)
    return Finding("generated files", "ok", "up to date")
