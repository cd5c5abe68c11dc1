"""What `fn init` and `fn uninstall` would change."""

import importlib.util
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from fn_registry import clients
from fn_registry.clients.shared import excludes, launcher, originals, record
from fn_registry.clients.shared.client import Client
from fn_registry.core import files, git, system, worktrees
from fn_registry.core.errors import FnError, UsageError
from fn_registry.core.files import Edit
from fn_registry.core.repo import CONFIG_FILE, Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.install import guidance
from fn_registry.render import templates


@dataclass
class Plan:
    clients: list[Client]
    edits: list[Edit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    record: list[Edit] = field(default_factory=list)  # in fn's own state
    staying: list[Client] = field(default_factory=list)  # installed, and not to be removed

    def install_hooks(
        self, repo: Repo, env: templates.Environment, local: bool = False, resident: bool = False
    ) -> list[Edit]:
        """Returns the skills and rules that go with them, each once."""
        guides: dict[str, Edit] = {}
        for client in self.clients:
            setup = client.setup(repo)
            self.edits += setup.install(local, resident)
            edits, notes = guidance.install(setup, env)
            guides |= {edit.path: edit for edit in edits}
            self.notes += [note for note in (*setup.notes, *notes) if note not in self.notes]
        return list(guides.values())

    def remove_guides(self, repo: Repo) -> set[str]:
        """Those that no client which stays shares. Returns their paths."""
        needed = {path for client in self.staying for path in client.guidance}
        guides = {path for client in self.clients for path in client.guidance} - needed
        edits, self.notes = guidance.uninstall(repo, sorted(guides))
        self.edits += edits
        return guides

    def warn_of_a_cache(self, command: str) -> None:
        if record.is_cached(program := launcher.executable()):
            self.notes.append("warning: {}; {}.".format(*record.cache_warning(program, command)))

    def apply(self, repo: Repo) -> None:
        originals.note(repo, self.edits)
        with files.tentatively(repo, self.edits):
            record.apply(repo, self.record)
            for script in (e for e in self.edits if e.path == launcher.user_script() and e.new):
                os.chmod(script.path, 0o755)
        originals.tidy_after(repo, self.edits)


def named(options: Sequence[str]) -> list[Client]:
    """The clients that `--client a,b` names."""
    names = {name for option in options for name in option.lower().replace(",", " ").split()}
    if unknown := sorted(names - {*clients.NAMES}) or (options and not names and [""]):
        raise UsageError(f"no client is named `{unknown[0]}`; use {', '.join(clients.NAMES)}")
    return [client for client in clients.every() if client.name in names]


def require_mcp() -> None:
    if importlib.util.find_spec("mcp") is None:
        raise FnError("the MCP server needs the `mcp` extra; install fn again with it, as '.[mcp]'")


def init(workspace: Workspace, chosen: list[Client], local: bool, resident: bool) -> Plan:
    repo = workspace.repo
    if system.is_home(repo.root):
        raise FnError(
            "these would be your user settings; run `fn init --user`, or go to a repository"
        )
    plan = Plan(chosen or _usual_clients(repo, local))
    if resident:
        if not any(client.resident_seconds for client in plan.clients):
            raise UsageError(f"--resident works only with {clients.get().title}")
        require_mcp()
    env = templates.environment(repo, workspace.config)
    guides = plan.install_hooks(repo, env, local, resident)
    for edit in plan.edits:
        if local and edit.action != "unchanged" and _is_tracked(repo, edit.path):
            raise FnError("git tracks this file, so --local cannot change it", edit.path)
    plan.edits += [e for e in guides if not (local and _is_tracked(repo, e.path))]

    if not repo.git_dir and not os.path.exists(repo.path(CONFIG_FILE)):
        plan.edits.append(Edit(CONFIG_FILE, None, templates.render(env, "fn.toml.j2")))
    paths, personal = [edit.path for edit in plan.edits], personal_files()
    present = {edit.path for edit in plan.edits if edit.new is not None} - git.tracked(repo, paths)
    private = [path for path in paths if path in present and (local or path in personal)]
    plan.edits += excludes.edits(repo, private, among=paths)
    plan.record = record.edits(repo)
    plan.warn_of_a_cache("`fn init`")
    return plan


def uninstall(repo: Repo, chosen: list[Client]) -> Plan:
    if system.is_home(repo.root):
        raise FnError("these are your user settings; run `fn uninstall --user`")
    installed = clients.installed(repo)
    plan = Plan(chosen or clients.every())
    plan.staying = staying = [client for client in installed if client not in plan.clients]
    for client in plan.clients:
        if client in (*installed, *chosen, clients.get()):  # another's files are not fn's to judge
            plan.edits += client.setup(repo).uninstall()
    guides = plan.remove_guides(repo)
    left = [e.path for e in plan.edits if e.new is not None and e.path in personal_files()]
    among = [*guides, *(edit.path for edit in plan.edits)]
    plan.edits += excludes.edits(repo, [path for path in left if excludes.has(repo, path)], among)
    others = (Repo(root) for root in worktrees.roots(repo) - {repo.root})
    if not staying and not any(map(clients.installed, others)):  # worktrees share the record
        plan.record = record.edits(repo, remove=True)
    return plan


def personal_files() -> set[str]:
    """Those that the clients themselves mean for one clone."""
    return {path for client in clients.every() for path in client.hook_files[1:]}


def also_seen(repo: Repo, besides: list[Client]) -> list[Client]:
    """The clients without hooks that the repository shows signs of."""
    return [
        client
        for client in clients.every()
        if client not in besides
        and not client.is_installed(repo)
        and any(os.path.lexists(repo.path(sign)) for sign in client.signs)
    ]


def _usual_clients(repo: Repo, local: bool) -> list[Client]:
    """The default one, and those to renew. A tracked file is not for `--local` to renew."""
    others = [client for client in clients.installed(repo) if client is not clients.get()]
    renewed = (each for each in others if not (local and _is_tracked(repo, each.hook_files[0])))
    return [clients.get(), *renewed]


def _is_tracked(repo: Repo, path: str) -> bool:
    """Also through a link, as a write would go."""
    return bool(git.tracked(repo, {path, repo.relative(path) or path}))
