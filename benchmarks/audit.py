"""Memory and time of `fn audit` on generated transcripts: `python -m benchmarks.audit [MB]`."""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.reports.sample_transcripts import assistant, bash, lines, nested, tool_use
from tests.support import CHECKOUT, FN, Project

LIMIT_MB = 200
OUTPUT_CHARS = 20_000  # real transcripts hold about this much for each call that is replayed
COMMANDS = (
    "git status",
    "grep -rn handler_{n} src | head -20",
    "cd api && uv run pytest tests/test_{n}.py -x 2>&1 | tail -30",
    "git add -A && git commit -m 'Change number {n}' && git push",
    "pg_dump shop_{n} | gzip > shop.sql.gz && aws s3 cp shop.sql.gz s3://backups/",
    "until nc -z localhost {n}; do sleep 1; done",
)
SOURCE = "def total_{n}(orders):\n    return sum(order.price for order in orders)\n" * 20


def generate(path: Path, size: int) -> int:
    """Write about `size` bytes with the oddities of real files; return how many Bash calls."""
    calls = n = 0
    with path.open("wb") as file:
        while file.tell() < size:
            n += 1
            if n % 5:
                calls += 1
                call = assistant(bash(COMMANDS[n % len(COMMANDS)].format(n=n)))
            else:
                call = assistant(tool_use("Write", file_path="a.py", content=SOURCE.format(n=n)))
            call["sessionId"] = f"session-{n // 200}"
            output = "ok ✅ 🎉 " + "x" * (2_000_000 if n % 1000 == 0 else OUTPUT_CHARS)
            result = {"type": "user", "message": {"content": [{"content": output}]}}
            file.write(lines(call, result))
            if n % 10 == 0:
                file.write(lines(nested(call)).rstrip() + lines(call))
        file.write(lines(call)[:40])
    return calls


def parse_only(path: Path) -> float:
    start = time.perf_counter()
    with path.open("rb") as file:
        for line in file:
            try:
                json.loads(line)
            except ValueError:
                continue
    return time.perf_counter() - start


def main() -> None:
    megabytes = int(sys.argv[1]) if sys.argv[1:] else 1000
    with tempfile.TemporaryDirectory() as folder:
        project, transcript = Project.create(Path(folder, "shop")), Path(folder, "talk.jsonl")
        shutil.copytree(CHECKOUT / "functions", project.root / "functions")
        project.fn("index")
        calls = generate(transcript, megabytes * 1_000_000)
        baseline = parse_only(transcript)

        start = time.perf_counter()
        command = [FN, "audit", "--format", "json", str(transcript)]
        with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE) as process:
            found = json.loads(process.communicate()[0])
        seconds = time.perf_counter() - start

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    peak_mb = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"fn audit on {megabytes:,} MB with {found['calls']:,} shell calls")
    print(f"  peak memory  {peak_mb:.0f} MB (limit {LIMIT_MB})")
    print(f"  time         {seconds:.0f} s, {seconds / baseline:.1f} times only parsing the JSON")
    if (found["calls"], found["skipped_lines"]) != (calls, 1):
        sys.exit(f"expected {calls:,} calls and 1 skipped line")
    if peak_mb >= LIMIT_MB:
        sys.exit("over the memory limit")


if __name__ == "__main__":
    main()
