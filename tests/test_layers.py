"""Imports go one way between folders. The rows are in pyproject.toml."""

import subprocess
import sys
from pathlib import Path

from tests.support import CHECKOUT


def test_no_folder_imports_from_a_row_above_it():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
