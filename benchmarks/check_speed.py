"""Times `fn check` against jscpd, and the hook on a real file, in clones of real repositories."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections import Counter
from pathlib import Path

from benchmarks import hooks, timing
from benchmarks.timing import FN

_SOURCES = (".go", ".py", ".ts", ".tsx", ".js", ".rs")
_WRITE_LINES = 200
_DEFINED = re.compile(r"\b(?:def|fn|function|func(?: \([^)]*\))?) \w+")


def measure(root: Path, jscpd: str, rounds: int) -> None:
    sources = [
        p for p in timing.run(["git", "ls-files"], root).splitlines() if p.endswith(_SOURCES)
    ]
    sample = _typical_file(root)
    original = sample.read_text()
    comment = "#" if sample.suffix == ".py" else "//"
    worktree = root.with_name("worktree")
    timing.run(["git", "worktree", "add", "-q", "--detach", str(worktree)], root)

    def check() -> None:
        assert subprocess.run([FN, "check"], cwd=root, capture_output=True).returncode in (0, 1)

    def edit() -> None:
        """Adds the file's functions once more, so that there is something to judge."""
        sample.with_stem("added").write_text(f"{original}\n{comment} {uuid.uuid4()}\n")

    def without_index(*folders: Path) -> None:
        for folder in folders:
            shutil.rmtree(folder / ".fn", ignore_errors=True)

    # Only the source files that fn reads too: jscpd would also look for copies in prose and data.
    pattern = "**/*.{" + ",".join(suffix[1:] for suffix in _SOURCES) + "}"
    timings = timing.in_turns(
        {
            "jscpd": lambda: timing.run([jscpd, ".", "--silent", "--pattern", pattern], root),
            "fn check, from no index": lambda: (without_index(root, worktree), edit(), check()),
            "fn check, after one edit": lambda: (edit(), check()),
            "a first index": lambda: (without_index(root), timing.run([FN, "index"], root)),
            "a new worktree's": lambda: timing.run([FN, "index"], worktree),
        },
        rounds,
    )
    print(f"\n{root.parent.name}: {len(sources):,} source files")
    timing.print_row("", "median ms", "", "ratio", "at most")
    for name, base, target in (
        ("jscpd", "jscpd", None),
        ("fn check, from no index", "jscpd", 2),
        ("fn check, after one edit", "jscpd", 0.7),
        ("a first index", "a first index", None),
        ("a new worktree's", "a first index", 0.25),
    ):
        ratio = timings[name].median / timings[base].median
        shown = f"{timings[name].median * 1e3:.0f}"
        timing.print_row(name, shown, "", f"{ratio:.2f}", timing.against(ratio, target))
    peak = timing.peak_megabytes([FN, "index", "--rebuild"], root)
    timing.print_row("indexer's peak memory", f"{peak:.0f} MB", "", "", timing.against(peak, 300))
    sample.with_stem("added").unlink()
    _measure_write(root, sample, 8 * rounds)


def _typical_file(root: Path) -> Path:
    """Of the files with most functions' suffix, the one nearest to 200 lines that has several."""
    listed = json.loads(timing.run([FN, "list", "--all", "--format", "json"], root))
    counts = Counter(root / f["path"] for f in listed if not f["is_test_helper"])
    [(suffix, _)] = Counter(path.suffix for path in counts.elements()).most_common(1)
    files = sorted(path for path in counts if path.suffix == suffix and counts[path] >= 5)
    return min(files, key=lambda path: abs(path.read_text().count("\n") - _WRITE_LINES))


def _measure_write(root: Path, sample: Path, rounds: int) -> None:
    # The repository's own hooks are never run: only the line that fn installs here.
    shutil.rmtree(root / ".claude", ignore_errors=True)
    (root / "fn.toml").write_text("targets = []\nauto_index = false\n")
    timing.run([FN, "init"], root)
    timing.run([FN, "index"], root)
    [group] = json.loads((root / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]
    command = ["/bin/sh", "-c", group["hooks"][0]["command"]]
    env = {**os.environ, "CLAUDE_PROJECT_DIR": str(root)}

    # Under their own names they would be taken for a move.
    content = _DEFINED.sub(r"\g<0>Again", sample.read_text())

    def write() -> None:
        payload = {
            "hook_event_name": "PreToolUse",
            "cwd": str(root),
            "session_id": str(uuid.uuid4()),
            "tool_name": "Write",
            "tool_input": {
                "file_path": str(sample.with_stem("added")),
                "content": content,
            },
        }
        hooks.expect("USE: ", timing.run(command, root, json.dumps(payload), env=env))

    baseline = [sys.executable, "-c", "import json, sqlite3"]
    cases = {hooks.BASELINE: lambda: timing.run(baseline, root), "write": write}
    base, hook = (each.median for each in timing.in_turns(cases, rounds).values())
    timing.print_row(hooks.BASELINE, f"{base * 1e3:.0f}")
    timing.print_row(
        "hook, a 200-line Write with hints",
        f"{hook * 1e3:.0f}",
        "",
        f"{hook / base:.2f}",
        timing.against(hook / base, 3),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, nargs="+", help="git repositories to clone")
    parser.add_argument("--jscpd", required=True, type=os.path.abspath, help="the program")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    for source in args.repositories:
        with tempfile.TemporaryDirectory() as scratch:
            timing.use_scratch_home(scratch)
            source = source.resolve()
            name = source.parent.name if source.name == "repo" else source.name
            root = Path(scratch, name, "clone").resolve()
            clone = ["git", "clone", "-q", "--shared", "-c", "core.symlinks=false"]
            timing.run([*clone, str(source), str(root)], Path(scratch))
            measure(root, args.jscpd, args.rounds)


if __name__ == "__main__":
    main()
