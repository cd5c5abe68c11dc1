"""Writes a function, with what it needs, into another module."""

import posixpath
import re
from itertools import pairwise

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.python import projects
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import callers, header, imports, layout, uses
from fn_registry.refactor.python.access import Access
from fn_registry.refactor.python.graph import INIT, Graph
from fn_registry.refactor.python.module import Module
from fn_registry.refactor.python.outline import IMPORTS, Import, When, imports_of, is_typing_block
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_HEADING = '"""Helpers that several tests share."""\n'


class Planting:
    """Of one function, with its constants, its helpers and their imports."""

    def __init__(self, graph: Graph, access: Access, source: Module, function: Node) -> None:
        self._graph, self._access, self._draft = graph, access, graph.draft
        self._source, self._function = source, function
        needs = source.all_needs(function)
        self._needs = {n: found for n, found in needs.items() if source.bindings(n)}
        own = {found for found in self._needs.values() if found and found.type not in IMPORTS}
        self._pieces = sorted(
            {*own, function}, key=lambda node: (node == function, node.start_byte)
        )

    @property
    def is_a_move(self) -> bool:
        """Whether no constant or helper would be in both files afterwards."""
        own = (n for n, at in self._needs.items() if at in self._pieces and at != self._function)
        is_test = languages.is_test(self._source.path)
        return all(
            (is_test or name[0] == "_") and not self._source.reads(name, self._pieces)
            for name in own
        )

    @property
    def needs_the_project(self) -> bool:
        path = self._source.path
        statements = [*self._needs.values(), *uses.descendants(self._function, *IMPORTS)]
        found = (one for n in statements if n and n.type in IMPORTS for one in imports_of(n))
        return any(self._graph.target(path, imported) for imported in found)

    def write(self, home: str, old: str, new: str) -> None:
        source, draft = self._source, self._draft
        self._require_movable(home)
        if not draft.exists(home):
            self._create(home)
        target = Module(draft.editable(home))
        needed = [(name, at) for name, at in self._needs.items() if name != old]
        missing = [(name, at) for name, at in needed if at and self._lacks(target, name, at)]
        if not target.can_take(new, []):
            raise RefusalError(Cause.NAME, f"`{new}` is taken in {home}")
        for name in source.all_needs(self._function).keys() - self._needs.keys():
            if target.bindings(name):
                raise RefusalError(Cause.NAME, f"`{name}` means something else in {home}")
        lacking = {at for _, at in missing}
        self._append(
            target, [n for n in self._pieces if n in lacking or n == self._function], old, new
        )
        for name, statement in missing:
            if statement.type in IMPORTS:
                self._import(home, name, statement)

    def _require_movable(self, home: str) -> None:
        source = self._source
        for name, declaration in self._needs.items():
            holder = uses.top_statement(declaration) if declaration else None
            if not holder or (holder != declaration and not is_typing_block(holder)):
                raise RefusalError(Cause.STATE, f"`{name}` in {source.path} has no one meaning")
        if any(one.name == "*" for one, _ in self._graph.outline(source.path).imports):
            raise RefusalError(Cause.NAME, f"{source.path} has an `import *`")
        inner = (n for piece in self._pieces for n in uses.descendants(piece, "relative_import"))
        if posixpath.dirname(home) != posixpath.dirname(source.path) and (
            node := next(inner, None)
        ):
            raise RefusalError(Cause.LAYOUT, f"the import at {source.place(node)} is relative")
        widths = (layout.style_of(self._draft, path).width for path in (home, source.path))
        if len(set(widths)) > 1:
            raise RefusalError(Cause.LAYOUT, f"{home} has another line length than {source.path}")

    def _create(self, home: str) -> None:
        graph, like = self._graph, self._source.path
        if not home.endswith(".py") or graph.is_folder(home.removesuffix(".py")):
            raise RefusalError(Cause.OUT_OF_REACH, f"no import could name {home}")
        folder, new = posixpath.dirname(home), []
        while folder and not graph.is_folder(folder):
            new.append(posixpath.join(folder, INIT))
            folder = posixpath.dirname(folder)
        if new and graph.exists(f"{posixpath.dirname(new[-1])}.py"):
            raise RefusalError(Cause.NAME, f"{posixpath.dirname(new[-1])}.py is in the way")
        self._access.require_no_library_hidden([home, *new][-1])
        for package in (path for path in new if path != home):
            graph.create(package, "", like)
        parts = [_HEADING] if languages.is_test(home) else []
        if graph.outline(like).postpones_annotations:
            parts.append("from __future__ import annotations\n")
        graph.create(home, "\n".join(parts), like)

    def _lacks(self, target: Module, name: str, declaration: Node) -> bool:
        """Whether the two mean the same by a name that both have is for the proof to say."""
        theirs = target.declaration(name)
        if not theirs and not target.can_take(name, []):
            raise RefusalError(Cause.NAME, f"`{name}` is taken in {target.path}")
        if (
            theirs
            and theirs.parent != target.file.root
            and declaration.parent == self._source.file.root
        ):
            raise RefusalError(Cause.NAME, f"{target.path} may lack `{name}` when it runs")
        if theirs and declaration.type == "import_statement":  # `import a.b` beside `import a.c`
            return any(
                i not in imports_of(theirs) for i in imports_of(declaration) if i.bound == name
            )
        return not theirs

    def _append(self, target: Module, pieces: list[Node], old: str, new: str) -> None:
        source, file = self._source, target.file
        self._require_annotations(target.path)
        staying = [node for node in source.file.top if node not in pieces]
        renames = callers.renaming(source, old, new, staying) if old != new else []
        if renames is None or (old != new and new in self._needs):
            raise RefusalError(Cause.NAME, f"`{old}` in {source.path} cannot be called `{new}`")
        renames += [Splice.over(node, new) for node in source.bindings(old) if old != new]
        texts = [self._text(piece, renames) for piece in pieces]
        code = uses.code_in(file.root)
        ends = [node.end_byte for node in code if node.type.endswith("_definition")]
        is_run = self._graph.outline(target.path).is_script
        end = splices.line_end(file, ends[-1] - 1) if is_run and ends else len(file.source)
        start = len(file.source[:end].rstrip())
        lead = "\n\n\n" if start else ""
        if code and not code[-1].type.endswith("_definition") and "def " not in texts[0]:
            lead = "\n\n"
        body = "\n\n\n".join(texts)
        for first, second in pairwise(pieces):
            if first.type == second.type == "expression_statement":
                text = self._text(second, renames)
                body = body.replace(f"\n\n\n{text}", f"\n{text}")
        self._draft.edit(target.path, [Splice(start, end, f"{lead}{body}\n")])

    def _require_annotations(self, home: str) -> None:
        """Those that were never evaluated may need a later Python, or a later name."""
        outline = self._graph.outline
        if (
            outline(home).postpones_annotations
            or not outline(self._source.path).postpones_annotations
        ):
            return
        manifest = self._draft.text(projects.manifest_of(self._draft, home))
        is_recent = re.search(r"python\W+3\.[1-9]\d", manifest)
        types = " ".join(
            text_of(n) for piece in self._pieces for n in uses.descendants(piece, "type")
        )
        if not (is_recent and not re.search(r"""["']""", types)) and re.search(r"[|\[]", types):
            raise RefusalError(
                Cause.BUILD, f"{home} evaluates annotations, unlike {self._source.path}"
            )

    def _text(self, piece: Node, renames: list[Splice]) -> str:
        file = self._source.file
        start = [*header.comments_of(file, piece), piece][0].start_byte
        end = splices.line_end(file, piece.end_byte - 1) - 1
        inside = [change for change in renames if start <= change.start < end]
        callers.require_same_wrapping(
            self._source, inside, layout.style_of(self._draft, file.path).width
        )
        text = file.source[start:end].decode()
        moved = (Splice(change.start - start, change.end - start, change.text) for change in inside)
        return splices.applied(text, text, moved, "\n")

    def _import(self, home: str, name: str, statement: Node) -> None:
        graph, path = self._graph, self._source.path
        imported = next(one for one in imports_of(statement) if one.bound == name)
        is_typing = statement.parent != self._source.file.root
        if origin := graph.resolve(path, imported.source):
            if imported.source.startswith("."):
                imported = imported._replace(source=self._access.spelling.source(home, origin))
            if graph.resolve(home, imported.source) != origin or origin == home:
                raise RefusalError(Cause.OUT_OF_REACH, f"{home} could not import `{name}`")
        elif imported.source.startswith("."):
            raise RefusalError(Cause.OUT_OF_REACH, f"{path} takes `{name}` from an unknown module")
        if is_typing:
            self._import_for_typing(home, imported)
        else:
            self._access.require_harmless(home, imported)
            imports.add(graph, home, imported)

    def _import_for_typing(self, home: str, imported: Import) -> None:
        graph = self._graph
        if (
            graph.outline(self._source.path).postpones_annotations
            > graph.outline(home).postpones_annotations
        ):
            raise RefusalError(Cause.BUILD, f"{home} would evaluate `{imported.bound}`")
        if block := next(filter(is_typing_block, self._draft.editable(home).top), None):
            imports.add(graph, home, imported, block=block.child_by_field_name("consequence"))
            return
        if (Import("typing", "TYPE_CHECKING"), When.ALWAYS) not in graph.outline(home).imports:
            imports.add(graph, home, Import("typing", "TYPE_CHECKING"))
        file, style = self._draft.editable(home), layout.style_of(self._draft, home)
        line = imports.spelt([imported], style.indent, style)
        end = splices.line_end(file, header.end_of(file))
        self._draft.edit(home, [Splice.at(end, f"\nif TYPE_CHECKING:\n{style.indent}{line}\n")])
