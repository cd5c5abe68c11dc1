"""At the end of a turn: does the code that the conversation wrote repeat what was there?"""

from fn_registry import languages
from fn_registry.clients.shared import conversation
from fn_registry.core import config, git
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.hooks import hint, liveness, writes
from fn_registry.hooks.authorship.written import Written
from fn_registry.hooks.context import Context
from fn_registry.match.code.finding import Finding
from fn_registry.sources import discovery

_MAX_FINDINGS = 5
_CLOSING = (
    "Use what exists where it does the job. If a copy is meant to stand apart, put a comment with"
    " `fn:distinct` above it. This is said once."
)


def handle(context: Context) -> str:
    repo, event = context.repo, context.event
    found = sorted(_findings(context), key=lambda finding: -finding.confidence)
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


def _findings(context: Context) -> list[Finding]:
    written = Written.take(context.repo, context.event)
    if not (paths := _checked(context.repo, written.paths)):
        return []
    changes = _changes(context.repo, written.start, paths)
    by_others = {change.path: written.lines_by_others(change) for change in changes}
    judged = context.judge.written(changes, by_others)
    found = (
        (finding, change) for change in changes if change.new for finding in judged.to_tell(change)
    )
    return [finding for finding, change in found if written.has(finding, change)]


def _checked(repo: Repo, paths: list[str]) -> list[str]:
    """Those that `fn check` would look at."""
    if not paths:
        return []
    settings = config.load(repo)
    selected = discovery.select(paths, settings.include, settings.exclude, unlisted=True)
    return [path for path in selected if repo.inside(path) == path]


def _changes(repo: Repo, start: str, paths: list[str]) -> list[Change]:
    """With the files that were deleted since `start`, out of which code may have moved."""
    if start:
        deleted = (change.path for change in git.changes_since(repo, start) if change.status == "D")
        sources = (path for path in deleted if languages.is_read(languages.of_path(path)))
        paths = sorted({*paths, *(path for path in sources if repo.inside(path) == path)})
    old = dict(git.blobs(repo, [f"{start}:./{path}" for path in paths if start]))
    return [
        Change(path, old.get(f"{start}:./{path}", ""), writes.current_text(repo.path(path)))
        for path in paths
    ]
