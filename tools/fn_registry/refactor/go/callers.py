"""Finds the uses of a function, and points them at another."""

from typing import NamedTuple

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.go import guards, naming, scopes
from fn_registry.refactor.go.change import Change
from fn_registry.refactor.go.packages import Packages, folder_of, is_cut_short, is_test
from fn_registry.refactor.shared.merger import Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice
from fn_registry.refactor.shared.trees import walk


class Caller(NamedTuple):
    file: Parsed
    uses: list[Node]  # each a bare name, or the whole of `package.Name`


def find(packages: Packages, function: Copy) -> list[Caller]:
    """Those of its own package come also if they only mention it."""
    path, name = function
    found = []
    for member in packages.holding(name, path):
        file = _read(packages, member)
        found.append(Caller(file, scopes.uses(file, name)))
    if not name[0].isupper():
        return found
    imported = packages.import_path(path)
    beside = packages.folder(folder_of(path)).heads
    for other in beside if is_test(path) else packages.draft.mentioning(name):
        alias = packages.head(other).imports.get(imported) if other.endswith(".go") else None
        if alias == ".":
            raise RefusalError(Cause.CALLERS, f"{other} may use `{name}` through a dot import")
        if alias is not None:
            file = _read(packages, other)
            selections = map(
                scopes.selection, scopes.uses(file, alias or packages.head(path).package)
            )
            if uses := [node for node, member in filter(None, selections) if member == name]:
                found.append(Caller(file, uses))
    return found


def require_constant_patterns(packages: Packages, file: Parsed, pieces: list[Node]) -> None:
    """The proof, which reads one file, takes a variable with a compiled pattern for a constant."""
    for node in scopes.needed(file, pieces) if "regexp." in file.text else ():
        if node.type == "var_spec" and field(node, "value").startswith("regexp."):
            _require_never_set(packages, Copy(file.path, field(node, "name")))


def _require_never_set(packages: Packages, variable: Copy) -> None:
    for file, uses in find(packages, variable):
        for use in uses:
            holder, statement, *_ = ancestors(use)
            is_assigned = statement.type == "assignment_statement" and statement.child(0) == holder
            if is_assigned or holder.type == "unary_expression":
                reason = f"{scopes.place(file, use)} may set `{variable.name}` anew"
                raise RefusalError(Cause.STATE, reason)


def _read(packages: Packages, path: str) -> Parsed:
    """A file need be editable only if it is to be edited, but all must be understood."""
    file = packages.draft.parsed(path)
    if file and file.root and not file.has_error and not is_cut_short(file.text):
        return file
    return packages.draft.editable(path)


def redirect(change: Change, callers: list[Caller], old: Copy, new: Copy) -> None:
    for file, uses in callers:
        remaining = [use for use in uses if not change.covers(file.path, use.start_byte)]
        for use in remaining:
            guards.require_no_identity(file, use)
            change.respell(file, use, change.reference(file, use, *new))
        if change.packages.are_together(file.path, old.path) and _is_editable(change, file):
            naming.mend_mentions(change, file, old.name, change.spelling(file.path, *new))


def _is_editable(change: Change, file: Parsed) -> bool:
    try:
        return bool(change.draft.editable(file.path))
    except RefusalError:
        return False


def forward(change: Change, file: Parsed, function: Node, kept: Copy) -> Node:
    """Leaves the function as a call of the keeper, and returns the body that goes."""
    at = f"`{field(function, 'name')}` at {scopes.place(file, function)}"
    body, parameters = map(function.child_by_field_name, ("body", "parameters"))
    assert body and parameters
    inside = [node for node in body.named_children if node.type == "statement_list"]
    if not inside or "\n" not in text_of(inside[0]).strip():
        raise RefusalError(Cause.CALLERS, f"{at} is public, and no longer than a call would be")
    outside_literals = walk(body, but="func_literal")
    if any(node.type == "identifier" and text_of(node) == "recover" for node in outside_literals):
        raise RefusalError(Cause.CALLERS, f"{at} is public, and recovers only if itself deferred")
    declarations = [node for node in parameters.named_children if node.type != "comment"]
    names = [text_of(name) for name in scopes.declared(parameters)]
    if "_" in names or (declarations and not names):
        raise RefusalError(Cause.CALLERS, f"{at} is public, and has a parameter without a name")
    spread = "..." * any(node.type.startswith("variadic") for node in declarations)
    generic = function.child_by_field_name("type_parameters")
    types = f"[{', '.join(map(text_of, scopes.declared(generic)))}]" if generic else ""
    call = f"{change.reference(file, inside[0], *kept)}{types}({', '.join(names)}{spread})"
    statement = f"return {call}" if field(function, "result") else call
    change.add(file.path, Splice.over(body, f"{{\n\t{statement}\n}}"))
    return body
