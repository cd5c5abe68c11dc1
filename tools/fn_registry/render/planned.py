"""The files as they will be after some edits, since the installed clients decide on the block."""

from collections.abc import Iterable

from fn_registry.clients.shared import excludes
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.render.checkout import Checkout


class Planned(Checkout):
    def __init__(self, repo: Repo, edits: Iterable[Edit] = ()) -> None:
        super().__init__(repo)
        self._edits = list(edits)
        self._texts = {edit.path: edit.new for edit in self._edits}

    def peek(self, path: str) -> str | None:
        return self._texts[path] if path in self._texts else super().peek(path)

    def is_for_one_clone(self, path: str) -> bool:
        return excludes.has(self.repo, path, self._edits)
