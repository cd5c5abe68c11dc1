"""Reads one changed card or source file into the store."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fn_registry.core import git
from fn_registry.core.config import Config
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function, make_id
from fn_registry.core.problems import Problem
from fn_registry.core.tree import NotFetchedError, Tree, UnparsableError
from fn_registry.indexer.past_sources import PastSources
from fn_registry.running import plan
from fn_registry.sources import cards, discovery
from fn_registry.store.writer import Store

T = TypeVar("T")


class _CommittedTree(Tree):
    """The work tree, with one file's text as it was last committed."""

    def __init__(self, tree: Tree, path: str, text: str) -> None:
        vars(self).update(vars(tree))
        self._path, self._text = path, text.replace("\r\n", "\n")

    def text(self, path: str) -> str:
        return self._text if path == self._path else super().text(path)


class _KeepEntriesError(Exception):
    """The source is half-written, and what the store has from before is the best there is."""


class Reader:
    def __init__(self, store: Store, tree: Tree, config: Config) -> None:
        self._store = store
        self._tree = tree
        self._config = config
        self._problems: list[Problem] = []
        self._past = PastSources(tree.repo)

    def read(self, origin: str) -> None:
        is_card = cards.may_be_card(origin)
        self._tree.consulted, self._problems = {origin}, []
        try:
            if not self._tree.is_plain_file(origin):
                self._store.remove_functions(origin)
            else:
                (self._read_card if is_card else self._read_source)(origin)
        except _KeepEntriesError:
            pass
        except (FnError, OSError) as error:
            self._store.remove_functions(origin)
            self._note(error, origin, is_error=is_card and isinstance(error, FnError))
        self._store.set_reading(origin, self._tree.consulted, self._problems)

    def _read_card(self, path: str) -> None:
        card = cards.read(self._tree, path)
        if card is None:
            return
        self._problems += card.warnings
        function = described = card.function
        if (holder := self._store.card_with_id(function.id)) not in ("", path):
            message = f"the id `{function.id}` is also that of {holder}; rename one of the two"
            raise FnError(message, path, card.fields.line("name"))
        if function.has_source:
            try:
                read = self._last_good(path, described.path, lambda t: cards.with_source(t, card))
                function = read or described
                self._problems += cards.unused_symbol(card, function)
            except (FnError, OSError) as error:
                self._note(error, described.path)
        elif self._past.had_source(card):
            function = replace(function, kind="missing")
        function = replace(
            function, signature=function.signature or cards.signature_from_params(function)
        )
        self._store.remove_functions(path)
        self._store.add(replace(function, usage=self._usage(function)))

    def _read_source(self, path: str) -> None:
        found = self._last_good(path, path, lambda t: discovery.read(t, path, self._config.include))
        self._store.remove_functions(path)
        carded, domain = self._store.carded_symbols(path), discovery.domain_of(path)
        for function in found or ():
            if function.symbol not in carded:
                function_id = make_id(function.name, function.lang, domain)
                self._store.add(
                    replace(function, id=function_id, domain=domain, usage=function.native)
                )

    def _last_good(self, origin: str, source: str, read: Callable[[Tree], T]) -> T | None:
        """Read a source; if it does not parse, fall back on its entries, then its last commit."""
        try:
            return read(self._tree)
        except UnparsableError as error:
            self._note(error, source)
        if self._store.has_functions(origin):
            raise _KeepEntriesError
        for _, text in git.blobs(self._tree.repo, [f"HEAD:./{source}"]):
            try:
                return read(_CommittedTree(self._tree, source, text))
            except UnparsableError:
                pass
        return None

    def _usage(self, function: Function) -> str:
        if function.has_source and plan.is_runnable(function, self._config.runners):
            return f"fn run {function.id}"
        return function.native or f"fn show {function.id}"

    def _note(self, error: FnError | OSError, path: str, is_error: bool = False) -> None:
        if isinstance(error, OSError):
            error = FnError(f"skipped, because it cannot be read ({error.strerror})")
        is_error &= not isinstance(error, NotFetchedError)
        self._problems.append(Problem.of(error, path, "error" if is_error else "note"))
