"""Exports a function in its file's own way."""

import re

from tree_sitter import Node

from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.javascript.packages import built_suffix, route, stem_of
from fn_registry.languages.shared.syntax_trees import child, field, text_of
from fn_registry.refactor.javascript import outline, style
from fn_registry.refactor.javascript.functions import Function
from fn_registry.refactor.javascript.graph import CONDITIONS
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.reach import Reach
from fn_registry.refactor.javascript.style import Style
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_DATA = (
    "object",
    "array",
    "string",
    "template_string",
    "number",
    "true",
    "false",
    "new_expression",
)


def require_no_declarations(draft: Draft, path: str) -> None:
    types = f"{stem_of(path)}.d{built_suffix(path).replace('js', 'ts')}"
    if draft.exists(types):
        raise RefusalError(Cause.BUILD, f"{types} declares what {path} exports")


def require_room(draft: Draft, reach: Reach, path: str, name: str, leaving: set[str]) -> None:
    """For one more exported name. The files in `leaving` export the copies by that name."""
    require_no_declarations(draft, path)
    for barrel in reach.survey.passing_on(path):
        for other in reach.survey.passed_on(barrel):
            if name in reach.graph.loading(other).exports and other not in leaving:
                raise RefusalError(Cause.NAME, f"{barrel} exports a `{name}` already")
        if users := reach.survey.listed.get(barrel):
            reason = f"{min(users)} goes through all that {barrel} exports"
            raise RefusalError(Cause.REFLECTION, reason)
        package = reach.graph.package(barrel)
        is_published = package.has_entry_points and not package.manifest.get("private")
        if is_published and route(draft, package.exports(CONDITIONS), barrel, ""):
            reason = f"exporting `{name}` would add it to the package's public entry, {barrel}"
            raise RefusalError(Cause.OUT_OF_REACH, reason)


def exported(function: Function, look: Style, keyword: str) -> list[Splice]:
    module, name = function.module, function.local
    if keyword == "require":
        return _assigned(function, look)
    exports = [node for node in module.statements if node.type == "export_statement"]
    plain = (n for n in exports if not (field(n, "source") or child(n, "type")))
    lists = [clause for node in plain if (clause := child(node, "export_clause"))]
    declared = (outline.inner(node) for node in exports if not child(node, DEFAULT))
    if lists and not any(n.type in (*outline.HOISTED, *outline.VARIABLES) for n in declared):
        return style.with_item(module, look, lists[-1], name)
    if (wrapped := _header(function, look)) is not None:
        return [Splice.at(function.statement.start_byte, "export "), *wrapped]
    return [
        below(module, function.statement, "\n" + look.braced("export ", [name], look.semicolon))
    ]


def below(module: Outline, statement: Node, text: str) -> Splice:
    return Splice.at(splices.line_end(module.file, statement.end_byte) - 1, f"\n{text}")


def _header(function: Function, look: Style) -> list[Splice] | None:
    """What a formatter would do about the longer first line; None where that is not known."""
    line = text_of(function.statement).partition("\n")[0]
    if not look.is_formatted or look.fits(f"export {line}") or not look.fits(line):
        return []
    parameters, body = (function.node.child_by_field_name(f) for f in ("parameters", "body"))
    assert body
    row, listed = function.statement.start_point[0], parameters.named_children if parameters else []
    if body.start_point[0] == row and body.type not in (
        "statement_block",
        "parenthesized_expression",
    ):
        head = style.lines_around(function.module, body)[0]
        is_simple = body.end_point[0] == row and body.type not in ("array", "template_string")
        if is_simple and look.fits(f"export {head.rstrip()}"):
            return [Splice(body.start_byte - 1, body.start_byte, f"\n{look.indent}")]
        return None
    if not (parameters and listed) or parameters.end_point[0] != row:
        return None
    texts = [text_of(node) for node in listed]
    is_hugged = len(texts) == 1 and ("{" in texts[0] or "{" in field(function.node, "return_type"))
    is_whole = body.start_point[0] == row or line.endswith("=>")
    if is_hugged or body.type != "statement_block" or not is_whole or "/*" in line:
        return None
    return [Splice.over(parameters, look.called("", texts, ""))]


def _assigned(function: Function, look: Style) -> list[Splice]:
    module, name = function.module, function.local
    found = [(node, *outline.assignment_of(node)) for node in module.statements]
    whole = [(node, value) for node, target, value in found if target == "module.exports"]
    single = [(n, t) for n, t, _ in found if t.startswith(("exports.", "module.exports."))]
    is_hoisted = function.node.type in outline.HOISTED
    if len(re.findall(rb"\bexports\s*=(?!=)", module.source)) > min(len(whole), 1):
        raise RefusalError(Cause.LAYOUT, f"{module.path} sets its exports in more than one way")
    if not whole and not single:
        line = look.braced("module.exports = ", [name], look.semicolon)
        return [below(module, module.statements[-1], f"\n{line}")]
    if not whole:
        last, target = single[-1]
        line = f"{target.partition('exports.')[0]}exports.{name} = {name}{look.semicolon}"
        is_in_time = is_hoisted or last.start_byte > function.statement.start_byte
        is_listed = is_in_time and last.start_point[0] == last.end_point[0]
        return [below(module, last, line) if is_listed else below(module, function.statement, line)]
    statement, value = whole[-1]
    is_list = value and value.type == "object" and not any(map(_is_data, outline.items(value)))
    if not (value and is_list):
        reason = f"{module.place(statement)} exports one value, and no list of names"
        raise RefusalError(Cause.LAYOUT, reason)
    if child(value, "spread_element"):
        reason = f"what {module.place(statement)} spreads into its exports may have a `{name}`"
        raise RefusalError(Cause.NAME, reason)
    if not is_hoisted and statement.start_byte < function.statement.start_byte:
        reason = f"{module.place(statement)} exports its names before `{name}` is defined"
        raise RefusalError(Cause.ORDER, reason)
    return style.with_item(module, look, value, name)


def _is_data(item: Node) -> bool:
    """It makes the exports a thing of some shape, such as a rule, a command or settings."""
    value = item.child_by_field_name("value")
    is_constant = field(item, "key").isupper()
    return bool(value and not is_constant and value.type in _DATA)
