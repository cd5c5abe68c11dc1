"""Runs `fn merge --all` on real projects: `python -m benchmarks.merge --mirror DIR [NAME...]`.

Each project's own tools run before and after. It exits 1 if they have a new complaint, if a second
merge changes a file, or if `--undo` does not give the project back.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks import timing
from benchmarks.fit import inputs
from benchmarks.merge import go, javascript, python
from benchmarks.merge.project import Project
from fn_registry import languages
from fn_registry.api import Registry
from fn_registry.match.code.advice import MERGED_FAMILIES
from fn_registry.refactor import work
from fn_registry.refactor.merging import merge
from fn_registry.refactor.shared.draft import Draft

PROJECTS = {one.name: one for family in (python, javascript, go) for one in family.PROJECTS}
FN = timing.FN
_GIT = ("git", "-c", "user.name=fn", "-c", "user.email=fn@example.com")


def _timed(root: Path, *arguments: str) -> tuple[dict, float, float]:
    """Its JSON, its seconds and its megabytes."""
    start = time.perf_counter()
    printed, peak = timing.with_peak([FN, *arguments, "--format", "json"], root)
    return json.loads(printed), time.perf_counter() - start, peak


def _same_copies(found: list[work.Work]) -> int:
    """At the top level, in the languages that are merged, less one of each kind to keep."""

    def counts(member: work.Member) -> bool:
        family = languages.family(member.entry.lang)
        return (
            member.entry.kind == "function"
            and "." not in member.symbol
            and family in MERGED_FAMILIES
        )

    return sum(max(sum(map(counts, kind)) - 1, 0) for group in found for kind in group.kinds)


def measure(project: Project, mirror: Path, scratch: Path, diffs: Path | None) -> bool:
    root = project.prepare(mirror, scratch)
    for step in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Before", "--allow-empty")):
        subprocess.run([*_GIT, *step], cwd=root, check=True)
    before = project.problems(root)
    timing.run([FN, "index"], root)
    copies = _same_copies(work.of_repository(Registry(root).duplicates()))
    _, checking, _ = _timed(root, "check", "--all")
    result, merging, peak = _timed(root, "merge", "--all")
    if diffs:
        (diffs / f"{project.name}.diff").write_text(timing.run(["git", "diff"], root), "utf-8")
    after = project.problems(root)
    standing = Registry(root).duplicates()
    still = work.of_repository(standing)
    again = merge(standing.repo, Draft(standing.repo), still, "", is_dry_run=True)
    if result["merged"]:
        timing.run([FN, "merge", "--undo"], root)
    is_back = not timing.run(["git", "status", "--porcelain"], root)
    causes = Counter(left["cause"] for left in result["left"])
    new = [f"{tool}: {one}" for tool in after for one in sorted(after[tool] - before[tool])]
    print(
        f"{project.name}: {copies} copies, {_same_copies(still)} afterwards;"
        f" {result['lines_removed']} lines; {merging / checking:.2f} times `fn check --all`"
        f" ({checking:.1f} s), {peak:.0f} MB",
        f"groups left: {dict(causes.most_common())}",
        f"complaints before: { {tool: len(found) for tool, found in before.items()} }",
        *(f"NEW {problem}" for problem in new),
        *["A second merge would change files."] * bool(again.merged),
        *["--undo did not give the project back."] * (not is_back),
        sep="\n  ",
        flush=True,
    )
    return is_back and not new and not again.merged


def main() -> int:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(PROJECTS)}")
    parser.add_argument("--diffs", type=Path, help="a folder to write each project's diff to")
    given = parser.parse_args()
    passed = []
    for name in given.names or PROJECTS:
        with tempfile.TemporaryDirectory() as scratch:
            passed.append(measure(PROJECTS[name], given.mirror, Path(scratch), given.diffs))
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
