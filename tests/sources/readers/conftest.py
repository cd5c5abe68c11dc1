import pytest

from fn_registry.sources import discovery
from fn_registry.sources.tree import Tree
from tests.support import Project


@pytest.fixture
def read(tmp_path):
    """What is found in one file, by symbol. `beside` holds the repository's other files."""

    def found(path, text, beside=None):
        files = {path: text, **(beside or {})}
        tree = Tree(Project(tmp_path).write(files).repo, files)
        return {function.symbol: function for function in discovery.read(tree, path, [])}

    return found
