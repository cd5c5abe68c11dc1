"""Writes a function once more, with what it needs, into another file."""

import posixpath
import re
from dataclasses import replace

from tree_sitter import Node

from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.javascript import callers, comments, loading, names, outline, style
from fn_registry.refactor.javascript.editor import Editor, has_classic_jsx
from fn_registry.refactor.javascript.functions import Function
from fn_registry.refactor.javascript.graph import package_of
from fn_registry.refactor.javascript.importing import Wanted
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.reach import Reach
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice
from fn_registry.refactor.shared.trees import walk


def write(draft: Draft, reach: Reach, function: Function, home: Outline) -> Editor:
    """Not yet exported. A name that the home has already is left to the proof that follows."""
    source, keyword = function.module, reach.keyword(function.module)
    is_new = not home.statements
    editor = Editor(draft, reach, home, _look(draft, source, home))
    if not callers.is_free(home, function.local):
        raise RefusalError(Cause.NAME, f"{home.path} has a `{function.local}` already")
    imports, statements = _needed(reach, function, home)
    texts = [comments.text_above(source, n) + text_of(outline.inner(n)) for n in statements]
    if (indent := style.of(draft, source).indent) != editor.look.indent:
        if any(style.is_verbatim(part) for node in statements for part in walk(node)):
            raise RefusalError(
                Cause.LAYOUT, f"{home.path} is indented otherwise than {source.path}"
            )
        texts = [_indented(text, indent, editor.look.indent) for text in texts]
    if is_new and "use strict" in reach.graph.loading(source.path).directives:
        texts.insert(0, text_of(source.directives[0]))
    draft.edit(home.path, [_placed(home, "\n\n".join(texts))])
    for wanted in imports:
        editor.add_import(wanted, keyword, last=is_new)
    if not is_new:
        editor.require_undisturbed()
    return editor


def would_be_split(function: Function) -> bool:
    """Whether moving it would copy something that other code in its file needs too."""
    module = function.module
    needed = [name for name in module.all_needs(function.statement) if name in module.declarations]
    moved = [function.statement, *(module.declarations[name][0] for name in needed)]
    private = (name for name in needed if not module.exported_as(name))
    return any(outline.top_of(use) not in moved for name in private for use in module.uses(name))


def has_markup(function: Function) -> bool:
    module = function.module
    needed = (module.declarations.get(name, []) for name in module.all_needs(function.statement))
    statements = (function.statement, *(node for found in needed for node in found))
    return any(node.type.startswith("jsx") for top in statements for node in walk(top))


def modules_needed(reach: Reach, function: Function) -> set[str]:
    """The repository's files that it takes a name from."""
    module = function.module
    imported = module.imported.keys() & module.all_needs(function.statement)
    found = {reach.graph.resolve(module.path, module.imported[n][0].specifier) for n in imported}
    return found - {""}


def require_dependencies(reach: Reach, function: Function, home: str) -> None:
    module = function.module
    for name in module.all_needs(function.statement):
        specifier = module.imported[name][0].specifier if name in module.imported else "node:"
        package = package_of(specifier)
        if package != "node:" and not reach.graph.package(home).depends_on(package):
            reason = f"the package of {home} does not depend on `{specifier}`"
            raise RefusalError(Cause.DEPENDENCY, reason)


def _indented(text: str, old: str, new: str) -> str:
    return re.sub(f"(?m)^(?:{old})+", lambda found: new * (len(found[0]) // len(old)), text)


def _look(draft: Draft, source: Outline, home: Outline) -> style.Style:
    ours, theirs = style.of(draft, source), style.of(draft, home)
    if not home.statements:
        return replace(ours, width=theirs.width, is_formatted=theirs.is_formatted)
    if theirs.is_formatted and replace(ours, indent=theirs.indent) != theirs:
        raise RefusalError(Cause.LAYOUT, f"{home.path} is formatted otherwise than {source.path}")
    return theirs


def _needed(reach: Reach, function: Function, home: Outline) -> tuple[list[Wanted], list[Node]]:
    source, imports, statements = function.module, [], [function.statement]
    pending = source.needs(function.statement)
    if has_markup(function):
        if not home.path.endswith("sx") and source.path.endswith("sx"):
            raise RefusalError(Cause.BUILD, f"{home.path} cannot hold JSX")
        is_classic = has_classic_jsx(reach, source.path)
        pending += [n for n in ("React", "h") if is_classic and n in source.imported]
    seen = {function.local}
    for name in pending:  # it grows
        is_there = name in seen or name in home.declarations or name in home.imported
        seen.add(name)
        if is_there:
            continue
        if not callers.is_free(home, name):
            raise RefusalError(Cause.NAME, f"`{name}` means something else in {home.path}")
        if name in source.imported:
            imports.append(_import(reach, source, name, home))
            continue
        statement, *others = source.declarations[name]
        if outline.inner(statement).type in outline.TYPES and name in source.exported_as(name):
            imports.append(Wanted(reach.specifier(home, source.path, name), name, name, True))
        elif others or source.exported_as(name) or loading.acts(source, statement):
            reason = f"`{function.local}` needs `{name}`, which must stay in {source.path}"
            raise RefusalError(Cause.STATE, reason)
        elif statement not in statements:
            statements.append(statement)
            pending += source.needs(statement)
    order = {name: at for at, name in enumerate(source.imported)}
    imports.sort(key=lambda wanted: order.get(wanted.local, len(order)))
    return imports, sorted(statements, key=lambda node: node.start_byte)


def _import(reach: Reach, source: Outline, name: str, home: Outline) -> Wanted:
    found, binding = source.imported[name]
    specifier, graph = found.specifier, reach.graph
    target = graph.resolve(source.path, specifier)
    is_beside = posixpath.dirname(source.path) == posixpath.dirname(home.path)
    if target == home.path or re.search(r"\b(?:with|assert) *\{", text_of(found.statement)):
        raise RefusalError(Cause.LAYOUT, f"the import of `{name}` cannot move to {home.path}")
    if target and graph.resolve(home.path, specifier) != target:
        specifier = reach.specifier(home, target, binding.name.replace("*", DEFAULT))
    elif not target and specifier.startswith(".") and not is_beside:
        raise RefusalError(Cause.BUILD, f"`{specifier}` in {source.path} is no file of the project")
    return Wanted(specifier, binding.name, name, binding.is_type)


def _placed(home: Outline, text: str) -> Splice:
    """Last, but for the statements at the end that only export."""
    statements = list(home.statements)
    while statements and _only_exports(statements[-1]):
        statements.pop()
    if statements and len(statements) < len(home.statements):
        at = splices.line_end(home.file, statements[-1].end_byte)
        return Splice.at(at, f"\n{text}\n")
    if home.statements and not statements:
        return Splice.at(comments.start_of(home, home.statements[0]), f"{text}\n\n")
    end = len(home.source.rstrip())
    if not end:
        return Splice(0, len(home.source), f"{text}\n")
    return Splice.at(end, f"\n\n{text}")


def _only_exports(statement: Node) -> bool:
    target, value = outline.assignment_of(statement)
    if "exports" in target:
        return value is not None and value.type not in names.FUNCTIONS
    is_own = statement.child_by_field_name("source") is None
    return statement.type == "export_statement" and is_own and not outline.declared_by(statement)
