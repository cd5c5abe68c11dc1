"""What each measure of `worth` counts for; one that is left out counts for nothing. Hook path.

`make fit` writes this file, from the labelled rows in `benchmarks/findings/`.
"""

WEIGHTS = {
    "words missing": 0.4,
    "tiny": 0.79,
    "own phrases": 0.34,
    "own phrases in a block": 0.23,
    "name answered": 1.0,
    "likeness": 0.15,
    "same": 0.73,
    "aligned with nothing swapped": 0.72,
    "tokens aligned": 0.59,
    "branches aligned": 0.57,
    "strings swapped": 0.51,
    "calls swapped": 0.49,
    "names swapped": 0.36,
    "statements of its own": 0.19,
    "returns a value": 0.51,
    "a test's own version": 1.21,
    "a neighbour's version": 0.95,
    "one file": 0.73,
    "a documented helper": 1.76,
    "not public": 0.72,
    "paths one word apart": 0.6,
    "sibling files": 0.43,
    "another top folder": 1.15,
    "namesakes in the files": 1.55,
    "used in its file": 0.39,
    "constant": -4.7,
}
