"""Before a Bash, Write or Edit call: is the agent rewriting something?"""

from __future__ import annotations

import os

from fn_registry.clients.claude import hook_protocol as protocol
from fn_registry.core.repo import Repo
from fn_registry.hooks.context import MAX_TEXT_BYTES, is_probe
from fn_registry.match import trivial
from fn_registry.usage_log import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.hooks.context import Context
    from fn_registry.store.reader import Entry


class _Finding:
    def __init__(self) -> None:
        self.rewritten: Entry | None = None
        self.used: list[Entry] = []
        self.shape = ""
        self.runs_fn = False
        self.file_path = ""


def handle(context: Context) -> str:
    event, finding = context.event, _Finding()
    if context.is_oversized:
        pass
    elif event.tool != "Bash":
        _inspect_file(context, finding)
    elif not trivial.is_trivial(context.index, event.text):
        _inspect_command(context, finding)
    # From here on a hint is recorded as given, so nothing may cut it off.
    context.deadline.cancel()
    if is_probe():
        return ""
    reply = ""
    try:
        if finding.rewritten:
            reply = _reply(context, finding.rewritten, finding.file_path)
    finally:
        if context.settings.log:
            _log(context, finding, hinted=bool(reply))
    return reply


def _inspect_command(context: Context, finding: _Finding) -> None:
    from fn_registry.match import uses
    from fn_registry.shell import parser
    from fn_registry.usage_log import shapes

    commands = parser.commands(context.event.text)
    finding.shape = shapes.shape(commands)
    finding.runs_fn = bool(uses.run_through_fn(commands))
    if len(context.event.text) < context.settings.min_chars:
        finding.used = uses.in_commands(context.index, commands, context.folder)
    else:
        _match(context, finding)


def _inspect_file(context: Context, finding: _Finding) -> None:
    event, repo = context.event, context.repo
    path = os.path.join(event.cwd, event.file_path)
    finding.file_path = repo.relative(path) or ""
    # A file outside, or in a worktree or repository nested inside, cannot import from here.
    if not finding.file_path or Repo.find(os.path.dirname(path)).root != repo.root:
        return
    if len(event.text) < context.settings.min_chars:
        return
    _match(context, finding)
    if finding.used:
        from fn_registry.match import uses

        before = event.replaced if event.tool == "Edit" else _current_text(path)
        called = {entry.id for entry in uses.in_code(context.index, before, finding.file_path)}
        finding.used = [entry for entry in finding.used if entry.id not in called]


def _match(context: Context, finding: _Finding) -> None:
    from fn_registry.hooks import liveness
    from fn_registry.match import matcher

    event = context.event
    result = matcher.match(
        context.index, event.text, event.tool, finding.file_path, folder=context.folder, top=1
    )
    finding.used = result.used
    if result.confident and liveness.still_exists(context, result.hits[0].entry):
        finding.rewritten = result.hits[0].entry


def _current_text(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(MAX_TEXT_BYTES)


def _reply(context: Context, entry: Entry, file_path: str) -> str:
    from fn_registry.clients import conversation
    from fn_registry.hooks import hint

    event, mode = context.event, context.settings.mode
    if mode == "observe" or context.is_muted(entry.id, entry.name):
        return ""
    if not conversation.claim_hint(context.repo, event, entry.id):
        return ""
    text = hint.text(entry, context.folder, file_path)
    if mode == "intercept":
        return protocol.denial(event, f"{text}\n{hint.RETRY}")
    return protocol.context(event, text)


def _log(context: Context, finding: _Finding, hinted: bool) -> None:
    try:
        log.record_call(
            context.repo,
            session=context.event.session,
            tool=context.event.tool,
            shape=finding.shape,
            used=[entry.id for entry in finding.used],
            match=finding.rewritten.id if finding.rewritten else "",
            hinted=hinted,
            runs_fn=finding.runs_fn,
        )
    except OSError:  # a hint does not depend on the log
        pass
