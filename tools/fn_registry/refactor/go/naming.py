"""Exported names, and the comments that go with a function's name."""

import re
from difflib import SequenceMatcher

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax import words
from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.go import guards, scopes
from fn_registry.refactor.go.change import Change
from fn_registry.refactor.go.packages import Packages, is_test
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.merger import Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice
from fn_registry.terms import tokeniser

_INITIALISMS = words("""acl ansi api ascii cli cpu css csv db dns eof guid html http https id io ip
    json jwt md5 mime os rpc sha1 sha256 sha512 smtp sql ssh tcp tls ttl udp ui uid uri url utf8
    uuid xml yaml""")
_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|.[a-z\d]*")
_LEADING_ON = words("As At By For From In Of On Or To With _")
_ABOUT_COPYING = re.compile(
    r"\b(?:cop(?:y|ied) (?:of|from)|duplicat(?:e of|ed|es)|mirror|same as|in sync|import cycle)",
    re.IGNORECASE,
)
_ON_PURPOSE = re.compile(
    r"(?:deliberate|intentional)(?:ly)?[\s/]+(?:\w+[\s/]+){0,2}(?:cop|duplicat)"
    r"|(?:cop(?:y|ied)|duplicated?)\b[^.]*\b(?:on purpose|deliberately|intentionally|to avoid)",
    re.IGNORECASE,
)


def exported(name: str, package: str) -> str:
    """Without the package's name in front, which callers spell anyway."""
    if name[0].isupper():
        return name
    if re.match(rf"{package}[A-Z][a-z]+[A-Z]", name):
        return name.removeprefix(package)
    first = re.split(r"(?=[A-Z_])", name)[0]
    is_initialism = first in _INITIALISMS
    found = (first.upper() if is_initialism else first.capitalize()) + name[len(first) :]
    if not found[0].isupper():
        raise RefusalError(Cause.NAME, f"`{name}` has no exported form")
    return found


def neutral(kept: Copy, copy: Copy) -> str:
    """What two names share, where the rest tells what each is for; else the keeper's."""
    ours, theirs = (_WORD.findall(one.name) for one in (kept, copy))
    lowered = SequenceMatcher(None, [w.lower() for w in ours], [w.lower() for w in theirs])
    blocks = lowered.get_matching_blocks()
    shared: list[str] = [word for start, _, size in blocks for word in ours[start : start + size]]

    def tells_its_place(one: Copy, own: list[str]) -> bool:
        rest = {word.lower() for word in own} - {word.lower() for word in shared}
        return not rest.isdisjoint(tokeniser.split(one.path))

    is_a_name = len(shared) > 1 and shared[-1] not in _LEADING_ON and shared[0][0].isalpha()
    tell_a_place = tells_its_place(kept, ours) or tells_its_place(copy, theirs)
    if not (is_a_name and tell_a_place) or kept.name.lower() == copy.name.lower():
        return kept.name
    return shared[0].lower() + "".join(shared[1:])


def require_one_meaning(kept: Copy, copy: Copy) -> None:
    """`put12Bits` and `put16Bits` may happen to be the same, yet neither stands for the other."""
    shorter, longer = sorted((kept.name, copy.name), key=len)
    are_of_a_series = (
        len({re.split(r"(?<=[a-z])(?![a-z])|_", name)[0] for name in (shorter, longer)}) == 1
    )
    is_numbered_copy = longer.removeprefix(shorter).isdigit()
    have_other_numbers = re.findall(r"\d+", shorter) != re.findall(r"\d+", longer)
    if are_of_a_series and have_other_numbers and not is_numbered_copy:
        reason = f"`{copy.name}` in {copy.path} and `{kept.name}` are named for different numbers"
        raise RefusalError(Cause.NAME, reason)


def require_free(packages: Packages, path: str, name: str) -> None:
    """For a new name at the top level of the file's package."""
    imported = f'"{packages.import_path(path)}"'
    takers = [
        *packages.declaring(name, path),
        *(one for one in packages.holding(name, path) if _may_import(packages, one, name)),
        *(
            one
            for one, line in packages.rare_uses
            if line.endswith(imported) and name[0].isupper() and packages.holding(name, one)
        ),
    ]
    if takers:
        raise RefusalError(Cause.NAME, f"the name `{name}` is taken in {takers[0]}")


def _may_import(packages: Packages, path: str, name: str) -> bool:
    return not {name, "."}.isdisjoint(packages.import_names(path))


def doc(file: Parsed, function: Node) -> list[Node]:
    """Its comment, up to any line that is for a linter."""
    comments = splices.comments_above(file, function)
    is_prose = [bool(re.match(r"//(?: (?!nolint|#nosec)|\t|$)", text_of(c))) for c in comments]
    prose = comments[: [*is_prose, False].index(False)]
    return prose[:-1] if prose and text_of(prose[-1]) == "//" else prose


def doc_text(file: Parsed, function: Node) -> str:
    return "\n".join(map(text_of, doc(file, function)))


def require_not_on_purpose(file: Parsed, function: Node) -> None:
    if _ON_PURPOSE.search(doc_text(file, function)):
        reason = f"the comment at {scopes.place(file, function)} says that the copy is on purpose"
        raise RefusalError(Cause.DEPENDENCY, reason)


def renamed(comment: str, name: str, new_name: str) -> str:
    """A name that is also a plain word counts only at the start."""
    start = r"(?<![\w.])" if _is_distinctive(name) else r"(?<=\A// )"
    return re.sub(rf"{start}{name}\b", new_name, comment)


def better_doc(copy_doc: str, copy_name: str, file: Parsed, kept: Node) -> Splice | None:
    """Puts a copy's comment above the keeper, if it says much more and holds there too."""
    name, own = field(kept, "name"), doc(file, kept)
    is_about_the_copy = _ABOUT_COPYING.search(copy_doc) or "Deprecated:" in copy_doc
    if is_about_the_copy or not copy_doc.startswith(f"// {copy_name} "):
        return None
    if own != splices.comments_above(file, kept):
        return None
    own_doc = doc_text(file, kept)
    if not (splices.says_more(copy_doc, own_doc) or _ABOUT_COPYING.search(own_doc)):
        return None
    text = renamed(copy_doc, copy_name, name)
    if own:
        return Splice(own[0].start_byte, own[-1].end_byte, text)
    is_apart = file.source.endswith(b"\n\n", 0, kept.start_byte)
    return Splice.at(kept.start_byte, f"{text}\n") if is_apart else None


def mend_mentions(change: Change, file: Parsed, name: str, new_name: str) -> None:
    """In comments, and in the messages of failing tests."""
    found = list(scopes.mentions(file, name))
    if name == new_name or any(leaf.type == "field_identifier" for _, leaf in found):
        return
    for start, leaf in found:
        end = start + len(name.encode())
        if file.source[start - 1 : start] in b"./" or change.covers(file.path, start):
            continue
        is_meant = _is_distinctive(name) or file.source.startswith(b"(", end)
        is_message = is_test(file.path) and "string_literal" in leaf.type
        if is_meant and (
            leaf.type == "comment" or (is_message and guards.is_in_a_failure_message(leaf))
        ):
            change.add(file.path, Splice(start, end, new_name))


def _is_distinctive(name: str) -> bool:
    return not name[1:].islower() or "_" in name
