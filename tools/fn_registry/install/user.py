"""What `fn init --user` and `fn uninstall --user` would change."""

import os
from contextlib import suppress

from fn_registry import clients
from fn_registry.clients.shared import launcher, record
from fn_registry.clients.shared.client import Client
from fn_registry.core import state
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.install import guidance
from fn_registry.install.plan import Plan
from fn_registry.render import templates


def init(home: Repo, chosen: list[Client]) -> Plan:
    plan = Plan([client.for_user() for client in chosen or clients.every()])
    guides: dict[str, Edit] = {}  # some clients share theirs
    for client in plan.clients:
        setup = client.setup(home)
        plan.edits += setup.install(local=False, resident=False)
        edits, notes = guidance.install(setup, templates.shipped_environment())
        guides |= {edit.path: edit for edit in edits}
        plan.notes += [note for note in notes if note not in plan.notes]
    plan.edits += [*guides.values(), record.for_user()]
    if record.is_cached(launcher.executable()):
        fix = "`fn init --user`"
        plan.notes.append(
            "warning: {}; {}.".format(*record.cache_warning(launcher.executable(), fix))
        )
    return plan


def uninstall(home: Repo, chosen: list[Client]) -> Plan:
    names = {client.name for client in chosen or clients.every()}
    every = [client.for_user() for client in clients.every()]
    plan = Plan([client for client in every if client.name in names])
    plan.staying = [each for each in every if each.name not in names and each.is_installed(home)]
    for client in plan.clients:
        if client.is_installed(home):  # any other's files are not fn's to judge
            plan.edits += client.setup(home).uninstall()
    needed = {path for client in plan.staying for path in client.guidance}
    guides = {path for client in plan.clients for path in client.guidance} - needed
    edits, plan.notes = guidance.uninstall(home, sorted(guides))
    plan.edits += edits
    if not plan.staying:
        script = record.for_user()
        plan.edits.append(Edit(script.path, script.old, None))
    return plan


def forget(home: Repo) -> None:
    """After the last client: the notes on how the files were, and the folders made for those."""
    with suppress(OSError):  # at the first folder that holds something
        state.remove(home, f"{state.user_dir()}/originals")
        folder = state.user_dir()
        while folder.startswith(f"{home.root}/.local"):
            os.rmdir(folder)
            folder = os.path.dirname(folder)
