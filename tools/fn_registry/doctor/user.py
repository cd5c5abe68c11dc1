"""Checks the hooks that are for all of a user's repositories."""

import os
from collections.abc import Iterator
from dataclasses import replace

from fn_registry import clients, hooks
from fn_registry.clients.shared import launcher, record
from fn_registry.clients.shared.client import Client
from fn_registry.clients.shared.event import BEFORE_TOOL
from fn_registry.clients.shared.home import Home
from fn_registry.core.errors import FnError
from fn_registry.core.finding import Finding
from fn_registry.core.repo import Repo
from fn_registry.doctor import probe

_RENEW = "run `fn init --user`"


def installed() -> list[Client]:
    """By `fn init --user`. A plugin leaves only the script."""
    home = Home()
    return [each for client in clients.every() if (each := client.for_user()).is_installed(home)]


def is_set_up() -> bool:
    return os.path.exists(launcher.user_script()) or bool(installed())


def check(repo: Repo) -> Iterator[Finding]:
    if not (program := record.recorded_for_user()):
        message = "the fn that they were installed with is gone, so they need one on PATH"
        yield Finding("user hooks", "warning", message, _RENEW)
    elif record.is_cached(program):
        yield Finding("user hooks", "warning", *record.cache_warning(program, "`fn init --user`"))
    else:
        yield Finding("user hooks", "ok", f"they run {program}")
    if not hooks.serves_user_in(repo):
        yield Finding(
            "user hooks", "ok", "they do nothing here; run this in a repository to try them"
        )
    for client in installed():
        try:
            found = list(_client(client, repo))
        except FnError as error:
            found = [Finding("hooks", "error", str(error), "then run `fn doctor` again")]
        yield from (replace(each, check=f"user {client.name} {each.check}") for each in found)


def _client(client: Client, repo: Repo) -> Iterator[Finding]:
    current = {hook.event for hook in client.setup(Home()).hooks() if hook.is_current}
    if wrong := [event for event in client.events if event not in current]:
        message = f"{client.hook_files[0]} lacks this release's line for {', '.join(wrong)}"
        yield Finding("hooks", "error", message, _RENEW)
    yield from client.troubles(repo)
    if not wrong and hooks.serves_user_in(repo):
        [event] = [name for name, kind in client.events.items() if kind == BEFORE_TOOL]
        yield probe.check(repo, client, event)
