"""Plans every generated file: the block, the pages and MEMORY.md."""

import os
from functools import cached_property

from fn_registry.core import files, git, listing, lock
from fn_registry.core.files import Edit
from fn_registry.indexer.workspace import Workspace
from fn_registry.render import block, memory, pages, ranking, references, templates
from fn_registry.render.ranking import Choice
from fn_registry.store import catalog
from fn_registry.usage_log import counts


def write(workspace: Workspace, keep_ranking: bool) -> list[Edit]:
    with lock.acquire(workspace.repo):
        edits = Capabilities(workspace).edits(keep_ranking)
        files.apply(workspace.repo, edits)
    return edits


def left_out_of_commit(workspace: Workspace, edits: list[Edit]) -> list[str]:
    """Pre-commit stops a commit for a changed page, but would not notice a new one left behind."""
    if not listing.under_pre_commit() or any(edit.action != "unchanged" for edit in edits):
        return []
    repo, folder = workspace.repo, workspace.config.docs_dir
    tracked = git.tracked(repo, [folder])
    if f"{folder}/{pages.INDEX_PAGE}" not in tracked:
        return []
    untracked = {f"{folder}/{name}" for name in pages.existing(repo, folder)} - tracked
    return sorted(untracked.difference(git.ignored(repo, untracked)))


def have_been_written(workspace: Workspace) -> bool:
    repo, config = workspace.repo, workspace.config
    return bool(pages.existing(repo, config.docs_dir)) and all(
        block.MARKERS.inside(target, files.read_text(repo.path(target)) or "") is not None
        for target in block.targets(repo, config)
    )


class Capabilities:
    """The generated files as they are, and as the current index would have them."""

    def __init__(self, workspace: Workspace) -> None:
        self._repo, self._config = workspace.repo, workspace.config
        with workspace.index() as index:
            self._functions = {function.id: function for function in catalog.load(index)}
            self._fresh = [function_id for function_id, _ in index.meta("fresh")]
        self._env = templates.environment(self._repo, self._config)

    def edits(self, keep_ranking: bool) -> list[Edit]:
        old_pages = pages.existing(self._repo, self._config.docs_dir)
        targets = block.targets(self._repo, self._config)
        old_texts = {target: files.read_text(self._repo.path(target)) for target in targets}
        choice = keep_ranking and self._recorded_choice(old_texts, old_pages)
        choice = choice or self._new_choice()

        groups = pages.group(self._functions.values(), choice.found)
        edits = pages.edits(self._repo, self._env, self._config.docs_dir, groups, old_pages)
        insides = self._block(groups).inside(choice, targets)
        for (target, old), inside in zip(old_texts.items(), insides, strict=True):
            edits.append(Edit(target, old, block.MARKERS.splice(target, old or "", inside)))
        if self._has_memory and self._config.memory == "repo":
            edits += memory.refresh(self._repo, self._env, self._functions)
        return edits

    def block_text(self) -> str:
        """The block that plain `fn capabilities` would write at the root."""
        choice = self._new_choice()
        groups = pages.group(self._functions.values(), choice.found)
        [inside] = self._block(groups).inside(choice, ["CLAUDE.md"])
        return block.MARKERS.around(inside)

    def _block(self, groups: list[pages.Group]) -> block.Block:
        return block.Block(
            self._env, self._functions, groups, self._config.docs_dir, self._has_memory
        )

    @cached_property
    def _has_memory(self) -> bool:
        if listing.under_pre_commit():
            return bool(git.tracked(self._repo, [memory.FILE]))
        return os.path.isfile(self._repo.path(memory.FILE))

    def _new_choice(self) -> Choice:
        functions = list(self._functions.values())
        paths = sorted(set().union(*listing.list_files(self._repo)))
        written = (f"{self._config.docs_dir}/", *block.targets(self._repo, self._config))
        paths = [path for path in paths if not path.startswith(written)]
        referenced = references.count(self._repo, paths, functions)
        return ranking.choose(functions, counts.uses(self._repo), referenced, self._fresh)

    @staticmethod
    def _recorded_choice(texts: dict[str, str | None], old_pages: dict[str, str]) -> Choice | None:
        """None where nothing was ever chosen, as before the first run."""
        blocks = [block.MARKERS.inside(target, text or "") for target, text in texts.items()]
        lines = next((found for found in blocks if found is not None), None)
        if lines is None and (texts or not old_pages):
            return None
        return Choice(*block.read_lists(lines or []), pages.read_choice(old_pages))
