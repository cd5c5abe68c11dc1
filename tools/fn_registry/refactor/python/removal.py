"""Deletes code, with the imports, constants and helpers that only it used."""

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import header, imports, layout, uses
from fn_registry.refactor.python.graph import INIT, Graph
from fn_registry.refactor.python.module import Module, definition_in
from fn_registry.refactor.python.outline import IMPORTS, imports_of, is_typing_block
from fn_registry.refactor.python.reaches import Reaches, Way
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice


class Removal:
    """Of one file as it is now. `gone` is all the code that is no longer there afterwards."""

    def __init__(self, graph: Graph, reaches: Reaches, module: Module) -> None:
        self._graph, self._reaches, self._module = graph, reaches, module
        self.gone: list[Node] = []
        self._deleted: list[Node] = []
        self._unbound: dict[Node, set[str]] = {}  # by import, the names that it loses
        self._idle: list[Node] = []  # imports that stay for others
        self._spared: set[str] = set()

    def delete(self, statement: Node, still_read: set[str] | None = None) -> None:
        self._deleted.append(statement)
        self.forget([statement], still_read)

    def forget(self, nodes: list[Node], still_read: set[str] | None = None) -> None:
        """Code that the caller replaces, with some that reads these names."""
        self.gone += nodes
        self._spared |= still_read or set()
        for name in sorted({name for node in nodes for name in self._module.needs(node)}):
            self._drop_if_unused(name)

    def unbind(self, statement: Node, name: str) -> None:
        names = self._unbound.setdefault(statement, set())
        names.add(name)
        if any(one.bound not in names for one in imports_of(statement)):
            return
        del self._unbound[statement]
        self._deleted.append(statement)
        block = statement.parent
        if block and block.parent and all(n in self._deleted for n in uses.code_in(block)):
            if not is_typing_block(block.parent) or block.parent.child_by_field_name("alternative"):
                reason = f"the block at {self._module.place(statement)} would be left empty"
                raise RefusalError(Cause.LAYOUT, reason)
            self._deleted = [node for node in self._deleted if node.parent != block]
            self.delete(block.parent)

    def _drop_if_unused(self, name: str) -> None:
        module = self._module
        if name in self._spared or module.reads(name, self.gone):
            return
        if not (declaration := module.declaration(name)):
            self._drop_submodules(name)
            return
        if declaration in self._deleted or name in self._unbound.get(declaration, ()):
            return
        is_exported = name in (self._graph.outline(module.path).exported or ())
        is_wanted = is_exported or self._is_wanted(name)
        if declaration.type not in IMPORTS:
            is_own = name.startswith("_") or languages.is_test(module.path)
            is_plain = definition_in(declaration) == declaration
            if is_own and is_plain and not is_wanted and not module.strings(name):
                self.delete(declaration)
        elif any(one.alias == one.name == name for one in imports_of(declaration)) or is_exported:
            return
        elif is_wanted or (module.path.endswith(INIT) and self._is_offered(declaration)):
            self._idle.append(declaration)
        else:
            self.unbind(declaration, name)

    def _drop_submodules(self, name: str) -> None:
        """`import a.b` and `import a.c` bind one name."""
        statements = {uses.top_statement(node) for node in self._module.bindings(name)}
        if all(n.type == "import_statement" for n in statements) and not self._is_wanted(name):
            for statement in statements.difference(self._deleted):
                self.unbind(statement, name)

    def _is_offered(self, statement: Node) -> bool:
        """A package without `__all__` offers what it takes from its modules."""
        path = self._module.path
        is_ours = self._graph.target(path, imports_of(statement)[0])
        return bool(is_ours) and self._graph.outline(path).exported is None

    def _is_wanted(self, name: str) -> bool:
        module = self._module
        found = (use.node for use in module.occurrences(name) if use.role is uses.Role.PROSE)
        texts = (text_of(n) for n in found if not any(uses.holds(g, n) for g in self.gone))
        if any(">>>" in text or text.startswith("# type:") for text in texts):
            return True
        ways = {reach.way for reach in self._reaches.of(module.path, name)}
        return bool(ways - {Way.STAR}) or (bool(ways) and self._is_taken_by_a_star(name))

    def _is_taken_by_a_star(self, name: str) -> bool:
        readers = self._reaches.of(self._module.path, name)
        return any(name in self._graph.draft.text(reach.path) for reach in readers) or (
            not (statement := self._module.declaration(name)) or statement.type not in IMPORTS
        )

    def changes(self) -> list[Splice]:
        file = self._module.file
        style = layout.style_of(self._graph.draft, file.path)
        changes = [imports.without(file, *unbound, style) for unbound in self._unbound.items()]
        for statement in set(self._idle):
            if "noqa" not in file.lines[statement.start_point[0]]:
                changes.append(self._excused(statement))
        for first, last in self._stretches():
            changes.append(self._deletion(first, last))
        return changes

    def _excused(self, statement: Node) -> Splice:
        if statement in self._unbound and statement.end_point[0] != statement.start_point[0]:
            reason = f"other files need a name that {self._module.place(statement)} imports"
            raise RefusalError(Cause.LAYOUT, reason)
        end = splices.line_end(self._module.file, statement.start_byte) - 1
        return Splice.at(end, imports.UNUSED)

    def _deletion(self, first: Node, last: Node) -> Splice:
        file = self._module.file
        change = splices.deletion(file, first, last)
        opens_block = first.parent and first.parent.type == "block" and not first.prev_named_sibling
        if opens_block:  # no blank line may take its place
            following = last.next_named_sibling or last
            start = splices.line_start(file, first.start_byte)
            return Splice(start, max(change.end, splices.line_start(file, following.start_byte)))
        source = file.source
        parted = b"\n\n" in source[first.start_byte : last.end_byte] and last.type in IMPORTS
        closes_up = (
            b"\n\n"
            not in source[max(change.start - 2, 0) : change.start]
            + source[change.end : change.end + 1]
        )
        is_inside = change.start and source[change.end :].strip()
        # The imports around it belong to two sections.
        return change._replace(text="\n") if parted and closes_up and is_inside else change

    def _stretches(self) -> list[tuple[Node, Node]]:
        """Neighbours go as one, since the gaps around them overlap."""
        file, found = self._module.file, list[tuple[Node, Node]]()
        for statement in sorted(self._deleted, key=lambda node: node.start_byte):
            first = [*self._comments(statement), statement][0]
            between = file.source[found[-1][1].end_byte : first.start_byte] if found else b"code"
            if not between.partition(b"\n")[2].strip() and b"\n" in between:
                first = found.pop()[0]
            found.append((first, statement))
        return found

    def _comments(self, statement: Node) -> list[Node]:
        """Above a run of imports or constants, a comment is about them all."""
        following = statement.next_named_sibling
        is_one_of_many = following and following.start_point[0] <= statement.end_point[0] + 1
        is_first_line = statement == uses.code_in(self._module.file.root)[0]
        if not statement.type.endswith("_definition") and (is_one_of_many or is_first_line):
            return []
        return header.comments_of(self._module.file, statement)
