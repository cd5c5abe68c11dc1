"""Has the users of a copy, in its own file and in others, use the keeper."""

import re
from collections.abc import Callable

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.python import projects
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.python import callers, header, imports, layout, safety, uses
from fn_registry.refactor.python.access import Access
from fn_registry.refactor.python.callers import Keywords
from fn_registry.refactor.python.graph import INIT, Graph
from fn_registry.refactor.python.module import Module
from fn_registry.refactor.python.outline import IMPORTS, Import, imports_of
from fn_registry.refactor.python.reaches import Reach, Reaches, Way
from fn_registry.refactor.python.removal import Removal
from fn_registry.refactor.shared.merger import Block, Copy
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice


class Redirection:
    def __init__(
        self,
        graph: Graph,
        reaches: Reaches,
        access: Access,
        module: Callable[[str], Module],
        kept: Copy,
    ) -> None:
        self._graph, self._reaches, self._access, self._module = graph, reaches, access, module
        self._draft, self._kept = graph.draft, kept

    def replace(self, copy: Copy, keywords: Keywords, is_new: bool) -> None:
        is_offered = self._is_offered(copy, is_new)
        for reach in dict.fromkeys(self._reaches.of(copy.path, copy.name)):
            self._require_only_called(reach, copy)
            if reach.way is Way.IMPORT and not is_offered:
                try:
                    with self._draft.attempt():
                        self._point(reach.path, copy, keywords)
                except RefusalError:
                    continue  # it goes on importing the name from where it was
        reached = self._reaches.of(copy.path, copy.name)
        if keywords.renamed and ((is_offered and not is_new) or reached):
            user = reached[0].path if reached else "code outside"
            reason = f"the parameters have other names, and {user} may pass those of `{copy.name}`"
            raise RefusalError(Cause.CALLERS, reason)
        module = self._module(copy.path)
        function, removal = module.function(copy.name), Removal(self._graph, self._reaches, module)
        is_needed = is_offered or bool(reached)
        if is_needed and copy.path == self._kept.path:
            raise RefusalError(Cause.NAME, f"others may use `{copy.name}` of {copy.path}")
        removal.delete(function, still_read={self._kept.name})
        self._rebind(module, copy.name, function, removal, keywords, is_needed)

    def call(self, block: Block, called: str, removal: Removal, replaced: list[Node]) -> None:
        module, kept = self._module(block.path), self._kept
        name = kept.name if block.path == kept.path else self._known_as(module)
        is_free = module.can_take(kept.name, replaced) and self._takes_names(module, kept.name)
        if module.hides(name or kept.name, replaced) or not (name or is_free):
            raise RefusalError(Cause.NAME, f"`{kept.name}` is taken in {block.path}")
        if not (found := re.search(rf"(?<![\w.]){called}\(", block.call)):
            raise RefusalError(Cause.LAYOUT, f"the block in {block.path} becomes no plain call")
        before = block.call[: found.start()] + (name or kept.name)
        call = before + block.call[found.end() - 1 :]
        removal.forget(replaced, still_read=set(re.findall(r"\w+", call)))
        tidying = removal.changes()
        self._draft.edit(block.path, [Splice(block.start, block.end, call), *tidying])
        above = (change for change in tidying if change.start < block.start)
        shift = sum(len(change.text.encode()) - (change.end - change.start) for change in above)
        self._wrap(block.path, block.start + shift + len(before.encode()))
        if not name:
            imports.add(self._graph, block.path, self._import(block.path, kept.name))
        self._settle(module)

    def _wrap(self, path: str, bracket: int) -> None:
        file = self._draft.editable(path)
        node = file.root.descendant_for_byte_range(bracket, bracket + 1) if file.root else None
        if node and node.parent:
            style = layout.style_of(self._draft, path)
            self._draft.edit(path, layout.wrapped_call(file, node.parent, style))

    def _is_offered(self, copy: Copy, is_new: bool) -> bool:
        """Whether code that is not in the repository, or a framework, may ask for the name."""
        if copy.name in (self._graph.outline(copy.path).exported or ()):
            return True
        if copy.name.startswith("_") or languages.is_test(copy.path):
            return False
        if self._reaches.is_asked_of_plugins(copy.name):
            return True
        is_unused = not self._module(copy.path).reads(copy.name)
        if (
            is_unused
            and not self._reaches.of(copy.path, copy.name)
            and copy.path != self._kept.path
        ):
            return True
        manifest = projects.manifest_of(self._draft, copy.path)
        is_built = manifest.endswith(("setup.py", "setup.cfg")) or re.search(
            r"(?m)^\[(?:project|build-system|tool\.poetry)\]", self._draft.text(manifest)
        )
        return bool(is_built) and not is_new and not re.search(r"(?:^|/)_(?!_)", copy.path)

    def _require_only_called(self, reach: Reach, copy: Copy) -> None:
        file = self._draft.parsed(reach.path)
        if not file or not file.root:
            raise RefusalError(Cause.FILE, f"{reach.path} uses `{copy.name}`, and cannot be read")
        module, references = Module(file), []
        for use in module.occurrences(copy.name):
            parent = use.node.parent
            if parent and parent.type == "attribute" and use.role is uses.Role.MEMBER:
                references += [parent] * (reach.way is Way.ATTRIBUTE)
        names = [one.bound for _, one in self._imports_of(module, copy)]
        for name in names if reach.way is not Way.STAR else [copy.name]:
            references += (u.node for u in module.occurrences(name) if u.role is uses.Role.READ)
        safety.require_only_called(module, copy.name, references)

    def _imports_of(self, module: Module, copy: Copy) -> list[tuple[Node, Import]]:
        """At any depth."""
        holders = (use.node.parent for use in module.occurrences(copy.name))
        statements = {_import_around(node) for node in holders}
        return [
            (statement, imported)
            for statement in sorted(filter(None, statements), key=lambda node: node.start_byte)
            for imported in imports_of(statement)
            if imported.name == copy.name
            and self._graph.resolve(module.path, imported.source) == copy.path
        ]

    def _point(self, path: str, copy: Copy, keywords: Keywords) -> None:
        """A file that imports the copy imports the keeper instead."""
        before = self._graph.actors(path)
        while found := self._imports_of(module := self._module(path), copy):
            statement, imported = found[0]
            if statement.parent != module.file.root:
                self._point_in_place(module, statement, imported, keywords)
                continue
            name = imported.bound
            is_exported = name in (self._graph.outline(path).exported or ())
            is_needed = is_exported or path.endswith(INIT) or bool(self._reaches.of(path, name))
            is_unclear = module.declaration(name) != statement or module.looks_at_itself
            if is_unclear or (is_needed and (keywords.renamed or path == self._kept.path)):
                raise RefusalError(Cause.CALLERS, f"{path} passes `{name}` on")
            removal = Removal(self._graph, self._reaches, module)
            removal.unbind(statement, name)
            removal.gone.append(statement)
            self._rebind(
                module, name, statement, removal, keywords, is_needed, bool(imported.alias)
            )
        self._graph.require_actors(path, before)

    def _point_in_place(
        self, module: Module, statement: Node, imported: Import, keywords: Keywords
    ) -> None:
        """An import inside a function stays there."""
        scope = uses.scope_of(statement)
        if not scope or len(imports_of(statement)) > 1 or module.path == self._kept.path:
            raise RefusalError(Cause.LAYOUT, f"the import at {module.place(statement)} stays")
        found = module.occurrences(imported.bound)
        reads = [u.node for u in found if u.role is uses.Role.READ and uses.holds(scope, u.node)]
        if keywords.mended(module, reads):
            raise RefusalError(Cause.CALLERS, f"{module.place(statement)} passes keywords")
        style = layout.style_of(self._draft, module.path)
        new = self._import(module.path, imported.bound)
        line = imports.spelt([new], layout.indent_at(module.file, statement), style)
        self._draft.edit(module.path, [Splice.over(statement, line)])
        self._reaches.facts(module.path)

    def _rebind(
        self,
        module: Module,
        old: str,
        origin: Node,
        removal: Removal,
        keywords: Keywords,
        is_needed: bool,
        is_chosen: bool = False,
    ) -> None:
        """`old` loses its `origin`. It stays a name if others need it, or an `as` chose it."""
        path, kept = module.path, self._kept
        references = [use.node for use in module.reads(old, removal.gone)]
        if keywords.renamed and module.hides(old, references):
            raise RefusalError(Cause.CALLERS, f"`{old}` has several meanings in {path}")
        changes = keywords.mended(module, references)
        known = kept.name if path == kept.path else self._known_as(module)
        name, width = known or kept.name, layout.style_of(self._draft, path).width
        is_free = known or (module.can_take(name, []) and self._takes_names(module, name))
        may_rename = is_free and name != old and not is_needed and not is_chosen
        renames = callers.renaming(module, old, name, removal.gone) if may_rename else None
        if renames is not None and layout.keeps_wrapping(module.file, changes + renames, width):
            changes += renames
        elif path == kept.path:
            raise RefusalError(Cause.NAME, f"the uses of `{old}` in {path} cannot be renamed")
        else:
            name = old
        callers.require_same_wrapping(module, changes, width)
        if path == kept.path and origin.type in IMPORTS:
            safety.require_defined_in_time(module, 0, module.function(kept.name).start_byte, old)
        is_imported = (references or is_needed) and name != known
        if is_imported:
            self._require_room(module, origin)
        new = self._import(path, name) if is_imported else None
        self._draft.edit(path, [*changes, *removal.changes()])
        if new:
            self._add(path, new, is_idle=not references, is_needed=is_needed)
        self._settle(module)

    def _add(self, path: str, new: Import, is_idle: bool, is_needed: bool) -> None:
        """`name as name` tells linters and type checkers that an import is for others."""
        is_listed = new.bound in (self._graph.outline(path).exported or ())
        is_taken = is_needed and (is_idle or bool(self._reaches.of(path, new.bound)))
        if is_taken and not is_listed and not new.alias:
            new = new._replace(alias=new.name)
        is_flagged = is_idle and not is_listed and new.alias != new.name
        imports.add(self._graph, path, new, imports.UNUSED if is_flagged else "")

    def _import(self, path: str, name: str) -> Import:
        kept = self._kept
        source = self._access.require(path, kept.path)
        return Import(source, kept.name, "" if name == kept.name else name)

    def _known_as(self, module: Module) -> str:
        """The name under which a file's first imports bring in the keeper; "" for none."""
        end = header.end_of(module.file)
        for statement, imported in self._imports_of(module, self._kept):
            is_first = statement.parent == module.file.root and statement.end_byte <= end
            if is_first and module.declaration(imported.bound) == statement:
                return imported.bound
        return ""

    def _takes_names(self, module: Module, name: str) -> bool:
        """Whether no other file would mistake a new name here for one of its own."""
        return not module.looks_at_itself and not self._reaches.of(module.path, name)

    def _require_room(self, module: Module, origin: Node) -> None:
        if any(one.name == "*" for one, _ in self._graph.outline(module.path).imports):
            raise RefusalError(Cause.NAME, f"the `import *` in {module.path} may hide the name")
        is_late = origin.type in IMPORTS and origin.end_byte > header.end_of(module.file)
        if is_late or header.has_late_set_up(module.file, origin):
            raise RefusalError(Cause.ORDER, f"{module.path} has code to run before its imports")

    def _settle(self, before: Module) -> None:
        """Mends the gap after the imports where something else now follows them."""
        file = self._draft.editable(before.path)
        old, new = (header.boundary(one) for one in (before.file, file))
        if old and new and text_of(old[1])[:40] != text_of(new[1])[:40]:
            self._draft.edit(file.path, header.gap_after(file, new[0]))
        self._reaches.facts(file.path)


def _import_around(node: Node | None) -> Node | None:
    while node and node.type in ("dotted_name", "aliased_import"):
        node = node.parent
    return node if node and node.type in IMPORTS else None
