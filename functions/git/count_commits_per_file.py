import os
import subprocess
import time
from collections import Counter


def count_commits_per_file(days: int = 90, top: int = 20, folder: str = ".") -> dict[str, int]:
    """Count the recent commits that changed each tracked file under `folder`, busiest first."""
    if days < 1 or top < 1:
        raise ValueError("days and top must be at least 1")
    since = max(0, int(time.time()) - days * 86400)
    tracked = set(_git_paths(folder, "ls-files"))
    changed = _git_paths(
        folder,
        "log",
        f"--max-age={since}",
        "--format=",
        "--name-only",
        "--no-merges",
        "--no-renames",
        "--no-show-signature",
        "--relative",
    )
    counts = Counter(sorted(path for path in changed if path in tracked))
    return dict(counts.most_common(top))


def _git_paths(folder: str, *arguments: str) -> list[str]:
    result = subprocess.run(["git", "-C", folder, *arguments, "-z"], capture_output=True)
    if result.returncode:
        raise RuntimeError(os.fsdecode(result.stderr).strip())
    return [os.fsdecode(path) for path in result.stdout.split(b"\0") if path]
