"""Speed and scale, as ratios measured in one run: `python -m benchmarks.speed --help`."""

import argparse
import json
import shutil
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path

from benchmarks import hooks, registry, timing
from benchmarks.timing import FN

_PARSE = "import ast, sys\nfor p in sys.stdin.read().splitlines(): ast.parse(open(p, 'rb').read())"


def measure_discovery(root: Path) -> None:
    """A first index against only parsing the same Python files, and an update against --help."""
    count = json.loads(timing.run([FN, "index", "--format", "json"], root))["functions"]
    with closing(sqlite3.connect(root / ".fn/registry.db")) as db:
        query = "SELECT DISTINCT path FROM functions WHERE lang = 'py' ORDER BY path"
        paths = [path for (path,) in db.execute(query)]

    def first_index() -> None:
        shutil.rmtree(root / ".fn")
        timing.run([FN, "index"], root)

    def edit_and_index() -> None:
        with (root / paths[len(paths) // 2]).open("a") as file:
            file.write("# edited\n")
        timing.run([FN, "index"], root)

    print(f"\nIndexing real code: {count:,} functions in {len(paths):,} Python files")
    timing.print_row("", "median ms", "", "ratio", "at most")
    parse = {
        "only parsing": lambda: timing.run([sys.executable, "-c", _PARSE], root, "\n".join(paths))
    }
    show_help = {"fn --help": lambda: timing.run([FN, "--help"], root)}
    for cases, rounds, target in (
        ({**parse, "a first index": first_index}, 3, 4),
        ({**show_help, "an index after one edit": edit_and_index}, 9, 3),
    ):
        (base_name, base), (name, measured) = timing.in_turns(cases, rounds).items()
        ratio = measured.median / base.median
        timing.print_row(base_name, f"{base.median * 1e3:.0f}")
        timing.print_row(
            name, f"{measured.median * 1e3:.0f}", "", f"{ratio:.2f}", timing.against(ratio, target)
        )
    peak = timing.peak_megabytes([FN, "index", "--rebuild"], root)
    timing.print_row("indexer's peak memory", f"{peak:.0f} MB", "", "", timing.against(peak, 300))


def measure_scale(folder: Path, sizes: list[int], rounds: int) -> None:
    for smaller, size in pairwise([0, *sizes]):
        root = folder / str(size)
        if not root.exists():
            registry.write(root, size)
        (root / "fn.toml").write_text('mode = "hint"\nlog = true\ntargets = []\n')
        # The smaller one before and after, since a machine's speed drifts within minutes.
        around = [folder / str(smaller)] * 3 if smaller else []
        before = [_first_index(each)[0] for each in around]
        taken, peak = _first_index(root)
        after = [_first_index(each)[0] for each in around]
        timing.run([FN, "init"], root)
        count = json.loads(timing.run([FN, "index", "--format", "json"], root))["functions"]

        print(f"\n{count:,} functions: a first index takes {taken:.1f} s")
        timing.print_row(
            "indexer's peak memory", f"{peak:.0f} MB", "", "", timing.against(peak, 300)
        )
        if smaller:
            growth = taken / statistics.mean(before + after)
            verdict = timing.against(growth, 1.2 * size / smaller)
            timing.print_row(f"index time against {smaller:,}", "", "", f"{growth:.1f}", verdict)
        # Libraries need an index of their own, so they are measured at the first size only.
        with tempfile.TemporaryDirectory() as scratch:
            hooks.measure(root, size, rounds, None if smaller else Path(scratch).resolve())


def _first_index(root: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    shutil.rmtree(root / ".fn", ignore_errors=True)
    started = time.perf_counter()
    peak = timing.peak_megabytes([FN, "index"], root)
    return time.perf_counter() - started, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=list(hooks.TARGETS))
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--keep", type=Path, help="keep the registries here, for the next run")
    parser.add_argument("--repo", type=Path, help="index a clone of this as the real code")
    parser.add_argument("--only-hooks", action="store_true", help="skip indexing real code")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        timing.use_scratch_home(scratch)
        if not args.only_hooks:
            real = Path(scratch, "real").resolve()
            if args.repo:
                timing.run(
                    ["git", "clone", "-q", str(args.repo.resolve()), str(real)], Path(scratch)
                )
            else:
                registry.write_real_code(real)
            measure_discovery(real)
        measure_scale((args.keep or Path(scratch)).resolve(), args.sizes, args.rounds)


if __name__ == "__main__":
    main()
