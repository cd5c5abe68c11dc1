"""The questions that fn asks git. `git_process` starts it."""

from __future__ import annotations

import glob
import os
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from fn_registry.core import system
from fn_registry.core.errors import GitError as GitError
from fn_registry.core.git_process import cut_short, run
from fn_registry.core.source import Source

if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

EXECUTABLE = "100755"
SUBMODULE = "160000"

_FATAL = 128
# The commits that an unfinished operation is bringing in, and what shows that it is under way.
_INCOMING = (
    ("MERGE_HEAD", "MERGE_HEAD"),
    ("CHERRY_PICK_HEAD", "CHERRY_PICK_HEAD"),
    ("REBASE_HEAD", "rebase-merge"),
    ("REBASE_HEAD", "rebase-apply"),
)


class NotInCloneError(GitError):
    """A partial clone lacks the part of history that was asked about."""


class Listing(NamedTuple):
    tracked: set[str]
    untracked: set[str]


class Entry(NamedTuple):
    """A tracked path, as git's index or a commit has it."""

    mode: str
    blob: str
    is_skipped: bool = False  # git expects no such file in the work tree
    is_assumed_unchanged: bool = False

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class Change(NamedTuple):
    status: str  # git's letter: A, D, M or T
    path: str
    old_blob: str  # "" for a new file
    new_blob: str = ""  # "" for a deleted file, or one that has yet to be staged


def _split(output: bytes, end: str) -> list[str]:
    *parts, rest = os.fsdecode(output).split(end)
    if rest:
        raise cut_short()
    return parts


def _fields(
    repo: Repo, *arguments: str, stdin: bytes = b"", expected: Collection[int] = ()
) -> list[str]:
    """Empty without git."""
    output = run(repo, *arguments, stdin=stdin, expected=expected) if repo.git_dir else b""
    return _split(output, "\0")


def _line(repo: Repo, *arguments: str, stdin: bytes = b"", expected: Collection[int] = ()) -> str:
    """The first line of an answer that may be empty: "" then, and without git."""
    output = run(repo, *arguments, stdin=stdin, expected=expected) if repo.git_dir else b""
    return next(iter(_split(output, "\n")), "")


def _from_history(repo: Repo, *arguments: str) -> list[str]:
    """For a question about old commits, whose folders a partial clone may not have."""
    try:
        return _fields(repo, *arguments)
    except GitError as error:
        if not is_partial(repo):
            raise
        fix = "this is a partial clone, so clone without `--filter`, or fetch with `git diff REF`"
        raise NotInCloneError(f"{error.message}\n{fix}") from error


def _request(names: Iterable[str], end: str) -> bytes:
    return os.fsencode("".join(name + end for name in names))


def list_entries(
    repo: Repo, deleted: bool = False, nested: bool = False
) -> tuple[dict[str, Entry], set[str]]:
    """The tracked paths, `deleted` ones only if asked, and the untracked files not ignored.

    With `nested`, those include the folders of other repositories, each with a final slash.
    """
    entries, untracked = {}, set()
    for field in _fields(repo, "ls-files", "-z", "-v", "-scod", "--exclude-standard"):
        tag, rest = field[0], field[2:]
        if tag != "?":
            about, _, path = rest.partition("\t")
            mode, blob, _ = about.split()
            entries[path] = Entry(mode, blob, tag in "Ss", tag.islower())
            if tag in "Rr" and not deleted:
                del entries[path]
        elif nested or not rest.endswith("/"):
            untracked.add(rest)
    return entries, untracked


def list_files(repo: Repo) -> Listing:
    """The files that git does not ignore."""
    entries, untracked = list_entries(repo)
    return Listing(set(entries), untracked)


def entries_of(repo: Repo, commit: str) -> dict[str, Entry]:
    """The paths of a commit; none for ""."""
    entries = {}
    for field in _from_history(repo, "ls-tree", "-r", "-z", commit) if commit else ():
        about, _, path = field.partition("\t")
        mode, _, blob = about.split()
        entries[path] = Entry(mode, blob)
    return entries


def trusts_run_bits(repo: Repo) -> bool:
    return _line(repo, "config", "--type=bool", "--default=true", "core.fileMode") != "false"


def filters(repo: Repo, paths: Collection[str]) -> dict[str, str]:
    """For each of these paths that git stores through a clean filter, the filter's name."""
    if not paths:
        return {}
    fields = _fields(repo, "check-attr", "-z", "--stdin", "filter", stdin=_request(paths, "\0"))
    if len(fields) != 3 * len(paths):
        raise cut_short()
    named = {p: name for p, name in zip(paths, fields[2::3], strict=True) if name != "unspecified"}
    keys = set(_fields(repo, "config", "-z", "--list", "--name-only")) if named else set()
    return {
        path: name
        for path, name in named.items()
        if any(f"filter.{name}.{step}" in keys for step in ("clean", "smudge", "process"))
    }


def head(repo: Repo) -> str:
    return commit_named(repo, "HEAD")


def commit_named(repo: Repo, name: str) -> str:
    """The commit that a user's branch, tag or expression stands for; "" for none.

    `rev-parse` would say "none" with a status that a failure can have too.
    """
    if not repo.git_dir or not name.isprintable() or name.startswith("-"):
        return ""
    request = _request([f"{name}^{{commit}}"], "\n")
    if not (answer := _line(repo, "cat-file", "--batch-check=%(objectname)", stdin=request)):
        raise cut_short()
    return "" if " " in answer else answer


def incoming(repo: Repo) -> list[str]:
    """The commits that an unfinished merge, cherry-pick or rebase is bringing in."""
    # Stopped at `edit`, a rebase has applied its commit already.
    is_editing = os.path.exists(f"{repo.git_dir}/rebase-merge/amend")
    names = []
    for file_name, sign in _INCOMING:
        path = f"{repo.git_dir}/{file_name}"
        is_under_way = os.path.exists(f"{repo.git_dir}/{sign}")
        is_applied = is_editing and file_name == "REBASE_HEAD"
        if os.path.isfile(path) and is_under_way and not is_applied:
            names += Source.of_file(path).text.split()
    return [commit for name in names if (commit := commit_named(repo, name))]


def last_commit_before(repo: Repo, moment: datetime) -> str:
    before = f"--before={moment.isoformat(timespec='seconds')}"
    return _line(repo, "rev-list", "--ignore-missing", "-1", "--first-parent", before, "HEAD", "--")


def first_parents(repo: Repo) -> list[tuple[str, int]]:
    """The commits of this branch itself, newest first, each with the time that it was made."""
    log = ("log", "--no-show-signature", "--first-parent", "-z", "--format=%H %ct", "HEAD", "--")
    return [(commit, int(time)) for commit, time in map(str.split, _from_history(repo, *log))]


def ever_added(repo: Repo, folder: str) -> set[str]:
    """Every file that some commit of this branch had in a folder."""
    if not head(repo):
        return set()
    log = ("--literal-pathspecs", "log", "--no-show-signature", "--diff-filter=A", "--no-renames")
    names = ("--format=", "--name-only", "-z", "--relative")
    return set(_from_history(repo, *log, *names, "--", folder))


def authorship(repo: Repo, commits: Collection[str]) -> dict[str, str]:
    """For each commit that is still there, what a rebase keeps of it: author, time and subject."""
    log = ("log", "--no-show-signature", "-z", "--format=%H %at %ae %s")
    alone = ("--no-walk", "--ignore-missing", "--stdin")
    fields = _fields(repo, *log, *alone, stdin=_request(commits, "\n")) if commits else []
    return {commit: rest for commit, _, rest in (field.partition(" ") for field in fields)}


def versions_of(repo: Repo, path: str, limit: int) -> dict[str, str]:
    """By commit, a file's newest blobs on any branch."""
    log = ("--literal-pathspecs", "log", "--no-show-signature", "-z", "--format=%H")
    everywhere = ("--all", "--reflog", "--full-history", f"--max-count={limit}")
    raw = ("--raw", "--no-abbrev", "--no-renames", "--", path)
    found, commit = {}, ""
    fields = iter(_from_history(repo, *log, *everywhere, *raw))
    for field in fields:
        if not field.lstrip().startswith(":"):
            commit = field
        elif blob := _change(field, next(fields)).new_blob:
            found[commit] = blob
    return found


def merge_base(repo: Repo, commit: str, *merged: str) -> str:
    """Where a merge of `merged` left `commit`; "" if they share no commit."""
    return _line(repo, "merge-base", commit, *merged, expected=[1])


def is_shallow(repo: Repo) -> bool:
    return _line(repo, "rev-parse", "--is-shallow-repository") == "true"


def is_partial(repo: Repo) -> bool:
    return bool(glob.glob(f"{glob.escape(repo.common_dir)}/objects/pack/*.promisor"))


def unstaged(repo: Repo) -> set[str]:
    """The tracked paths that may differ in the work tree from what is staged."""
    options = ("-z", "--relative", "--name-only", "--ignore-submodules=dirty")
    return set(_fields(repo, "diff-files", *options))


def changes_since(repo: Repo, commit: str) -> list[Change]:
    """How the tracked files in the work tree differ from a commit."""
    options = ("-z", "--relative", "--no-renames", "--ignore-submodules=dirty")
    fields = _from_history(repo, "diff-index", *options, commit, "--")
    if len(fields) % 2:
        raise cut_short()
    return [_change(about, path) for about, path in zip(fields[::2], fields[1::2], strict=True)]


def changes_by_commit(repo: Repo, days: int, limit: int) -> list[list[Change]]:
    """What each of the last commits changed, newest first. Merges are left out."""
    recent = (f"--since={days}.days", f"--max-count={limit}", "--no-merges", "--topo-order")
    raw = ("--raw", "--no-abbrev", "--no-renames", "--relative", "-z", "--format=tformat:commit")
    fields = iter(_from_history(repo, "log", "--no-show-signature", *recent, *raw))
    commits: list[list[Change]] = []
    for field in fields:
        if field.lstrip().startswith(":"):
            commits[-1].append(_change(field, next(fields)))
        else:
            commits.append([])
    return commits


def _change(about: str, path: str) -> Change:
    _, _, old, new, status = about.split()
    return Change(status, path, old.strip("0") and old, new.strip("0") and new)


def blobs(repo: Repo, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The text of each object that git has, by the name it was asked for."""
    for name, data in raw_blobs(repo, names):
        yield name, Source(data).text


def raw_blobs(repo: Repo, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes of each object that git has, by the name it was asked for."""
    asked = [name for name in names if "\n" not in name]
    if asked and is_partial(repo):
        asked = _fetched(repo, asked)
    if not asked or not repo.git_dir:
        return
    output = run(repo, "cat-file", "--batch=%(objectsize)", stdin=_request(asked, "\n"))
    position = 0
    for name in asked:
        end = output.find(b"\n", position)
        header, position = output[position:end], end + 1
        if end < 0 or (header.isdigit() and position + int(header) >= len(output)):
            raise cut_short()
        if header.isdigit():
            yield name, output[position : position + int(header)]
            position += int(header) + 1


def _fetched(repo: Repo, names: list[str]) -> list[str]:
    """Those that a partial clone has. Asked for another, `cat-file` would try to fetch it."""
    command = ("rev-list", "--objects", "--no-walk", "--ignore-missing", "--missing=allow-any")

    def present(asked: list[str]) -> set[str]:
        output = run(repo, *command, "--stdin", stdin=_request(asked, "\n"))
        return {line.partition(" ")[0] for line in _split(output, "\n")}

    # The answer has only ids, so an object that goes by its path is asked for alone.
    ids = present([name for name in names if ":" not in name])
    return [name for name in names if name in ids or (":" in name and present([name]))]


def staged_additions(repo: Repo) -> set[str]:
    """The files that the commit in preparation adds. A moved file is not one."""
    options = ("--cached", "--name-only", "-z", "--relative", "-M", "--diff-filter=A")
    return set(_fields(repo, "diff", "--no-ext-diff", *options))


def tracked(repo: Repo, paths: Iterable[str]) -> set[str]:
    return set(_fields(repo, "--literal-pathspecs", "ls-files", "-z", "--", *paths))


def tracks_below(repo: Repo, folder: str) -> bool:
    """In any spelling, as some file systems ignore case."""
    return bool(_fields(repo, "ls-files", "-z", "--", f":(icase){folder}"))


def ignored(repo: Repo, paths: Iterable[str]) -> list[str]:
    # It exits 1 for "none", and refuses a path that lies behind a link or in a submodule.
    request, expected = _request(paths, "\0"), (1, _FATAL)
    return _fields(repo, "check-ignore", "-z", "--stdin", stdin=request, expected=expected)


def prefix(repo: Repo) -> str:
    """The root's path below git's own, with a final slash: not "" where fn.toml marks the root."""
    return f"{repo.root}/".removeprefix(system.join(repo.top, "")) if repo.git_dir else ""


def remote_urls(repo: Repo) -> list[str]:
    """They may hold credentials."""
    settings = _fields(repo, "config", "-z", "--get-regexp", r"^remote\..*\.url$", expected=[1])
    return [setting.partition("\n")[2] for setting in settings]
