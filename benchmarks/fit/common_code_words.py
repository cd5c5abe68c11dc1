"""Writes the table of the terms that are commonest in code."""

import textwrap
from collections import Counter
from math import log
from pathlib import Path

from benchmarks.fit import inputs
from benchmarks.fit.background import second_highest
from benchmarks.mirror import Clone
from benchmarks.rewrites import snapshots
from fn_registry import languages
from fn_registry.sources import discovery
from fn_registry.terms import common_code_words

_SHARES = (0.8, 0.4, 0.2, 0.1, 0.05)  # each term gets the nearest
_MIN_SHARE = _SHARES[-1] / 2**0.5


def _project_shares(mirror: Path, project: inputs.Project) -> dict[str, float]:
    clone = Clone(mirror, project.repo)
    blobs = clone.blobs(project.commit)
    sources = [path for path in blobs if languages.of_path(path) == project.lang]
    counts, total = Counter[str](), 0
    for path in discovery.select(sources, [], [], unlisted=True):
        if not languages.is_test(path):
            for _, found in snapshots.definitions(path, clone.text(blobs[path])):
                counts.update(set(f"{found.terms} {found.header} {found.about}".split()))
                total += 1
    return {term: count / total for term, count in counts.items()}


def _source(shares: dict[str, float]) -> str:
    by_share: dict[float, list[str]] = {share: [] for share in _SHARES}
    for term, share in sorted(shares.items()):
        by_share[min(_SHARES, key=lambda rounded: abs(log(rounded / share)))].append(term)
    lines = [f'"""{common_code_words.__doc__}"""', "", "_BY_SHARE = {"]
    for share, terms in by_share.items():
        wrapped = (f"        {line}" for line in textwrap.wrap(" ".join(terms), 92))
        lines += [f'    {share}: """', *wrapped, '    """,']
    by_term = "{term: share for share, terms in _BY_SHARE.items() for term in terms.split()}"
    return "\n".join([*lines, "}", "", f"SHARES = {by_term}", ""])


def main() -> None:
    mirror = inputs.arguments(__doc__, "mirror").parse_args().mirror
    counted = (_project_shares(mirror, project) for project in inputs.PROJECTS)
    source = _source(second_highest(counted, _MIN_SHARE))
    Path(common_code_words.__file__).write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
