"""What a command wants and what a function does, for the vetoes that prevent harm. Hook path."""

from __future__ import annotations

from fn_registry.match import veto
from fn_registry.match.tasks import vetoes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.shell.jobs import Job


class Referral:
    """Typed jobs, and the steps of a function in shell that they may be sent to."""

    def __init__(self, typed: list[Job], steps: list[Job], kind: str, has_card: bool) -> None:
        self.typed, self.steps, self.kind, self.has_card = typed, steps, kind, has_card
        self.done = typed  # those that the function would be named for

    @property
    def does(self) -> set[str]:
        return {step.kind for step in self.steps if step.tool != "mkdir"}

    @property
    def wanted(self) -> set[str]:
        return {job.kind for job in self.done}


def objection(typed: list[Job], steps: list[Job], kind: str, has_card: bool) -> str:
    """Why shared words are not enough to send these jobs to a function in shell, or ""."""
    if not typed or not steps:
        return ""
    return str(veto.first(vetoes.FOR_SHARED_WORDS, Referral(typed, steps, kind, has_card)) or "")
