"""Checks that each client's hooks are installed, current, and able to find fn."""

import os
from collections.abc import Iterator
from dataclasses import replace

from fn_registry import clients
from fn_registry.clients.shared import excludes, record
from fn_registry.clients.shared.setup import Setup
from fn_registry.core.finding import Finding
from fn_registry.core.repo import Repo
from fn_registry.doctor import probe


def setups(repo: Repo) -> list[Setup]:
    """Raises if a client's settings are invalid."""
    return [client.setup(repo) for client in clients.installed(repo) or [clients.get()]]


def is_local(setup: Setup) -> bool:
    return setup.is_local or excludes.has(setup.repo, setup.client.hook_files[0])


def check(repo: Repo, found: list[Setup]) -> Iterator[Finding]:
    if not any(setup.hooks() for setup in found):
        yield Finding("hooks", "error", "not installed", "run `fn init`")
        return
    if not (program := record.recorded(repo)):
        message = "this clone has no record of where fn is, so the hooks need it on PATH"
        yield Finding("hooks", "warning", message, _renewal(found[0]))
    elif record.is_cached(program):
        yield Finding("hooks", "warning", *record.cache_warning(program))
    yield from read_only_state(repo)
    for setup in found:
        prefix = "" if setup.client is clients.get() else f"{setup.client.name} "
        yield from (replace(each, check=prefix + each.check) for each in _client(setup))
    yield from probe.last_fault(repo)


def read_only_state(repo: Repo) -> Iterator[Finding]:
    folder = next(filter(os.path.isdir, (repo.shared_dir, repo.common_dir)), "")
    if folder and not os.access(folder, os.W_OK):
        message = f"{folder} is read-only, so no hint can be recorded, and none is given"
        yield Finding("hooks", "error", message, "make it writable")


def _client(setup: Setup) -> Iterator[Finding]:
    hooks = setup.hooks()
    by_event = {hook.event: hook for hook in hooks}  # a clone's own file has the last word
    if outdated := sorted({hook.path for hook in hooks if not hook.is_current}):
        message = (
            f"the hook line in {' and '.join(outdated)} is not this release's, so it was not run."
            " That of 0.1.0 can run a file that came with a repository"
        )
        if rejected := sorted({hook.path for hook in hooks if hook.breaks_powershell}):
            message += (
                f". PowerShell rejects the line in {' and '.join(rejected)}, so on Windows a"
                " client reports an error at every event, or denies every call"
            )
        fix = _renewal(setup, shared=setup.client.hook_files[0] in outdated)
        yield Finding("hooks", "error", message, fix)
    elif missing := [event for event in setup.client.events if event not in by_event]:
        yield Finding("hooks", "error", f"none for {', '.join(missing)}", _renewal(setup))
    yield from setup.check()
    for hook in by_event.values():
        if hook.is_current and hook.is_command:
            yield probe.check(setup.repo, setup.client, hook.event)


def _renewal(setup: Setup, shared: bool = False) -> str:
    client = "" if setup.client is clients.get() else f" --client {setup.client.name}"
    local = is_local(setup) and not (shared and setup.is_local)
    return f"run `fn init{client}{' --local' * local}{' --resident' * setup.is_resident}`"
