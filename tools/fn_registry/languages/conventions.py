"""Pairs of definitions that a language's own customs make alike. Hook path."""

from __future__ import annotations

import re

from fn_registry import languages

# From Go's GOOS and GOARCH, and the names in common use in C.
_SYSTEMS = frozenset(
    """
    unix posix windows win win32 linux darwin macos apple bsd freebsd netbsd openbsd solaris sunos
    dragonfly dragonflybsd aix hpux ibmi os390 haiku qnx hurd cygwin kqueue epoll wasm ios android
    amd64 arm64 x86
    """.split()  # noqa: SIM905
)
# These name a platform only in a file's name, beside its twin.
_BESIDE_A_TWIN = _SYSTEMS | {"other", "js", "native", "web", "stub"}


def are_alike_by_custom(path: str, symbol: str, other_path: str, other_symbol: str) -> bool:
    """Overloads of one name, or versions that are never built together."""
    language = languages.for_path(path)
    if path == other_path:
        return symbol == other_symbol and bool(language and language.has_namesakes)
    (folder, _, name), (other_folder, _, other) = path.rpartition("/"), other_path.rpartition("/")
    differ = _words(name) ^ _words(other)
    if symbol == other_symbol and folder == other_folder and differ & _BESIDE_A_TWIN:
        return True
    if symbol == other_symbol and name == other and _are_two_versions(folder, other_folder):
        return True
    if language is None:
        return False
    ours, theirs = language.platform_of(path), language.platform_of(other_path)
    return ours != theirs and (symbol == other_symbol or bool(ours - theirs and theirs - ours))


def _are_two_versions(folder: str, other: str) -> bool:
    """As `api/v1` and `api/v2`, of which one must stay as it is while the other changes."""
    return re.split(r"\d+", folder) == re.split(r"\d+", other)


def systems_in(path: str) -> set[str]:
    return _words(path) & _SYSTEMS


def _words(path: str) -> set[str]:
    return set(re.split(r"[/._-]", path.lower())[:-1])
