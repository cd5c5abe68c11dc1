"""What its folder's name tells of a project: whether others may depend on it. Hook path."""

from __future__ import annotations

from fn_registry.languages.shared import file_kinds

_FOR_APPS = frozenset(("apps", "example", "examples", "sample", "samples", "demo", "demos"))
_FOR_LIBRARIES = frozenset(("packages", "libs", "lib", "libraries", "crates"))
_TEST_SUPPORT = ("util", "helper", "mock")


def is_app_or_tests(folder: str, can_be_started: bool = False) -> bool:
    """A library may come with a command too, and then only its place tells it from an app."""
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
