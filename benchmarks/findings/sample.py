"""Draws findings to label: `python -m benchmarks.findings.sample --mirror DIR --out DIR REPO...`.

It runs `fn check` over a repository's latest commits. `rows.jsonl` gets the findings that were
drawn, with what `fn` said of each, and `sheet.txt` the same ones as a labeller may see them.
"""

import json
import random
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.findings import sheet
from benchmarks.fit import inputs
from benchmarks.mirror import Clone
from fn_registry import languages
from fn_registry.api import Registry
from fn_registry.match.code import gate
from fn_registry.match.code.finding import Finding

_COMMITS = (15, 30, 60, 100, 150, 300, 600, 1200)  # the fewest that add enough
_ADDED_LINES = 22_000


def drawn(mirror: Path, count: int, for_fitting: bool, repo: str) -> list[dict]:
    if for_fitting:  # a fit must also see what today's weights pass over
        gate.WORTH_TELLING = 0.0
    clone = Clone(mirror, repo)
    head = clone.commit("HEAD")
    with tempfile.TemporaryDirectory() as root:
        clone.clone_at(head, Path(root))
        base = _base(root)
        findings = Registry(root).check(base=base).findings
    print(f"{repo}: {len(findings)} findings", flush=True)
    chosen = random.Random(repo).sample(findings, min(count, len(findings)))
    return [{"repo": repo, "base": base, "head": head, **_as_row(finding)} for finding in chosen]


def _base(root: str) -> str:
    def git(*arguments: str) -> list[str]:
        done = subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True)
        return done.stdout.splitlines()

    sources = [f"*{suffix}" for suffixes in languages.SUFFIXES.values() for suffix in suffixes]
    history = git("rev-list", "--first-parent", "HEAD")
    for base in (history[min(count, len(history) - 1)] for count in _COMMITS):
        counts = git("diff", "--numstat", "--no-renames", base, "HEAD", "--", *sources)
        added = (line.split()[0] for line in counts)
        if sum(int(lines) for lines in added if lines.isdigit()) > _ADDED_LINES:
            break
    return base


def _as_row(finding: Finding) -> dict:
    existing = finding.existing[0]
    return {
        **{key: getattr(finding, key) for key in sheet.PLACE},
        **{f"existing_{key}": getattr(existing, key) for key in sheet.PLACE},
        "language": existing.lang,
        **{key: getattr(finding, key) for key in ("is_block", "relation", "level")},
        "confidence": round(finding.confidence, 3),
    }


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("repos", nargs="+", metavar="OWNER/NAME")
    parser.add_argument("--out", required=True, type=Path)
    parser.add_argument("--count", type=int, default=30, help="at most, from each repository")
    parser.add_argument("--for-fitting", action="store_true", help="all that would be weighed")
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        draw = partial(drawn, given.mirror, given.count, given.for_fitting)
        rows = [row for found in pool.map(draw, given.repos) for row in found]
    clones = {repo: Clone(given.mirror, repo) for repo in given.repos}
    shown = (f"=== {n} {r['repo']}\n{sheet.of(r, clones[r['repo']])}" for n, r in enumerate(rows))
    given.out.mkdir(parents=True, exist_ok=True)
    (given.out / "sheet.txt").write_text("\n".join(shown), "utf-8")
    (given.out / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main()
