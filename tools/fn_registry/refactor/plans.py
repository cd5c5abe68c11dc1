"""The steps by which a person or an agent can merge what fn leaves, in any language."""

import posixpath
import re
from copy import copy as copy_of

from fn_registry import languages
from fn_registry.languages.shared import invocation, reach
from fn_registry.match.code import advice
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.work import Member
from fn_registry.store.reader import Entry

_MOST_CALLERS = 12


def steps(members: list[Member], draft: Draft) -> str:
    """The first member is the one to keep. All have the lines that they have in the draft."""
    first, *copies = members
    entry = first.entry
    if entry and (entry.path, entry.symbol) != (first.path, first.symbol):
        entry = None  # this merge has moved or renamed it, so the index cannot spell its import
    keep = f"Keep `{first.symbol}` at {first.path}:{first.line}."
    lines = [keep + (_home(entry, copies, draft) if entry else "")]
    for copy in copies:
        lines += _differences(copy)
        lines.append(_removal(copy, entry, draft))
    lines.append("Run `fn check` and the tests.")
    numbered, count = [], 0
    for line in lines:
        count += not line.startswith(" ")
        numbered.append(f"    {line}" if line.startswith(" ") else f"  {count}. {line}")
    return "\n".join(numbered)


def _home(entry: Entry, copies: list[Member], draft: Draft) -> str:
    """Empty where it can stay as it is."""
    obstacle = next(filter(None, (advice.obstacle(entry, c.path, draft) for c in copies)), "")
    obstacle = obstacle.replace("from here", "from all the others")
    is_of_its_class = all(c.path == entry.path and c.symbol.startswith(entry.owner) for c in copies)
    if not obstacle and reach.needs_an_object(entry) and not is_of_its_class:
        obstacle = "It needs an object: make it a plain function, or move it to a base of all."
    if not obstacle:
        return ""
    paths = [entry.path, *(copy.path for copy in copies)]
    folder = posixpath.commonpath([posixpath.dirname(path.lstrip("/")) for path in paths])
    return f" {obstacle} A shared home would be in {folder or '.'}/."


def _differences(copy: Member) -> list[str]:
    relation, name = copy.relation, _named(copy)
    if not relation or relation.name == "same":
        return []
    if relation.name == "variant":
        listed = ", ".join(map(advice.contrast, relation.differences))
        return [
            f"Give it a parameter for each difference from {name} (that one's / its): {listed}."
        ]
    told = f"Compare it with {name}. If they do one job, make it do what both do. If not, stop."
    return [told, *(f" {line}" for line in advice.differing_lines(relation))]


def _removal(copy: Member, entry: Entry | None, draft: Draft) -> str:
    place = f"{copy.path}:{copy.line}-{copy.end_line}"
    if copy.is_block:
        call = f"`{copy.relation.call}`" if copy.relation and copy.relation.call else "a call"
        return f"Replace {place} with {call}.{_import(entry, copy.path, draft)}"
    callers = _callers(copy, draft)
    lines = [f"Delete `{copy.symbol}` at {place}{', and mend its uses:' if callers else '.'}"]
    for path, numbers in list(callers.items())[:_MOST_CALLERS]:
        listed = ", ".join(map(str, numbers[:_MOST_CALLERS])) + ", …" * (
            len(numbers) > _MOST_CALLERS
        )
        lines.append(f"       {path}:{listed}.{_import(entry, path, draft)}")
    if more := len(list(callers)[_MOST_CALLERS:]):
        lines.append(f"       And those in {more:,} more files.")
    return "\n".join(lines)


def _named(copy: Member) -> str:
    return f"{'the block' if copy.is_block else f'`{copy.symbol}`'} at {copy.path}:{copy.line}"


def _import(entry: Entry | None, path: str, draft: Draft) -> str:
    if not entry or reach.needs_an_object(entry):
        return ""
    if line := advice.usage(entry, path, draft):
        return f" Add: {line}"
    if entry.path == path or entry.kind != "function" or entry.visibility in ("public", "local"):
        return ""
    exported = copy_of(entry)
    object.__setattr__(exported, "visibility", "public")
    language = invocation.language_of(entry)
    is_offered = language and language.reaches(exported, path, draft)
    line = language.spell_in(exported, path, draft) if language and is_offered else ""
    return line and f" Once it is exported, add: {line}"


def _callers(copy: Member, draft: Draft) -> dict[str, list[int]]:
    """By its name alone, in the files that can see it and have no function of that name."""
    name = copy.symbol.rpartition(".")[2]
    use = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
    family = languages.family(languages.of_path(copy.path))
    found = {}
    for path in sorted(draft.mentioning(name), key=lambda path: path != copy.path):
        is_kin = languages.family(languages.of_path(path)) == family
        if path == copy.path or (is_kin and _may_call(path, copy, draft)):
            lines = enumerate(draft.text(path).split("\n"), 1)
            numbers = [
                number
                for number, line in lines
                if name in line and use.search(line) and not _is_comment(line)
                if not copy.is_at(path, number)
            ]
            if numbers:
                found[path] = numbers
    return found


def _may_call(path: str, copy: Member, draft: Draft) -> bool:
    """It lies in the copy's package, or names its class, file or folder."""
    visibility = copy.entry.visibility if copy.entry else "private"
    *folders, file_name = copy.path.split("/")
    is_beside = path.split("/")[:-1] == folders
    if visibility != "public":
        return visibility == "package" and is_beside
    owner, stem = copy.symbol.rpartition(".")[0], file_name.partition(".")[0]
    language = languages.for_path(path)
    has_packages = language and language.name in ("go", "java", "kotlin", "csharp")
    is_of_its_folder = has_packages or stem in ("index", "__init__", "mod")
    home = owner or (folders[-1] if folders and is_of_its_folder else stem)
    is_global = language and language.name in ("c", "cpp", "php", "ruby", "bash") and not owner
    return bool(is_global or (has_packages and is_beside) or home in draft.text(path))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("# ", "//", "/*", "* "))
