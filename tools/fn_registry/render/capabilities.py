"""Plans every generated file: the block, the pages and MEMORY.md."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from fn_registry import clients
from fn_registry.clients.shared import originals
from fn_registry.core import files, git, listing, lock, swap
from fn_registry.core.files import Edit
from fn_registry.core.function import Function
from fn_registry.core.tree import NotFetchedError
from fn_registry.indexer.workspace import Workspace
from fn_registry.render import (
    block,
    commands,
    helpers,
    memory,
    pages,
    pinned,
    ranking,
    references,
    targets,
    templates,
)
from fn_registry.render.checkout import Checkout
from fn_registry.render.markers import BLOCK
from fn_registry.render.ranking import Choice
from fn_registry.store import catalog

_NOT_FETCHED = (
    "This partial clone lacks files that the generated ones are made from, so those were left as"
    " they are. Update and check them in a full checkout."
)


@dataclass(frozen=True)
class Plan:
    edits: list[Edit]
    notes: list[str] = field(default_factory=list)  # what was left alone, and why
    dropped: list[str] = field(default_factory=list)  # the ids that MEMORY.md loses


def carry_out(workspace: Workspace, keep_ranking: bool) -> Plan:
    with lock.acquire(workspace.repo):
        plan = Capabilities(workspace).plan(keep_ranking)
        originals.note(workspace.repo, plan.edits)
        files.apply(workspace.repo, plan.edits)
    return plan


def removal(workspace: Workspace) -> list[Edit]:
    """Take out the block, the pages and fn's lines in MEMORY.md. A file made for them goes too."""
    repo, folder = workspace.repo, workspace.config.docs_dir
    checkout = Checkout(repo)
    old_pages = pages.existing(checkout, folder)
    edits = [Edit(f"{folder}/{name}", text, None) for name, text in old_pages.items()]
    found = targets.find(checkout, workspace.config)
    for path in (*found.wanted, *found.surplus):
        if (old := checkout.read(path)) and BLOCK.is_in(path, old):
            edits.append(Edit(path, old, originals.restored(repo, path, BLOCK.cut(path, old))))
    # A block that has moved on leaves the file that was made for it.
    for path in sorted({path for client in clients.every() for path in client.instructions}):
        is_empty_file = repo.inside(path) == path and checkout.peek(path) == ""
        if is_empty_file and originals.is_noted_as_created(repo, path):
            edits.append(Edit(path, "", None))
    edits += memory.removal(checkout)
    return [edit for edit in edits if not checkout.is_absent(edit.path)]


def left_out_of_commit(workspace: Workspace, edits: list[Edit]) -> list[str]:
    """Pre-commit stops a commit for a changed page, but would not notice a new one left behind."""
    if not listing.under_pre_commit() or any(edit.action != "unchanged" for edit in edits):
        return []
    repo, folder = workspace.repo, workspace.config.docs_dir
    tracked = git.tracked(repo, [folder])
    if f"{folder}/{pages.INDEX_PAGE}" not in tracked:
        return []
    untracked = {edit.path for edit in edits if edit.path.startswith(f"{folder}/")} - tracked
    return sorted(untracked.difference(git.ignored(repo, untracked)))


def unwritten(workspace: Workspace, pending: Sequence[Edit] = ()) -> list[str]:
    """The files whose block has yet to come or go, and the pages' folder if it has none."""
    checkout, docs_dir = Checkout(workspace.repo, pending), workspace.config.docs_dir
    try:
        found = targets.find(checkout, workspace.config)
        paths = [path for path in found.wanted if not BLOCK.is_in(path, checkout.read(path))]
        has_pages = bool(pages.existing(checkout, docs_dir))
    except NotFetchedError:
        return []
    return [*paths, *found.surplus, *([] if has_pages else [f"{docs_dir}/"])]


class Capabilities:
    """The generated files as they are, and as the current index would have them."""

    def __init__(self, workspace: Workspace, pending: Sequence[Edit] = ()) -> None:
        """`pending` are edits to the clients' files that will be made along with these."""
        self._workspace, self._repo, self._config = workspace, workspace.repo, workspace.config
        self._checkout = Checkout(self._repo, pending)
        with workspace.index() as index:
            self._functions = {function.id: function for function in catalog.load(index)}
            self._fresh = [function_id for function_id, _ in index.meta("fresh")]
            self._is_partial = bool(index.meta("unfetched"))
        self._pinned, self._warnings = pinned.find(workspace)
        self._functions.update((function.id, function) for function in self._pinned)
        self._env = templates.environment(self._repo, self._config)

    def plan(self, keep_ranking: bool) -> Plan:
        if self._is_partial:
            return Plan([], [_NOT_FETCHED])
        try:
            edits = self._all_edits(keep_ranking)
        except NotFetchedError:
            return Plan([], [_NOT_FETCHED])
        away = {edit.path for edit in edits if self._is_outside_cone(edit)}
        behind = ", ".join(e.path for e in edits if e.path in away and e.action != "unchanged")
        kept, notes = [edit for edit in edits if edit.path not in away], list(self._warnings)
        if behind:
            notes.append(f"Behind, but outside this sparse checkout and so left alone: {behind}")
        replaced = memory.dropped_by(kept)
        return Plan(kept, notes, sorted(set(replaced) - self._today(replaced).keys()))

    def block_text(self) -> str:
        """The block that plain `fn capabilities` would write at the root."""
        choice = self._new_choice()
        groups = self._groups(choice)
        [inside] = self._block(groups).inside(choice, ["CLAUDE.md"])
        return BLOCK.around(inside)

    def block_without_files(self) -> str:
        """The block's text for an agent, with no word of pages or of other files to load."""
        pins = [function.id for function in self._pinned]
        bare = block.Block(self._env, self._functions, [], "", False, pins)
        [inside] = bare.inside(self._new_choice(), ["CLAUDE.md"])
        lines = (line for line in inside.split("\n") if not line.startswith("<!--"))
        return "\n".join(lines).strip()

    def _all_edits(self, keep_ranking: bool) -> list[Edit]:
        checkout, found = self._checkout, self._targets
        old_pages = pages.existing(checkout, self._config.docs_dir)
        old = {path: checkout.read(path) for path in (*found.wanted, *found.surplus)}
        choice = (keep_ranking and self._recorded_choice(old, old_pages)) or self._new_choice()
        if self._pages_are_absent:
            choice = replace(choice, found=pages.read_choice(old_pages))

        groups = self._groups(choice)
        edits = pages.edits(checkout, self._env, self._config.docs_dir, groups, old_pages)
        insides = self._block(groups).inside(choice, found.wanted)
        for path, inside in zip(found.wanted, insides, strict=True):
            new = BLOCK.splice(path, old[path] or "", found.imports.get(path, inside))
            edits.append(Edit(path, old[path], new))
        for path in found.surplus:  # even if empty it stays, as it decides what a client loads
            left = originals.restored(self._repo, path, BLOCK.cut(path, old[path] or ""))
            edits.append(Edit(path, old[path], left or ""))
        if self._has_memory and self._config.memory == "repo":
            edits += memory.refresh(checkout, self._env, self._today)
        return edits

    def _is_outside_cone(self, edit: Edit) -> bool:
        is_new_page = edit.old is None and edit.path.startswith(f"{self._config.docs_dir}/")
        return self._pages_are_absent if is_new_page else self._checkout.is_absent(edit.path)

    @cached_property
    def _pages_are_absent(self) -> bool:
        return self._checkout.is_absent(f"{self._config.docs_dir}/{pages.INDEX_PAGE}")

    @cached_property
    def _targets(self) -> targets.Targets:
        return targets.find(self._checkout, self._config)

    def _groups(self, choice: Choice) -> list[pages.Group]:
        pins = {f.id: f.groups[0] for f in self._pinned if f.groups}
        return pages.group(self._functions.values(), {**pins, **choice.found})

    def _block(self, groups: list[pages.Group]) -> block.Block:
        docs_dir, pins = self._config.docs_dir, [function.id for function in self._pinned]
        return block.Block(self._env, self._functions, groups, docs_dir, self._has_memory, pins)

    @cached_property
    def _has_memory(self) -> bool:
        """A link that leads outside is not imported, or the block would send the model there."""
        if listing.under_pre_commit() and memory.FILE not in self._checkout.inventory.tracked:
            return False
        return self._checkout.peek(memory.FILE) is not None

    def _new_choice(self) -> Choice:
        with self._workspace.index() as index:
            definitions = catalog.load(index, unlisted=True)
        listed = [function for function in definitions if function.listed]
        tree = self._checkout.tree()
        written = (f"{self._config.docs_dir}/", *self._targets.wanted)
        paths = [path for path in sorted(tree.paths) if not path.startswith(written)]
        paths = [path for path in paths if not swap.is_leftover(path)]
        survey = references.survey(tree, paths, listed)
        merits = ranking.Merits(
            uses=self._demand(),
            references={function_id: len(paths) for function_id, paths in survey.users.items()},
            points=commands.worth(listed, survey) | helpers.worth(tree, definitions, survey),
        )
        return ranking.choose(listed, merits, self._fresh, self._given(listed))

    def _given(self, functions: list[Function]) -> set[str]:
        """The commands that every file with the block has in its own text."""
        texts = {path: self._checkout.read(path) or "" for path in self._targets.wanted}
        own = (BLOCK.cut(p, text) for p, text in texts.items() if p not in self._targets.imports)
        given = [references.commands_in(text or "", functions) for text in own]
        return set.intersection(*given) if given else set()

    def _demand(self) -> Counter[str]:
        """Uses, and rewrites, which show the same need."""
        return Counter(i for event in self._workspace.events() for i in (*event.uses, event.match))

    def _today(self, ids: Collection[str]) -> dict[str, Function]:
        """The function that each recorded id stands for: also a private one, or one that moved."""
        found = {i: self._functions[i] for i in ids if i in self._functions}
        if missing := set(ids) - found.keys():
            moved = self._workspace.moved(missing)
            with self._workspace.index() as index:
                known = {f.id: f for f in catalog.load(index, unlisted=True)}
            found |= {i: known[moved.get(i, i)] for i in missing if moved.get(i, i) in known}
        return found

    def _recorded_choice(
        self, texts: dict[str, str | None], old_pages: dict[str, str]
    ) -> Choice | None:
        """None where nothing was ever chosen, as before the first run."""
        blocks = [BLOCK.inside(target, text or "") for target, text in texts.items()]
        choices = [block.read_choice(lines, self._functions) for lines in blocks if lines]
        if not choices and (texts or not old_pages):
            return None
        found = pages.read_choice(old_pages) if old_pages else self._new_choice().found
        old = next((choice for choice in choices if choice.top or choice.fresh), Choice())
        today = self._today({*old.top, *old.fresh, *found} - self._checkout.tree().paths)
        # One that has moved goes to the page of its new folder.
        moved = {f.id: f.groups[0] for i, f in today.items() if f.id != i and f.groups}
        top, fresh = ([today[i].id for i in ids if i in today] for ids in (old.top, old.fresh))
        return Choice(top, fresh, old.mapped, moved | dict(found))
