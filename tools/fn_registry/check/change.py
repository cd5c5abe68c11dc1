"""Reads from git the change that `fn check` looks at."""

import io
from collections.abc import Callable, Iterable, Iterator

from fn_registry import languages
from fn_registry.core import git, listing
from fn_registry.core.action import Change
from fn_registry.core.errors import FnError, UsageError
from fn_registry.core.problems import Problem
from fn_registry.core.repo import Repo
from fn_registry.core.text import is_nameable
from fn_registry.core.tree import MAX_SOURCE_BYTES, Tree

_BLOBS_AT_ONCE = 500

OnProblem = Callable[[Problem], object]


def starting_point(repo: Repo, base: str) -> str:
    """Where HEAD left `base`, or HEAD without one; "" before the first commit."""
    if not repo.git_dir:
        raise UsageError("without git there is no change to check; `fn check --all` needs none")
    head = git.head(repo)
    if not base or (base == "HEAD" and not head):
        return head
    if not (commit := git.commit_named(repo, base)):
        fix = "check the spelling, or fetch it (in CI: `fetch-depth: 0`)"
        raise UsageError(f"git knows no commit `{base}`; {fix}")
    if shared := git.merge_base(repo, commit):
        return shared
    if git.is_shallow(repo):
        fix = "run `git fetch --unshallow` (in CI: `fetch-depth: 0`)"
        raise UsageError(f"the history is too shallow to find where HEAD left `{base}`; {fix}")
    raise UsageError(f"HEAD and `{base}` share no commit; name a branch that this one came from")


def in_work_tree(repo: Repo, start: str, on_problem: OnProblem) -> list[Change]:
    """Each source file that differs from the commit `start`, untracked files included."""
    inventory = listing.inventory(repo)
    present = inventory.tracked | inventory.untracked
    old = {c.path: c.old_blob for c in git.changes_since(repo, start)} if start else {}
    paths = _sources({*old, *(inventory.untracked if start else present)} - inventory.absent.keys())
    tree = Tree(repo, present, inventory)
    before = dict(_texts(repo, {path: old[path] for path in paths if path in old}))
    changes = []
    for path in paths:
        try:
            is_there = path in present and tree.is_plain_file(path)
            text = tree.text(path) if is_there else ""
        except (FnError, OSError) as error:
            cause = error.message if isinstance(error, FnError) else f"skipped: {error.strerror}"
            on_problem(Problem(path, 0, "warning", cause))
            continue
        if "\0" not in text and text != before.get(path, ""):
            changes.append(Change(path, before.get(path, ""), text))
    return changes


def staged(repo: Repo, start: str) -> list[Change]:
    """Each source file whose staged text differs from the commit `start`.

    The index of functions follows the work tree. So a file that is not staged as it is there comes
    too, unchanged, to say what the commit will hold.
    """
    entries, untracked = git.list_entries(repo, deleted=True)
    if start:
        old = {each.path: each.old_blob for each in git.changes_since(repo, start, staged=True)}
    else:
        old = dict.fromkeys(entries, "")
    own = set(old)
    if merged := git.commit_named(repo, "MERGE_HEAD"):  # the other side's code is not new
        own &= {each.path for each in git.changes_since(repo, merged, staged=True)}
    paths = _sources({*own, *git.unstaged(repo), *untracked})
    files = {path: entries[path].blob for path in paths if path in entries}
    after = dict(_texts(repo, files))
    before = dict(_texts(repo, {path: old[path] for path in paths if path in own}))
    return [
        Change(path, (before if path in own else after).get(path, ""), after.get(path, ""))
        for path in paths
    ]


def _sources(paths: Iterable[str]) -> list[str]:
    read = (path for path in paths if languages.is_read(languages.of_path(path)))
    return sorted(filter(is_nameable, read))


def _texts(repo: Repo, blobs: dict[str, str]) -> Iterator[tuple[str, str]]:
    """By path, as `Tree.text` would give them. Binary and oversized files are left out."""
    wanted = [(path, blob) for path, blob in blobs.items() if blob.strip("0")]
    for at in range(0, len(wanted), _BLOBS_AT_ONCE):
        batch = wanted[at : at + _BLOBS_AT_ONCE]
        found = dict(git.raw_blobs(repo, {blob for _, blob in batch}))
        for path, blob in batch:
            if blob not in found:
                fix = "clone without `--filter`, or fetch it with `git diff REF`"
                raise UsageError(
                    f"this clone lacks the text that the change starts from; {fix}", path
                )
            if len(data := found[blob]) <= MAX_SOURCE_BYTES and b"\0" not in data:
                yield path, io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()
