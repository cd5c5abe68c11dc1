"""What a person or an agent is told about a finding. Hook path.

Only code that is proved the same is advised as a plain replacement.
"""

from __future__ import annotations

import re

from fn_registry.core.text import without_controls
from fn_registry.languages.shared import invocation, neighbours, reach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.repo import Repo
    from fn_registry.languages.shared.neighbours import Neighbours
    from fn_registry.match.code.finding import Finding
    from fn_registry.match.code.relation import Difference, Relation
    from fn_registry.store.reader import Entry

VERBS = {"same": "repeats", "variant": "nearly repeats", "similar": "is like"}
MERGED_FAMILIES = ("py", "js", "go")  # those that `fn merge` edits
_MARKUP = (".vue", ".svelte")

_SHARE = "move what they share to a function"


def usage(entry: Entry, path: str, repo: Repo | Neighbours | None = None) -> str:
    """The line that lets the file at `path` call the entry; "" if it needs none, or none would."""
    files = neighbours.of(repo)
    if entry.path == path or not reach.is_called_by_name(entry):
        return ""
    return invocation.in_file(entry, path, files) if reach.can_call(entry, path, files) else ""


def what_to_do(finding: Finding, repo: Repo | None = None) -> str:
    return on_relation(finding.alignment, finding.existing[0], finding, repo)


def on_relation(
    relation: Relation, entry: Entry, copy: Finding | Entry, repo: Repo | None = None
) -> str:
    """One sentence for the copy that relates so to the entry."""
    files = neighbours.of(repo)
    if relation.name == "same":
        return without_controls(
            obstacle(entry, copy.path, files) or _call(entry, copy, files, relation)
        )
    if relation.name == "similar":
        return f"Compare them: if they do one job, keep one, or {_SHARE}."
    return without_controls(_parameters(relation, entry))


def obstacle(entry: Entry, path: str, files: Neighbours) -> str:
    """Why the file at `path` cannot just call the entry, and what to do then; "" if it can."""
    if not reach.is_called_by_name(entry):
        return f"`{entry.symbol}` is no function to call: {_SHARE}."
    if entry.visibility == "local":
        move = "move it out, and call it from both places"
        return f"`{entry.symbol}` is nested in `{entry.owner}`: {move}."
    name = f"`{invocation.name_in(entry, path, files)}`"
    if reach.is_in_a_suite(entry, files):
        return f"{name} is in a test file: move it to a file of helpers that both can use."
    if entry.path == path or reach.can_use(entry, path, files):
        return ""
    if entry.is_test_helper and reach.is_test(entry.path):
        return f"{name} is in a test file: move it where both can call it."
    return f"{name} cannot be reached from here: export it, or move it where both can call it."


def _call(entry: Entry, copy: Finding | Entry, files: Neighbours, relation: Relation) -> str:
    path = copy.path
    name, line = invocation.name_in(entry, path, files), usage(entry, path, files)
    language = invocation.language_of(entry)
    first = _first_step(line, language.line_comments) if language else ""
    is_in_its_class = entry.path == path and copy.symbol.startswith(f"{entry.owner}.")
    if reach.needs_an_object(entry) and not is_in_its_class:
        otherwise = f"without such an object at hand, {_SHARE}"
        return f"Call `{name}`{first and f' ({first})'} or, {otherwise}."
    instead = f"Call `{name}` instead"
    if relation.call:
        instead += f", as `{_spelt(relation.call, entry, name)}`"
    if not line or (language and language.imports_nothing(line)):
        return f"{instead}{first and f', but {first}'}."
    return f"{instead}: {line}"


def _spelt(call: str, entry: Entry, name: str) -> str:
    """The call, with the name that its file knows a function by. A method's has its owner."""
    bare = re.escape(entry.symbol.rpartition(".")[2])
    pattern = rf"(?<![\w$.:>]){bare}(?=\(| (?![:=])|$)"
    return re.sub(pattern, lambda _: name, call, count=1) if entry.kind == "function" else call


def _first_step(line: str, comment_marks: tuple[str, ...]) -> str:
    """The note in an import line on what must come before it, such as "first add a to b"."""
    notes = (line.partition(f"{mark} first ")[2] for mark in comment_marks)
    return next((f"first {note}" for note in notes if note), "")


def _parameters(relation: Relation, entry: Entry) -> str:
    *most, last = map(contrast, relation.differences)
    listed = f"{', '.join(most)} and {last}" if most else last
    if relation.measures["own receiver"] or not reach.is_called_by_name(entry):
        return f"The same but for {listed}: {_SHARE}, or to a base that both have."
    if all(difference.kind == "type" for difference in relation.differences):
        return f"The same but for {listed}: let one function take both types."
    return f"The same but for {listed}: make {'those parameters' if most else 'that a parameter'}."


def contrast(difference: Difference) -> str:
    """Ours, then theirs."""
    sides = dict.fromkeys((difference.ours, difference.theirs))
    both = " / ".join(f"`{side}`" if side else "nothing" for side in sides)
    return f"{both} ({difference.note})" if difference.note else both


def differing_lines(relation: Relation) -> list[str]:
    """Of code that is only similar. A variant's differences are in its advice."""
    lines = []
    for difference in relation.differences if relation.name == "similar" else ():
        if difference.note:
            lines.append(f"line {difference.line}: {contrast(difference)}")
            continue
        here = f"line {difference.line}:"
        if difference.ours and difference.theirs:
            lines += [f"{here} {difference.ours}", f"{'there:':>{len(here)}} {difference.theirs}"]
        elif difference.ours:
            lines.append(f"only {here} {difference.ours}")
        else:
            lines.append(f"only there: {difference.theirs}")
    return list(map(without_controls, lines))


def merge_command(finding: Finding, base: str = "") -> str:
    """Empty unless it is of the kind that `fn merge` edits. That looks closer, and may refuse."""
    entry = finding.existing[0]
    is_edited = reach.family(entry.lang) in MERGED_FAMILIES and not finding.path.endswith(_MARKUP)
    is_plain = entry.kind == "function" and not entry.owner and reach.is_called_by_name(entry)
    is_removable = bool(finding.alignment.call) if finding.is_block else "." not in finding.symbol
    if finding.relation != "same" or not (is_edited and is_plain and is_removable):
        return ""
    return merge_at(finding.path, finding.line, base)


def merge_at(path: str, line: int, base: str = "") -> str:
    from shlex import join

    place = f"{'./' * path.startswith('-')}{path}:{line}"
    return join(["fn", "merge", *(["--base", base] if base else []), place])


def subject(finding: Finding) -> str:
    if not finding.is_block:
        return f"`{finding.symbol}`"
    return f"a block in `{finding.symbol}`" if finding.symbol else "a block"


def summary(finding: Finding) -> str:
    """What repeats what, less the finding's own place."""
    first, verb = finding.existing[0], VERBS[finding.relation]
    told = f"{subject(finding)} {verb} `{first.symbol}` at {first.path}:{first.line}"
    likely = min(finding.confidence, 0.99)  # never 100%: a copy may be meant
    return without_controls(f"{told} ({likely:.0%} likely worth a change)")


def describe(finding: Finding, repo: Repo | None = None, command: str = "") -> str:
    """Both places and what to do, in a few lines."""
    others = ", ".join(f"`{e.symbol}` at {e.path}:{e.line}" for e in finding.existing[1:])
    lines = [
        f"{finding.path}:{finding.line}-{finding.end_line}: {finding.level}: {summary(finding)}",
        *([f"  Also like {others}."] if others else []),
        f"  {what_to_do(finding, repo)}",
        *(f"    {line}" for line in differing_lines(finding.alignment)),
        *([f"  Or run: {command}"] if command else []),
    ]
    return without_controls("\n".join(lines))
