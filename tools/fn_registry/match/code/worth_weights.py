"""What each measure of `worth` counts for; one that is left out counts for nothing. Hook path.

`make fit` writes this file, from the labelled rows in `benchmarks/findings/`.
"""

WEIGHTS = {
    "tiny": 0.86,
    "own phrases in a block": 0.16,
    "own phrases": 0.4,
    "name answered": 0.96,
    "likeness": 0.13,
    "words missing": 0.4,
    "same": 0.37,
    "aligned with nothing swapped": 0.49,
    "tokens aligned": 0.59,
    "branches aligned": 0.57,
    "strings swapped": 0.61,
    "calls swapped": 0.51,
    "names swapped": 0.39,
    "statements of its own": 0.18,
    "returns a value": 0.51,
    "a test's own version": 1.21,
    "a neighbour's version": 0.88,
    "one file": 0.8,
    "a documented helper": 1.8,
    "not public": 0.74,
    "paths one word apart": 0.62,
    "sibling files": 0.4,
    "another top folder": 1.15,
    "namesakes in the files": 1.4,
    "used in its file": 0.37,
    "constant": -4.63,
}
