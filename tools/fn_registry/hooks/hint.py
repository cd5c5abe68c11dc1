"""What the agent is told when it rewrites a function."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.clients import launcher
from fn_registry.languages import invocation
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

RETRY = "This call was not run. If the function does not fit, repeat the call and it will pass."

_MAX_FIELD_CHARS = 300


def text(entry: Entry, folder: str, file_path: str) -> str:
    """`folder` is the agent's current one; `file_path` is what it is writing, if anything."""
    fields = {
        **_ways_to_call(entry, folder, file_path),
        "Signature": clipped(entry.signature, _MAX_FIELD_CHARS),
        "Purpose": clipped(entry.description, _MAX_FIELD_CHARS),
        "Source": f"{entry.path}:{entry.line}",
    }
    # A hint is always for the best match, and scores are relative to that one.
    lines = [f"USE: {entry.id} [score=1.000] instead of inline"]
    return "\n".join(lines + [f"{label}: {value}" for label, value in fields.items() if value])


def clipped(value: str, limit: int) -> str:
    line = " ".join(value.split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def _ways_to_call(entry: Entry, folder: str, file_path: str) -> dict[str, str]:
    is_shell = entry.kind in ("script", "task") or entry.lang == "bash"
    if file_path and entry.native and not is_shell:
        return {"Import": invocation.in_file(entry, file_path)}
    is_task = entry.kind == "task"
    native = tasks.command(entry, folder) if is_task else invocation.from_folder(entry, folder)
    if entry.usage.startswith("fn run "):
        return {"Run": _with_fn(entry.usage), "Import": "" if is_shell else native}
    if native:
        return {"Run" if is_shell else "Import": native}
    return {"Details": _with_fn(f"fn show {entry.id}")}


def _with_fn(command: str) -> str:
    """Spell `fn` out in full where the agent's shell would not find this one."""
    ours = launcher.executable()
    return command if launcher.on_path() == ours else quote(ours) + command[2:]
