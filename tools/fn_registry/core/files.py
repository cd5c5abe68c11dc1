"""The one way fn changes a user's files: all whole or none at all, through links, mode kept."""

import difflib
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fn_registry.core import swap, system
from fn_registry.core.errors import FnError
from fn_registry.core.repo import Repo
from fn_registry.core.swap import Swap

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
            raise FnError("is not a plain file; move it away", system.slashed(path))
        return Path(path).read_bytes().decode("utf-8", "surrogateescape")
    except FileNotFoundError:
        return None


def write_text(path: str | Path, text: str) -> None:
    """For one file whose old text does not matter."""
    step = Swap(path, text.encode("utf-8", "surrogateescape"))
    with _uninterrupted(), _failure_named(str(path)), ExitStack() as on_failure:
        on_failure.callback(step.take_back)
        step.prepare()
        step.commit()
        on_failure.pop_all()
        step.tidy()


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
    """Make all of these edits, or raise and make none."""
    with tentatively(repo, edits):
        pass


@contextmanager
def tentatively(repo: Repo, edits: Iterable[Edit]) -> Iterator[None]:
    """`apply`, and take it back if the body raises. Ctrl-C waits for the end, so be brief."""
    edits = list(edits)
    swaps = _swaps(repo, [edit for edit in edits if edit.action != "unchanged"])
    with _uninterrupted():
        with ExitStack() as on_failure:
            for edit, step in swaps.items():
                on_failure.callback(_take_back, edit, step)
                with _failure_named(edit.path):
                    step.prepare()
            for edit, step in swaps.items():
                with _failure_named(edit.path):
                    _require_as_planned(repo, edit)
                    step.commit()
            yield
            on_failure.pop_all()
        for step in swaps.values():
            step.tidy()
        for folder in {Path(system.realpath(repo.path(edit.path))).parent for edit in edits}:
            if repo.inside(str(folder)) is not None:
                swap.clear_leftovers(folder)


def _swaps(repo: Repo, changes: list[Edit]) -> dict[Edit, Swap]:
    """One for each file, though links may give it several names."""
    by_target: dict[Path, tuple[Edit, Swap]] = {}
    for edit in changes:
        if not edit.is_outside:
            require_inside(repo, edit.path)
        with _failure_named(edit.path):
            _require_as_planned(repo, edit)
        data = None if edit.new is None else edit.new.encode("utf-8", "surrogateescape")
        step = Swap(repo.path(edit.path), data)
        first, _ = by_target.setdefault(step.target, (edit, step))
        if first.new != edit.new:
            message = f"is the same file as {first.path}, but needs other text; replace the link"
            raise FnError(f"{message} with a file", edit.path)
    return dict(by_target.values())


def _require_as_planned(repo: Repo, edit: Edit) -> None:
    if read_text(repo.path(edit.path)) != edit.old:
        raise FnError("changed while fn was working on it; run the command again", edit.path)


def _take_back(edit: Edit, step: Swap) -> None:
    try:
        step.take_back()
    except OSError as error:
        message = f"was {edit.action}, and cannot be put back ({error.strerror})"
        kept = "" if edit.old is None else f"; its old text is in {step.backup}"
        raise FnError(message + kept, edit.path) from error


@contextmanager
def _failure_named(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot be written ({error.strerror}); every file is as it was"
        raise FnError(message, path) from error


@contextmanager
def _uninterrupted() -> Iterator[None]:
    release = system.hold_signals()
    try:
        yield
    finally:
        release()
