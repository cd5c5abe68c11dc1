"""The event that stands in the log for a judged action. Hook path."""

from __future__ import annotations

from fn_registry.usage_log import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.action import Action
    from fn_registry.match.judge import Verdict


def of_verdict(
    action: Action, verdict: Verdict, time: float, session: str, hinted: bool = False
) -> log.Event:
    is_whole = all(change.whole for change in action.changes)
    event = log.Event(
        time,
        log.SHELL if action.command is not None else "Write" if is_whole else "Edit",
        session=session,
        used=sorted({entry.id for entry in verdict.used}),
        match=verdict.rewrites[0].hit.entry.id if verdict.rewrites else "",
        hinted=hinted,
        runs_fn=bool(verdict.run_through_fn),
    )
    if verdict.commands:
        from fn_registry.usage_log import shapes

        event.shape = shapes.shape(verdict.commands)
    return event
