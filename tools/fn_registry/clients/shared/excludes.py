"""Keeps one developer's files out of `git status`, without touching a .gitignore."""

from collections.abc import Iterable

from fn_registry.clients.shared import originals
from fn_registry.core import files, git, markdown, system
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo

_COMMENT = "# fn-registry: the next line is for this clone only\n"


def edits(repo: Repo, paths: list[str], among: Iterable[str]) -> list[Edit]:
    """Of the files `among`, have info/exclude list just `paths`, unless ignored anyway."""
    if not repo.common_dir:
        return []
    path = _file(repo)
    old = files.read_text(path)
    lines = markdown.lines(old or "")
    comments = {number for number, line in enumerate(lines) if line == _COMMENT}
    ours = {lines[n + 1].strip() for n in comments if n + 1 < len(lines)}
    theirs = "".join(line for n, line in enumerate(lines) if not comments & {n, n - 1})

    prefix, ignored = git.prefix(repo), git.ignored(repo, paths)
    wanted = [f"/{prefix}{p}" for p in paths if p not in ignored or f"/{prefix}{p}" in ours]
    wanted += sorted(ours - {f"/{prefix}{p}" for p in among})
    if set(wanted) == ours:
        return []
    gap = "\n" if theirs and not theirs.endswith("\n") else ""
    text = theirs + gap + "".join(f"{_COMMENT}{pattern}\n" for pattern in wanted)
    new = text if wanted else originals.restored(repo, path, theirs)
    return [Edit(repo.relative(path) or path, old, new, is_outside=True)]


def has(repo: Repo, path: str, pending: Iterable[Edit] = ()) -> bool:
    """Whether fn lists it there, once the `pending` edits are made."""
    if not repo.common_dir:
        return False
    name = repo.relative(_file(repo)) or _file(repo)
    text = next((edit.new for edit in pending if edit.path == name), files.read_text(_file(repo)))
    return _COMMENT in (text or "") and f"{_COMMENT}/{git.prefix(repo)}{path}\n" in (text or "")


def _file(repo: Repo) -> str:
    return system.join(repo.common_dir, "info", "exclude")
