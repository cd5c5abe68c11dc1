"""What one project of a repository may come to depend on. Hook path."""

from __future__ import annotations

from fn_registry.languages.shared import file_kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_FOR_APPS = frozenset(("apps", "example", "examples", "sample", "samples", "demo", "demos"))
_FOR_LIBRARIES = frozenset(("packages", "libs", "lib", "libraries", "crates"))
_TEST_SUPPORT = ("util", "helper", "mock")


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


def comes_with(
    wanted: str, direct: Iterable[str], passed_on_by: Callable[[str], Iterable[str]]
) -> bool:
    """Whether a project with these `direct` dependencies can already use `wanted`."""
    return any(would_close_cycle(wanted, start, passed_on_by) for start in direct)


def is_app_or_tests(folder: str, can_be_started: bool = False) -> bool:
    """Nothing may depend on those. Only its place tells a library with a command from an app."""
    names = folder.lower().split("/")
    return (
        not _FOR_APPS.isdisjoint(names)
        or names[-1] == "app"
        or any(map(_is_for_test_cases, names))
        or (can_be_started and _FOR_LIBRARIES.isdisjoint(names))
    )


def _is_for_test_cases(name: str) -> bool:
    is_for_tests = file_kinds.is_test_folder(name) or name.endswith(("-e2e", "_e2e"))
    return is_for_tests and not any(word in name for word in _TEST_SUPPORT)
