"""The one place that calls git. It only reads, takes no lock and never reaches a remote."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo


class Listing(NamedTuple):
    tracked: set[str]
    untracked: set[str]


class Change(NamedTuple):
    status: str  # git's letter: A, D, M or T
    path: str
    old_blob: str


def _run(repo: Repo, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # Without protocol.allow, a partial clone would fetch the old blobs that we ask about.
    return subprocess.run(
        ["git", "--no-optional-locks", "-c", "protocol.allow=never", *arguments],
        cwd=repo.root,
        input=stdin,
        capture_output=True,
    )


def _fields(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def _line(repo: Repo, *arguments: str) -> str:
    """The first line of an answer that may not exist: "" then, and without git."""
    output = _run(repo, *arguments).stdout if repo.git_dir else b""
    return os.fsdecode(output).partition("\n")[0]


def list_files(repo: Repo) -> Listing:
    """The files in the work tree that git does not ignore."""
    result = _run(repo, "ls-files", "-z", "-t", "-cod", "--exclude-standard")
    if result.returncode:
        raise FnError(f"git cannot list this repository: {os.fsdecode(result.stderr).strip()}")
    tagged = [(field[0], field[2:]) for field in _fields(result.stdout)]
    deleted = {path for tag, path in tagged if tag == "R"}
    return Listing(
        tracked={path for tag, path in tagged if tag != "?"} - deleted,
        # A nested repository is listed as a folder.
        untracked={path for tag, path in tagged if tag == "?" and not path.endswith("/")},
    )


def head(repo: Repo) -> str:
    return _line(repo, "rev-parse", "--quiet", "--verify", "HEAD")


def last_commit_before(repo: Repo, moment: datetime) -> str:
    before = f"--before={moment.isoformat(timespec='seconds')}"
    return _line(repo, "rev-list", "-1", "--first-parent", before, "HEAD", "--")


def first_added(repo: Repo, path: str) -> float:
    """When a file was last added to the history; infinity if it is not committed."""
    log = ("--literal-pathspecs", "log", "-1", "--no-show-signature", "--diff-filter=A")
    return float(_line(repo, *log, "--format=%ct", "--", path) or "inf")


def ever_added(repo: Repo, folder: str) -> set[str]:
    """Every file that some commit of this branch had in a folder."""
    if not repo.git_dir:
        return set()
    log = ("--literal-pathspecs", "log", "--no-show-signature", "--diff-filter=A", "--no-renames")
    names = ("--format=", "--name-only", "-z", "--relative")
    return set(_fields(_run(repo, *log, *names, "--", folder).stdout))


def changes_since(repo: Repo, commit: str) -> list[Change]:
    """How the tracked files in the work tree differ from a commit."""
    fields = _fields(_run(repo, "diff-index", "-z", "--relative", "--no-renames", commit).stdout)
    details = [field.split() for field in fields[::2]]
    return [Change(d[4], path, d[2]) for d, path in zip(details, fields[1::2], strict=True)]


def blobs(repo: Repo, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The text of each object that git has, by the name it was asked for."""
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
            yield name, output[position : position + int(header)].decode("utf-8-sig", "replace")
            position += int(header) + 1


def staged_additions(repo: Repo) -> set[str]:
    """The files that the commit in preparation adds. A moved file is not one."""
    if not repo.git_dir:
        return set()
    options = ("--cached", "--name-only", "-z", "--relative", "-M", "--diff-filter=A")
    return set(_fields(_run(repo, "diff", *options).stdout))


def tracked(repo: Repo, paths: Iterable[str]) -> set[str]:
    if not repo.git_dir:
        return set()
    return set(_fields(_run(repo, "--literal-pathspecs", "ls-files", "-z", "--", *paths).stdout))


def ignored(repo: Repo, paths: Iterable[str]) -> list[str]:
    if not repo.git_dir:
        return []
    request = os.fsencode("".join(f"{path}\0" for path in paths))
    return _fields(_run(repo, "check-ignore", "-z", "--stdin", stdin=request).stdout)


def prefix(repo: Repo) -> str:
    """The root's path below git's own, with a final slash: not "" where fn.toml marks the root."""
    return _line(repo, "rev-parse", "--show-prefix")
