"""The monitor page in a browser."""

import time

import pytest

from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import report
from fn_registry.usage_log import log
from tests.release import archive, pinned
from tests.reports import history
from tests.reports.history import DUMP, PORT, SLUG
from tests.reports.test_report import MARKUP, add_markup, render

pytestmark = pytest.mark.browser


@pytest.fixture
def show(workspace, browser):
    """Opens the page, and fails the test if it asks for anything else or errs."""
    path = report.write(workspace.repo, "")
    requests, errors, pages = [], [], []

    def open_page(**options):
        report.write(workspace.repo, render(Workspace.find(workspace.repo.root)))
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert (set(requests), errors) == ({path.as_uri()}, [])


def listed(page):
    return page.locator("#functions .id").all_inner_texts()


def test_search_and_group_filter(workspace, show):
    history.write(workspace.repo, time.time())
    page = show()
    assert listed(page) == [DUMP, SLUG, PORT]
    for words, group, expected in [
        ("COMPRESSED postgres", "", [DUMP]),
        ("permalink", "", [SLUG]),
        ("conexion", "", [PORT]),
        ("bash", "", [DUMP, PORT]),
        ("bash", "net", [PORT]),
        ("", "text", [SLUG]),
        (".*", "", []),
    ]:
        page.fill("#search", words)
        page.select_option("#group", group)
        assert listed(page) == expected
    assert page.inner_text("#found").startswith("No function matches")


def test_markup_is_shown_and_fits_a_narrow_screen(project, show):
    add_markup(project)
    log.record_run(project.repo, session="", function_id="long" * 40)
    page = show(viewport={"width": 320, "height": 640}, color_scheme="dark")
    page.click("summary")
    assert MARKUP in page.locator("#functions .purpose").all_inner_texts()
    assert MARKUP in page.locator("#top code").all_inner_texts()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 20, 25)"


def test_ten_thousand_functions_are_listed_a_page_at_a_time(project, show):
    source = "".join(f"def load_item_{n}(key):\n    return key\n" for n in range(100))
    project.write({f"shop/part{n}/items.py": source for n in range(100)})
    page = show()
    assert page.inner_text("#found") == "Showing 50 of 10,003 functions"
    page.click("#more")
    assert len(listed(page)) == 100
    page.fill("#search", "item_73 part42")
    assert listed(page)[0] == "load_item_73_py_shop_part42"


@pinned.each_with(lambda release: True)
def test_a_released_page_template_works_with_todays_script(release, project, workspace, show):
    archive.unpack(release.read("templates.txtar"), project.root / "own")
    (project.root / "own/report.js").unlink(missing_ok=True)
    project.write({"fn.toml": 'templates_dir = "own"'})
    history.write(workspace.repo, time.time())
    page = show()
    page.fill("#search", "dumping databases")
    assert listed(page) == [DUMP]
