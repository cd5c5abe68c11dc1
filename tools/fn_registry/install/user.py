"""What `fn init --user` and `fn uninstall --user` would change."""

import os
from contextlib import suppress

from fn_registry import clients
from fn_registry.clients.shared import originals, record
from fn_registry.clients.shared.client import Client
from fn_registry.core import state
from fn_registry.core.files import Edit
from fn_registry.core.repo import Repo
from fn_registry.install.plan import Plan
from fn_registry.render import templates


def init(home: Repo, chosen: list[Client]) -> Plan:
    plan = Plan([client.for_user() for client in chosen or clients.every()])
    guides = plan.install_hooks(home, templates.shipped_environment())
    plan.edits += [*guides, record.for_user()]
    plan.warn_of_a_cache("`fn init --user`")
    return plan


def uninstall(home: Repo, chosen: list[Client]) -> Plan:
    names = {client.name for client in chosen or clients.every()}
    every = [client.for_user() for client in clients.every()]
    plan = Plan([client for client in every if client.name in names])
    plan.staying = [each for each in every if each.name not in names and each.is_installed(home)]
    for client in plan.clients:
        if client.is_installed(home):  # any other's files are not fn's to judge
            plan.edits += client.setup(home).uninstall()
    plan.remove_guides(home)
    if not plan.staying:
        script = record.for_user()
        plan.edits.append(Edit(script.path, script.old, None))
    return plan


def forget(home: Repo) -> None:
    """After the last client: the notes on how the files were, and the folders made for those."""
    usual = (f"{home.root}/.local/state", f"{home.root}/.local")
    made = [folder for folder in usual if not originals.was_there(home, folder)]
    with suppress(OSError):  # at the first folder that holds something
        state.remove(home, f"{state.user_dir()}/originals")
        for folder in (state.user_dir(), *made):
            os.rmdir(folder)
