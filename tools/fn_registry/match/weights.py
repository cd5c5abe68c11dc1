"""What each measure counts for. `benchmarks/fit.py` writes this file. Hook path."""

# To rank work and prompts; then in the gate for shell, code and prompts.
_TABLE = (
    (0.25, 1.02, 0.0, 0.0, 0.0),  # field boosts
    (0.89, 0.25, 0.61, 0.0, 1.12),  # name covered
    (0.52, 0.75, 0.36, 0.31, 0.05),  # name missing
    (1.0, 1.98, 0.0, 0.1, 1.29),  # tags shared
    (0.2, 0.0, 0.0, 0.0, 0.0),  # description covered
    (0.54, 1.34, 0.0, 2.04, 1.66),  # purpose shared
    (0.0, 0.06, 0.94, 0.18, 0.0),  # verb shared
    (1.45, 1.29, 2.14, 0.29, 1.26),  # promise covered
    (0.46, 0.41, 0.0, 0.0, 0.0),  # words shared
    (1.37, 0.45, 2.13, 0.17, 0.1),  # meanings shared
    (0.38, 1.58, 0.0, 0.13, 1.52),  # meanings counted
    (0.68, 0.07, 3.47, 0.0, 0.0),  # words covered
    (0.09, 0.43, 0.83, 2.75, 0.0),  # query explained
    (1.41, 0.64, 0.0, 0.0, 0.0),  # query unexplained
    (0.38, 0.0, 0.3, 1.26, 0.0),  # calls shared
    (0.61, 0.0, 0.18, 2.42, 0.0),  # details shared
    (0.43, 0.0, 1.96, 0.11, 0.0),  # actions covered
    (0.61, 0.04, 0.57, 0.16, 0.0),  # actions missing
    (0.69, 0.0, 0.61, 0.0, 0.0),  # own terms
    (1.46, 0.0, 0.97, 0.47, 0.0),  # shape shared
    (0.29, 0.0, 0.0, 0.58, 0.0),  # shape covered
    (1.2, 0.51, 0.7, 0.94, 1.36),  # like size
    (2.32, 0.0, 0.79, 2.54, 0.0),  # other language
    (0.0, 0.0, 0.0, 0.26, 0.19),  # lead
    (0.0, 0.0, 0.7, 1.19, 0.0),  # long passage
    (0.0, 0.0, 0.0, 0.08, 0.11),  # large registry
    (0.0, 0.0, 0.0, 0.81, 0.0),  # project words in the passage
    (0.0, 0.0, 0.0, 1.5, 0.0),  # project words in the query
    (0.0, 0.0, -3.56, 1.32, -4.66),  # constant
)
_COLUMNS = list(zip(*_TABLE, strict=True))

RANKINGS = dict(zip(("work", "prose"), _COLUMNS[:2], strict=True))
GATES = dict(zip(("shell", "code", "prose"), _COLUMNS[2:], strict=True))
