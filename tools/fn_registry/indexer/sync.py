"""One pass that makes the tables agree with the files, reading only what changed."""

import sqlite3
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from fn_registry import languages
from fn_registry.core import listing, progress
from fn_registry.core.config import Config
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.core.text import spelt_out
from fn_registry.core.tree import NotFetchedError, Tree
from fn_registry.indexer import fresh, ids, instructed, library_copies, workers
from fn_registry.indexer.library_copies import Shelf
from fn_registry.indexer.reading import FileReader
from fn_registry.indexer.snapshot import Snapshot
from fn_registry.sources import cards, discovery
from fn_registry.store import staleness
from fn_registry.store.reader import FORMAT
from fn_registry.store.writer import Store


@dataclass(frozen=True)
class Request:
    """What one update of the index is asked for."""

    repo: Repo
    config: Config
    # Without one, what the index has of the user's libraries stays as it is.
    shelf: Shelf | None = None
    # `fn check` needs no tables of words or commands, which take a quarter of a first index.
    code_only: bool = False
    files: listing.Inventory | None = None  # by default the work tree's
    # With `code_only`, sources that none of these files is compared with may be left unread.
    compared: Collection[str] | None = None
    # Without it, how a function is imported may be out of date where only a manifest changed.
    with_dependents: bool = True

    @property
    def reading_settings(self) -> list[object]:
        """The settings that change what a file reads as, so that a change needs a rebuild."""
        return [list(self.config.include), self.config.runners]


def sync(db: sqlite3.Connection, request: Request) -> int:
    """Returns how many files were read. The caller commits."""
    repo, config, shelf = request.repo, request.config, request.shelf
    started_ns, signals = time.time_ns(), staleness.signals(repo)
    signals["config"] = config.stamp
    store = Store(db, request.code_only)
    signals["libraries"] = (
        shelf.stamp if shelf else (store.meta("signals") or {}).get("libraries", "")
    )
    if listing.under_pre_commit():
        signals["git"] = "untracked files left out"  # so the next hook brings them back
    files = request.files or listing.inventory(repo, with_submodules=True)
    tree = Tree(repo, files.tracked | files.untracked, files)
    snapshot = Snapshot(tree, started_ns)

    known = store.stamps("stamps")
    changed = snapshot.changed(known)
    # A checkout, or a sibling's index, leaves files with new stamps that hold what they held.
    known_digests = store.stamps("digests")
    digests = {key: snapshot.digest(key, stamp) for key, stamp in changed.items()}
    edited = {key for key in changed if not digests[key] or digests[key] != known_digests.get(key)}
    read = _read_changes(store, tree, request, edited)
    ids.settle(store, tree, config.docs_dir)
    if not request.code_only:
        instructed.sync(store, tree, edited)
    if shelf or store.meta("libraries") is None:
        library_copies.sync(store, shelf or Shelf(""))
    store.set_unread(_unnameable(files.unnameable, config) + (shelf.problems if shelf else []))
    store.finish()

    current = known | changed
    stamps = {k: current[k] if k in current else snapshot.stamp(k) for k in store.consulted()}
    store.replace_stamps("stamps", known, stamps)
    if not request.code_only:  # a check would read every file twice for them
        _save_digests(store, snapshot, stamps, known_digests, digests)
    known_folders = store.stamps("folders")
    folders = snapshot.folders(known_folders)
    store.replace_stamps("folders", known_folders, folders)
    store.set_meta(
        format=FORMAT,
        size=store.size(),
        definitions=store.size(listed_only=False),
        watched=len(folders) + sum(not key.startswith("/") for key in stamps),
        signals=signals,
        settings=config.for_hooks(),
        reading=request.reading_settings,
        code_only=request.code_only,
        fresh=[] if request.code_only else fresh.fresh_ids(store, repo, files.untracked),
        unfetched=store.count_problems(NotFetchedError.PREFIX + NotFetchedError.REASON),
    )
    return read


def _save_digests(
    store: Store,
    snapshot: Snapshot,
    stamps: dict[str, str],
    old: dict[str, str],
    new: dict[str, str],
) -> None:
    """A file that has changed again since it was stamped may have been read in either state."""
    digests = {}
    for key, stamp in stamps.items():
        if key in new:
            digests[key] = new[key] if snapshot.stamp(key) == stamp else ""
        else:
            digests[key] = old[key] if key in old else snapshot.digest(key, stamp)
    store.replace_stamps("digests", old, digests)


def _unnameable(paths: set[str], config: Config) -> list[Problem]:
    """Names the cards and sources that are left out for their path."""
    wanted = {*filter(cards.may_be_card, paths), *_sources(paths, config)}
    message = "skipped, because its path is not UTF-8 or has a control character; rename it"
    return [Problem(spelt_out(path), 0, "warning", message) for path in wanted]


def _sources(paths: Iterable[str], config: Config) -> set[str]:
    selected = discovery.select(sorted(paths), config.include, config.exclude, unlisted=True)
    return set(selected if config.discover else ())


def _comparable(sources: set[str], compared: Collection[str], config: Config) -> set[str]:
    """Code is compared only within its family of languages, and tests only with tests."""
    families = {languages.family(languages.of_path(path)) for path in compared}
    if "" in families:  # a script, whose name does not tell
        return sources
    # Rust keeps tests inside other files.
    has_tests = "rust" in families or any(map(languages.is_test, compared))
    kin = (p for p in sources if languages.family(languages.of_path(p)) in {*families, ""})
    return {
        path
        for path in kin
        if has_tests or not languages.is_test(path) or discovery.is_included(path, config.include)
    }


def _read_changes(store: Store, tree: Tree, request: Request, changed: set[str]) -> int:
    config = request.config
    card_files = set(filter(cards.may_be_card, tree.paths))
    sources = _sources(tree.paths - card_files, config)
    known = store.origins()
    if request.code_only and request.compared is not None:
        sources = (sources & known) | _comparable(sources - known, request.compared, config)
    wanted = card_files | sources
    touched = store.dependents(changed) if request.with_dependents else changed
    dirty = (touched | store.origins_with_errors() | (wanted - known)) & wanted
    gone = known - wanted

    # A card hides the found function it describes, so its source is read again with it.
    released = store.sources_of(filter(cards.may_be_card, dirty | gone))
    # Edited cards go first and all together: one may be taking over another's id.
    for origin in gone | (changed & card_files):
        store.remove_functions(origin)
    for origin in gone:
        store.set_reading(origin, set(), [])

    reader = FileReader(tree, config, code_only=request.code_only)
    dirty_cards = sorted(dirty & card_files)
    _read(store, reader, dirty_cards, "Reading cards")
    dirty_sources = sorted((dirty | released | store.sources_of(dirty_cards)) & sources)
    reader.carded = store.carded_symbols(dirty_sources)
    _read(store, reader, dirty_sources, "Reading sources")
    return len(dirty_cards) + len(dirty_sources)


def _read(store: Store, reader: FileReader, paths: list[str], title: str) -> None:
    for reading in progress.track(workers.each(reader.read, paths), title, len(paths)):
        kept = store.remove_functions(reading.origin, but=reading.damaged)
        missing = [
            each
            for each in reading.committed
            if not kept or (reading.damaged and each.symbol not in kept)
        ]
        for record in reading.records + missing:
            if reading.name_line and (holder := store.card_with_id(record.id)):
                message = f"the id `{record.id}` is also that of {holder}; rename one of the two"
                reading.problems.append(
                    Problem(reading.origin, reading.name_line, "error", message)
                )
            else:
                store.add(record)
        store.set_reading(reading.origin, reading.consulted, reading.problems)
