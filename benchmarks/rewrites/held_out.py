"""Writes an `fn` program that answers with weights that never saw the repository it runs in.

    python -m benchmarks.rewrites.held_out FOLDS.json WORTH.json PROGRAM

The two files come from `--folds` of the fits in `rewrites` and in `findings`. Give PROGRAM to
score_check.py or score.py as `--fn`.
"""

import argparse
import sys
from pathlib import Path

# The scorers work in a clone of the mirror OWNER+NAME, which git's settings name.
_PROGRAM = """#!{python}
import json, sys
from fn_registry.__main__ import main
from fn_registry.match.code import weights, worth_weights

settings = open(".git/config").read()
for table, folds in zip((weights, worth_weights), map(json.loads, {folds!r})):
    (table.WEIGHTS,) = (fold for repo, fold in folds.items() if repo.replace("/", "+") in settings)
sys.exit(main())
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folds", type=Path, nargs=2)
    parser.add_argument("program", type=Path)
    arguments = parser.parse_args()
    folds = [file.read_text() for file in arguments.folds]
    arguments.program.write_text(_PROGRAM.format(python=sys.executable, folds=folds))
    arguments.program.chmod(0o755)


if __name__ == "__main__":
    main()
