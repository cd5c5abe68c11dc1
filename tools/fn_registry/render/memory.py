"""The `[[id]] — purpose` lines of MEMORY.md."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from fn_registry import clients
from fn_registry.clients.shared import originals
from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.function import Function
from fn_registry.core.repo import Repo
from fn_registry.render import formatters, templates
from fn_registry.render.checkout import Checkout
from fn_registry.render.markers import MEMORY

FILE = "MEMORY.md"
MAX_LINES = 100

_LINK = re.compile(r"\[\[([^\[\]\s]+)\]\]")


@dataclass(frozen=True)
class Addition:
    edit: Edit
    added: list[str]
    dropped: list[str]  # the oldest, to stay within MAX_LINES


def add(repo: Repo, env: templates.Environment, functions: list[Function]) -> Addition:
    if Checkout(repo).is_absent(FILE):
        raise FnError(
            f"is outside the sparse checkout; run `git sparse-checkout add /{FILE}`", FILE
        )
    old = files.read(repo, FILE)
    new = _not_yet_in(old, functions)
    lines = formatters.unshielded(MEMORY.inside(FILE, old or "") or [])
    lines += [_line(env, function) for function in new]
    dropped = list(filter(None, map(_id_of, lines)))[:-MAX_LINES]
    kept = [line for line in lines if _id_of(line) not in dropped]
    text = _spliced(old or "", kept) if new else old
    edit = Edit(FILE, old, text)
    originals.note(repo, [edit])
    return Addition(edit, [f.id for f in new], dropped if new else [])


def add_to_auto_memory(
    repo: Repo, env: templates.Environment, functions: list[Function]
) -> Addition:
    """The client's own file is the model's to maintain, so fn only appends to it."""
    memory = clients.get().memory_file(repo)
    path = memory.path
    old = files.read_text(path)
    if not (new := _not_yet_in(old, functions)):
        return Addition(Edit(path, old, old), [], [])
    newline = files.newline_of(old)
    text = old + newline if old and not old.endswith("\n") else old or ""
    text += "".join(_line(env, function) + newline for function in new)
    if not memory.loads_whole(text):
        raise FnError(
            f"would pass the {memory.limit} that the client loads; shorten it first", path
        )
    return Addition(Edit(path, old, text, is_outside=True), [function.id for function in new], [])


def refresh(
    checkout: Checkout,
    env: templates.Environment,
    find: Callable[[list[str]], Mapping[str, Function]],
) -> list[Edit]:
    """Update fn's lines, and drop those whose id `find` has no function for."""
    old = checkout.read(FILE)
    if old is None or (lines := MEMORY.inside(FILE, old)) is None:
        return []
    functions = find(list(filter(None, map(_id_of, lines))))
    seen, kept = set(), []
    for line in formatters.unshielded(lines):
        if not (function_id := _id_of(line)):
            kept.append(line)  # somebody's note
        elif (function := functions.get(function_id)) and function.id not in seen:
            kept.append(_line(env, function))
            seen.add(function.id)
    return [Edit(FILE, old, _spliced(old, kept))]


def removal(checkout: Checkout) -> list[Edit]:
    """Take out fn's lines and markers. Notes between them stay."""
    old = checkout.read(FILE)
    if old is None or (lines := MEMORY.inside(FILE, old)) is None:
        return []
    notes = [line for line in formatters.unshielded(lines) if not _id_of(line)]
    new = MEMORY.cut(FILE, old, leaving="".join(f"{line}\n" for line in notes))
    return [Edit(FILE, old, originals.restored(checkout.repo, FILE, new))]


def dropped_by(edits: list[Edit]) -> list[str]:
    def ids(text: str | None) -> set[str]:
        return set(filter(None, map(_id_of, (text or "").splitlines())))

    return sorted(each for e in edits if e.path == FILE for each in ids(e.old) - ids(e.new))


def _not_yet_in(text: str | None, functions: list[Function]) -> list[Function]:
    present = set(_LINK.findall(text or ""))
    return list({f.id: f for f in functions if f.id not in present}.values())


def _line(env: templates.Environment, function: Function) -> str:
    """The link is how a line is recognised, so only the rest comes from the template."""
    purpose = templates.render(env, "memory_purpose.md.j2", function=function)
    return f"- [[{function.id}]] — {' '.join(purpose.split())}"


def _id_of(line: str) -> str:
    found = re.match(rf"[-*] +{_LINK.pattern} —", line)
    return found[1] if found else ""


def _spliced(text: str, lines: list[str]) -> str:
    return MEMORY.splice(FILE, text, formatters.shielded("\n".join(lines)))
