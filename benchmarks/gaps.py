"""The first gaps in real conversations, and how many of their calls a draft gets the hint for.

    python -m benchmarks.gaps CLONE TRANSCRIPTS

Each draft is written into CLONE, judged, and deleted again. No recorded command is run.
"""

import os
import sys
from pathlib import Path

from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import audit, from_gap

FIRST = 10


def main(clone: str, transcripts: str) -> None:
    workspace = Workspace.find(os.path.abspath(clone))
    workspace.refresh()
    found = audit.run(workspace, audit.files_at([Path(transcripts)]), only_gaps=True)
    print("gap  calls  covered  others  pattern")
    calls = covered = 0
    for number, job in enumerate(found.jobs()[:FIRST], 1):
        made = from_gap.create(
            workspace, found, number, "run_recorded_job", domain="draft", force=True
        )
        for path in (made.function.path, made.function.card):
            os.remove(workspace.repo.path(path))
        calls, covered = calls + made.calls, covered + made.covered
        pattern = "(everyday) " * job.is_everyday + made.pattern[:120]
        print(f"{number:3}  {made.calls:5}  {made.covered:7}  {made.others:6}  {pattern}")
    print(f"{covered} of {calls} calls covered")


if __name__ == "__main__":
    main(*sys.argv[1:])
