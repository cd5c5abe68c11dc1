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


@pytest.fixture
def show(shop, browser):
    """Opens the page of the module's `shop` in dark mode, and fails the test if the page errs."""
    contexts, errors = [], []

    def open_page(**options):
        options |= {"color_scheme": "dark", "permissions": ["clipboard-read", "clipboard-write"]}
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(shop.fn_json("report")["url"])
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
