"""Records this machine's `fn` where the hook lines find it."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from fn_registry import clients
from fn_registry.clients.shared import launcher
from fn_registry.core import files, state, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

_LAUNCH = system.slashed(Path(__file__).parents[2] / "hooks" / "launch.py")


def edits(repo: Repo, remove: bool = False) -> list[Edit]:
    wanted: dict[str, str | None] = {**_texts(repo)}
    if remove:
        wanted = dict.fromkeys(wanted)
    if not repo.common_dir:  # where release 0.1.0 kept it
        wanted |= {f"{repo.state_dir}/{name}": None for name in ("hook.sh", "bin/fn")}
    return [Edit(p.removeprefix(repo.path("")), _read(repo, p), text) for p, text in wanted.items()]


def for_clones() -> Edit:
    """The script that leads a repository's line to its record. All clones share it, so it stays."""
    return _script(system.expanduser(f"{launcher.FOR_CLONES}/fn"), "for_clones.sh", {})


def for_user() -> Edit:
    marks = ("@FN@", "@PYTHON@", "@LAUNCH@")
    return _script(
        launcher.user_script(), "for_user.sh", dict(zip(marks, _programs(), strict=True))
    )


def write_script(script: Edit) -> None:
    if script.action != "unchanged":
        files.write_text(script.path, script.new or "")
    os.chmod(script.path, 0o755)


def recorded_for_user() -> str:
    """Like `recorded`, for all of the user's repositories."""
    lines = (files.read_text(launcher.user_script()) or "").split("\n")
    with suppress(ValueError):
        words = shlex.split(next((line for line in lines if line.startswith("fn=")), ""))
        paths = [word.partition("=")[2] for word in words]
        if paths and all(map(os.path.exists, paths)):
            return paths[0]
    return ""


def apply(repo: Repo, changes: list[Edit]) -> None:
    if any(edit.new for edit in changes):
        with suppress(FnError, OSError):  # with a read-only home, the hooks need fn on PATH
            write_script(for_clones())
    for edit in changes:
        path = repo.path(edit.path)
        if edit.new is None:
            state.remove(repo, path)
        elif edit.action != "unchanged" or not os.access(path, os.X_OK):
            state.write(repo, path, os.fsencode(edit.new), 0o755)


def recorded(repo: Repo) -> str:
    """The recorded `fn`; "" if there is no record, or a path in it is gone."""
    try:
        program = shlex.split(_read(repo, launcher.shim(repo)) or "")[2]
        words = shlex.split(_read(repo, launcher.hook_script(repo)) or "")
    except (ValueError, IndexError):
        return ""
    named = [word for word in words if system.isabs(word)]
    is_whole = named and all(map(os.path.exists, named)) and os.access(program, os.X_OK)
    return program if is_whole and launcher.is_own(repo) else ""


def renew_if_lost(repo: Repo) -> None:
    """A teammate's clone has the hooks but no record, and a recorded `fn` may have moved.

    A record that works stays, whichever release made it, so that two never take turns.
    """
    program = recorded(repo)
    is_worse = not program or (is_cached(program) and not is_cached(launcher.executable()))
    if is_worse and launcher.is_own(repo) and clients.installed(repo):
        apply(repo, [edit for edit in edits(repo) if edit.new])
    elif program and (script := for_clones()).old is None:
        write_script(script)


def is_cached(program: str) -> bool:
    """Whether a program lies in a cache, as one that `uvx` or `pipx run` started does."""
    named = filter(None, (os.environ.get("XDG_CACHE_HOME"), os.environ.get("UV_CACHE_DIR")))
    caches = {Path(folder).resolve() for folder in named}
    # Above the virtual environment, since uv tags each of those as a cache too.
    return any(
        folder in caches
        or folder.name in (".cache", "Caches")
        or os.path.exists(folder / "CACHEDIR.TAG")
        for folder in Path(program).parents[2:]
    )


def cache_warning(program: str, command: str = "`fn init`") -> tuple[str, str]:
    """The trouble, and its fix."""
    return (
        f"{program} lies in a cache, and the hooks lose it when that is pruned",
        f"install fn with `uv tool install` or `pipx install`, then run {command} with that one",
    )


def _programs() -> list[str]:
    return list(map(shlex.quote, (launcher.executable(), system.slashed(sys.executable), _LAUNCH)))


def _script(path: str, name: str, values: dict[str, str]) -> Edit:
    text = Path(__file__).with_name(name).read_text("utf-8")
    filled = re.sub(r"@[A-Z]+@", lambda mark: values[mark[0]], text)
    return Edit(path, files.read_text(path), filled)


def _texts(repo: Repo) -> dict[str, str]:
    fn, python, launch = _programs()
    script = (
        f"[ -x {fn} ] && [ -x {python} ] && [ -f {launch} ]"
        f' && exec {python} -I -S {launch} {fn} "$@"\n'
        # Slower, but it outlives a reinstall under another Python.
        f'[ -x {fn} ] && exec {fn} hook "$@"\n'
    )
    shim = os.fsdecode(launcher.shim_text())
    return {launcher.hook_script(repo): script, launcher.shim(repo): shim}


def _read(repo: Repo, path: str) -> str | None:
    data = state.read(repo, path)
    return None if data is None else os.fsdecode(data)
