"""At the end of a turn: does the code that the conversation wrote repeat what was there?"""

from functools import partial

from fn_registry import languages
from fn_registry.clients.shared import conversation
from fn_registry.core import config, git
from fn_registry.core.action import Change
from fn_registry.core.repo import Repo
from fn_registry.core.text import without_controls
from fn_registry.hooks import follow_up, hint, liveness, writes
from fn_registry.hooks.authorship.written import Written
from fn_registry.hooks.context import Context
from fn_registry.match.code import advice
from fn_registry.match.code.finding import Finding
from fn_registry.sources import discovery

_MAX_FINDINGS = 5
_CLOSING = "Use what exists where it does the job, and leave the rest. This is said once."
_IF_FAILING = (
    "`fn check` fails on {places}. If that is meant to stand apart, put a comment with"
    " `fn:distinct` above it. Mark nothing else."
)


def handle(context: Context) -> str:
    repo, event = context.repo, context.event
    written = Written.take(repo, event)
    found = sorted(_findings(context, written), key=lambda f: (f.level != "error", -f.confidence))
    live = (finding for finding in found if liveness.still_exists(context, finding.existing[0]))
    hints = {finding: hint.for_finding(context, finding) for finding in live}
    outcome = follow_up.outcome(context, written.paths, partial(_all_findings, context))
    context.deadline.cancel()
    # Two findings in one file can be about the same function, so all are sifted before any claim.
    untold = [
        finding
        for finding, its in hints.items()
        if not any(conversation.knows(repo, event, subject) for subject in its.findings)
    ]
    told = untold[:_MAX_FINDINGS]
    if context.settings.log:
        follow_up.note(context, outcome, written.start, told)
    if not untold:
        return ""
    for finding in untold:
        conversation.claim(repo, event, hints[finding].findings[0])
    texts = [hints[finding].text + _merge_line(finding) for finding in told]
    if more := len(untold) - len(told):
        texts.append(f"And {more} more, which `fn check` lists.")
    closing = _closing(told, config.load(repo).fail_on)
    return event.client.continuation(event, "\n\n".join([hint.REVIEW, *texts, closing]))


def _merge_line(finding: Finding) -> str:
    command = advice.merge_command(finding)
    return command and "\n" + hint.labelled({"Or run": command})


def _closing(told: list[Finding], fail_on: str) -> str:
    """A mark stays in the user's code, so it is asked for only where the gate needs it."""
    places = ", ".join(f"{one.path}:{one.line}" for one in told if one.fails(fail_on))
    failing = _IF_FAILING.format(places=without_controls(places))
    return f"{_CLOSING} {failing}" if places else _CLOSING


def _all_findings(context: Context, start: str, paths: list[str]) -> list[Finding]:
    """Whoever wrote them."""
    changes = _changes(context.repo, start, _checked(context.repo, paths))
    return context.judge.written(changes).to_tell(change for change in changes if change.new)


def _findings(context: Context, written: Written) -> list[Finding]:
    if not (paths := _checked(context.repo, written.paths)):
        return []
    changes = _changes(context.repo, written.start, paths)
    by_others = {change.path: written.lines_by_others(change) for change in changes}
    judged = context.judge.written(changes, by_others)
    by_path = {change.path: change for change in changes if change.new}
    found = judged.to_tell(by_path.values())
    return [finding for finding in found if written.has(finding, by_path[finding.path])]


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
        sources = (path for path in deleted if languages.is_read_by_name(path))
        paths = sorted({*paths, *(path for path in sources if repo.inside(path) == path)})
    old = dict(git.blobs(repo, [f"{start}:./{path}" for path in paths if start]))
    return [
        Change(path, old.get(f"{start}:./{path}", ""), writes.current_text(repo.path(path)))
        for path in paths
    ]
