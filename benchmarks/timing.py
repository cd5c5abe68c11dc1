"""Times whole processes in turns, so that a busy machine slows both sides of a ratio alike."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

FN = str(Path(sys.executable).with_name("fn"))

# Through a small parent, because a child's peak starts from its parent's size.
_PRINT_PEAK = (
    "import os, sys; pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ);"
    " print(os.wait4(pid, 0)[2].ru_maxrss)"
)


class Timing(NamedTuple):
    median: float  # seconds
    p95: float


def use_scratch_home(folder: str) -> None:
    os.environ["HOME"] = f"{folder}/home"
    for name in list(os.environ):
        if name.startswith(("CLAUDE", "FN_", "XDG_", "PYTHONDONTWRITEBYTECODE")):
            del os.environ[name]


def run(command: Sequence[str], cwd: Path, stdin: str = "", **options: Any) -> str:
    return subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, text=True, check=True, **options
    ).stdout


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(cases: dict[str, Callable[[], object]], rounds: int) -> dict[str, Timing]:
    for work in cases.values():
        work()  # fills the caches
    samples = [{name: seconds(work) for name, work in cases.items()} for _ in range(rounds)]
    by_case = {name: sorted(sample[name] for sample in samples) for name in cases}
    return {
        name: Timing(statistics.median(times), times[round(0.95 * (rounds - 1))])
        for name, times in by_case.items()
    }


def with_peak(
    command: Sequence[str], cwd: Path, stdin: str = "", **options: Any
) -> tuple[str, float]:
    """What it prints, and the megabytes of its largest process."""
    output = run([sys.executable, "-I", "-S", "-c", _PRINT_PEAK, *command], cwd, stdin, **options)
    peak = output.rsplit("}", 1)[-1].split()[-1]
    return output.rpartition(peak)[0], int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def peak_megabytes(command: Sequence[str], cwd: Path, stdin: str = "", **options: Any) -> float:
    return with_peak(command, cwd, stdin, **options)[1]


def print_row(label: str, *cells: str) -> None:
    print(f"  {label:<38}" + "".join(f"{cell:>12}" for cell in cells), flush=True)


def against(ratio: float, target: float | None) -> str:
    """A target, and a mark where the ratio misses it."""
    return "" if target is None else f"{'' if ratio <= target else 'MISS '}{target:g}"
