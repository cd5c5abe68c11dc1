"""What each measure counts for. `benchmarks/fit.py` writes this file. Hook path."""

# To rank work and prompts; then in the gate for shell, code and prompts.
_TABLE = (
    (0.91, 0.92, 0.0, 0.0, 0.0),  # field boosts
    (1.11, 0.0, 0.05, 0.0, 0.0),  # name covered
    (0.37, 0.97, 0.96, 0.55, 0.05),  # name missing
    (0.29, 0.88, 0.0, 0.0, 0.54),  # tags shared
    (0.5, 0.64, 0.59, 0.03, 1.43),  # tags covered
    (0.91, 0.21, 0.0, 1.41, 0.0),  # description covered
    (0.07, 1.25, 0.0, 1.29, 2.4),  # purpose shared
    (0.0, 0.06, 0.72, 0.33, 0.0),  # verb shared
    (0.14, 1.27, 0.0, 0.05, 1.39),  # promise shared
    (1.76, 1.13, 1.59, 0.0, 0.0),  # promise covered
    (0.0, 0.42, 0.0, 0.0, 0.0),  # words shared
    (2.26, 0.59, 1.2, 0.0, 0.0),  # meanings shared
    (0.36, 1.52, 0.06, 0.0, 1.25),  # meanings counted
    (0.39, 0.0, 3.83, 0.0, 0.0),  # words covered
    (0.0, 0.64, 1.87, 5.92, 0.0),  # query explained
    (1.18, 0.95, 0.0, 0.0, 0.0),  # query unexplained
    (0.7, 0.0, 0.52, 0.0, 0.0),  # calls shared
    (0.33, 0.0, 0.0, 3.28, 0.0),  # calls covered
    (0.64, 0.0, 0.13, 2.22, 0.0),  # details shared
    (0.26, 0.0, 0.65, 0.0, 0.0),  # actions covered
    (0.69, 0.0, 0.76, 0.19, 0.0),  # actions missing
    (0.46, 0.0, 0.45, 0.0, 0.0),  # own terms
    (1.63, 0.0, 1.16, 0.66, 0.0),  # shape shared
    (0.29, 0.0, 0.0, 0.0, 0.0),  # shape covered
    (1.26, 0.67, 0.59, 0.08, 1.17),  # like size
    (3.02, 0.0, 1.01, 2.76, 0.0),  # other language
    (0.0, 0.0, 0.05, 0.25, 0.14),  # lead
    (0.0, 0.0, 0.41, 0.16, 0.29),  # no tags to share
    (0.0, 0.0, 0.0, 0.23, 0.65),  # long passage
    (0.0, 0.0, 0.0, 0.24, 0.33),  # large registry
    (0.0, 0.0, 0.0, 1.05, 1.13),  # project words in the passage
    (0.0, 0.0, 0.0, 1.29, 1.13),  # project words in the query
    (0.0, 0.0, 0.0, 0.0, 2.09),  # asks for a discussion
    (0.0, 0.0, 0.0, 0.0, 1.11),  # asks for programming
    (0.0, 0.0, 0.0, 0.0, 1.11),  # names an operand
    (0.0, 0.0, -4.19, -2.12, -2.61),  # constant
)
_COLUMNS = list(zip(*_TABLE, strict=True))

RANKINGS = dict(zip(("work", "prose"), _COLUMNS[:2], strict=True))
GATES = dict(zip(("shell", "code", "prose"), _COLUMNS[2:], strict=True))
