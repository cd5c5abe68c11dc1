"""Takes a copy out of its file, and has the code there use the keeper."""

import re

from tree_sitter import Node

from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.shared.syntax_trees import ancestors, child, text_of
from fn_registry.refactor.javascript import comments, names, style
from fn_registry.refactor.javascript.functions import Function
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.style import Style
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice
from fn_registry.refactor.shared.trees import walk

RUNS_ON = (b"(", b"[", b"`", b"/")  # a line that starts so continues one that has no semicolon


def name_for(kept: Function, exported: str) -> str:
    return kept.local if exported in names.RESERVED else exported


def is_visible(module: Outline, name: str, places: list[int]) -> bool:
    """Whether no inner declaration hides a top-level name at any of these offsets."""
    found = map(names.scope_of, names.occurrences(module.root, module.source, name))
    scopes = [scope for scope in found if scope and scope != module.root]
    return not any(s.start_byte <= at < s.end_byte for s in scopes for at in places)


def is_free(module: Outline, name: str) -> bool:
    """A use that nothing declares is of a global, which an import would hide."""
    return not names.at_top_level(module.root, module.source, name)


def can_rename(copy: Function, name: str) -> bool:
    """React tells components and hooks by their names."""
    uses = copy.module.uses(copy.local)
    is_hook, was_hook = (bool(re.match(r"use[A-Z]", one)) for one in (name, copy.local))
    if is_hook != was_hook or (name[0].islower() and any(map(is_tag, uses))):
        return False
    return is_visible(copy.module, name, [use.start_byte for use in uses])


def can_qualify(copy: Function, whole: str) -> bool:
    """Whether `whole.name(...)` would do at each use. A formatter breaks longer chains."""
    uses = copy.module.uses(copy.local)
    around = [[above.type for above in ancestors(use)[:2]] for use in uses]
    are_calls = all(
        own == "call_expression" and outer != "member_expression" for own, outer in around
    )
    has_receiver = any(node.type == "this" for node in walk(copy.node))
    is_plain = are_calls and not (has_receiver or copy.exported or copy.local.startswith("use"))
    return is_plain and is_visible(copy.module, whole, [use.start_byte for use in uses])


def is_tag(use: Node) -> bool:
    return ancestors(use)[0].type.endswith("_element")


def renamed(copy: Function, name: str) -> list[Splice]:
    module, old = copy.module, copy.local
    if name == old:
        return []
    found = []
    for use in module.uses(old):
        parent = ancestors(use)[0]
        alias = parent.child_by_field_name("alias") or parent.child_by_field_name("key")
        if use.type == names.SHORTHAND:
            found.append(Splice.over(use, f"{old}: {name}"))
        elif parent.type in ("export_specifier", "pair") and text_of(alias) == name:
            found.append(Splice.over(parent, name))
        elif parent.type == "export_specifier" and not alias:
            found.append(Splice.over(use, f"{name} as {old}"))
        else:
            found.append(Splice.over(use, name))
    is_no_plain_word = re.search(r".[A-Z_]", old) and not copy.exported
    gone = range(
        comments.start_of(module, copy.statement),
        splices.line_end(module.file, copy.statement.end_byte),
    )
    for at, node in names.mentions(module.root, module.source, old) if is_no_plain_word else ():
        if node.type == "comment" and at not in gone:
            found.append(Splice(at, at + len(old.encode()), name))
    return found


def keeps_its_layout(copy: Function, look: Style, name: str) -> bool:
    uses = copy.module.uses(copy.local)
    spelt_twice = [
        u for u in uses if u.type == names.SHORTHAND or ancestors(u)[0].type == "export_specifier"
    ]
    growth = len(name) - len(copy.local)
    return style.survives_renaming(copy.module, look, uses, growth) and style.survives_renaming(
        copy.module, look, spelt_twice, len(name) + len(" as ")
    )


def removed(copy: Function, look: Style, name: str, source: str = "") -> Splice:
    """A copy that exports itself leaves an export of `name`, from `source` if that is given."""
    if copy.is_assigned:
        return Splice.over(copy.node, name)
    deletion = comments.deletion(copy.module, copy.statement)
    if copy.statement.type != "export_statement":
        return deletion
    public = DEFAULT if child(copy.statement, DEFAULT) else copy.local
    if public == DEFAULT and not source:
        text = f"export default {name}{look.semicolon}"
    else:
        end = (f" from {look.quoted(source)}" if source else "") + look.semicolon
        text = look.braced("export ", [name if name == public else f"{name} as {public}"], end)
    return Splice(comments.start_of(copy.module, copy.statement), copy.statement.end_byte, text)


def statement(module: Outline, look: Style, start: int, end: int, call: str) -> Splice:
    """A call in a block's place, with the file's semicolons and within its width."""
    before = module.source[splices.line_start(module.file, start) : start].decode()
    rest = module.source[end : splices.line_end(module.file, end) - 1].decode()
    following = re.sub(rb"\A(?:\s|//.*|/\*(?s:.*?)\*/)*", b"", module.source[end:])
    margin = before[: len(before) - len(before.lstrip())]
    if call.endswith(";") or not re.search(r"[{(,]$|^(?:if|while|for|switch)\b", call):
        is_followed = re.match(r"\s*[^\s/}]", rest) or following.startswith(RUNS_ON)
        call = call.rstrip(";") + (look.semicolon or ";" * bool(is_followed))
    parts = re.fullmatch(r"([^()\n]*)\(([^\n]+)\)(;?)", call)
    if look.fits(before + call) or not parts or not (arguments := _split(parts[2])):
        return Splice(start, end, call)
    return Splice(start, end, look.called(parts[1], arguments, parts[3], margin))


def _split(arguments: str) -> list[str]:
    """Empty if the text is not the inside of one pair of brackets."""
    found, depth = [""], 0
    for token in re.findall(r"""(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|.""", arguments):
        depth += (token in "([{") - (token in ")]}")
        if depth < 0 or token in "/<":  # in a regex or a type, a comma parts nothing
            return []
        if token == "," and not depth:
            found.append("")
        else:
            found[-1] += token
    return [argument.strip() for argument in found]
