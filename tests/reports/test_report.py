import json
import re
import time
from html.parser import HTMLParser

import pytest

from fn_registry.core.errors import FnError
from fn_registry.reports import report, stats
from fn_registry.usage_log import log
from tests.agent import REWRITTEN_SLUGIFY
from tests.reports import history
from tests.reports.history import SLUG
from tests.support import card

MARKUP = '</script><img src=x onerror="document.title=1"> <!-- {{ 7*7 }} &amp; `a`'


def render(workspace):
    workspace.refresh()
    return report.render(workspace, stats.of_workspace(workspace, 7, time.time()))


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
    assert re.findall('class="value">(.*?)<', page) == ["50.0%", "66.7%", "33.3%", "25.0%", "30 s"]
    assert "ffmpeg; scp" in page
    addresses = [a[key] for _, a in elements(page) for key in ("src", "href") if key in a]
    assert {each.partition("=")[0] for each in addresses} == {"#catalogue", "#function"}
    assert not re.search(r"url\(|@import|https?:", page)


def test_an_everyday_command_is_not_offered_as_a_gap(workspace):
    for _ in range(4):
        log.append(workspace.repo, log.Event(time.time(), "Bash", shape="git commit"))
    assert "<code>git commit</code>" not in render(workspace)


def test_users_text_stays_text(project, workspace):
    add_markup(project)
    page = render(workspace)
    tags = [tag for tag, _ in elements(page)]
    assert (tags.count("img"), tags.count("script")) == (0, 4)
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


def test_standing_duplicates_are_listed_with_their_code(project, workspace):
    copy = REWRITTEN_SLUGIFY.replace("make_slug", "_slug_of")
    project.write({"blog/urls.py": REWRITTEN_SLUGIFY, "shop/names.py": copy})
    page = render(workspace)
    section = page[page.index('id="duplicates"') : page.index('id="catalogue"')]
    assert "1 group, 3 lines to save" in section
    [group] = json.loads(re.search('"copies-data".*?>(.*?)</script>', page)[1])
    assert [(m["path"], m["line"]) for m in group["members"]] == [
        ("blog/urls.py", 5),
        ("shop/names.py", 5),
    ]
    assert all("unicodedata.normalize" in member["code"] for member in group["members"])
