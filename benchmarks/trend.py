"""Times `fn trend` against a cold `fn check --all`: `python -m benchmarks.trend GIT_DIR...`.

It exits 1 if the last point is not what the check finds.
"""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import timing


def _cold(root: Path, *arguments: str) -> tuple[dict, float, float]:
    """Its JSON, its seconds and its megabytes."""
    shutil.rmtree(root / ".fn", ignore_errors=True)
    start = time.perf_counter()
    printed, peak = timing.with_peak([timing.FN, *arguments, "--format", "json"], root)
    return json.loads(printed), time.perf_counter() - start, peak


def measure(git_dir: str, root: Path) -> bool:
    timing.run(["git", "clone", "-q", "--shared", git_dir, str(root)], Path.cwd())
    commits = timing.run(["git", "rev-list", "--count", "HEAD"], root).strip()
    check, checking, _ = _cold(root, "check", "--all")
    trend, seconds, peak = _cold(root, "trend")
    last, groups = trend["points"][-1], check["groups"]
    agrees = (last["groups"], last["lines"]) == (len(groups), sum(g["lines"] for g in groups))
    print(
        f"{git_dir}: {commits} commits, {len(trend['points'])} points in {seconds / checking:.1f}"
        f" times {checking:.1f} s, {peak:.0f} MB; the last {'agrees' if agrees else 'DIFFERS'}"
    )
    return agrees


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        timing.use_scratch_home(scratch)
        given = enumerate(sys.argv[1:])
        agreed = [measure(git_dir, Path(scratch, str(number))) for number, git_dir in given]
    return not all(agreed)


if __name__ == "__main__":
    sys.exit(main())
