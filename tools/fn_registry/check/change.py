"""Reads the change that `fn check` looks at. A changed source file is read, or gets a reason."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from fn_registry import languages
from fn_registry.check import versions
from fn_registry.check.span import STAGED, WORK_TREE, Span
from fn_registry.check.versions import Checkout, Version
from fn_registry.core import git, listing
from fn_registry.core.action import Change
from fn_registry.core.errors import SkippedError, UsageError
from fn_registry.core.listing import Inventory
from fn_registry.core.repo import Repo
from fn_registry.core.source import Source
from fn_registry.core.text import is_nameable
from fn_registry.core.tree import NotFetchedError, Tree
from fn_registry.match.code.difference import difference
from fn_registry.sources import left_out

_SHEBANG_BYTES = 256

_NO_READER = "fn does not read this kind of source file"
_UNTRACKED = "it is untracked, and pre-commit is running"
_SUBMODULE = "it is in a submodule; run `fn check` there"


@dataclass
class Reading:
    changes: list[Change] = field(default_factory=list)  # deleted files too
    # By path, the added lines that came with the other side of a merge.
    incoming_lines: dict[str, Collection[int]] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)  # by path, why not, or not wholly
    files: Inventory | None = None  # at the change's end, where they are not the work tree's


def read(repo: Repo, span: Span) -> Reading:
    checkout, reading = Checkout(repo), Reading()
    if span.end == WORK_TREE:
        after = checkout.work_tree
        reading.unread = dict.fromkeys(_edited_in_submodules(after), _SUBMODULE)
        reading.unread |= dict.fromkeys(checkout.nested, "it is another repository")
        reading.unread |= dict.fromkeys(filter(left_out.is_source, checkout.left_out), _UNTRACKED)
    else:
        after = checkout.staged if span.end == STAGED else versions.of_commit(repo, span.end)
        reading.files = checkout.inventory_of(after)
    before, *incoming = (versions.of_commit(repo, name) for name in (span.start, *span.incoming))
    changed = set.intersection(*(after.differing_from(side) for side in (before, *incoming)))
    reading.unread |= {
        f"{path}/": "it is a submodule; run `fn check` there"
        for path in changed
        if path in after.entries and after.entries[path].mode == git.SUBMODULE
    }
    sources = set(filter(_may_be_source, changed))
    paths = sorted(filter(after.has, sources))
    deleted = sorted(sources.difference(paths))
    filtered = git.filters(repo, paths)
    if span.end == WORK_TREE:
        after = _past_filters(after, before, filtered)
    old, new = before.tree(paths + deleted), after.tree(paths)
    theirs = [side.tree(paths) for side in incoming]
    for path in sorted(paths + deleted, key=Tree.reading_order):
        if f"{path}/" not in reading.unread:
            _read_file(reading, path, old, new if after.has(path) else None, theirs)
    for path, name in filtered.items():
        if path not in after.on_disk:
            reason = f"fn sees only what git stores through its filter `{name}`"
            reading.unread[path] = reason
    reading.changes.sort(key=lambda change: change.path)
    return reading


def _may_be_source(path: str) -> bool:
    """Without a suffix, its first line decides."""
    return "." not in path.rpartition("/")[2] or left_out.is_source(path)


def _past_filters(work_tree: Version, before: Version, filtered: Iterable[str]) -> Version:
    """Fn runs no filter, so the text on disk cannot be compared with an old one that git stores."""
    new = {p for p in filtered if not before.has(p) and os.path.isfile(before.repo.path(p))}
    stored = {path for path in filtered if path in work_tree.entries}
    return replace(work_tree, on_disk=set(work_tree.on_disk) - stored | new)


def _read_file(
    reading: Reading, path: str, old: Tree, new: Tree | None, theirs: list[Tree]
) -> None:
    try:
        text = _new_text(new, path) if new else ""
    except SkippedError as error:
        reading.unread[path] = error.reason
        return
    except OSError as error:
        reading.unread[path] = f"it cannot be read ({error.strerror})"
        return
    before = _old_text(old, path)
    if text != before:
        reading.changes.append(Change(path, before, text))
    if text != before and theirs:
        added = difference(before, text)[0]
        unknown_to = (difference(_old_text(side, path), text)[0] for side in theirs)
        reading.incoming_lines[path] = added - added.intersection(*unknown_to)


def _new_text(tree: Tree, path: str) -> str:
    """Empty for a file that turns out to be no source."""
    is_named_so = left_out.is_source(path)
    if path not in tree.paths or not tree.is_plain_file(path):
        if is_named_so:
            raise SkippedError("it is a link, or no plain file", path)
        return ""
    try:
        opening = Source(tree.head(path, _SHEBANG_BYTES)).text
    except NotFetchedError:
        fix = "clone without `--filter`, or fetch it with `git diff REF`"
        raise UsageError(f"this partial clone lacks a text of the change; {fix}", path) from None
    if not is_named_so and not languages.shebang(opening):
        return ""
    if not languages.is_read(languages.of_text(path, opening)):
        raise SkippedError(_NO_READER, path)
    if not is_nameable(path):
        raise SkippedError("its path is not UTF-8 or has a control character", path)
    if (source := tree.source(path)).is_binary:
        raise SkippedError("it is binary, or UTF-16 without a byte order mark", path)
    return source.text


def _old_text(tree: Tree, path: str) -> str:
    """Empty where there was no code to read: all that the file has now is new then."""
    try:
        return _new_text(tree, path)
    except SkippedError:
        return ""


def _edited_in_submodules(work_tree: Version) -> Iterator[str]:
    for folder, entry in work_tree.entries.items():
        if entry.mode == git.SUBMODULE and (inner := listing.submodule_at(work_tree.repo, folder)):
            now = Checkout(inner).work_tree
            edited = now.differing_from(versions.of_commit(inner, git.head(inner)))
            sources = (path for path in edited if left_out.is_source(path) and now.has(path))
            yield from (f"{folder}/{path}" for path in (*sources, *_edited_in_submodules(now)))
