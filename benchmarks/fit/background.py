"""Writes the table of how common each term is in everyday work.

Only counts are kept, and none that is particular to one project: a word must occur in the commands
of two sources, and a term of code counts with its second-highest share among the projects.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

from benchmarks.fit import inputs
from benchmarks.mirror import Clone
from benchmarks.reuse import score
from fn_registry import languages
from fn_registry.terms import background, passages
from fn_registry.terms.passage import FLAG, PROGRAM

_LANGUAGES = ("py", "go", "ts")
_PACKAGES = ("django", "pip", "pre_commit")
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


def second_highest(projects: Iterable[Mapping[str, float]], at_least: float) -> dict[str, float]:
    """Of each term's shares in these projects."""
    shares = defaultdict(list)
    for project in projects:
        for term, share in project.items():
            shares[term].append(share)
    second = {term: sorted(found)[-2] for term, found in shares.items() if len(found) > 1}
    return {term: share for term, share in second.items() if share >= at_least}


def _of_project(mirror: Path, project: inputs.Project) -> dict[str, float]:
    clone = Clone(mirror, project.repo)
    blobs = clone.blobs(project.commit)
    return _shares(blobs, lambda path: clone.text(blobs[path]), project.lang)


def _of_package(root: Path) -> dict[str, float]:
    paths = (path.relative_to(root).as_posix() for path in root.rglob("*.py"))
    return _shares(paths, lambda path: (root / path).read_text("utf-8", "replace"), "py")


def _is_own_code(path: PurePosixPath, lang: str) -> bool:
    is_test = "test" in path.name
    return (
        path.suffix in languages.SUFFIXES[lang] and _LEFT_OUT.isdisjoint(path.parts) and not is_test
    )


def _shares(files: Iterable[str], read: Callable[[str], str], lang: str) -> dict[str, float]:
    paths = sorted(path for path in files if _is_own_code(PurePosixPath(path), lang))
    counts, total = Counter[str](), 0
    for path in random.Random(0).sample(paths, min(len(paths), _FILES_PER_PROJECT)):
        for passage in passages.parts(read(path), lang):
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
    given = inputs.arguments(__doc__, "mirror", "everyday", "packages").parse_args()
    code: dict[str, float] = {}
    for lang in _LANGUAGES:
        counted = [_of_project(given.mirror, p) for p in inputs.PROJECTS if p.lang == lang]
        counted += [_of_package(given.packages / name) for name in _PACKAGES if lang == "py"]
        for term, share in second_highest(counted, _MIN_CODE_SHARE).items():
            code[term] = max(share, code.get(term, 0))
    commands = command_shares(score.read_rows(given.everyday))
    background.TABLE.write_text(table(commands, code), encoding="utf-8")


if __name__ == "__main__":
    main()
