"""fn's entries in Claude Code's settings, and whether the client will load them."""

import glob
import importlib.util
import os
from collections.abc import Iterator
from contextlib import suppress

from fn_registry.clients.claude import paths, resident, settings
from fn_registry.clients.shared import hook_file, launcher
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.setup import JsonSetup
from fn_registry.core import git, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.finding import Finding
from fn_registry.core.repo import Repo

_HANDLER_TYPES = ("command", "http", "mcp_tool", "prompt", "agent")


class ClaudeSetup(JsonSetup):
    def __init__(self, client: Client, repo: Repo) -> None:
        shared, _ = client.hook_files
        if system.realpath(repo.path(shared)) == system.realpath(paths.user_settings()):
            raise FnError("these would be your user settings; run fn in a repository", shared)
        super().__init__(client, repo)
        self._shared, self._personal = self.files
        self.is_resident = any(map(hook_file.is_resident, self._personal.ours().values()))
        self.is_local = len(self._personal.ours()) > 1

    def install(self, local: bool, resident: bool) -> list[Edit]:
        return [*self._server_edits(resident, local), *self._hook_edits(local, resident)]

    def uninstall(self) -> list[Edit]:
        server = [resident.server_edit(self.repo, False)] if self._our_server() else []
        return [*super().uninstall(), *server]

    def check(self) -> Iterator[Finding]:
        yield from super().check()
        yield from self._unknown_types()
        yield from self._start_folder()
        if (server := self._our_server()) and server["args"] != resident.server_entry()["args"]:
            message = f"the server's line in {resident.SERVERS_FILE} is not this release's"
            fix = "run `fn init" + " --resident" * self.is_resident + "`, and commit the file"
            yield Finding("resident", "error", message, fix)
        elif self.is_resident:
            yield self._server()

    def _server_edits(self, wanted: bool, local: bool) -> list[Edit]:
        # One that a teammate committed for resident mode stays, and is renewed.
        stays = not local and not self.is_resident and bool(self._our_server())
        is_concerned = wanted or stays or self.is_resident
        return [resident.server_edit(self.repo, wanted or stays)] if is_concerned else []

    def _hook_edits(self, local: bool, is_resident: bool) -> list[Edit]:
        event, commands, shared = resident.EVENT, self.entries(), self._shared.file.path
        answering = {event: resident.hook_entry(self.client)} if is_resident else {}
        if local:
            if any(not hook.is_current for hook in self.hooks() if hook.path == shared):
                self.notes.append(
                    f"{shared} has older hooks, which run too; `fn init` renews them."
                )
            self._personal.set_ours({**commands, **answering})
            return [self._personal.file.edit()]
        if is_resident and event in self._shared.ours() and git.tracked(self.repo, [shared]):
            note = f"keeps its {event} command for teammates; here it stands down"
            self.notes.append(f"{shared} {note}.")
        elif is_resident:
            del commands[event]
            self.notes.append(
                f"{shared} has no {event} command; a teammate gets one with `fn init`."
            )
        self._personal.set_ours(answering)
        self._shared.set_ours(commands)
        return [self._shared.file.edit(), self._personal.file.edit()]

    def _our_server(self) -> hook_file.Entry | None:
        with suppress(FnError):  # the file is the user's alone, for all that can be told
            entry: hook_file.Entry = resident.registered_server(self.repo)
            if resident.is_our_server(entry):
                return entry
        return None

    def _unknown_types(self) -> Iterator[Finding]:
        for hooks in self.files:
            for event, _, handler in hooks.handlers():
                if handler.get("type") not in _HANDLER_TYPES and hooks.ours():
                    message = (
                        f"{hooks.file.path} has a {event} handler of an unknown type, which makes"
                        " the client drop the file's other hooks too"
                    )
                    yield Finding("hooks", "warning", message, "correct or remove that handler")

    def _start_folder(self) -> Iterator[Finding]:
        """Started in a subfolder, the client reads the root's local settings but not the shared."""
        if self.is_local or os.path.exists(launcher.user_script()):
            return
        fix = f"start it in {self.repo.root}, or run `fn init --user`, which works from anywhere"
        started_below, shared = self._was_started_below_root(), self._shared.file.path
        if started_below:
            message = f"the client was started in a subfolder, where it ignores {shared}"
            yield Finding("client", "error", message, fix)
        elif started_below is None and self.repo.relative(system.abspath(os.curdir)):
            message = f"a client started in this subfolder ignores the root's {shared}"
            yield Finding("client", "warning", message, fix)

    def _was_started_below_root(self) -> bool | None:
        """None where this is not run from the client, or it cannot be told."""
        if folder := os.environ.get(self.client.project_variable):
            return bool(self.repo.relative(folder))
        session = glob.escape(os.environ.get(self.client.session_variable, ""))
        projects, root = paths.projects_dir(), paths.project_slug(self.repo.root)
        # The transcript lies in a folder named after where the client was started.
        for transcript in glob.glob(f"*/{session}.jsonl", root_dir=projects) if session else ():
            return os.path.dirname(transcript).startswith(f"{root}-")
        return None

    def _server(self) -> Finding:
        back = "or go back to command hooks with `fn init`"
        if resident.registered_server(self.repo) is None:
            message = f"{resident.SERVERS_FILE} has no server `{hook_file.SERVER}`"
            return Finding("resident", "error", message, f"run `fn init --resident`, {back}")
        if importlib.util.find_spec("mcp") is None:
            fix = f"install fn with its `mcp` extra, {back}"
            return Finding("resident", "error", "the `mcp` package is missing", fix)
        declined, _ = settings.in_force(self.client, self.repo, "disabledMcpjsonServers")
        if isinstance(declined, list) and hook_file.SERVER in declined:
            fix = f"take it out of disabledMcpjsonServers, {back}"
            return Finding("resident", "error", "the server was declined in the client", fix)
        return Finding("resident", "ok", "the server is registered")
