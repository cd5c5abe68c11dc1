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
# Two names that differ only in these words are a pair, of which neither can call the other.
_OPPOSITES = frozenset(
    """
    left right up down top bottom before after first last next prev previous min max
    less greater or equal to not horizontal vertical horiz vert
    """.split()  # noqa: SIM905
)
# So are those that differ in one of these, of which each word is too common to stand alone.
_ANTONYMS = [
    set(pair.split("/"))
    for pair in """
    add/remove add/to/remove/from insert/delete push/pop enable/disable show/hide lock/unlock
    open/close start/stop encode/decode increment/decrement best/worst little/big le/be fg/bg
    foreground/background width/height
    """.split()  # noqa: SIM905
]
# So are those that differ in these: one job for two types.
_TYPES = frozenset("bool boolean byte char short int long float double decimal string".split())  # noqa: SIM905
_NAME_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\x00-\x7f]+"


def are_alike_by_custom(path: str, symbol: str, other_path: str, other_symbol: str) -> bool:
    """Overloads, opposites, a function and its async form, or versions for two builds or tests."""
    language = languages.for_path(path)
    ours, theirs = _name_words(symbol), _name_words(other_symbol)
    if ours ^ theirs in ({"async"}, {"sync"}, {"async", "sync"}):
        return True
    if path != other_path:
        return _are_for_two_builds(path, symbol, other_path, other_symbol)
    if languages.is_test(path):  # its helpers are varied on purpose, one for each case
        return True
    if symbol == other_symbol:
        return bool(language and language.has_namesakes)
    if ours == theirs:
        return "to" in ours  # `a_to_b` and `b_to_a`
    if ours ^ theirs in _ANTONYMS:
        return True
    is_pair = bool(ours - theirs and theirs - ours) or not (ours ^ theirs).isdisjoint(
        ("not", "equal")
    )
    return is_pair and all(w in _OPPOSITES or w in _TYPES or w.isdigit() for w in ours ^ theirs)


def _name_words(symbol: str) -> set[str]:
    return {word.lower() for word in re.findall(_NAME_WORD, symbol)}


def _are_for_two_builds(path: str, symbol: str, other_path: str, other_symbol: str) -> bool:
    (folder, _, name), (other_folder, _, other) = path.rpartition("/"), other_path.rpartition("/")
    is_namesake = symbol.rpartition(".")[2] == other_symbol.rpartition(".")[2]
    if is_namesake and folder == other_folder and (_words(name) ^ _words(other)) & _BESIDE_A_TWIN:
        return True
    if is_namesake and _without_version(folder, name) == _without_version(other_folder, other):
        return True
    if (language := languages.for_path(path)) is None:
        return False
    ours, theirs = language.platform_of(path), language.platform_of(other_path)
    return ours != theirs and (symbol == other_symbol or bool(ours - theirs and theirs - ours))


def _without_version(folder: str, name: str) -> list[str]:
    """Of `api/v1/` and `api/v2/`, or `a_v1.c` and `a_v2.c`, one must stay as the other changes."""
    return re.split(r"\d+", folder) + re.split(r"(?<=[-_.]v)\d+", name)


def systems_in(path: str) -> set[str]:
    return _words(path) & _SYSTEMS


def _words(path: str) -> set[str]:
    return set(re.split(r"[/._-]", path.lower())[:-1])
