"""`fn merge` in Python."""

import keyword
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from tree_sitter import Node

from fn_registry import languages
from fn_registry.languages.shared.syntax_trees import field, text_of
from fn_registry.refactor.python import callers, docs, homes, layout, safety, uses
from fn_registry.refactor.python.access import Access
from fn_registry.refactor.python.graph import Graph
from fn_registry.refactor.python.module import Module
from fn_registry.refactor.python.planting import Planting
from fn_registry.refactor.python.reaches import Reaches, Way
from fn_registry.refactor.python.redirection import Redirection
from fn_registry.refactor.python.removal import Removal
from fn_registry.refactor.shared import fit
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.merger import Block, Copy, Merger
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.splices import Splice

_MOST_HOMES = 3


class PythonMerger(Merger):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._graph = Graph(draft)
        self._reaches = Reaches(self._graph)
        self._access = Access(self._graph, self._reaches)
        self._namesakes: dict[Copy, list[Copy]] = {}  # whose name a planted one may take
        self._module_of = lru_cache(maxsize=24)(lambda path, _: Module(draft.editable(path)))

    def _module(self, path: str) -> Module:
        return self._module_of(path, self.draft.text(path))

    def replace(self, copy: Copy, kept: Copy) -> Copy:
        """Where a caller's keywords cannot be mended, the copy stays as a call of the keeper."""
        ours = self._movable(copy)
        keywords = callers.Keywords.between(ours, self._plain(kept))
        try:
            with self.draft.attempt():
                return self._remove(copy, kept, keywords)
        except RefusalError as refusal:
            block = refusal.cause is Cause.CALLERS and keywords.forwarding(ours, copy, kept)
            if not block:
                raise
        return self.call(block, kept)

    def _remove(self, copy: Copy, kept: Copy, keywords: callers.Keywords) -> Copy:
        ours, theirs = self._plain(copy), self._plain(kept)
        self._require_reach(copy.path, kept)
        self._require_submodules(copy.path, text_of(ours), kept.path)
        if copy.path == kept.path and ours.start_byte < theirs.start_byte:
            module = self._module(copy.path)
            safety.require_defined_in_time(module, ours.end_byte, theirs.start_byte, copy.name)
        with self._watching(copy.path):
            width = layout.style_of(self.draft, kept.path).width
            source, home = self._module(copy.path), self._module(kept.path)
            better = docs.better(source, ours, home, theirs, width)
            self.draft.edit(kept.path, better if better and self._is_only_called(kept) else [])
            kept = self._exported(kept) if copy.path != kept.path else kept
            self._redirection(kept).replace(copy, keywords, copy in self.added)
        return kept

    def call(self, block: Block, kept: Copy) -> Copy:
        self._require_reach(block.path, kept)
        function, module = self._plain(kept), self._module(block.path)
        replaced = _nodes_between(module, block.start, block.end)
        statement = uses.top_statement(replaced[0])
        if block.path == kept.path:
            start, end = statement.start_byte, function.start_byte
            owner = field(statement.child_by_field_name("definition") or statement, "name")
            safety.require_defined_in_time(module, start, end, owner)
        else:
            self._require_submodules(block.path, " ".join(map(text_of, replaced)), kept.path)
            needs = {name for node in replaced for name in module.needs(node)}
            safety.require_unpatched(self._reaches, module, sorted(needs))
        with self._watching(block.path):
            named = self._exported(kept) if block.path != kept.path else kept
            removal = Removal(self._graph, self._reaches, module)
            self._redirection(named).call(block, kept.name, removal, replaced)
        return named

    def plant(self, copy: Copy, home: str) -> Copy:
        namesakes = self._namesakes.get(copy, [copy])
        names = [self._public_name(one) for one in self._best_named(namesakes)]
        if len(namesakes) > 1 and all(self._is_shadowed(one, names[0]) for one in namesakes):
            names = [f"get_{names[0]}", *names[1:]]  # its callers name the result after it
        if self.draft.exists(home):
            names.sort(key=lambda name: not self._module(home).can_take(name, []))
        if not self._is_free_for_others(home, name := names[0]):
            raise RefusalError(Cause.NAME, f"`{name}` is taken where {home} is imported with `*`")
        model = self._best_explained(namesakes)
        self._planting(model).write(home, model.name, name)
        self._reaches.facts(home)
        return Copy(home, name)

    def imports(self, path: str) -> set[str]:
        return {target for target in self._access.uses(path) if target.endswith(".py")}

    def is_public(self, copy: Copy) -> bool:
        is_hidden = self._graph.is_suite(copy.path) and not self._reaches.is_imported(copy.path)
        return not copy.name.startswith("_") and not is_hidden

    def suits(self, kept: Copy, user: str) -> bool:
        takers = (reach.path for reach in self._reaches.of(*kept) if reach.way is Way.IMPORT)
        is_offered = self.is_public(kept) and not all(map(languages.is_test, takers))
        if user == kept.path or is_offered or fit.holds_helpers(kept.path):
            return True
        text, is_used = self.draft.text(kept.path), kept.path in self.imports(user)
        return not fit.is_a_stranger(self.definition(kept), [text], user, is_used)

    def further_homes(self, copies: list[Copy], may_create: bool) -> list[str]:
        paths = [copy.path for copy in copies]
        if not may_create or any(map(languages.is_test, paths)) or not self._planting_of(copies):
            return []
        return homes.in_their_package(self._graph, paths)

    def shared_homes(self, copies: list[Copy]) -> list[str]:
        paths, self._namesakes[copies[0]] = [copy.path for copy in copies], copies
        if not (planting := self._planting_of(copies)):
            return []
        used, near = super().shared_homes(copies), homes.nearby(self._graph, paths)
        if all(map(languages.is_test, paths)):
            found = [*(h for h in near if h in used), *homes.among_tests(self._graph, paths), *used]
            return list(filter(languages.is_test, dict.fromkeys(found)))
        # What needs the project's own modules is no general helper.
        fitting = [home for home in near if home in used or not planting.needs_the_project]
        found = [home for home in dict.fromkeys([*fitting, *used]) if not languages.is_test(home)]
        return found[:_MOST_HOMES]

    def _planting_of(self, copies: list[Copy]) -> Planting | None:
        """None unless the function can move with all that it needs."""
        try:
            planting = self._planting(self._best_explained(copies))
        except RefusalError:
            return None
        return planting if planting.is_a_move else None

    def _best_named(self, copies: list[Copy]) -> list[Copy]:
        """One for each name. The usual one needs the fewest changes, and a longer one says more."""
        counts, named = Counter(c.name for c in copies), {c.name: c for c in reversed(copies)}
        found = self.definition(copies[0]) if len(named) > 1 else None

        def drawbacks(one: Copy) -> tuple[int, int, int]:
            unfit = (
                c for c in named.values() if found and fit.misnames(one.name, one.path, c, found)
            )
            return sum(counts[c.name] for c in unfit), -counts[one.name], -len(one.name)

        return sorted(named.values(), key=drawbacks)

    def _best_explained(self, copies: list[Copy]) -> Copy:
        """The one with the most comments in its body."""
        return max(sorted(copies), key=lambda copy: self.definition(copy).text.count("# "))

    def _planting(self, copy: Copy) -> Planting:
        return Planting(self._graph, self._access, self._module(copy.path), self._plain(copy))

    def _redirection(self, kept: Copy) -> Redirection:
        return Redirection(self._graph, self._reaches, self._access, self._module, kept)

    def _require_reach(self, user: str, kept: Copy) -> None:
        if user == kept.path:
            return
        self._access.require(user, kept.path)
        if kept.name.startswith("_") and languages.is_test(user) > languages.is_test(kept.path):
            raise RefusalError(Cause.TESTS, f"only tests would share `{kept.name}` of {kept.path}")

    def _require_submodules(self, path: str, code: str, home: str) -> None:
        """With just `import a`, `a.b` is there only if some other file has imported it."""
        theirs = [f"{one.source}." for one, _ in self._graph.outline(home).imports]
        for one, _ in self._graph.outline(path).imports:
            start = f"{one.source}."
            is_needed = one.bound != one.source != "os.path" and not one.name and start in code
            if is_needed and not any(source.startswith(start) for source in theirs):
                raise RefusalError(Cause.DEPENDENCY, f"{home} does not import `{one.source}`")

    def _plain(self, copy: Copy) -> Node:
        self._access.require_known_users(copy.path)
        module = self._module(copy.path)
        function = safety.require_plain(module, copy.name)
        needs = module.all_needs(function)
        safety.require_unpatched(self._reaches, module, [copy.name, *needs])
        safety.require_steady_imports(self._graph, self._reaches, module.path, set(needs))
        return function

    def _movable(self, copy: Copy) -> Node:
        function, module = self._plain(copy), self._module(copy.path)
        safety.require_only_called(module, copy.name, [use.node for use in module.reads(copy.name)])
        if place := safety.named_in_a_string(self.draft, self._reaches, module, copy.name):
            reason = f"{place} may reach `{copy.name}` of {copy.path} through a string"
            raise RefusalError(Cause.REFLECTION, reason)
        if self.draft.exists(f"{copy.path}i"):
            raise RefusalError(Cause.BUILD, f"{copy.path} has the stub {copy.path}i")
        return function

    def _is_only_called(self, copy: Copy) -> bool:
        """Then nothing in its file minds another name or docstring."""
        try:
            return bool(self._movable(copy))
        except RefusalError:
            return False

    def _public_name(self, copy: Copy) -> str:
        name = copy.name.lstrip("_")
        is_collected = languages.is_test(copy.path) and name.startswith("test")
        if not name.isidentifier() or keyword.iskeyword(name) or is_collected:
            raise RefusalError(Cause.NAME, f"`{copy.name}` of {copy.path} cannot be made public")
        return name

    def _is_shadowed(self, copy: Copy, name: str) -> bool:
        module = self._module(copy.path)
        return module.hides(name, [use.node for use in module.reads(copy.name)])

    def _is_free_for_others(self, path: str, name: str) -> bool:
        """`import *` would hand the new name to files that may have one like it."""
        starred = (reach.path for reach in self._reaches.of(path, name) if reach.way is Way.STAR)
        return not any(uses.occurrences(self.draft.editable(p), name) for p in starred)

    def _exported(self, kept: Copy) -> Copy:
        if self.draft.exists(f"{kept.path}i") and kept.name not in self.draft.text(f"{kept.path}i"):
            raise RefusalError(Cause.BUILD, f"the stub {kept.path}i lacks `{kept.name}`")
        is_shared = self._reaches.is_private_taken or self._reaches.of(kept.path, kept.name)
        if not kept.name.startswith("_") or is_shared or self.draft.exists(f"{kept.path}i"):
            return kept
        self._movable(kept)
        module, name = self._module(kept.path), self._public_name(kept)
        changes = callers.renaming(module, kept.name, name, [])
        if changes is None or not (
            module.can_take(name, []) and self._is_free_for_others(kept.path, name)
        ):
            raise RefusalError(Cause.NAME, f"`{name}` is taken in {kept.path}")
        changes += [Splice.over(node, name) for node in module.bindings(kept.name)]
        callers.require_same_wrapping(module, changes, layout.style_of(self.draft, kept.path).width)
        self.draft.edit(kept.path, changes)
        return Copy(kept.path, name)

    @contextmanager
    def _watching(self, path: str) -> Iterator[None]:
        """What happens when the file is imported must go on happening, in its order."""
        before = self._graph.actors(path)
        yield
        self._graph.require_actors(path, before)


def _nodes_between(module: Module, start: int, end: int) -> list[Node]:
    """The largest ones."""
    assert module.file.root
    found, waiting = [], [module.file.root]
    while waiting:
        node = waiting.pop()
        if start <= node.start_byte and node.end_byte <= end:
            found.append(node)
        elif node.start_byte < end and start < node.end_byte:
            waiting += reversed(node.named_children)
    return found


MERGER = PythonMerger
