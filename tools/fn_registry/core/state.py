"""The one place that opens fn's own files. Hook path.

A repository can commit a `.fn/`, so that folder counts only while it carries a mark made on this
disk. Below it, and below `fn/` in git's folder, no link is followed.
"""

from __future__ import annotations

import os

from fn_registry.core import system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo

STATE_DIR = ".fn"

_IGNORE_FILE = ".gitignore"
_MARK_FILE = "made-here"


def user_dir() -> str:
    """fn's folder among the user's own, for what belongs to no git folder."""
    base = os.environ.get("XDG_STATE_HOME", "")
    return system.join(base if system.isabs(base) else system.expanduser("~/.local/state"), "fn")


def user_config_dir() -> str:
    base = os.environ.get("XDG_CONFIG_HOME", "")
    return system.join(base if system.isabs(base) else system.expanduser("~/.config"), "fn")


def locate(repo: Repo) -> str:
    """`.fn/`, or a folder outside the work tree while the repository has its own `.fn`."""
    usual = repo.path(STATE_DIR)
    return usual if _mark(usual) or not os.path.lexists(usual) else _stand_in(repo)


def secret(repo: Repo) -> int:
    """A number that no repository can know, for files that must prove to be ours; 0 for none."""
    mark = _mark(repo.path(STATE_DIR)) or _mark(locate(repo))
    return int(mark.rpartition(b":")[2]) if mark else 0


def prepare(repo: Repo) -> None:
    """Make sure that the state folder exists and is marked."""
    usual = repo.path(STATE_DIR)
    if _mark(usual):
        return
    try:
        os.mkdir(usual)
    except FileExistsError:
        pass
    if not _claim(repo, usual):
        stand_in = _stand_in(repo)
        make_folder(repo, stand_in)
        _claim(repo, stand_in)


def give_up_if_committed(repo: Repo) -> None:
    """A pull may put the repository's files into a folder that was ours."""
    usual = repo.path(STATE_DIR)
    if repo.git_dir and _mark(usual) and not _is_free(repo, usual):
        os.unlink(f"{usual}/{_MARK_FILE}")


def open_file(repo: Repo, path: str, flags: int) -> int:
    """A descriptor. With `O_CREAT`, folders are made and links in the way are removed."""
    if flags & os.O_CREAT:
        _clear_way(repo, path)
    elif not is_direct(repo, path):
        raise FileNotFoundError(path)
    return system.open_file(path, flags)


def open_locked(repo: Repo, path: str, wait: bool = True) -> int:
    """Like `system.lock`, for one of fn's files."""
    _clear_way(repo, path)
    return system.lock(path, wait)


def _clear_way(repo: Repo, path: str) -> None:
    make_folder(repo, os.path.dirname(path))
    if system.islink(path):
        os.unlink(path)


def read(repo: Repo, path: str) -> bytes | None:
    try:
        with open(open_file(repo, path, os.O_RDONLY), "rb") as file:
            return file.read()
    except OSError:
        return None


def write(repo: Repo, path: str, data: bytes, mode: int = 0o666) -> None:
    """Replace the file whole."""
    make_folder(repo, os.path.dirname(path))
    _replace(path, data, mode)


def names_in(repo: Repo, folder: str) -> list[str]:
    return sorted(os.listdir(folder)) if os.path.isdir(folder) and is_direct(repo, folder) else []


def remove(repo: Repo, path: str) -> None:
    """A file, a link itself, or a folder with all that it holds. What is gone already is fine."""
    if not is_direct(repo, os.path.dirname(path)):
        return
    try:
        if _is_folder(path):
            for name in os.listdir(path):
                remove(repo, f"{path}/{name}")
            os.rmdir(path)
        else:
            os.unlink(path)
    except FileNotFoundError:
        pass


def make_folder(repo: Repo, folder: str) -> None:
    if not repo.git_dir and f"{folder}/".startswith(repo.path(f"{STATE_DIR}/")):
        prepare(repo)
    if os.path.isdir(folder) and is_direct(repo, folder):
        return
    base = _base(repo, folder)
    if base == user_dir():
        os.makedirs(base, exist_ok=True)
    elif base != repo.root and not os.path.isfile(f"{base}/HEAD"):
        raise FileNotFoundError(2, "git's folder is gone; run `git worktree repair`", base)
    for step in _steps(base, folder):
        if system.islink(step) or os.path.isfile(step):
            os.unlink(step)
        try:
            os.mkdir(step)
        except FileExistsError:
            pass


def is_direct(repo: Repo, path: str) -> bool:
    """Whether one of fn's paths leads through no link."""
    return not any(map(system.islink, _steps(_base(repo, path), path)))


def _base(repo: Repo, path: str) -> str:
    """The folder above fn's files that is not fn's to make or to doubt."""
    for base in (repo.git_dir, repo.common_dir):
        if base and path.startswith(f"{base}/"):
            return base
    return repo.root if f"{path}/".startswith(repo.path(f"{STATE_DIR}/")) else user_dir()


def _steps(base: str, path: str) -> list[str]:
    start = len(base.rstrip("/")) + 1
    if not f"{path}/".startswith(base.rstrip("/") + "/"):
        raise ValueError("not one of fn's own paths")
    return [path[:at] for at in range(start, len(path) + 1) if path[at : at + 1] in ("/", "")]


def _stand_in(repo: Repo) -> str:
    import zlib

    name = f"{zlib.crc32(os.fsencode(repo.root)):08x}"
    return f"{repo.git_dir}/fn-cache/{name}" if repo.git_dir else f"{user_dir()}/folders/{name}"


def _identity(folder: str) -> bytes:
    """What neither a checkout nor an archive can reproduce. Raises for a link or a file."""
    own, ignore = os.lstat(folder), os.lstat(f"{folder}/{_IGNORE_FILE}")
    if not _is_folder(folder):
        raise NotADirectoryError(folder)
    return f"{own.st_ino}:{ignore.st_ino}:{ignore.st_mtime_ns}:".encode()


def _is_folder(path: str) -> bool:
    return os.path.isdir(path) and not system.islink(path)


def _mark(folder: str) -> bytes:
    try:
        identity = _identity(folder)
        mark = _start_of(f"{folder}/{_MARK_FILE}")
    except OSError:
        return b""
    return mark if mark.startswith(identity) and mark[len(identity) :].isdigit() else b""


def _start_of(path: str) -> bytes:
    descriptor = system.open_file(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 200)
    finally:
        os.close(descriptor)


def _claim(repo: Repo, folder: str) -> bool:
    if not _is_folder(folder):
        return False
    held = system.lock_folder(folder)
    try:
        if _mark(folder):
            return True
        if folder == repo.path(STATE_DIR) and not _is_free(repo, folder):
            return False
        _replace(f"{folder}/{_IGNORE_FILE}", b"*\n")
        number = int.from_bytes(os.urandom(4)) >> 1 | 1  # fits SQLite's `user_version`
        _replace(f"{folder}/{_MARK_FILE}", _identity(folder) + b"%d" % number)
        return True
    finally:
        os.close(held)


def _is_free(repo: Repo, folder: str) -> bool:
    """Whether an unmarked `.fn/` holds nothing that came with the repository."""
    if repo.git_dir:
        from fn_registry.core import git

        return not git.tracks_below(repo, STATE_DIR)
    if {name.partition("~")[0] for name in os.listdir(folder)} <= {_IGNORE_FILE, _MARK_FILE}:
        return True
    try:  # release 0.1 made no mark, but its seal on the index proves as much
        sealed = _start_of(f"{folder}/registry.db.seal")
        return sealed == stamp_of(os.lstat(f"{folder}/registry.db")).encode()
    except OSError:
        return False


def stamp_of(status: os.stat_result) -> str:
    # The change time cannot be set back, so a file swapped for an older one still shows.
    return f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}:{status.st_ino}"


def _replace(path: str, data: bytes, mode: int = 0o666) -> None:
    aside = f"{path}~{os.urandom(4).hex()}"
    descriptor = os.open(aside, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
        system.replace(aside, path)
    except BaseException:
        os.unlink(aside)
        raise
