"""Copies each library's commands and carded functions into the index, so a hook opens one file."""

from dataclasses import dataclass, field, replace

from fn_registry.core import listing
from fn_registry.core.config import Config
from fn_registry.core.function import Function
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.core.tree import Tree
from fn_registry.indexer import workers
from fn_registry.indexer.reading import FileReader
from fn_registry.running import plan
from fn_registry.store.writer import Store


@dataclass(frozen=True)
class Library:
    name: str
    repo: Repo
    config: Config
    ids: dict[tuple[str, str], str]  # of what it shares, by origin and symbol
    version: str  # changes with any of that; "" while a file is too new to tell


@dataclass
class Shelf:
    """The user's libraries, as they were found before the update began."""

    stamp: str  # of the list
    libraries: list[Library] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    watched: dict[str, str] = field(default_factory=dict)  # stamps, by absolute path


def sync(store: Store, shelf: Shelf) -> None:
    copied: dict[str, str] = store.meta("libraries") or {}
    versions = {library.name: library.version for library in shelf.libraries}
    current = {name for name in copied if copied[name] and copied[name] == versions.get(name)}
    for name in copied.keys() - current:
        store.remove_library(name)
    for library in shelf.libraries:
        if library.name not in current:
            _copy(store, library)
    store.set_meta(libraries=versions, library_stamps=shelf.watched)


def _copy(store: Store, library: Library) -> None:
    files = listing.inventory(library.repo)
    tree = Tree(library.repo, files.tracked | files.untracked, files)
    reader = FileReader(tree, library.config, lambda function: _from_afar(library, function))
    for reading in workers.each(reader.read, sorted({origin for origin, _ in library.ids})):
        for record in {each.id: each for each in reading.committed + reading.records}.values():
            store.add(record)


def _from_afar(library: Library, function: Function) -> Function | None:
    """Only `fn` reaches it from another repository: no import line or relative command does."""
    if (function.origin, function.symbol) not in library.ids:
        return None
    function_id = f"{library.name}:{library.ids[function.origin, function.symbol]}"
    verb = "run" if plan.is_runnable(function, library.config.runners) else "show"
    return replace(
        function,
        id=function_id,
        library=library.name,
        usage=f"fn {verb} {function_id}",
        path=library.repo.path(function.path),
        card=function.card and library.repo.path(function.card),
        native="",
        module="",
        definition=None,
    )
