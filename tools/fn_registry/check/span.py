"""Where the change that `fn check` looks at starts and ends."""

from dataclasses import dataclass

from fn_registry.core import git
from fn_registry.core.errors import UsageError
from fn_registry.core.repo import Repo

WORK_TREE = "work tree"
STAGED = "staged"


@dataclass(frozen=True)
class Span:
    start: str  # a commit; "" before the first
    end: str = WORK_TREE  # or STAGED, or a commit
    incoming: tuple[str, ...] = ()  # commits that are being merged in, whose code is not new


def find(repo: Repo, base: str, staged: bool) -> Span:
    """`base` is "", a commit, or a range. `A..B` means `A...B`: what B added since it left A."""
    if not repo.git_dir:
        raise UsageError("without git there is no change to check; `fn check --all` needs none")
    end, head = STAGED if staged else WORK_TREE, git.head(repo)
    if base in ("", "HEAD"):
        return Span(head, end, tuple(git.incoming(repo)))
    start, tip = _ends_of(repo, base)
    if tip != "HEAD" and (commit := _commit(repo, tip)):
        if not staged:
            return Span(_fork_point(repo, start, tip, [commit]), commit)
        if commit != head:
            raise UsageError(f"--staged goes on from HEAD, not from `{tip}`; leave one of them out")
    incoming = git.incoming(repo)
    fork_point = _fork_point(repo, start, "HEAD", [_commit(repo, "HEAD"), *incoming])
    # Against a branch, the other side's code is new too, as it will be once it is committed.
    return Span(fork_point, end, tuple(incoming) if fork_point == head else ())


def _ends_of(repo: Repo, base: str) -> tuple[str, str]:
    start, dots, tip = base.partition("..." if "..." in base else "..")
    if not dots or git.commit_named(repo, base):
        return base, "HEAD"
    if not start:
        raise UsageError(f"the range `{base}` has no start; is a variable unset?")
    return start, tip or "HEAD"


def _commit(repo: Repo, name: str) -> str:
    if commit := git.commit_named(repo, name):
        return commit
    fix = "check the spelling, or fetch it (in CI: `fetch-depth: 0`)"
    raise UsageError(f"git knows no commit `{name}`; {fix}")


def _fork_point(repo: Repo, base: str, tip: str, commits: list[str]) -> str:
    if shared := git.merge_base(repo, _commit(repo, base), *commits):
        return shared
    if git.is_shallow(repo):
        fix = "run `git fetch --unshallow` (in CI: `fetch-depth: 0`)"
        raise UsageError(f"the history is too shallow to find where {tip} left `{base}`; {fix}")
    raise UsageError(f"{tip} and `{base}` share no commit; name a branch that this one came from")
