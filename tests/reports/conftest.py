import pytest

from fn_registry.indexer.workspace import Workspace
from tests.reports import history
from tests.reports.browser import chromium


@pytest.fixture
def workspace(project):
    """`project`, holding the scripted history's three functions, indexed."""
    found = Workspace.find(str(project.write(history.REGISTRY).root))
    found.refresh()
    return found


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started
