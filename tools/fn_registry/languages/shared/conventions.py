"""Pairs of definitions that a language's own customs make alike. Hook path."""

import re

from fn_registry import languages
from fn_registry.terms import tokeniser

# From Go's GOOS and GOARCH, and the names in common use in C.
_SYSTEMS = frozenset(
    """
    unix posix windows win win32 linux darwin macos apple bsd freebsd netbsd openbsd solaris sunos
    dragonfly dragonflybsd aix hpux ibmi os390 haiku qnx hurd cygwin kqueue epoll wasm ios android
    amd64 arm64 x86
    """.split()  # noqa: SIM905
)
# These name a platform only in a file's name, beside its twin.
_BESIDE_A_TWIN = _SYSTEMS | {"mac", "osx", "other", "js", "native", "web", "stub"}
# And these stand for all the platforms that have no file of their own.
_THE_REST = frozenset(
    "generic default fallback portable unsupported not non notwindows nonwindows mod".split()  # noqa: SIM905
)
_ASYNC = frozenset(("aio", "asyncio", "async", "asynchronous", "sync", "synchronous", "blocking"))
_AWAITS = r"\bawait\b|\basync (?:with|for)\b"
_VERSION = (
    r"(?<![a-z\d])v\d+(?:[._-]\d+)*(?:p\d+)?(?:[_-]?(?:alpha|beta|rc|preview)\d*)?(?![a-z\d])"
)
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


def are_alike_by_custom(path: str, symbol: str, other_path: str, other_symbol: str) -> bool:
    """Overloads, opposites, a function and its async form, or versions for two builds or tests."""
    language = languages.for_path(path)
    ours, theirs = set(tokeniser.split(symbol)), set(tokeniser.split(other_symbol))
    if ours != theirs and ours ^ theirs <= {"async", "sync", "aio"}:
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


def are_parallel(path: str, other_path: str) -> bool:
    """One file in two versions of an API, or in a client and its async form.

    Neither may lean on the other: one must stay as the other changes, or cannot wait for it.
    """
    ours, theirs = path.lower(), other_path.lower()
    if ours == theirs:
        return False
    if re.split(_VERSION, ours) == re.split(_VERSION, theirs):
        return True
    is_async = not _ASYNC.isdisjoint({*_in_order(path)} ^ {*_in_order(other_path)})
    return is_async and _rest(path, _ASYNC) == _rest(other_path, _ASYNC)


def may_be_kept_apart(path: str, other_path: str) -> bool:
    """Each names a platform, or a version of an API, that the other does not."""
    ours, theirs = (
        systems_in(one) | set(re.findall(_VERSION, one.lower())) for one in (path, other_path)
    )
    return bool(ours - theirs and theirs - ours)


def is_async_form(name: str, body: str, other_name: str, other_body: str) -> bool:
    """Of `get` and `get`, or `get` and `aget`, just one awaits: neither can stand in."""
    is_namesake = other_name in (name, f"a{name}") or name == f"a{other_name}"
    return is_namesake and bool(re.search(_AWAITS, body)) != bool(re.search(_AWAITS, other_body))


def _are_for_two_builds(path: str, symbol: str, other_path: str, other_symbol: str) -> bool:
    (folder, _, name), (other_folder, _, other) = path.rpartition("/"), other_path.rpartition("/")
    is_namesake = symbol.rpartition(".")[2] == other_symbol.rpartition(".")[2]
    if is_namesake and folder == other_folder and _are_twins(name, other):
        return True
    if is_namesake and name == other and re.split(r"\d+", folder) == re.split(r"\d+", other_folder):
        return True
    if (language := languages.for_path(path)) is None:
        return False
    ours, theirs = language.platform_of(path), language.platform_of(other_path)
    if ours - theirs and theirs - ours:
        return True
    if ours == theirs or symbol != other_symbol:
        return False
    # Go builds no package that has one name twice, so a build tag must keep these two apart.
    if language.name == "go" and folder == other_folder:
        return True
    return _rest(path, _SYSTEMS | _THE_REST) == _rest(other_path, _SYSTEMS | _THE_REST)


def _are_twins(name: str, other: str) -> bool:
    """Two files' names differ in their platforms, and in nothing else."""
    ours, theirs = _words(name), _words(other)
    if (ours ^ theirs).isdisjoint(_BESIDE_A_TWIN):
        return False
    plain = _rest(name, _BESIDE_A_TWIN | _THE_REST)
    if plain != _rest(other, _BESIDE_A_TWIN | _THE_REST):
        return False
    # `routes_web` is a form of `routes`, but `web_routes` is another subject.
    longer = name if theirs < ours else other if ours < theirs else ""
    return _in_order(longer)[:1] not in (["web"], ["js"], ["native"], ["other"], ["apple"])


def _rest(path: str, left_out: frozenset[str]) -> list[str]:
    return [word for word in _in_order(path) if word not in left_out]


def _in_order(path: str) -> list[str]:
    """Its words, less the suffix."""
    return tokeniser.split_with_digits(path.rpartition(".")[0] or path)


def systems_in(path: str) -> set[str]:
    return _words(path) & _SYSTEMS


def _words(path: str) -> set[str]:
    return set(re.split(r"[/._-]", path.lower())[:-1])
