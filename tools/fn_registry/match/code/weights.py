"""What each measure counts for. Hook path."""

CONSTANT = -9.0
WEIGHTS = {"words both ways": 9.0, "shape both ways": 6.0, "name shared": 2.0}
