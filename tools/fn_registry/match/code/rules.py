"""Why code that resembles a definition is still no rewrite of it. Hook path."""

from __future__ import annotations

from functools import cached_property

from fn_registry.terms import code_shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.code.changes import Added, ChangedFile
    from fn_registry.match.code.evidence import Pair

_MOVED_LINES = 0.8
_THERE_BEFORE = 0.7  # of the shape that the two share
_SHORT_LINE = 8  # characters; any code has such lines

# In a file's name: code that is built for one platform, beside its twin for another.
_PLATFORMS = frozenset(
    """
    unix windows win linux darwin macos bsd freebsd posix other wasm js ios android native web
    amd64 arm64 stub
    """.split()  # noqa: SIM905
)


def is_by_design(pair: Pair) -> bool:
    """One calls the other, an interface sets the shape of both, or they are for two platforms."""
    added, stored = pair.added, pair.stored
    if _only_first_calls(stored.name, added.body, stored.body):
        return True
    if not added.is_whole:
        return False
    if _only_first_calls(added.name, stored.body, added.body):
        return True
    if added.overrides and stored.overrides:
        return True
    return added.symbol == stored.symbol and _are_platform_twins(added.path, stored.path)


def _only_first_calls(name: str, first: str, second: str) -> bool:
    """Where both do, it is recursion, or a library's function of that name."""
    return _calls(first, name) and not _calls(second, name)


def _calls(text: str, name: str) -> bool:
    before_calls = text.split(f"{name}(")[:-1]
    return any(not (before[-1:].isalnum() or before[-1:] == "_") for before in before_calls)


def _are_platform_twins(path: str, other: str) -> bool:
    (folder, _, name), (other_folder, _, other_name) = path.rpartition("/"), other.rpartition("/")
    words, others = (set(n.replace(".", "_").split("_")[:-1]) for n in (name, other_name))
    return folder == other_folder and not _PLATFORMS.isdisjoint(words ^ others)


class Removed:
    """The code that a change takes away. What it puts back elsewhere is not new."""

    def __init__(self, files: list[ChangedFile]) -> None:
        self._texts = ["\n".join(file.removed) for file in files if file.removed]
        self._lines = {line for file in files for line in file.removed}

    def has_lines_of(self, added: Added) -> bool:
        """A quick test, which spares the search for most of what a large change moves."""
        lines = [line for line in added.lines if len(line) > _SHORT_LINE]
        return sum(line in self._lines for line in lines) > _MOVED_LINES * len(lines)

    def has_likeness_of(self, pair: Pair) -> bool:
        """Whether what the two have in common was there before, perhaps under other names."""
        ours, theirs = pair.code.shape, pair.theirs.shape
        shared = ours.keys() & theirs.keys()
        enough = _THERE_BEFORE * sum(map(ours.__getitem__, shared))
        around = shared & _triples(pair.added.around)
        return any(
            sum(map(ours.__getitem__, around | (shared & shape))) > enough
            for shape in (self._shapes or [set()])
        )

    @cached_property
    def _shapes(self) -> list[set[tuple[str, str, str]]]:
        return list(map(_triples, self._texts))


def _triples(text: str) -> set[tuple[str, str, str]]:
    tokens = code_shape.tokens(text)
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False))
