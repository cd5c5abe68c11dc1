"""Creates a function from a gap, and finds out which recorded calls would get its hint."""

from collections.abc import Sequence
from dataclasses import dataclass

from fn_registry.authoring import scaffold
from fn_registry.core.action import Action
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import audit, examples, wording
from fn_registry.reports.harmless.known import Known
from fn_registry.reports.harmless.published import Published
from fn_registry.reports.jobs import drafting

_DOMAIN = "scripts"  # where the main program gives none


@dataclass(frozen=True, slots=True)
class Drafted:
    function: Function
    pattern: str
    calls: int  # of the gap
    covered: int  # of those
    others: int  # calls outside the gap that would get the hint too
    draft: scaffold.Draft


def create(
    workspace: Workspace,
    found: audit.Audit,
    number: int,
    name: str,
    *,
    domain: str = "",
    description: str = "",
    tags: Sequence[str] = (),
    force: bool = False,
) -> Drafted:
    jobs = found.jobs()
    if number > len(jobs):
        listed = wording.plural(len(jobs), "gap")
        raise FnError(f"there is no gap {number}; `fn gaps --examples` lists {listed}")
    job = jobs[number - 1]
    draft = drafting.draft(job, Known(Published(workspace.repo)))
    function = scaffold.create(
        workspace,
        name,
        "bash",
        domain or next(iter(draft.programs), _DOMAIN),
        description or f"{name.replace('_', ' ').capitalize()}.",
        [tag for tag in tags if tag.strip()] or draft.programs,
        force,
        draft,
    )
    own = {instance.call for instance in job.instances}
    related = (
        (call, Action(call.text, folder=call.folder))
        for call in found.uncovered
        if call in own or any(program in call.text for program in draft.programs)
    )
    hinted = {
        call
        for call, _, verdict in audit.judged(workspace, related)
        if any(rewrite.hit.entry.id == function.id for rewrite in verdict.rewrites)
    }
    pattern = examples.shortened(draft.pattern, audit.PATTERN_CHARS)
    counts = len(own), len(hinted & own), len(hinted - own)
    return Drafted(function, pattern, *counts, draft)
