"""What the agent is told when it rewrites a function."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.clients.shared import launcher
from fn_registry.core import system
from fn_registry.core.text import without_controls
from fn_registry.hooks import liveness
from fn_registry.languages.shared import invocation, reach
from fn_registry.shell.quoting import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.action import Action
    from fn_registry.hooks.context import Context
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.judge import Rewrite, Verdict
    from fn_registry.store.reader import Entry

RETRY = "This call was not run. If the function does not fit, repeat the call and it will pass."
REVIEW = "REVIEW: code that you wrote is like what the repository already has."

_MAY_BE_MEANT = "It is the same code. Share it, unless the two are meant to stay apart."
_ONLY_ALIKE = "It is alike, not the same. Use it only if it does your job."
_MAX_FIELD_CHARS = 300


class Hint:
    def __init__(self, subject: str, text: str, rewrite: Rewrite | None = None) -> None:
        self.subject = subject  # a conversation gets one hint on each
        self.text = text
        self.rewrite = rewrite
        self.findings: list[str] = []  # what the review at the end need not tell again
        self.is_worth_a_denial = bool(rewrite and not rewrite.hit.adds_nothing)


def for_verdict(context: Context, verdict: Verdict, action: Action) -> list[Hint]:
    """The surest first."""
    hints = []
    for rewrite in (rewrite for rewrite in verdict.rewrites if not rewrite.is_muted):
        hit, entry = rewrite.hit, rewrite.hit.entry
        if rewrite.finding and rewrite.finding.pair:
            hints.append(for_finding(context, rewrite.finding, rewrite))
        else:
            fields = {
                "USE": f"{entry.id} [score={hit.confidence:.3f}] instead of inline",
                **(_to_compare(context, rewrite.finding) if rewrite.finding else {}),
                **_ways_to_call(context, entry, action.folder, rewrite.path),
                "Adds": clipped(hit.adds, _MAX_FIELD_CHARS),
            }
            hints.append(Hint(entry.id, labelled(fields | _about(entry)), rewrite))
            hints[-1].findings = [f"{entry.id} in {rewrite.path}"] if rewrite.path else []
    path = action.changes[0].path if action.changes else ""
    for old, entry in verdict.outdated:
        if liveness.still_exists(context, entry):
            fields = {
                "USE": f"{entry.id} instead of {old.id}, which is deprecated",
                **_ways_to_call(context, entry, action.folder, path),
            }
            hints.append(Hint(old.id, labelled(fields | _about(entry))))
    return hints


def for_finding(context: Context, finding: Finding, rewrite: Rewrite | None = None) -> Hint:
    from fn_registry.match.code import advice

    entry, *others = finding.existing
    line = "" if reach.needs_an_object(entry) else advice.usage(entry, finding.path, context.repo)
    is_shell = entry.lang == "bash"
    needs_telling = finding.relation == "same" and (not line or finding.alignment.call)
    fields = {
        "USE": f"{entry.id} [score={finding.confidence:.3f}] instead of inline",
        **_to_compare(context, finding),
        "Run" if is_shell else "Import": line,
        "How": advice.what_to_do(finding, context.repo) if needs_telling else "",
        **_about(entry),
        "Also like": ", ".join(f"`{each.symbol}` at {each.path}:{each.line}" for each in others),
        "Repeated by": f"{advice.subject(finding)} at {finding.path}:{finding.line}",
    }
    found = Hint(entry.id, labelled(fields), rewrite)
    found.findings = [f"{each.id} in {finding.path}" for each in finding.existing]
    return found


def _to_compare(context: Context, finding: Finding) -> dict[str, str]:
    """Only an error that is proved the same goes without."""
    from fn_registry.match.code import advice

    if finding.relation == "variant":
        return {"Compare first": advice.what_to_do(finding, context.repo)}
    if finding.relation == "same":
        return {"Compare first": _MAY_BE_MEANT} if finding.level == "warning" else {}
    differences = "; ".join(map(advice.contrast, finding.differences))
    return {"Compare first": _ONLY_ALIKE, "Yours / its": differences}


def labelled(fields: dict[str, str]) -> str:
    """A line for each that has a value. No text of a repository's can start a line of its own."""
    lines = (f"{label}: {value}" for label, value in fields.items() if value)
    return "\n".join(without_controls(line.replace("\n", " ").replace("\t", " ")) for line in lines)


def clipped(value: str, limit: int) -> str:
    line = " ".join(value.split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def _about(entry: Entry) -> dict[str, str]:
    return {
        "Signature": clipped(entry.signature, _MAX_FIELD_CHARS),
        "Purpose": clipped(entry.description, _MAX_FIELD_CHARS),
        "Source": f"{entry.path}:{entry.line}",
    }


def _ways_to_call(context: Context, entry: Entry, folder: str, file_path: str) -> dict[str, str]:
    is_shell = entry.kind in ("script", "task") or entry.lang == "bash"
    if file_path and entry.native and not is_shell:
        return {"Import": invocation.in_file(entry, file_path, context.repo)}
    is_task = entry.kind == "task"
    native = tasks.command(entry, folder) if is_task else invocation.from_folder(entry, folder)
    imported = {"Import": "" if is_shell else native}
    if entry.usage.startswith("fn run ") and not (system.IS_WINDOWS and entry.lang == "bash"):
        return {"Run": _as_typed(context, _with_fn(entry.usage)), **imported}
    if is_shell and native and (line := _as_typed(context, native, entry.lang == "bash")):
        return {"Run": line}
    if native and not is_shell:
        return imported
    return {"Details": _as_typed(context, _with_fn(f"fn show {entry.id}"))}


def _as_typed(context: Context, line: str, needs_bash: bool = False) -> str:
    """For the agent's shell; "" if that cannot run it."""
    if not (context.event.action and context.event.action.was_powershell):
        return line
    from fn_registry.shell import powershell

    bash = system.bash()
    return bash and powershell.through_bash(line, bash) if needs_bash else powershell.from_sh(line)


def _with_fn(command: str) -> str:
    """Spell `fn` out in full where the agent's shell would not find this one."""
    ours = launcher.executable()
    return command if launcher.on_path() == ours else quote(ours) + command[2:]
