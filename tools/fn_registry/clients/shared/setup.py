"""One client's hooks in one repository: what is there, and the edits that install or remove it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fn_registry.clients import MARK
from fn_registry.clients.shared import hook_file, hook_line
from fn_registry.clients.shared.hook_file import HookFile, Place
from fn_registry.clients.shared.json_file import JsonFile
from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.finding import Finding
from fn_registry.core.repo import Repo

if TYPE_CHECKING:
    from fn_registry.clients.shared.client import Client


@dataclass(frozen=True)
class Hook:
    """One of fn's entries as it stands in a file. Its text is the repository's: never run it."""

    path: str
    event: str
    is_current: bool
    is_command: bool = True
    place: Place = (0, 0)
    breaks_powershell: bool = False


class Setup(ABC):
    is_resident = False
    is_local = False  # in a file that is for one clone

    def __init__(self, client: Client, repo: Repo) -> None:
        self.client = client
        self.repo = repo
        self.notes: list[str] = []  # for the user, on what `install` planned

    @abstractmethod
    def hooks(self) -> list[Hook]: ...

    @abstractmethod
    def install(self, local: bool, resident: bool) -> list[Edit]: ...

    @abstractmethod
    def uninstall(self) -> list[Edit]: ...

    def check(self) -> Iterator[Finding]:
        return self.client.troubles(self.repo)


class JsonSetup(Setup):
    def __init__(self, client: Client, repo: Repo) -> None:
        super().__init__(client, repo)
        opened = (JsonFile(repo, path, client.allows_comments) for path in client.hook_files)
        self.files = [HookFile(file, client.events) for file in opened]

    def hooks(self) -> list[Hook]:
        return [
            self._hook(each.file.path, event, place, handler)
            for each in self.files
            for event, place, handler in each.handlers()
            if hook_file.is_ours(handler)
        ]

    def install(self, local: bool, resident: bool) -> list[Edit]:
        [hooks] = self.files
        for key, value in self.client.required_settings.items():
            hooks.file.data.setdefault(key, value)
        hooks.set_ours(self.entries())
        return [hooks.file.edit()]

    def uninstall(self) -> list[Edit]:
        for hooks in self.files:
            if hooks.ours():
                hooks.set_ours({})
                self._take_back_required(hooks.file)
        return [hooks.file.edit() for hooks in self.files]

    def entries(self) -> dict[str, hook_file.Entry]:
        return {event: self.client.hook_entry(event) for event in self.client.events}

    def _take_back_required(self, file: JsonFile) -> None:
        """Unless they were the user's, or hooks that the user has added since depend on them."""
        if file.original is None:
            if file.data == self.client.required_settings:
                file.data.clear()
            return
        outline = file.original.outline
        had_hooks = any(key.startswith("/hooks/") and not blank for key, blank in outline.items())
        has_hooks = any(file.section("hooks").values())
        for key, value in self.client.required_settings.items():
            is_ours = f"/{key}" not in outline and file.data.get(key) == value
            if is_ours and (had_hooks or not has_hooks):
                del file.data[key]

    def _hook(self, path: str, event: str, place: Place, handler: hook_file.Entry) -> Hook:
        is_command = not hook_file.is_resident(handler)
        is_current = not is_command or hook_file.line_of(handler) == self.client.hook_line(event)
        line = handler.get("command")  # one under "bash" never reaches PowerShell
        breaks_powershell = isinstance(line, str) and not hook_line.suits_powershell(line)
        return Hook(path, event, is_current, is_command, place, breaks_powershell)


class PluginSetup(Setup):
    """For a client whose hooks are a program of fn's, in a file of its own."""

    def __init__(self, client: Client, repo: Repo, text: str) -> None:
        super().__init__(client, repo)
        [self._path] = client.hook_files
        self._old = files.read(repo, self._path)
        self._new = text.replace("\n", files.newline_of(self._old))
        self._is_ours = MARK in (self._old or "")

    def hooks(self) -> list[Hook]:
        is_current = _letters(self._old or "") == _letters(self._new)
        return [Hook(self._path, e, is_current) for e in self.client.events if self._is_ours]

    def install(self, local: bool, resident: bool) -> list[Edit]:
        if self._old is not None and not self._is_ours:
            raise FnError("is not fn's plugin; rename it, and try again", self._path)
        is_current = any(hook.is_current for hook in self.hooks())
        return [Edit(self._path, self._old, self._old if is_current else self._new)]

    def uninstall(self) -> list[Edit]:
        return [Edit(self._path, self._old, None)] if self._is_ours else []


def _letters(code: str) -> str:
    """What a formatter leaves as it is."""
    return "".join(filter(str.isalnum, code))
