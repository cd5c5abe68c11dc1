"""Writes the table of how common each term is in everyday work.

    python -m benchmarks.background EVERYDAY.jsonl --py DIR... --go DIR... --ts DIR...

Only counts are kept, and none that is particular to one project: a word must occur in the commands
of two sources, and a term of code counts with its second-highest share among the projects.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from fn_registry import languages
from fn_registry.terms import background, passages
from fn_registry.terms.passage import FLAG, PROGRAM

_FILES_PER_PROJECT = 400
_MIN_CODE_SHARE = 0.001
_LEFT_OUT = {"node_modules", "vendor", "site-packages", "test", "tests", "testdata", ".git"}


def command_shares(rows: list[dict[str, str]]) -> dict[str, float]:
    counts, sources = Counter[str](), defaultdict(set)
    for row in rows:
        for term in passages.whole(row["text"], "bash").terms:
            counts[term] += 1
            sources[term].add(row["source"])
    return {
        term: count / len(rows)
        for term, count in counts.items()
        if len(sources[term]) > 1 or (count > 2 and term[0] in (PROGRAM, FLAG))
    }


def code_shares(projects: Iterable[Path], lang: str) -> dict[str, float]:
    shares = defaultdict(list)
    for project in projects:
        for term, share in _project_shares(project, lang).items():
            shares[term].append(share)
    second = {term: sorted(found)[-2] for term, found in shares.items() if len(found) > 1}
    return {term: share for term, share in second.items() if share >= _MIN_CODE_SHARE}


def _project_shares(project: Path, lang: str) -> dict[str, float]:
    paths = sorted(
        path
        for suffix in languages.SUFFIXES[lang]
        for path in project.rglob(f"*{suffix}")
        if _LEFT_OUT.isdisjoint(path.relative_to(project).parts) and "test" not in path.name
    )
    counts, total = Counter[str](), 0
    for path in random.Random(0).sample(paths, min(len(paths), _FILES_PER_PROJECT)):
        for passage in passages.parts(path.read_text(errors="replace"), lang):
            if len(passage.sequence) >= 3:
                counts.update(passage.terms | passage.sequence)
                total += 1
    return {term: count / total for term, count in counts.items() if count > 1}


def table(commands: Mapping[str, float], code: Mapping[str, float]) -> str:
    lines = ["term\tcommands in 10,000\tdefinitions in 10,000"]
    for term in sorted({*commands, *code}):
        lines.append(f"{term}\t{commands.get(term, 0) * 1e4:.0f}\t{code.get(term, 0) * 1e4:.0f}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("everyday", type=Path)
    for lang in ("py", "go", "ts"):
        parser.add_argument(f"--{lang}", type=Path, nargs="+", required=True)
    arguments = vars(parser.parse_args())
    rows = [json.loads(line) for line in arguments.pop("everyday").read_text().splitlines()]
    code: dict[str, float] = {}
    for lang, projects in arguments.items():
        for term, share in code_shares(projects, lang).items():
            code[term] = max(share, code.get(term, 0))
    background.TABLE.write_text(table(command_shares(rows), code), encoding="utf-8")


if __name__ == "__main__":
    main()
