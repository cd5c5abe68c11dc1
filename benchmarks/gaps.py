"""The first gaps in real conversations, and how many of their calls a draft gets the hint for.

    python -m benchmarks.gaps GIT_DIR [--keep FOLDER] [--limit N]

GIT_DIR has the branch on which Entire publishes a project's conversations. Each draft is written
into a scratch clone, judged, and deleted again. No recorded command is run.
"""

import argparse
import hashlib
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import timing
from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import audit, from_gap

BRANCH = "entire/checkpoints/v1"
FIRST = 10


def transcripts(git_dir: Path, limit: int) -> Iterator[tuple[str, bytes]]:
    """The longest record of each conversation, for a sample that does not depend on their order."""
    with subprocess.Popen(
        ["git", "cat-file", "--batch-command"],
        cwd=git_dir,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as git:

        def ask(command: str, blob: str) -> tuple[int, bytes]:
            assert git.stdin and git.stdout
            os.write(git.stdin.fileno(), f"{command} {blob}\n".encode())
            last = git.stdout.readline().split()[-1]
            size = int(last) if last.isdigit() else 0  # a partial clone lacks some
            has_text = command == "contents" and last.isdigit()
            return size, git.stdout.read(size + 1)[:-1] if has_text else b""

        listing = timing.run(["git", "ls-tree", "-r", BRANCH], git_dir).splitlines()
        blobs = {Path(line.partition("\t")[2]): line.split()[2] for line in listing}
        longest: dict[str, tuple[int, str]] = {}
        for path, blob in blobs.items():
            about = blobs.get(path.with_name("metadata.json"))
            if path.name == "full.jsonl" and about and (size := ask("info", blob)[0]):
                session = json.loads(ask("contents", about)[1] or "{}").get("session_id", "")
                name = hashlib.sha256(session.encode()).hexdigest()[:12]
                longest[name] = max(longest.get(name, (0, "")), (size, blob))
        for name in sorted(longest)[:limit]:
            yield name, ask("contents", longest[name][1])[1]


def measure(clone: Path, talks: Path) -> None:
    workspace = Workspace.find(str(clone))
    workspace.refresh()
    found = audit.run(workspace, audit.files_at([talks]), only_gaps=True)
    print(f"{len(found.sessions)} conversations, {len(found.uncovered):,} uncovered commands")
    print("gap  calls  covered  others  withheld  pattern")
    calls = covered = 0
    for number, job in enumerate(found.jobs()[:FIRST], 1):
        made = from_gap.create(
            workspace, found, number, "run_recorded_job", domain="draft", force=True
        )
        for path in (made.function.path, made.function.card):
            os.remove(workspace.repo.path(path))
        calls, covered = calls + made.calls, covered + made.covered
        pattern = "(everyday) " * job.is_everyday + made.pattern[:120]
        counts = f"{made.calls:5}  {made.covered:7}  {made.others:6}  {len(made.draft.withheld):8}"
        print(f"{number:3}  {counts}  {pattern}")
    print(f"{covered} of {calls} calls covered")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("git_dir", type=Path)
    parser.add_argument("--keep", type=Path, help="keep the clone and the transcripts here")
    parser.add_argument("--limit", type=int, default=300, help="conversations")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        timing.use_scratch_home(scratch)
        folder, git_dir = (args.keep or Path(scratch)).resolve(), args.git_dir.resolve()
        clone, talks = folder / "clone", folder / "transcripts"
        if not clone.exists():
            talks.mkdir(parents=True, exist_ok=True)
            for name, text in transcripts(git_dir, args.limit):
                (talks / f"{name}.jsonl").write_bytes(text)
            timing.run(["git", "clone", "-q", "--shared", str(git_dir), str(clone)], folder)
        measure(clone, talks)


if __name__ == "__main__":
    main()
