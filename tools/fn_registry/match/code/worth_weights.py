"""What each measure of `worth` counts for; one that is left out counts for nothing. Hook path.

`make fit` writes this file, from the labelled rows in `benchmarks/findings/`.
"""

WEIGHTS = {
    "tiny": 0.97,
    "own phrases in a block": 0.11,
    "own phrases": 0.46,
    "name answered": 0.67,
    "likeness": 0.16,
    "words missing": 0.43,
    "same": 0.31,
    "a public namesake": 0.71,
    "aligned with nothing swapped": 0.28,
    "tokens aligned": 0.56,
    "branches aligned": 0.53,
    "strings swapped": 0.59,
    "calls swapped": 0.52,
    "names swapped": 0.38,
    "statements of its own": 0.28,
    "returns a value": 0.31,
    "a test's own version": 0.71,
    "a neighbour's version": 1.12,
    "one file": 0.5,
    "a documented helper": 1.89,
    "not public": 0.65,
    "paths one word apart": 0.28,
    "sibling files": 0.42,
    "another top folder": 1.04,
    "namesakes in the files": 1.05,
    "used in its file": 0.14,
    "constant": -4.23,
}
