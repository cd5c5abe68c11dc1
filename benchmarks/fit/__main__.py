"""Makes every fitted table again: `python -m benchmarks.fit --mirror DIR --everyday FILE`.

Each step has a process of its own, which reads the tables of the steps before it.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.fit import inputs

# For each matcher, its steps in order: a module, and the options that it takes.
STEPS = {
    "commands": (
        (
            "benchmarks.fit.background",
            "--mirror={mirror} --everyday={everyday} --packages={packages}",
        ),
        ("benchmarks.fit.commands", "--everyday={everyday} --packages={packages}"),
    ),
    "code": (
        ("benchmarks.fit.common_code_words", "--mirror={mirror}"),
        ("benchmarks.rewrites.fit", "--mirror={mirror}"),
        ("benchmarks.findings.fit", "--mirror={mirror}"),
    ),
    "words": (
        ("benchmarks.words.associations", "--mirror={mirror}"),
        ("benchmarks.words", "--mirror={mirror} --fit"),
    ),
}
# The order of a set breaks ties, and the number of threads changes how sums are rounded.
_REPEATABLE = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def main() -> None:
    parser = inputs.arguments(__doc__, "mirror")
    parser.add_argument("--everyday", type=Path, help="real agent commands, for `commands`")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="some matchers")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # The user's libraries and git settings would change what is indexed.
        own = {"HOME": scratch, "XDG_CONFIG_HOME": scratch, "GIT_CONFIG_NOSYSTEM": "1"}
        environment = os.environ | _REPEATABLE | own
        if "words" in given.only:
            environment["FN_MODEL"] = inputs.require_model()
        if "commands" in given.only:
            inputs.require_everyday(given.everyday)
            given.packages = inputs.install_packages(Path(scratch, "packages"))
        for module, options in (step for matcher in given.only for step in STEPS[matcher]):
            print(module, flush=True)
            filled = [option.format_map(vars(given)) for option in options.split()]
            subprocess.run([sys.executable, "-m", module, *filled], env=environment, check=True)


if __name__ == "__main__":
    main()
