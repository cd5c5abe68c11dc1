"""Checks that the client will load the hooks."""

import glob
import importlib.util
import os
from collections.abc import Iterator

from fn_registry.clients import record
from fn_registry.clients.claude import hook_entries, paths, settings
from fn_registry.clients.claude.hook_entries import Handler
from fn_registry.clients.claude.settings import JsonFile
from fn_registry.core.repo import Repo
from fn_registry.doctor.finding import Finding

_HANDLER_TYPES = ("command", "http", "mcp_tool", "prompt", "agent")


class Setup:
    """fn's handlers in the project's settings and in this clone's. Raises if they are invalid."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._files = [JsonFile(repo, paths.SETTINGS), JsonFile(repo, paths.LOCAL_SETTINGS)]
        self._project, self._personal = map(hook_entries.ours, self._files)
        self.handlers: dict[str, Handler] = self._project | self._personal
        self.is_resident = any(map(hook_entries.is_resident, self.handlers.values()))
        self.is_local = len(self._personal) > 1

    def check(self) -> Iterator[Finding]:
        init = "fn init" + " --local" * self.is_local + " --resident" * self.is_resident
        if missing := [event for event in hook_entries.EVENTS if event not in self.handlers]:
            message = f"none for {', '.join(missing)}" if self.handlers else "not installed"
            yield Finding("hooks", "error", message, f"run `{init}`")
        if not self.handlers:
            return
        if not record.recorded(self._repo):
            message = "this clone has no record of where fn is, so the hooks need it on PATH"
            yield Finding("hooks", "warning", message, f"run `{init}`")
        if settings.in_force(self._repo).get("disableAllHooks") is True:
            fix = "remove it from the client's settings"
            yield Finding("hooks", "error", "`disableAllHooks` is set", fix)
        yield from self._unknown_types()
        yield from self._start_folder()
        if self.is_resident:
            yield self._server()

    def _unknown_types(self) -> Iterator[Finding]:
        for file in self._files:
            for event, handler in hook_entries.handlers(file):
                if hook_entries.ours(file) and handler.get("type") not in _HANDLER_TYPES:
                    message = (
                        f"{file.path} has a {event} handler of type `{handler.get('type')}`; an"
                        " unknown type makes the client drop the file's other hooks too"
                    )
                    yield Finding("hooks", "warning", message, "correct or remove that handler")

    def _start_folder(self) -> Iterator[Finding]:
        """Started in a subfolder, the client reads the root's local settings but not the shared."""
        if self.is_local:
            return
        fix = f"start it in {self._repo.root}, or run `fn init --local`, which works from anywhere"
        started_below = self._was_started_below_root()
        if started_below:
            message = f"the client was started in a subfolder, where it ignores {paths.SETTINGS}"
            yield Finding("client", "error", message, fix)
        elif started_below is None and self._repo.relative(os.getcwd()):
            message = f"a client started in this subfolder ignores the root's {paths.SETTINGS}"
            yield Finding("client", "warning", message, fix)

    def _was_started_below_root(self) -> bool | None:
        """None where this is not run from the client, or it cannot be told."""
        if folder := os.environ.get(paths.PROJECT_VARIABLE):
            return bool(self._repo.relative(folder))
        session = glob.escape(os.environ.get(paths.SESSION_VARIABLE, ""))
        projects, root = paths.config_dir() / "projects", paths.project_slug(self._repo.root)
        # The transcript lies in a folder named after where the client was started.
        for transcript in glob.glob(f"*/{session}.jsonl", root_dir=projects) if session else ():
            return os.path.dirname(transcript).startswith(f"{root}-")
        return None

    def _server(self) -> Finding:
        servers = JsonFile(self._repo, paths.MCP_SERVERS).section("mcpServers")
        back = "or go back to command hooks with `fn init`"
        if hook_entries.SERVER not in servers:
            message = f"{paths.MCP_SERVERS} has no server `{hook_entries.SERVER}`"
            return Finding("resident", "error", message, f"run `fn init --resident`, {back}")
        if importlib.util.find_spec("mcp") is None:
            fix = f"install fn with its `mcp` extra, {back}"
            return Finding("resident", "error", "the `mcp` package is missing", fix)
        declined = settings.in_force(self._repo).get("disabledMcpjsonServers")
        if isinstance(declined, list) and hook_entries.SERVER in declined:
            fix = f"take it out of disabledMcpjsonServers, {back}"
            return Finding("resident", "error", "the server was declined in the client", fix)
        return Finding("resident", "ok", "the server is registered")
