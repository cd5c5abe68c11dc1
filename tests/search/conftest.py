import pytest

from fn_registry.api import Registry
from tests.search.shop import FILES


@pytest.fixture
def shop(project):
    return project.write(FILES)


@pytest.fixture
def found(shop):
    """The symbols that a query finds, best first."""
    return lambda text: [hit.entry.symbol for hit in Registry(shop.root).search(text).hits]
