"""`fn merge` for Go, where a name belongs to a package and not to a file."""

import re

from tree_sitter import Node

from fn_registry.languages.shared.parsed import Parsed
from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.go import (
    blocks,
    callers,
    effects,
    guards,
    homes,
    naming,
    reach,
    removal,
    scopes,
)
from fn_registry.refactor.go.change import Change
from fn_registry.refactor.go.packages import Packages, folder_of
from fn_registry.refactor.shared import fit, splices
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.merger import Block, Copy, Merger
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice


class GoMerger(Merger):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._packages = Packages(draft)
        self._shared_names: dict[Copy, str] = {}  # for a copy that may get a shared home

    def replace(self, copy: Copy, kept: Copy) -> Copy:
        packages = self._packages
        file, function = self._plain(copy)
        if kept.name.endswith(homes.MOVING):
            name = homes.finish_moving(Change(packages), (file, function), self._function(kept))
            return Copy(kept.path, name)
        self._require_a_keeper(kept, copy)
        naming.require_one_meaning(kept, copy)
        effects.require_same_order(packages, file, function)
        is_known_outside = copy not in self.added and not reach.is_closed(packages, copy.path)
        is_public = copy.name[0].isupper() and is_known_outside
        if not packages.are_together(copy.path, kept.path):
            self._require_reach(copy.path, kept)
            naming.require_not_on_purpose(file, function)
            self._require_portable(file, [function])
        users = [copy.path] if is_public else self._users(copy, function)
        for user in users or [copy.path]:
            self._require_reach(user, kept)
        comment = naming.doc_text(file, function)
        kept = self._exported_for(users, self._named_for_both(kept, copy))
        file, function = self._function(copy)
        change = Change(packages)
        if is_public:
            removal.remove_orphans(change, file, [callers.forward(change, file, function, kept)])
        else:
            removal.remove(change, file, function)
            callers.redirect(change, callers.find(packages, copy), copy, kept)
        change.make()
        kept = self._named_for_both(kept, copy)  # the copy's own name is free now
        if better := naming.better_doc(comment, copy.name, *self._function(kept)):
            self.draft.edit(kept.path, [better])
        return kept

    def call(self, block: Block, kept: Copy) -> Copy:
        self._require_a_keeper(kept, None)
        self._require_reach(block.path, kept)
        file, old_name = self.draft.editable(block.path), kept.name
        gone = blocks.leaves(file, block)
        callers.require_constant_patterns(self._packages, file, gone)
        if not self._packages.are_together(block.path, kept.path):
            home, function = self._function(kept)
            self._require_portable(home, [function])
            self._require_portable(file, gone)
        qualifier = Change(self._packages).spelling(block.path, kept.path, "")
        blocks.require_types(file, block, self._function(kept)[1], qualifier)
        kept = self._exported_for([block.path], kept)
        callee = re.search(rf"(?<![\w.]){old_name}(?=\()", block.call)
        if not callee or file.text != self.draft.text(block.path):
            raise RefusalError(Cause.LAYOUT, f"the call cannot be spelt in {block.path}")
        change = Change(self._packages)
        reference = change.reference(file, gone[0], *kept)
        call = block.call[: callee.start()] + reference + block.call[callee.end() :]
        change.add(block.path, Splice(block.start, block.end, call))
        change.keep_names_of(block.path, block.call)
        removal.remove_orphans(change, file, gone)
        change.make()
        return kept

    def plant(self, copy: Copy, home: str) -> Copy:
        file, function = self._plain(copy)
        name = self._shared_names.get(copy, copy.name)
        return Copy(
            home, homes.plant(self._packages, file, function, Copy(home, name), home == self.into)
        )

    def imports(self, path: str) -> set[str]:
        packages = self._packages
        folders = (packages.folder_for(imported) for imported in packages.sure_imports(path))
        imported = (packages.folder(folder).code for folder in folders if folder is not None)
        return {*packages.members(path)}.union(*imported)

    def shared_homes(self, copies: list[Copy]) -> list[str]:
        first, *others = copies
        names = (naming.neutral(first, other) for other in others)
        self._shared_names[first] = min(names, key=len, default=first.name)
        return homes.shared(self._packages, [copy.path for copy in copies])

    def suits(self, kept: Copy, user: str) -> bool:
        packages, folder = self._packages, folder_of(kept.path)
        is_above = f"{folder_of(user)}/".startswith(f"{folder}/")
        if (
            is_above
            or self.is_public(kept)
            or reach.is_for_helpers(packages.head(kept.path).package)
        ):
            return True
        texts = map(self.draft.text, packages.folder(folder).code)
        is_used = packages.import_path(kept.path) in packages.sure_imports(user)
        return not fit.is_a_stranger(self.definition(kept), list(texts), user, is_used)

    def is_public(self, copy: Copy) -> bool:
        return copy.name[0].isupper() and self._packages.head(copy.path).package != "main"

    def _function(self, copy: Copy) -> tuple[Parsed, Node]:
        found = self.definition(copy)
        return found.file, found.node

    def _plain(self, copy: Copy) -> tuple[Parsed, Node]:
        file, function = self._function(copy)
        guards.require_plain(self._packages, file, function)
        callers.require_constant_patterns(self._packages, file, [function])
        return file, function

    def _require_a_keeper(self, kept: Copy, copy: Copy | None) -> None:
        file, function = self._plain(kept)
        if self.definition(kept).deprecated and not (copy and self.definition(copy).deprecated):
            raise RefusalError(Cause.CALLERS, f"`{kept.name}` in {kept.path} is deprecated")
        if copy and not self._packages.are_together(copy.path, kept.path):
            self._require_portable(file, [function])

    def _require_portable(self, file: Parsed, pieces: list[Node]) -> None:
        """With the helpers that they use, for which another package's stand in."""
        for node in (*pieces, *scopes.needed(file, pieces)):
            if node.type == "function_declaration":
                guards.require_plain(self._packages, file, node)
                guards.require_portable(self._packages, file, node)

    def _require_reach(self, user: str, kept: Copy) -> None:
        is_chosen = bool(self.into) and folder_of(self.into) == folder_of(kept.path)
        reach.require(self._packages, user, kept, is_chosen)
        if kept.name[0].isupper() or self._packages.are_together(user, kept.path):
            return
        if not (is_chosen or reach.may_grow(self._packages, kept.path)):
            reason = f"exporting `{kept.name}` would widen the public API in {kept.path}"
            raise RefusalError(Cause.OUT_OF_REACH, reason)

    def _users(self, copy: Copy, function: Node) -> list[str]:
        """The files that will have to reach the keeper."""
        self._require_only_in_code(copy)
        return [
            file.path
            for file, uses in callers.find(self._packages, copy)
            if any(file.path != copy.path or not scopes.holds(function, use) for use in uses)
        ]

    def _require_only_in_code(self, function: Copy) -> None:
        guards.require_named_only_in_code(self._packages, *function)
        if function.name[0].isupper():
            guards.require_not_named_elsewhere(self._packages, *function)

    def _exported_for(self, users: list[str], kept: Copy) -> Copy:
        packages = self._packages
        if kept.name[0].isupper() or all(packages.are_together(u, kept.path) for u in users):
            return kept
        if all(map(reach.is_among_tests, users)) and not reach.is_among_tests(kept.path):
            reason = f"`{kept.name}` in {kept.path} would be exported only for {users[0]}"
            raise RefusalError(Cause.TESTS, reason)
        return self._renamed(kept, naming.exported(kept.name, packages.head(kept.path).package))

    def _named_for_both(self, kept: Copy, copy: Copy) -> Copy:
        """Code for GitLab should not come to call a `maskGitHubToken`."""
        name = kept.name if kept.name[0].isupper() else naming.neutral(kept, copy)
        try:
            with self.draft.attempt():
                return kept if name == kept.name else self._renamed(kept, name)
        except RefusalError:
            return kept

    def _renamed(self, kept: Copy, name: str) -> Copy:
        packages, renamed = self._packages, Copy(kept.path, name)
        naming.require_free(packages, *renamed)
        self._require_only_in_code(kept)
        file, function = self._function(kept)
        change, title = Change(packages), function.child_by_field_name("name")
        assert title
        change.respell(file, title, renamed.name)
        for line in splices.comments_above(file, function):
            change.add(
                file.path, Splice.over(line, naming.renamed(text_of(line), kept.name, renamed.name))
            )
        callers.redirect(change, callers.find(packages, kept), kept, renamed)
        change.make()
        return renamed


MERGER = GoMerger
