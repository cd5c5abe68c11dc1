"""The duplicates of one commit after another, comparing again only what changed between them."""

from functools import partial

from fn_registry import languages
from fn_registry.check import in_git, standing
from fn_registry.check.standing import Group, Links
from fn_registry.core import git, listing
from fn_registry.core.errors import UsageError
from fn_registry.core.listing import Inventory
from fn_registry.indexer import private_index, workers
from fn_registry.indexer.workspace import Workspace
from fn_registry.languages.shared.file_kinds import has_generated_mark
from fn_registry.match.code.policy import Policy
from fn_registry.match.code.standing import Standing
from fn_registry.match.judge import Judge
from fn_registry.sources import discovery
from fn_registry.store import code
from fn_registry.store.reader import Index

_BLOBS_AT_ONCE = 200
_FILES_PER_WORKER = 8
_FEW_FUNCTIONS = 300  # comparing them all again is quick, and exact


class History:
    """Two functions that did not change keep their verdict, though the words around them did."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._repo = workspace, workspace.repo
        self._db = private_index.empty()
        self._texts: dict[str, str] = {}  # by blob
        self._compared: set[int] = set()  # the versions of functions
        self._links: Links = {}  # by those

    def close(self) -> None:
        self._db.close()

    def at(self, commit: str) -> tuple[list[Group], int]:
        """Its groups, and the lines of its source files."""
        entries = git.entries_of(self._repo, commit)
        files = listing.of_entries(self._repo, entries, set(), list(entries), with_submodules=False)
        index = private_index.move_to(self._db, self._workspace, files)
        if index.meta("unfetched"):
            raise UsageError("this partial clone lacks old files; clone without `--filter`")
        sources, others = self._sources(files), in_git.reader(self._repo, index, files)
        judge = Judge(index)
        compared = judge.standing(lambda path: sources.get(path) or others(path))
        links = self._linked(index, compared)
        return standing.grouped(index, judge, compared, links), _lines(sources, Policy(index))

    def _sources(self, files: Inventory) -> dict[str, str]:
        """By path. They are asked for in no order, which would take a git process each."""
        config = self._workspace.config
        paths = discovery.select(files.absent, config.include, config.exclude, unlisted=True)
        blobs = {p: files.absent[p] for p in paths if languages.is_read_by_name(p)}
        self._texts = {blob: self._texts[blob] for blob in self._texts.keys() & blobs.values()}
        new = sorted(set(blobs.values()).difference(self._texts))
        for at in range(0, len(new), _BLOBS_AT_ONCE):
            self._texts.update(git.blobs(self._repo, new[at : at + _BLOBS_AT_ONCE]))
        return {path: self._texts.get(blob, "") for path, blob in blobs.items()}

    def _linked(self, index: Index, compared: Standing) -> Links:
        """It looks up the new functions, and those that were like one that is gone."""
        versions = code.versions(index)
        rows = {version: row for row, (_, version) in versions.items()}
        bereft = {ours for ours, theirs in self._links if theirs not in rows}
        known = (self._compared - bereft) & rows.keys() if len(rows) > _FEW_FUNCTIONS else set()
        links = {(rows[a], rows[b]): link for (a, b), link in self._links.items() if a in known}
        paths = sorted({path for path, version in versions.values() if version not in known})
        look_up = partial(compared.links, but={rows[version] for version in known})
        for found in workers.each(look_up, paths, _FILES_PER_WORKER):
            links.update(found)
        self._compared = set(rows)
        self._links = {(versions[a][1], versions[b][1]): link for (a, b), link in links.items()}
        return links


def _lines(sources: dict[str, str], policy: Policy) -> int:
    """Of the files that can hold a duplicate."""
    counted = (text for path, text in sources.items() if not policy.is_off(path))
    return sum(len(text.splitlines()) for text in counted if not has_generated_mark(text))
