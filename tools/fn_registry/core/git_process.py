"""Starts git. It only reads, takes no lock, runs no other program and never reaches a remote."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from fn_registry.core import system
from fn_registry.core.errors import GitError

if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

# No setting may make git start a program. Without the first, a partial clone would fetch the old
# blobs that we ask about.
_OVERRIDES = ("protocol.allow=never", "core.fsmonitor=", "core.hooksPath=/dev/null")
_OPTIONS = ("--no-optional-locks", *(word for setting in _OVERRIDES for word in ("-c", setting)))

# Git sets these for its hooks. They describe one repository, and would mislead git in any other.
_OF_ONE_REPOSITORY = (
    *("GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES"),
    *("GIT_COMMON_DIR", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_QUARANTINE_PATH"),
    *("GIT_NAMESPACE", "GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE"),
)
# These change what the arguments mean.
_NEVER_PASSED_ON = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_PREFIX", "GIT_CONFIG"),
    *(f"GIT_{kind}_PATHSPECS" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
)


def run(repo: Repo, *arguments: str, stdin: bytes = b"", expected: Collection[int] = ()) -> bytes:
    """Git's output. Any status but 0 and the `expected` ones is a `GitError`.

    Git is told its folder: left to search, it takes any folder with a HEAD for one.
    """
    _verify(repo.top, repo.git_dir)
    place = (f"--git-dir={repo.git_dir}", f"--work-tree={repo.top}")
    result = _start(repo.root, (*place, *arguments), _is_hooked(repo), stdin)
    if result.returncode and result.returncode not in expected:
        verb = next(word for word in arguments if not word.startswith("-"))
        raise GitError(f"`git {verb}` failed: {_cause(result)}")
    return result.stdout


def cut_short() -> GitError:
    return GitError("git's answer was cut short; run the command again")


def _start(
    folder: str, arguments: tuple[str, ...], is_hooked: bool, stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    if not (program := system.which(f"git{system.EXE}")):
        raise GitError("this is a git repository, but the `git` program is not on PATH; install it")
    dropped = _NEVER_PASSED_ON if is_hooked else _NEVER_PASSED_ON + _OF_ONE_REPOSITORY
    env = {name: value for name, value in system.environment().items() if name not in dropped}
    return subprocess.run(
        [program, *_OPTIONS, *arguments],
        cwd=folder,
        env={**env, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"},
        input=stdin,
        capture_output=True,
    )


def _is_hooked(repo: Repo) -> bool:
    """Whether git's variables are about this repository, as the index of `git commit -a` is."""
    if os.environ.keys().isdisjoint(_OF_ONE_REPOSITORY):
        return False
    index = os.environ.get("GIT_INDEX_FILE", "")
    if index and os.path.isfile(system.join(os.path.dirname(index), "HEAD")):
        owner = os.path.dirname(index)
    elif index and not system.isabs(index):  # from the top, which the hook has left
        return os.path.isfile(system.join(repo.top, index))
    else:
        owner = os.environ.get("GIT_DIR") or repo.find(os.curdir).git_dir
    return system.realpath(owner) == system.realpath(repo.git_dir)


def _cause(result: subprocess.CompletedProcess[bytes]) -> str:
    if result.returncode < 0:
        return f"it was stopped by signal {-result.returncode}"
    return os.fsdecode(result.stderr).strip() or f"it exited with status {result.returncode}"


@lru_cache(maxsize=64)
def _verify(top: str, git_dir: str) -> None:
    """Only a search makes git refuse another owner's repository, so it must find this one."""
    result = _start(top, ("rev-parse", "--absolute-git-dir"), is_hooked=False)
    if result.returncode:
        raise GitError(f"git cannot open {top}: {_cause(result)}")
    if system.realpath(os.fsdecode(result.stdout[:-1])) != system.realpath(git_dir):
        raise GitError("git does not take this for its folder; mend or remove it", git_dir)
