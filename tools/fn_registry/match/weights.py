"""What each measure counts for. `benchmarks/fit.py` writes this file. Hook path."""

# To rank work and prompts; then in the gate for shell, code and prompts.
_TABLE = (
    (0.88, 1.39, 0.0, 0.0, 1.0),  # field boosts
    (0.95, 0.01, 0.0, 0.0, 0.01),  # name covered
    (0.35, 0.97, 1.02, 0.45, 0.03),  # name missing
    (0.55, 1.2, 0.09, 0.0, 1.35),  # tags shared
    (0.68, 0.07, 0.0, 1.04, 0.0),  # description covered
    (0.3, 1.55, 0.0, 1.5, 2.39),  # purpose shared
    (0.0, 0.08, 0.75, 0.16, 0.1),  # verb shared
    (1.54, 1.62, 1.56, 0.0, 0.02),  # promise covered
    (0.16, 0.44, 0.0, 0.0, 0.0),  # words shared
    (1.95, 0.61, 0.81, 0.0, 0.0),  # meanings shared
    (0.41, 1.51, 0.14, 0.11, 1.18),  # meanings counted
    (0.36, 0.27, 3.61, 0.0, 0.0),  # words covered
    (0.0, 0.48, 2.07, 4.96, 0.0),  # query explained
    (1.16, 0.71, 0.0, 0.02, 0.0),  # query unexplained
    (0.74, 0.0, 0.6, 0.86, 0.0),  # calls shared
    (0.64, 0.0, 0.2, 2.1, 0.0),  # details shared
    (0.3, 0.0, 0.23, 0.13, 0.0),  # actions covered
    (0.71, 0.0, 0.78, 0.48, 0.0),  # actions missing
    (0.52, 0.0, 0.41, 0.0, 0.0),  # own terms
    (1.61, 0.0, 1.16, 0.8, 0.0),  # shape shared
    (0.25, 0.0, 0.0, 0.0, 0.0),  # shape covered
    (1.08, 0.46, 0.72, 0.18, 0.87),  # like size
    (2.74, 0.0, 1.16, 2.44, 0.0),  # other language
    (0.0, 0.0, 0.04, 0.23, 0.11),  # lead
    (0.0, 0.0, 0.51, 0.29, 0.07),  # no tags to share
    (0.0, 0.0, 0.0, 0.18, 0.72),  # long passage
    (0.0, 0.0, 0.0, 0.22, 0.0),  # large registry
    (0.0, 0.0, 0.0, 1.26, 1.1),  # project words in the passage
    (0.0, 0.0, 0.0, 1.31, 1.1),  # project words in the query
    (0.0, 0.0, -3.42, -1.72, -3.33),  # constant
)
_COLUMNS = list(zip(*_TABLE, strict=True))

RANKINGS = dict(zip(("work", "prose"), _COLUMNS[:2], strict=True))
GATES = dict(zip(("shell", "code", "prose"), _COLUMNS[2:], strict=True))
