"""Reads one card or source file into records. It needs no database, so workers can do it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from fn_registry.core import git
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function, make_id
from fn_registry.core.problems import Problem
from fn_registry.core.tree import NotFetchedError, Tree, UnparsableError
from fn_registry.indexer.history import PastSources
from fn_registry.running import plan
from fn_registry.sources import cards, discovery
from fn_registry.store.writer import Record, record_of


@dataclass
class Reading:
    origin: str
    records: list[Record] = field(default_factory=list)
    consulted: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    # The symbols that a syntax error hides, None for all. The source may be half-written, so the
    # index keeps what it has of them, and otherwise takes them as they were last committed.
    damaged: Collection[str] | None = ()
    committed: list[Record] = field(default_factory=list)
    name_line: int = 0  # of a card whose id must be its own

    def note(self, error: FnError | OSError, path: str, is_error: bool = False) -> None:
        if isinstance(error, git.GitError):  # says nothing about this file
            raise error
        if isinstance(error, OSError):
            error = FnError(f"skipped, because it cannot be read ({error.strerror})")
        is_error &= not isinstance(error, NotFetchedError)
        self.problems.append(Problem.of(error, path, "error" if is_error else "note"))


class _CommittedTree(Tree):
    """The work tree, with one file's text as it was last committed."""

    def __init__(self, tree: Tree, path: str, text: str) -> None:
        vars(self).update(vars(tree))
        self._path, self._text = path, text

    def text(self, path: str) -> str:
        return self._text if path == self._path else super().text(path)


class FileReader:
    def __init__(
        self,
        tree: Tree,
        config: Config,
        adapt: Callable[[Function], Function | None] | None = None,
        code_only: bool = False,
    ) -> None:
        """`adapt` may change each function before it is recorded, or leave it out."""
        self.carded: Mapping[str, Collection[str]] = {}  # by source, the symbols that have a card
        self._tree = tree
        self._config = config
        self._adapt = adapt
        self._code_only = code_only
        self._submodule = ""  # of the file being read
        self._past = PastSources(tree.repo)

    def read(self, origin: str) -> Reading:
        is_card, reading = cards.may_be_card(origin), Reading(origin)
        self._tree.consulted = reading.consulted = {origin}
        self._submodule = self._tree.inventory.submodule_of(origin)
        if self._submodule and discovery.is_included(origin, self._config.include):
            self._submodule = ""
        try:
            if self._tree.is_plain_file(origin):
                (self._read_card if is_card else self._read_source)(reading)
        except (FnError, OSError) as error:
            is_error = is_card and isinstance(error, FnError) and not self._submodule
            reading.note(error, origin, is_error)
        return reading

    def _read_card(self, reading: Reading) -> None:
        card = cards.read(self._tree, reading.origin)
        if card is None:
            return
        reading.problems += card.warnings
        reading.name_line = 0 if self._submodule else card.fields.line("name")
        function = card.function
        if not function.has_source:
            is_gone = self._past.had_source(card)
            function = replace(function, kind="missing") if is_gone else function
            reading.records = self._card_records(function)
            return
        try:
            function = cards.with_source(self._tree, card)
            reading.problems += cards.unused_symbol(card, function)
        except UnparsableError as error:
            reading.note(error, function.path)
            last = self._committed(function.path, lambda tree: [cards.with_source(tree, card)])
            reading.damaged = None
            reading.committed = self._card_records(last[0] if last else function)
            return
        except (FnError, OSError) as error:
            reading.note(error, function.path)
        reading.records = self._card_records(function)

    def _card_records(self, function: Function) -> list[Record]:
        if plan.is_runnable(function, self._config.runners):
            usage = f"fn run {function.id}"
        else:
            usage = function.native or f"fn show {function.id}"
        parameters = ", ".join(name for name, _ in function.params)
        signature = function.signature or f"{function.name}({parameters})"
        record = self._record(replace(function, signature=signature), usage=usage)
        return [record] if record else []

    def _read_source(self, reading: Reading) -> None:
        path = reading.origin

        def read(tree: Tree) -> list[Function]:
            include, with_text = self._config.include, not self._code_only
            return discovery.read(tree, path, include, unlisted=True, with_text=with_text)

        try:
            reading.records = self._source_records(path, read(self._tree))
        except UnparsableError as error:
            reading.note(error, path)
            reading.records = self._source_records(path, error.found)
            damaged = reading.damaged = error.damaged
            if damaged is None or damaged:
                last = self._committed(path, read)
                hidden = [each for each in last if damaged is None or each.symbol in damaged]
                reading.committed = self._source_records(path, hidden)

    def _source_records(self, path: str, found: Iterable[Function]) -> list[Record]:
        carded, domain = self.carded.get(path, ()), discovery.domain_of(path)
        records = (
            self._record(
                function,
                id=make_id(function.name, function.lang, domain),
                domain=domain,
                usage=function.native,
            )
            for function in found
            if function.symbol not in carded
        )
        return list(filter(None, records))

    def _record(self, function: Function, **registered: Any) -> Record | None:
        if self._adapt is None:
            return record_of(function, self._code_only, submodule=self._submodule, **registered)
        adapted = self._adapt(replace(function, **registered))
        return record_of(adapted) if adapted else None

    def _committed(self, source: str, read: Callable[[Tree], list[Function]]) -> list[Function]:
        for _, text in git.blobs(self._tree.repo, [f"HEAD:./{source}"]):
            with suppress(UnparsableError):
                return read(_CommittedTree(self._tree, source, text))
        return []
