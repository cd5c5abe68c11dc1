"""Merges copies in ES modules and CommonJS."""

import re
from functools import cached_property

from fn_registry import languages
from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.match.code.relation import Piece, relate
from fn_registry.refactor.javascript import (
    callers,
    comments,
    exporting,
    functions,
    homes,
    importing,
    names,
    outline,
    planting,
    roles,
    style,
)
from fn_registry.refactor.javascript.editor import Editor
from fn_registry.refactor.javascript.functions import Function
from fn_registry.refactor.javascript.graph import SOURCES
from fn_registry.refactor.javascript.importing import Wanted
from fn_registry.refactor.javascript.outline import WHOLE, Outline
from fn_registry.refactor.javascript.reach import Reach
from fn_registry.refactor.shared import fit
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.merger import Block, Copy, Merger
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_MOST_HOMES = 2


class JavaScriptMerger(Merger):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._reach = Reach(draft)

    def replace(self, copy: Copy, kept: Copy) -> Copy:
        ours, theirs = self._function(copy), self._function(kept)
        if copy.path != kept.path:
            self._reach.require(ours.module, theirs.module)
        functions.require_interchangeable(self.draft, self._reach.survey, ours, theirs)
        self._require_movable(ours)
        comment = comments.text_above(ours.module, ours.statement)
        editor, used = (
            Editor(self.draft, self._reach, ours.module),
            ours.module.needs(ours.statement),
        )
        keyword, wanted = self._reach.keyword(ours.module) if copy.path != kept.path else "", None
        if copy.path == kept.path:
            self._replace_within(ours, theirs, editor)
        elif ours.exported or ours.module.uses(ours.local):
            wanted = self._replace_by_import(ours, kept, editor)
        else:
            self.draft.edit(copy.path, [comments.deletion(ours.module, ours.statement)])
        editor.finish(wanted, keyword, used)
        kept = kept if theirs.is_assigned else self._as_named(kept.path, theirs.local)
        theirs = self._function(kept)
        renamed = dict(zip(ours.parameters, theirs.parameters, strict=False))
        renamed[ours.local] = theirs.local
        better = comments.better(theirs.module, theirs.statement, comment, renamed)
        self.draft.edit(kept.path, better)
        return kept

    def call(self, block: Block, kept: Copy) -> Copy:
        module, theirs = self._outline(block.path), self._function(kept)
        functions.require_plain(self.draft, theirs)
        self._reach.require_no_early_caller(block.path, is_exported=False)
        editor, wanted, keyword = Editor(self.draft, self._reach, module), None, ""
        if block.path == kept.path:
            functions.require_defined_in_time(theirs)
            local = theirs.local
        else:
            self._reach.require(module, theirs.module)
            keyword, name = self._reach.keyword(module), self._export(kept)
            if not (local := importing.local_name(self._reach.graph, module, kept.path, name)):
                local = callers.name_for(theirs, name)
                wanted = Wanted(self._reach.specifier(module, kept.path, name), name, local)
        is_taken = wanted and not callers.is_free(module, local)
        if is_taken or not callers.is_visible(module, local, [block.start]):
            raise RefusalError(Cause.NAME, f"`{local}` means something else in {block.path}")
        call = re.sub(
            rf"(?<![\w$.]){re.escape(kept.name)}(?=\()", lambda _: local, block.call, count=1
        )
        words = re.findall(r"[\w$]+", module.source[block.start : block.end].decode())
        used = [w for w in dict.fromkeys(words) if w in module.imported or w in module.declarations]
        inside = range(block.start, block.end)
        used = [w for w in used if any(use.start_byte in inside for use in module.uses(w))]
        change = callers.statement(module, editor.look, block.start, block.end, call)
        self.draft.edit(block.path, [change])
        editor.finish(wanted, keyword, used)
        return kept

    def plant(self, copy: Copy, home: str) -> Copy:
        function = self._function(copy)
        function.require_declared()
        if not home.endswith(SOURCES):
            raise RefusalError(Cause.LANGUAGE, f"{home} is no TypeScript or JavaScript file")
        if not self.draft.exists(home):
            self.draft.create(home, "", like=copy.path)
        module, planted = self._outline(home), Copy(home, function.local)
        if module.statements and self._holds(planted, copy):
            return planted
        roles.require_importable(self._reach.graph, module)
        self._reach.require_alike(function.module, module, is_moved=True)
        if self._reach.graph.package(home).folder != self._reach.graph.package(copy.path).folder:
            planting.require_dependencies(self._reach, function, home)
        editor = planting.write(self.draft, self._reach, function, module)
        exporting.require_room(self.draft, self._reach, home, function.local, set())
        keyword = self._reach.keyword(function.module)
        self.draft.edit(home, exporting.exported(self._function(planted), editor.look, keyword))
        return planted

    def imports(self, path: str) -> set[str]:
        found = (one.specifier for one in self._outline(path).imports)
        return {self._reach.graph.resolve(path, specifier) for specifier in found} - {""}

    def shared_homes(self, copies: list[Copy]) -> list[str]:
        """Those that they all use, for any helper or for the topic of just these files."""
        paths = list(dict.fromkeys(copy.path for copy in copies))
        used = sorted(set.intersection(*map(self.imports, paths)))
        near = [
            home for home in homes.near(self._reach.graph, self._helpers, paths) if home in used
        ]
        topical = [h for h in used if homes.is_for_a_topic(h) and homes.is_for_just(h, paths)]
        return self._fitting(copies, [*near, *filter(homes.is_for_helpers, used), *topical])

    def further_homes(self, copies: list[Copy], may_create: bool) -> list[str]:
        """What neighbours share is about their folder's subject, and no helper for all."""
        if not self._can_move(copies[0]):
            return []
        graph, paths = self._reach.graph, list(dict.fromkeys(copy.path for copy in copies))
        function, near = self._function(copies[0]), homes.near(graph, self._helpers, paths)
        new = homes.new(graph, paths, function) if may_create else []
        is_local = new and homes.are_neighbours(paths) and not languages.is_test(paths[0])
        topical = filter(homes.is_for_a_topic, set.intersection(*map(self.imports, paths)))
        own = [home for home in near if homes.is_for_just(home, paths) or not is_local]
        own += [] if may_create else sorted(topical)
        return self._fitting(copies, own) + self._fitting(copies, new)

    def _fitting(self, copies: list[Copy], found: list[str]) -> list[str]:
        is_test = languages.is_test(copies[0].path)
        alike = [home for home in dict.fromkeys(found) if languages.is_test(home) == is_test]
        if not (alike and self._can_move(copies[0])):
            return []
        # What needs the project's own modules is no helper for all.
        needed = (
            set() if is_test else planting.modules_needed(self._reach, self._function(copies[0]))
        )
        paths = [copy.path for copy in copies]

        def fits(home: str) -> bool:
            is_theirs = not self.draft.exists(home) or homes.is_for_just(home, paths)
            return is_theirs or needed <= {home, *self.imports(home)}

        return list(filter(fits, alike))[:_MOST_HOMES]

    def suits(self, kept: Copy, user: str) -> bool:
        """A file of components that exports anything else is no longer reloaded in place."""
        if user == kept.path or self._function(kept).exported or fit.holds_helpers(kept.path):
            return True
        if kept.path.endswith("sx") and not kept.name[0].isupper():
            return False
        text, is_used = self.draft.text(kept.path), kept.path in self.imports(user)
        return not fit.is_a_stranger(self.definition(kept), [text], user, is_used)

    def _can_move(self, copy: Copy) -> bool:
        try:
            return not planting.would_be_split(self._function(copy))
        except RefusalError:
            return False

    @cached_property
    def _helpers(self) -> list[str]:
        return list(filter(homes.is_for_helpers, self.draft.paths))

    def _outline(self, path: str) -> Outline:
        if not path.endswith(SOURCES):
            raise RefusalError(Cause.FILE, f"{path} is not a plain module")
        return outline.of(self.draft.editable(path))

    def _function(self, copy: Copy) -> Function:
        self._outline(copy.path)
        return functions.of(self.definition(copy))

    def _as_named(self, path: str, local: str) -> Copy:
        """The index knows a function by the name that it is exported under."""
        module = self._outline(path)
        statement = module.declarations[local][0]
        found = (d for d in module.file.definitions if names.holds(statement, d.node))
        return Copy(path, next(found).symbol)

    def _holds(self, there: Copy, copy: Copy) -> bool:
        """Whether it was planted already, as a helper of another function."""
        if there.name not in self._outline(there.path).declarations:
            return False
        try:
            found = [self.definition(one) for one in (copy, there)]
        except RefusalError:
            return False
        ours, theirs = (Piece(one.file, one.line, one.end_line, True) for one in found)
        return relate(ours, theirs, self.draft).name == "same"

    def _require_movable(self, copy: Function) -> None:
        path = copy.module.path
        self._reach.require_no_early_caller(path, bool(copy.exported))
        if not copy.exported:
            return
        if roles.has_meaningful_exports(self._reach.graph, path):
            reason = f"a framework gives the export `{copy.local}` of {path} a meaning"
            raise RefusalError(Cause.CALLERS, reason)
        self._reach.require_unmocked(path, path)

    def _replace_within(self, ours: Function, theirs: Function, editor: Editor) -> None:
        module = ours.module
        ours.require_declared()
        if editor.is_global(ours.local):
            reason = f"other files may call `{ours.local}`, as {module.path} is a classic script"
            raise RefusalError(Cause.SCRIPT, reason)
        functions.require_defined_in_time(theirs)
        functions.require_no_siblings(ours, theirs)
        if all(any(map(callers.is_tag, module.uses(one.local))) for one in (ours, theirs)):
            reason = f"React tells `{ours.local}` from `{theirs.local}` in {module.path}"
            raise RefusalError(Cause.REFLECTION, reason)
        if not callers.can_rename(ours, theirs.local):
            reason = f"`{theirs.local}` cannot stand for `{ours.local}` all through {module.path}"
            raise RefusalError(Cause.NAME, reason)
        if not callers.keeps_its_layout(ours, editor.look, theirs.local):
            reason = f"with the name `{theirs.local}`, lines of {module.path} would wrap otherwise"
            raise RefusalError(Cause.LAYOUT, reason)
        removal = callers.removed(ours, editor.look, theirs.local)
        if (
            removal.text.startswith("export default")
            and ours.statement.start_byte < theirs.statement.start_byte
        ):
            raise RefusalError(Cause.ORDER, f"{ours.place} would export `{theirs.local}` too early")
        self.draft.edit(module.path, [removal, *callers.renamed(ours, theirs.local)])

    def _replace_by_import(self, ours: Function, kept: Copy, editor: Editor) -> Wanted | None:
        module, look = ours.module, editor.look
        name = self._export(kept, leaving=module.path if kept.name in ours.exported else "")
        specifier = self._reach.specifier(module, kept.path, name)
        if not (module.uses(ours.local) or ours.is_assigned):
            self.draft.edit(module.path, [callers.removed(ours, look, name, specifier)])
            return None
        known = importing.local_name(self._reach.graph, module, kept.path, name)
        whole = (
            importing.local_name(self._reach.graph, module, kept.path, WHOLE)
            if name != DEFAULT and not known
            else ""
        )
        member = f"{whole}.{name}"
        if (
            whole
            and callers.can_qualify(ours, whole)
            and callers.keeps_its_layout(ours, look, member)
        ):
            self.draft.edit(
                module.path, [callers.removed(ours, look, member), *callers.renamed(ours, member)]
            )
            return None
        local = known or callers.name_for(self._function(kept), name)
        is_safe = (known or callers.is_free(module, local)) and callers.can_rename(ours, local)
        if ours.exported or not (is_safe and callers.keeps_its_layout(ours, look, local)):
            local = ours.local
        changes = [callers.removed(ours, look, local), *callers.renamed(ours, local)]
        self.draft.edit(module.path, changes)
        return None if local == known else Wanted(specifier, name, local)

    def _export(self, kept: Copy, leaving: str = "") -> str:
        """The name that it is exported under, once it is."""
        function = self._function(kept)
        if function.exported:
            return function.exported[0]
        self.draft.edit(kept.path, self._exporting(function, leaving))
        return function.local

    def _exporting(self, function: Function, leaving: str = "") -> list[Splice]:
        module = function.module
        exporting.require_room(self.draft, self._reach, module.path, function.local, {leaving})
        return exporting.exported(
            function, style.of(self.draft, module), self._reach.keyword(module)
        )


MERGER = JavaScriptMerger
