"""Deletes a function, and what only it used."""

import re

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import ancestors, field, text_of
from fn_registry.refactor.go import effects, guards, scopes
from fn_registry.refactor.go.change import Change
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_HEADING = re.compile(r"//\W*(?:[-=─━]{3,}.*|(?:\w+ )?helpers?(?: functions?)?\W*)", re.IGNORECASE)


def remove(change: Change, file: Parsed, function: Node) -> None:
    change.add(file.path, deletion(file, function))
    remove_orphans(change, file, [function])
    _remove_empty_headings(change, file)


def remove_orphans(change: Change, file: Parsed, gone: list[Node]) -> None:
    """The unexported functions and constants of the file that only these pieces of it used."""
    declarations, pending, specs = dict(scopes.top_level(file)), list(gone), []
    while pending:
        names = scopes.free_names(pending.pop())
        require_known_imports(change, file, names)
        for name in dict.fromkeys(map(text_of, names)):
            node = declarations.get(name)
            if (
                not node
                or change.covers(file.path, node.start_byte)
                or change.is_kept(file.path, name)
            ):
                continue
            if _can_go(file, name, node) and _is_unused(change, file, name):
                pending.append(node)
                if _statement(node) == node or not _is_grouped(node):
                    change.add(file.path, deletion(file, _statement(node)))
                else:
                    specs.append(node)
                    change.add(file.path, _lines_of(file, node))
    for group in {_statement(spec) for spec in specs}:
        _tidy_group(change, file, group)


def require_known_imports(change: Change, file: Parsed, names: list[Node]) -> None:
    """A package need not be named as its path suggests, and then its import would stay unused."""
    imported = change.packages.import_names(file.path)
    qualifiers = {text_of(name) for name in names if scopes.selection(name)}
    for name in sorted(qualifiers - imported.keys() - guards.PREDECLARED):
        if not change.packages.declaring(name, file.path):
            raise RefusalError(
                Cause.NAME, f"it is not clear which import of {file.path} is `{name}`"
            )


def _can_go(file: Parsed, name: str, node: Node) -> bool:
    if name[0].isupper() or name in ("main", "_") or guards.directive_above(file, _statement(node)):
        return False
    if node.type == "function_declaration":
        return True
    if node.type not in ("const_spec", "var_spec") or effects.acts(node):
        return False
    # In another group, a constant's place may be its value, and columns are harder to keep.
    specs = _specs(_statement(node))
    are_plain = all(
        len(list(scopes.declared(spec))) == 1
        and field(spec, "value")
        and not (len(specs) > 1 and (field(spec, "type") or "iota" in field(spec, "value")))
        for spec in specs
    )
    return are_plain and not guards.directive_above(file, node)


def _is_unused(change: Change, file: Parsed, name: str) -> bool:
    own = dict(scopes.top_level(file))[name]
    for path in sorted(change.packages.holding(name, file.path), key=file.path.__ne__):
        other = change.draft.parsed(path)
        if not other or other.has_error:
            return False
        for use in scopes.uses(other, name, with_keys=own.type != "function_declaration"):
            is_recursion = path == file.path and scopes.holds(own, use)
            if not is_recursion and not change.covers(path, use.start_byte):
                return False
    try:
        guards.require_named_only_in_code(change.packages, file.path, name)
    except RefusalError:
        return False
    return True


def _tidy_group(change: Change, file: Parsed, group: Node) -> None:
    """Deletes one that is left empty, or else the blank lines that it would have too many."""
    if all(change.covers(file.path, spec.start_byte) for spec in _specs(group)):
        change.add(file.path, deletion(file, group))
        return
    start, blanks, is_first = splices.line_end(file, group.start_byte), [], True
    while start < group.end_byte:
        end = splices.line_end(file, start)
        if not file.source[start:end].strip():
            blanks.append(Splice(start, end))
        elif not change.covers(file.path, start):
            is_at_an_end = is_first or end > group.end_byte
            for blank in blanks if is_at_an_end else blanks[1:]:
                change.add(file.path, blank)
            blanks, is_first = [], False
        start = end


def _remove_empty_headings(change: Change, file: Parsed) -> None:
    """A line such as `// Helpers`, where all that stood under it goes."""
    sections: list[tuple[list[Node], list[Node]]] = []
    documenting = {
        c for node in file.top if node.type != "comment" for c in splices.comments_above(file, node)
    }
    for node in file.top:
        is_apart = node.type == "comment" and node not in documenting and not node.start_point[1]
        if is_apart and (not sections or sections[-1][1]):
            sections.append(([], []))
        if sections:
            sections[-1][not is_apart].append(node)
    for heading, under in sections:
        is_heading = _HEADING.fullmatch(text_of(heading[0])) and len(heading) <= 3
        if is_heading and under and all(change.covers(file.path, n.start_byte) for n in under):
            change.add(file.path, splices.deletion(file, heading[0], heading[-1]))


def _statement(node: Node) -> Node:
    return [node, *ancestors(node)][-2]


def _specs(statement: Node) -> list[Node]:
    return list(dict.fromkeys(name.parent for name in scopes.declared(statement) if name.parent))


def _is_grouped(spec: Node) -> bool:
    return spec.start_point[0] != _statement(spec).start_point[0]


def deletion(file: Parsed, node: Node) -> Splice:
    return splices.deletion(file, [*splices.comments_above(file, node), node][0], node)


def _lines_of(file: Parsed, spec: Node) -> Splice:
    first = [*splices.comments_above(file, spec), spec][0]
    deletion(file, spec)  # which refuses a line that has other code
    return Splice(splices.line_start(file, first.start_byte), splices.line_end(file, spec.end_byte))
