"""At the end of a turn: does the code that changed since the prompt repeat what was there?"""

import os
from datetime import datetime

from fn_registry.check import change
from fn_registry.clients import conversation
from fn_registry.core import git
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.hooks import hint, liveness, turn
from fn_registry.hooks.context import Context
from fn_registry.match.code import engine

_MAX_FINDINGS = 5
_CLOSING = (
    "Use what exists where it does the job. If a copy is meant to stand apart, put a comment with"
    " `fn:distinct` above it. This is said once."
)


def handle(context: Context) -> str:
    repo, event = context.repo, context.event
    changes = _changes(repo, turn.Turn(repo, event))
    found = sorted(engine.find(context.index, changes), key=lambda each: -each.confidence)
    hints = [
        hint.for_finding(context, each)
        for each in found
        if liveness.still_exists(context, each.existing[0])
    ]
    context.deadline.cancel()
    # Two findings in one file can be about the same function, so all are sifted before any claim.
    untold = [h for h in hints if not any(conversation.knows(repo, event, s) for s in h.findings)]
    if not untold:
        return ""
    for each in untold:
        conversation.claim(repo, event, each.findings[0])
    texts = [each.text for each in untold[:_MAX_FINDINGS]]
    if more := len(untold) - len(texts):
        texts.append(f"And {more} more, which `fn check` lists.")
    return event.client.continuation(event, "\n\n".join([hint.REVIEW, *texts, _CLOSING]))


def _changes(repo: Repo, this: turn.Turn) -> list[Change]:
    """Each source file that the turn changed, from its text at the prompt to its text now."""
    if not (began := this.began_ns):
        return []
    start, *others = _earlier_commits(repo, this)
    now = {each.path: each for each in _since(repo, start)}
    changes = {
        path: each
        for path, each in now.items()
        if turn.is_touched(repo, path, began) or not each.new
    }
    for commit in others if changes else ():
        theirs = {each.path: each for each in _since(repo, commit)}
        shared = (path for path in changes if path in theirs)
        changes = {path: min(changes[path], theirs[path], key=_added_lines) for path in shared}
    drafts = this.drafts()
    if drafts.keys() & changes.keys() or drafts.keys() - now.keys():
        changes |= _from_drafts(repo, drafts, now, changes)
    return list(changes.values())


def _earlier_commits(repo: Repo, this: turn.Turn) -> list[str]:
    """Where the turn began, then what a pull, a merge or a checkout may have brought in."""
    # Commit times are whole seconds, and one made in the prompt's second may be the agent's.
    second_before = datetime.fromtimestamp(this.began_ns / 1e9 - 1)
    start = this.commit or git.last_commit_before(repo, second_before)
    others = [git.commit_named(repo, "MERGE_HEAD")]
    if git.head(repo) != start:
        others += [git.last_commit_before(repo, second_before), git.commit_named(repo, "HEAD^2")]
    return [start, *sorted(set(others) - {start, ""})]


def _since(repo: Repo, commit: str) -> list[Change]:
    return change.in_work_tree(repo, commit, lambda problem: None)


def _added_lines(each: Change) -> int:
    return len(set(each.new.split("\n")).difference(each.old.split("\n")))


def _from_drafts(
    repo: Repo, drafts: dict[str, list[int]], now: dict[str, Change], changed: dict[str, Change]
) -> dict[str, Change]:
    """The changes to files that were drafts. Their lines are put back from wherever they are now.

    A line that is nowhere any more cannot be part of a copy, or of code that moved.
    """
    lines: dict[int, str] = {}
    for each in changed.values():
        for text in (each.old, each.new):
            lines.update(zip(turn.checksums(text), text.split("\n"), strict=True))
    gone = (path for path in drafts if path not in now and not os.path.lexists(repo.path(path)))
    texts = {path: changed[path].new for path in drafts if path in changed} | dict.fromkeys(
        gone, ""
    )
    return {
        path: Change(path, "\n".join(lines.get(checksum, "") for checksum in drafts[path]), text)
        for path, text in texts.items()
    }
