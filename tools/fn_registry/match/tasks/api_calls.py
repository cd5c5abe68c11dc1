"""Calls of one API share most of their words, whatever they ask for. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.shell.jobs import Job

_CLIENTS = ("gh", "glab")
_SENDING = frozenset(("f", "F", "field", "raw-field", "input"))


def differ(typed: list[Job], steps: list[Job]) -> bool:
    """Whether both call the API at addresses that they spell out, and never at the same one."""
    wanted, made = set(_requests(typed)), set(_requests(steps))
    return bool(wanted and made) and None not in wanted | made and wanted.isdisjoint(made)


def _requests(jobs: list[Job]) -> Iterator[tuple[str, str, bool] | None]:
    """The method, the last name in the path, and whether an id follows that; None if unknown."""
    for job in jobs:
        if job.tool in _CLIENTS and job.operands[:1] == ["api"]:
            path = job.flags.get("paginate") or "".join(job.operands[1:2])
            parts = path.partition("?")[0].strip("/").split("/")
            names = [part for part in parts if part.replace("-", "").replace("_", "").isalpha()]
            usual = "GET" if _SENDING.isdisjoint(job.flags) else "POST"
            method = job.flags.get("X") or job.flags.get("method") or usual
            is_known = names and "$" not in method
            yield (method.upper(), names[-1], parts[-1] != names[-1]) if is_known else None
