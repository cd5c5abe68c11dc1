"""Imports go one way, between files and between folders, whose rows are in pyproject.toml."""

import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from tests.support import CHECKOUT


def test_no_folder_imports_from_a_row_above_it():
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_no_files_import_one_another_in_a_circle():
    """An import inside a function counts, and one that is only for annotations does not."""
    graph = grimp.build_graph("fn_registry", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # raises, and names the circle
    assert in_order.index("fn_registry.core.repo") < in_order.index("fn_registry.api")
