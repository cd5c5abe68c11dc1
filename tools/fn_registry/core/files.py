"""The one way fn changes a user's file: whole or not at all, through links, mode kept."""

import difflib
import os
import shutil
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo

Action = Literal["created", "updated", "removed", "unchanged"]


def read(repo: Repo, path: str) -> str | None:
    """`read_text` for a file of the repository. A link that leads out of it is refused."""
    require_inside(repo, path)
    return read_text(repo.path(path))


def require_inside(repo: Repo, path: str) -> None:
    if repo.inside(path) is None:
        message = "leads outside the repository, or into git's or fn's own folder"
        raise FnError(f"{message}; fn leaves it alone, so replace the link with a file", path)


def read_text(path: str | Path) -> str | None:
    """A file's text such that `write_text` gives back the same bytes; None if there is none."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # reading a pipe would never end
            raise FnError("is not a plain file; move it away", str(path))
        return Path(path).read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return None


def write_text(path: str | Path, text: str) -> None:
    target = Path(os.path.realpath(path))
    # A fixed name, so that what a killed writer left behind is used up by the next one.
    aside = target.with_name(f".{target.name}.fn-tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        aside.unlink(missing_ok=True)
        with aside.open("xb") as file:
            if target.exists():
                shutil.copymode(target, aside)
            file.write(text.encode("utf-8", "surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        aside.replace(target)
    except OSError as error:
        if os.path.lexists(aside):
            aside.unlink()
        message = f"cannot be written ({error.strerror}); it is as it was"
        raise FnError(message, str(path)) from error


def newline_of(text: str | None) -> str:
    """The line end that most of a file's lines have."""
    return "\r\n" if text and text.count("\r\n") * 2 > text.count("\n") else "\n"


@dataclass(frozen=True)
class Edit:
    """A planned change. All edits are planned before any is made, so a refusal changes nothing."""

    path: str  # relative to the root, or absolute
    old: str | None  # None: no such file
    new: str | None
    is_outside: bool = False  # fn itself chose this path: in git's folder, or among the client's

    @property
    def action(self) -> Action:
        if self.old == self.new:
            return "unchanged"
        return "created" if self.old is None else "removed" if self.new is None else "updated"

    def diff(self) -> str:
        old, new = ((text or "").splitlines() for text in (self.old, self.new))
        lines = difflib.unified_diff(old, new, f"a/{self.path}", f"b/{self.path}", lineterm="")
        return "\n".join(lines)


def apply(repo: Repo, edits: Iterable[Edit]) -> None:
    changes = [edit for edit in edits if edit.action != "unchanged"]
    for edit in changes:
        if not edit.is_outside:
            require_inside(repo, edit.path)
    for edit in changes:
        path = repo.path(edit.path)
        if read_text(path) != edit.old:
            raise FnError("changed while fn was working on it; run the command again", edit.path)
        if edit.new is None:
            os.unlink(path)
        else:
            write_text(path, edit.new)
