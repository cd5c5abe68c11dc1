"""What one project of a repository may come to depend on. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


def would_close_cycle(
    project: str, dependency: str, dependencies_of: Callable[[str], Iterable[str]]
) -> bool:
    """Whether `dependency` already needs `project`, directly or through others.

    Projects go by whatever names `dependencies_of` takes and gives. It is asked once for each.
    """
    seen, pending = {dependency}, [dependency]
    while pending and project not in seen:
        further = set(dependencies_of(pending.pop())) - seen
        seen |= further
        pending += further
    return project in seen
