"""What each measure of `worth` counts for; one that is left out counts for nothing. Hook path.

`make fit` writes this file, from the labelled rows in `benchmarks/findings/`.
"""

WEIGHTS = {"likeness": 1.0}
