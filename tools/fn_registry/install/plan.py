"""What `fn init` and `fn uninstall` would change."""

import importlib.util
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from fn_registry.clients import launcher, record
from fn_registry.clients.claude import hook_entries, paths
from fn_registry.clients.claude.hook_protocol import BEFORE_TOOL
from fn_registry.clients.claude.settings import JsonFile
from fn_registry.core import files, git
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.repo import CONFIG_FILE, Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.install import excludes, guidance
from fn_registry.render import templates
from fn_registry.reports.checkouts import Checkouts


@dataclass
class Plan:
    edits: list[Edit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def apply(self, repo: Repo) -> None:
        files.apply(repo, self.edits)
        for edit in self.edits:
            if edit.action == "removed" and edit.path.startswith(".claude/"):
                for folder in list(Path(edit.path).parents)[:-1]:
                    with suppress(OSError):  # not empty
                        os.rmdir(repo.path(str(folder)))


def require_mcp() -> None:
    if importlib.util.find_spec("mcp") is None:
        raise FnError("the MCP server needs the `mcp` extra; install fn again with it, as '.[mcp]'")


def init(workspace: Workspace, local: bool, resident: bool) -> Plan:
    repo = workspace.repo
    if (
        Path(repo.path(paths.SETTINGS)).resolve()
        == (paths.config_dir() / "settings.json").resolve()
    ):
        raise FnError(
            "these would be your user settings; run `fn init` in a repository", paths.SETTINGS
        )
    if resident:
        require_mcp()
    env = templates.environment(repo, workspace.config)
    plan = Plan(*guidance.install(repo, env))
    tracked = git.tracked(
        repo, [paths.SETTINGS, paths.LOCAL_SETTINGS, paths.MCP_SERVERS, *guidance.FILES]
    )
    if local:
        plan.edits = [edit for edit in plan.edits if not _is_tracked(repo, edit.path)]
    hooks = _hook_edits(repo, plan, local, resident, shared=paths.SETTINGS in tracked)
    for edit in hooks:
        if local and edit.action != "unchanged" and _is_tracked(repo, edit.path):
            raise FnError("git tracks this file, so --local cannot change it", edit.path)
    plan.edits = hooks + plan.edits

    if not repo.git_dir and not os.path.exists(repo.path(CONFIG_FILE)):
        plan.edits.append(Edit(CONFIG_FILE, None, templates.render(env, "fn.toml.j2")))
    present = [edit.path for edit in plan.edits if edit.new is not None]
    private = [p for p in present if p not in tracked and (local or p == paths.LOCAL_SETTINGS)]
    plan.edits += excludes.edits(repo, private) + record.edits(repo)
    return plan


def uninstall(repo: Repo) -> Plan:
    plan = Plan(*guidance.uninstall(repo))
    kept_private = []
    for path in (paths.SETTINGS, paths.LOCAL_SETTINGS):
        settings = JsonFile(repo, path)
        hook_entries.set_ours(settings, {})
        plan.edits.append(edit := _saved(repo, settings))
        if path == paths.LOCAL_SETTINGS and edit.new is not None and excludes.has(repo, path):
            kept_private.append(path)
    plan.edits += [_server_edit(repo, wanted=False), *excludes.edits(repo, kept_private)]
    others = (Repo(str(root)) for root in Checkouts(repo).roots if str(root) != repo.root)
    if not any(map(launcher.hooks_are_installed, others)):  # worktrees share the record
        plan.edits += record.edits(repo, remove=True)
    return plan


def _hook_edits(repo: Repo, plan: Plan, local: bool, resident: bool, shared: bool) -> list[Edit]:
    personal = JsonFile(repo, paths.LOCAL_SETTINGS)
    was_resident = any(map(hook_entries.is_resident, hook_entries.ours(personal).values()))
    commands = {event: hook_entries.command_handler(event) for event in hook_entries.EVENTS}
    answering = {BEFORE_TOOL: hook_entries.resident_handler()} if resident else {}
    edits = [_server_edit(repo, resident)] if resident or was_resident else []

    hook_entries.set_ours(personal, {**commands, **answering} if local else answering)
    if local:
        return [*edits, _saved(repo, personal)]
    project = JsonFile(repo, paths.SETTINGS)
    if resident and shared and BEFORE_TOOL in hook_entries.ours(project):
        plan.notes.append(
            f"{paths.SETTINGS} keeps its {BEFORE_TOOL} command for teammates; here it stands down."
        )
    elif resident:
        del commands[BEFORE_TOOL]
        plan.notes.append(
            f"{paths.SETTINGS} has no {BEFORE_TOOL} command; a teammate gets one with `fn init`."
        )
    hook_entries.set_ours(project, commands)
    return [*edits, _saved(repo, project), _saved(repo, personal)]


def _server_edit(repo: Repo, wanted: bool) -> Edit:
    config = JsonFile(repo, paths.MCP_SERVERS)
    servers = config.section("mcpServers")
    entry = servers.get(hook_entries.SERVER)
    if wanted and (entry is None or hook_entries.is_our_server(entry)):
        config.data["mcpServers"] = {**servers, hook_entries.SERVER: hook_entries.server_entry()}
    elif wanted and not (isinstance(entry, dict) and "mcp" in str(entry.get("args"))):
        raise config.refusal(f'another server is named "{hook_entries.SERVER}", so rename it')
    elif hook_entries.is_our_server(entry):
        del servers[hook_entries.SERVER]
        if not servers:
            del config.data["mcpServers"]
    return _saved(repo, config)


def _saved(repo: Repo, settings: JsonFile) -> Edit:
    """A file that held nothing but fn's entries goes with them, unless it is a link."""
    edit = settings.edit()
    is_emptied = edit.action == "updated" and not settings.data
    return (
        replace(edit, new=None) if is_emptied and not os.path.islink(repo.path(edit.path)) else edit
    )


def _is_tracked(repo: Repo, path: str) -> bool:
    """Also through a link, as a write would go."""
    return bool(git.tracked(repo, {path, repo.relative(path) or path}))
