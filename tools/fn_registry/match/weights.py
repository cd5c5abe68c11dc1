"""What each measure counts for. `benchmarks/fit.py` writes this file. Hook path."""

# To rank work and prompts; then in the gate for shell, code and prompts.
_TABLE = (
    (0.9, 1.32, 0.0, 0.0, 0.57),  # field boosts
    (0.81, 0.48, 1.03, 0.0, 1.5),  # name covered
    (0.51, 0.76, 0.59, 1.45, 0.84),  # name missing
    (0.66, 0.88, 0.6, 0.0, 1.28),  # tags shared
    (0.15, 0.26, 0.0, 0.0, 0.91),  # description covered
    (0.48, 1.2, 0.0, 2.16, 0.65),  # purpose shared
    (0.0, 0.51, 1.44, 0.0, 0.44),  # verb shared
    (0.68, 0.98, 1.22, 0.95, 1.76),  # promise covered
    (1.2, 1.12, 0.71, 0.0, 1.46),  # words shared
    (1.37, 1.28, 1.99, 0.09, 3.14),  # meanings shared
    (0.74, 0.23, 1.93, 0.81, 0.46),  # words covered
    (0.39, 0.57, 1.41, 2.05, 0.0),  # query explained
    (0.47, 0.78, 0.0, 1.66, 0.0),  # query unexplained
    (0.95, 0.0, 0.37, 0.66, 0.0),  # calls shared
    (0.5, 0.0, 0.12, 2.01, 0.0),  # details shared
    (0.46, 0.0, 1.14, 0.0, 0.0),  # actions covered
    (1.03, 0.3, 1.62, 0.96, 1.11),  # actions missing
    (0.55, 0.0, 0.93, 0.0, 0.0),  # own terms
    (1.4, 0.0, 0.83, 0.69, 0.0),  # shape shared
    (0.25, 0.0, 0.05, 0.81, 0.0),  # shape covered
    (1.44, 0.0, 0.56, 2.12, 0.0),  # other language
    (0.0, 0.0, 0.0, 0.12, 0.0),  # lead
    (0.0, 0.0, -5.72, 1.22, -3.81),  # constant
)
_COLUMNS = list(zip(*_TABLE, strict=True))

RANKINGS = dict(zip(("work", "prose"), _COLUMNS[:2], strict=True))
GATES = dict(zip(("shell", "code", "prose"), _COLUMNS[2:], strict=True))
