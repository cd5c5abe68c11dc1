import json
import re
import time
from html.parser import HTMLParser

import pytest

from fn_registry.core.errors import FnError
from fn_registry.reports import report, stats
from fn_registry.usage_log import log
from tests.reports import history
from tests.reports.browser import chromium
from tests.reports.history import DUMP, PORT, SLUG
from tests.support import card

MARKUP = '</script><img src=x onerror="document.title=1"> <!-- {{ 7*7 }} &amp; `a`'


def render(workspace):
    workspace.refresh()
    return report.render(workspace, stats.compute(workspace.repo, 7, time.time()))


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def add_markup(project):
    project.write({"functions/odd/show_tag.md": card("show_tag", description=json.dumps(MARKUP))})
    for _ in range(4):
        log.append(project.repo, log.Event(time.time(), "Bash", shape=MARKUP))
    log.append(project.repo, log.Event(time.time(), "Bash", used=[MARKUP]))
    log.append(project.repo, log.Event(time.time(), "Bash", match=MARKUP, hinted=True))


def test_the_page_has_the_figures_and_refers_to_nothing_outside(workspace):
    history.write(workspace.repo, time.time())
    page = render(workspace)
    assert re.findall('class="value">(.*?)<', page) == ["25.0%", "5", "30 s"]
    assert "ffmpeg; scp" in page
    addresses = [a[key] for _, a in elements(page) for key in ("src", "href") if key in a]
    assert addresses == ["#catalogue"]
    assert not re.search(r"url\(|@import|https?:", page)


def test_an_everyday_command_is_not_offered_as_a_gap(workspace):
    for _ in range(4):
        log.append(workspace.repo, log.Event(time.time(), "Bash", shape="git commit"))
    assert "<code>git commit</code>" not in render(workspace)


def test_users_text_stays_text(project, workspace):
    add_markup(project)
    page = render(workspace)
    tags = [tag for tag, _ in elements(page)]
    assert (tags.count("img"), tags.count("script")) == (0, 2)
    catalogue = json.loads(re.search('application/json">(.*?)</script>', page)[1])
    assert MARKUP in [entry["description"] for entry in catalogue]


def test_with_no_data_the_page_says_what_to_do(workspace):
    page = render(workspace)
    assert "<code>fn init</code>" in page
    assert "<code>fn audit</code>" in page
    assert SLUG in page


def test_only_its_own_page_is_overwritten_unasked(project, workspace):
    page, out = render(workspace), project.root / "index.html"
    project.write({"index.html": "mine"})
    with pytest.raises(FnError, match="--force"):
        report.write(project.repo, page, out)
    assert project.read("index.html") == "mine"
    report.write(project.repo, page, out, force=True)
    report.write(project.repo, f"{page}again", out)
    assert project.read("index.html") == f"{page}again"
    with pytest.raises(FnError, match="not a file"):
        report.write(project.repo, page, project.root, force=True)


@pytest.fixture
def show(workspace):
    """Opens the page in Chromium, and fails the test if it asks for anything else or errs."""
    path = report.write(workspace.repo, "")
    requests, errors = [], []
    with chromium() as browser:

        def open_page(**options):
            report.write(workspace.repo, render(workspace))
            page = browser.new_page(offline=True, **options)
            page.on("request", lambda request: requests.append(request.url))
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda message: errors.append(message.text))
            page.goto(path.as_uri())
            return page

        yield open_page
    assert (set(requests), errors) == ({path.as_uri()}, [])


def listed(page):
    return page.locator("#functions .id").all_inner_texts()


@pytest.mark.browser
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


@pytest.mark.browser
def test_markup_is_shown_and_fits_a_narrow_screen(project, show):
    add_markup(project)
    log.record_run(project.repo, session="", function_id="long" * 40)
    page = show(viewport={"width": 320, "height": 640}, color_scheme="dark")
    page.click("summary")
    assert MARKUP in page.locator("#functions .purpose").all_inner_texts()
    assert MARKUP in page.locator("#top code").all_inner_texts()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 20, 25)"


@pytest.mark.browser
def test_ten_thousand_functions_are_listed_a_page_at_a_time(project, show):
    source = "".join(f"def load_item_{n}(key):\n    return key\n" for n in range(100))
    project.write({f"shop/part{n}/items.py": source for n in range(100)})
    page = show()
    assert page.inner_text("#found") == "Showing 50 of 10,003 functions"
    page.click("#more")
    assert len(listed(page)) == 100
    page.fill("#search", "item_73 part42")
    assert listed(page) == ["load_item_73_py_shop_part42"]
    assert page.is_hidden("#more")
