"""What each measure of `worth` counts for; one that is left out counts for nothing. Hook path.

`make fit` writes this file, from the labelled rows in `benchmarks/findings/`.
"""

WEIGHTS = {
    "tiny": 0.86,
    "own phrases": 0.36,
    "own phrases in a block": 0.24,
    "name answered": 1.07,
    "likeness": 0.14,
    "words missing": 0.42,
    "same": 0.43,
    "aligned with nothing swapped": 0.75,
    "tokens aligned": 0.6,
    "branches aligned": 0.57,
    "strings swapped": 0.51,
    "calls swapped": 0.49,
    "names swapped": 0.36,
    "statements of its own": 0.21,
    "returns a value": 0.51,
    "a test's own version": 1.21,
    "a neighbour's version": 0.93,
    "one file": 0.76,
    "a documented helper": 1.8,
    "not public": 0.74,
    "paths one word apart": 0.6,
    "sibling files": 0.45,
    "another top folder": 1.15,
    "namesakes in the files": 1.51,
    "used in its file": 0.39,
    "constant": -4.76,
}
