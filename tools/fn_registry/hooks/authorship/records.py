"""One small file for each tool call that may have written code, kept for a day. Hook path.

It holds checksums, of file names too: what a command or a call names can be a secret.
"""

from __future__ import annotations

import json
import os
import time
import zlib

from fn_registry.core import state
from fn_registry.hooks.authorship import ENDED, REVIEWED, RUNNING, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fn_registry.core.repo import Repo

    Gains = dict[str, dict[int, int]]  # by the checksum of a path, what `phrases.gained` gives

_KEPT_SECONDS = 86_400


class Call:
    def __init__(self) -> None:
        self.typed: Gains = {}  # what the call itself spells out
        self.seen: Gains = {}  # what else changed while it ran
        self.reflog_bytes = 0  # how long git's log of HEAD was at its start
        # Until it has ended:
        self.folder = ""  # where it started
        self.runs_scripts = False
        self.stash = ""  # the stamp of git's stash
        self.files: Gains = {}  # all phrases of the files that it names
        self.folders: dict[str, list[int]] = {}  # what those hold where it may make files


def write(repo: Repo, stage: str, name: str, call: Call) -> None:
    state.write(repo, place(repo, stage, name), json.dumps(vars(call)).encode())


def read(repo: Repo, stage: str, name: str) -> Call:
    """An empty one if another hook has just taken it."""
    call = Call()
    fields: dict[str, Any] = json.loads(state.read(repo, place(repo, stage, name)) or b"{}")
    for key in fields.keys() & {"typed", "seen", "files"}:  # JSON's keys are strings
        fields[key] = {p: {int(k): n for k, n in of.items()} for p, of in fields[key].items()}
    vars(call).update(fields)
    return call


def new_name(conversation: str, command: str) -> str:
    """Names sort by time."""
    return f"{time.time_ns()}.{conversation}.{checksum(command)}"


def names(repo: Repo, stage: str) -> list[str]:
    return [name for name in state.names_in(repo, place(repo, stage)) if "~" not in name]


def names_of(repo: Repo, stage: str, conversation: str) -> list[str]:
    return [name for name in names(repo, stage) if f".{conversation}." in name]


def of_others(repo: Repo, conversation: str) -> Iterator[Call]:
    for stage in (RUNNING, ENDED, REVIEWED):
        others = (name for name in names(repo, stage) if f".{conversation}." not in name)
        yield from (read(repo, stage, name) for name in others)


def prune(repo: Repo) -> None:
    oldest = str(time.time_ns() - _KEPT_SECONDS * 10**9)
    for stage in (RUNNING, ENDED, REVIEWED):
        for name in state.names_in(repo, place(repo, stage)):
            if name < oldest:
                state.remove(repo, place(repo, stage, name))


def checksum(text: str) -> str:
    return f"{zlib.crc32(os.fsencode(text)):08x}"
