"""The one place that calls git. It only reads, takes no lock and never reaches a remote."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

EXECUTABLE = "100755"
SUBMODULE = "160000"

# No setting may make git start a program. Without the first, a partial clone would fetch the old
# blobs that we ask about.
_OVERRIDES = ("protocol.allow=never", "core.fsmonitor=", "core.hooksPath=/dev/null")
_OPTIONS = ("--no-optional-locks", *(word for each in _OVERRIDES for word in ("-c", each)))


class Listing(NamedTuple):
    tracked: set[str]
    untracked: set[str]


class Entry(NamedTuple):
    """A tracked path, as git's index has it."""

    mode: str
    blob: str
    is_skipped: bool  # git expects no such file in the work tree

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class Change(NamedTuple):
    status: str  # git's letter: A, D, M or T
    path: str
    old_blob: str  # "" for a new file
    new_blob: str = ""  # "" for a deleted file, or one that has yet to be staged


def _run(repo: Repo, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    """Git is told its folder: left to search, it takes any folder with a HEAD for one."""
    _verify(repo.top, repo.git_dir)
    place = (f"--git-dir={repo.git_dir}", f"--work-tree={repo.top}")
    return _start(repo.root, *place, *arguments, stdin=stdin)


def _start(folder: str, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # A relative entry in PATH would find the repository's own `git`.
    searched = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    if not (program := shutil.which("git", path=searched)):
        raise FnError("this is a git repository, but the `git` program is not on PATH; install it")
    return subprocess.run(
        [program, *_OPTIONS, *arguments],
        cwd=folder,
        env={**os.environ, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
        input=stdin,
        capture_output=True,
    )


@lru_cache(maxsize=64)
def _verify(top: str, git_dir: str) -> None:
    """Only a search makes git refuse another owner's repository, so it must find this one."""
    result = _start(top, "rev-parse", "--absolute-git-dir")
    if result.returncode:
        raise FnError(f"git cannot open this repository: {os.fsdecode(result.stderr).strip()}")
    if os.path.realpath(os.fsdecode(result.stdout[:-1])) != os.path.realpath(git_dir):
        raise FnError("git does not take this for its folder; mend or remove it", git_dir)


def _fields(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _line(repo: Repo, *arguments: str) -> str:
    """The first line of an answer that may not exist: "" then, and without git."""
    output = _run(repo, *arguments).stdout if repo.git_dir else b""
    return os.fsdecode(output).partition("\n")[0]


def list_entries(repo: Repo, deleted: bool = False) -> tuple[dict[str, Entry], set[str]]:
    """The tracked paths, `deleted` ones only if asked, and the untracked files not ignored."""
    result = _run(repo, "ls-files", "-z", "-t", "-scod", "--exclude-standard")
    if result.returncode:
        raise FnError(f"git cannot list this repository: {os.fsdecode(result.stderr).strip()}")
    entries, untracked = {}, set()
    for field in _fields(result.stdout):
        tag, rest = field[0], field[2:]
        if tag != "?":
            about, _, path = rest.partition("\t")
            mode, blob, _ = about.split()
            entries[path] = Entry(mode, blob, tag == "S")
            if tag == "R" and not deleted:
                del entries[path]
        elif not rest.endswith("/"):  # a nested repository is listed as a folder
            untracked.add(rest)
    return entries, untracked


def list_files(repo: Repo) -> Listing:
    """The files that git does not ignore."""
    entries, untracked = list_entries(repo)
    return Listing(set(entries), untracked)


def trusts_run_bits(repo: Repo) -> bool:
    return _line(repo, "config", "--type=bool", "core.fileMode") != "false"


def head(repo: Repo) -> str:
    return _line(repo, "rev-parse", "--quiet", "--verify", "HEAD")


def last_commit_before(repo: Repo, moment: datetime) -> str:
    before = f"--before={moment.isoformat(timespec='seconds')}"
    return _line(repo, "rev-list", "-1", "--first-parent", before, "HEAD", "--")


def ever_added(repo: Repo, folder: str) -> set[str]:
    """Every file that some commit of this branch had in a folder."""
    if not repo.git_dir:
        return set()
    log = ("--literal-pathspecs", "log", "--no-show-signature", "--diff-filter=A", "--no-renames")
    names = ("--format=", "--name-only", "-z", "--relative")
    return set(_fields(_run(repo, *log, *names, "--", folder).stdout))


def commit_named(repo: Repo, name: str) -> str:
    """The commit that a user's branch, tag or expression stands for; "" for none."""
    if name.startswith("-") or "\0" in name:
        return ""
    return _line(repo, "rev-parse", "--quiet", "--verify", f"{name}^{{commit}}").lstrip("^")


def merge_base(repo: Repo, commit: str) -> str:
    return _line(repo, "merge-base", commit, "HEAD")


def is_shallow(repo: Repo) -> bool:
    return _line(repo, "rev-parse", "--is-shallow-repository") == "true"


def unstaged(repo: Repo) -> set[str]:
    """The tracked files that may differ in the work tree from what is staged."""
    options = ("-z", "--relative", "--name-only", "--ignore-submodules")
    return set(_fields(_run(repo, "diff-files", *options).stdout))


def changes_since(repo: Repo, commit: str, staged: bool = False) -> list[Change]:
    """How the tracked files in the work tree, or as they are staged, differ from a commit."""
    options = ("-z", "--relative", "--no-renames", *(["--cached"] if staged else []))
    fields = _fields(_run(repo, "diff-index", *options, commit, "--").stdout)
    return [_change(about, path) for about, path in zip(fields[::2], fields[1::2], strict=True)]


def changes_by_commit(repo: Repo, days: int, limit: int) -> list[list[Change]]:
    """What each of the last commits changed, newest first. Merges are left out."""
    recent = (f"--since={days}.days", f"--max-count={limit}", "--no-merges", "--topo-order")
    raw = ("--raw", "--no-abbrev", "--no-renames", "--relative", "-z", "--format=tformat:commit")
    fields = iter(_fields(_run(repo, "log", "--no-show-signature", *recent, *raw).stdout))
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
        yield name, data.decode("utf-8-sig", "replace")


def raw_blobs(repo: Repo, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """In a partial clone, git may stop at the first object that it lacks."""
    asked = [name for name in names if "\n" not in name]
    if not asked or not repo.git_dir:
        return
    request = os.fsencode("".join(f"{name}\n" for name in asked))
    output = _run(repo, "cat-file", "--batch=%(objectsize)", stdin=request).stdout
    position = 0
    for name in asked:
        end = output.find(b"\n", position)
        if end < 0:
            return
        header, position = output[position:end], end + 1
        if header.isdigit():
            yield name, output[position : position + int(header)]
            position += int(header) + 1


def staged_additions(repo: Repo) -> set[str]:
    """The files that the commit in preparation adds. A moved file is not one."""
    if not repo.git_dir:
        return set()
    options = ("--cached", "--name-only", "-z", "--relative", "-M", "--diff-filter=A")
    return set(_fields(_run(repo, "diff", "--no-ext-diff", *options).stdout))


def tracked(repo: Repo, paths: Iterable[str]) -> set[str]:
    if not repo.git_dir:
        return set()
    return set(_fields(_run(repo, "--literal-pathspecs", "ls-files", "-z", "--", *paths).stdout))


def tracks_below(repo: Repo, folder: str) -> bool:
    """In any spelling, as some file systems ignore case."""
    return bool(_run(repo, "ls-files", "-z", "--", f":(icase){folder}").stdout)


def ignored(repo: Repo, paths: Iterable[str]) -> list[str]:
    if not repo.git_dir:
        return []
    request = os.fsencode("".join(f"{path}\0" for path in paths))
    return _fields(_run(repo, "check-ignore", "-z", "--stdin", stdin=request).stdout)


def prefix(repo: Repo) -> str:
    """The root's path below git's own, with a final slash: not "" where fn.toml marks the root."""
    return _line(repo, "rev-parse", "--show-prefix")
