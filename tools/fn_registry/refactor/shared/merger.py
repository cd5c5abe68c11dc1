"""What a language must be able to do for `fn merge`."""

import posixpath
from abc import ABC, abstractmethod
from typing import NamedTuple

from fn_registry.check import keeper
from fn_registry.languages.shared.parsed import Definition
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError


class Copy(NamedTuple):
    """A function at the top level of a file. It has no lines, since edits move them."""

    path: str
    name: str


class Block(NamedTuple):
    """Code inside a function, and what may stand there instead."""

    path: str
    start: int  # as in a `Splice`
    end: int
    call: str  # it names the keeper bare, and passes arguments by the keeper's own keywords


class Merger(ABC):
    """One serves a whole run. The pieces that it is given are proved `same`, as they stand.

    A method edits the draft, or raises `RefusalError`, and then its edits are taken back. So are
    those of a keeper that was only tried: remember nothing about a file but by its text.
    """

    added: frozenset[Copy] = frozenset()  # by the change, so that nobody outside uses them yet
    into = ""  # the home that the user named, which others may come to depend on

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @abstractmethod
    def replace(self, copy: Copy, kept: Copy) -> Copy:
        """Deletes the copy, and has its callers use the keeper, which it returns as then named."""

    @abstractmethod
    def call(self, block: Block, kept: Copy) -> Copy:
        """Puts a call in the block's place, and returns the keeper as then named."""

    @abstractmethod
    def plant(self, copy: Copy, home: str) -> Copy:
        """Writes the function once more, with what it needs, into a file that may be new."""

    @abstractmethod
    def imports(self, path: str) -> set[str]:
        """The repository's files whose names this one can use by the imports that it has."""

    def shared_homes(self, copies: list[Copy]) -> list[str]:
        """The modules of helpers that the files of all the copies use already, best first."""
        used = set.intersection(*(self.imports(copy.path) for copy in copies))
        return sorted(path for path in used if is_for_helpers(path))

    def further_homes(self, copies: list[Copy], may_create: bool) -> list[str]:
        """For a function that can stay in none of its modules."""
        return []

    @abstractmethod
    def suits(self, kept: Copy, user: str) -> bool:
        """Whether a maintainer would export it where it is, for that other file."""

    def is_public(self, copy: Copy) -> bool:
        return self.definition(copy).visibility == "public"

    def definition(self, copy: Copy) -> Definition:
        """As the draft has it now."""
        found = [d for d in self.draft.editable(copy.path).definitions if d.symbol == copy.name]
        if len(found) != 1:
            times = "more than once" if found else "no longer"
            raise RefusalError(Cause.NAME, f"{copy.path} defines `{copy.name}` {times}")
        return found[0]


def is_for_helpers(path: str) -> bool:
    """By its own name: `lib/db.ts` is about the database."""
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    name = posixpath.basename(folder) if name in ("index", "__init__") else name
    return name.strip("_").lower().removeprefix("test_").removeprefix("test-") in keeper.FOR_HELPERS
