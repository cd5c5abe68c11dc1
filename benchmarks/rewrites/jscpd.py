"""How many real rewrites a plain copy detector sees.

    python -m benchmarks.rewrites.jscpd --mirror DIR --jscpd PROGRAM [its options]

It is given only the rewrite's file and those of the expected functions. A case counts when a clone
joins any of the rewritten lines to any line of an expected function.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.rewrites.examples import read_rows
from benchmarks.rewrites.snapshots import Snapshots


def is_seen(case: dict, snapshots: Snapshots, command: list[str]) -> bool:
    places = [(case["query_path"], case["query_lines"])]
    places += [(each["path"], each["lines"]) for each in case["expected"]]
    with tempfile.TemporaryDirectory() as scratch:
        paths = dict.fromkeys(path for path, _ in places)
        names = {path: f"file{at}{Path(path).suffix}" for at, path in enumerate(paths)}
        for path, name in names.items():
            Path(scratch, name).write_text(snapshots.text(f"{case['parent']}:{path}"))
        options = ["--silent", "--reporters", "json", "--output", "out"]
        subprocess.run([*command, *options, "."], cwd=scratch, check=True, capture_output=True)
        clones = json.loads(Path(scratch, "out/jscpd-report.json").read_text())["duplicates"]

    def touches(side: dict, path: str, lines: list[int]) -> bool:
        overlaps = side["start"] <= lines[1] and lines[0] <= side["end"]
        return overlaps and Path(side["name"]).name == names[path]

    return any(
        touches(one, *places[0]) and any(touches(other, *place) for place in places[1:])
        for sides in ((clone["firstFile"], clone["secondFile"]) for clone in clones)
        for one, other in (sides, sides[::-1])
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", required=True, type=Path, help="holds clones named owner+name")
    parser.add_argument("--jscpd", required=True, type=Path, help="the program")
    arguments, options = parser.parse_known_args()
    cases, command = read_rows("cases.jsonl"), [str(arguments.jscpd.absolute()), *options]
    snapshots = {repo: Snapshots(arguments.mirror, repo) for repo in {c["repo"] for c in cases}}
    seen = sum(is_seen(case, snapshots[case["repo"]], command) for case in cases)
    print(f"{seen} of {len(cases)}: {100 * seen / len(cases):.1f}%")


if __name__ == "__main__":
    main()
