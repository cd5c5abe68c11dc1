"""The trend and the groups of duplicates on the monitor page."""

import json
import re
import shlex
from types import SimpleNamespace

import pytest

from fn_registry.languages.shared.neighbours import Neighbours
from fn_registry.reports import copies
from fn_registry.usage_log import log
from tests.check.samples import RENAMED, SIZES, UNRELATED
from tests.reports.sample_transcripts import save
from tests.reports.test_jobs import times

MARKUP = "</script><img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SCREENS = {"desktop": {}, "phone": PHONE}


@pytest.fixture
def shop(project):
    marked = {"shop/sizes.py": SIZES, "shop/admin/storage/labels_for_people.py": RENAMED}
    project.write({"blog/rank.py": UNRELATED}).commit("2026-01-01T12:00:00Z")
    project.write({"blog/best.py": UNRELATED.replace("rank_", "best_").replace("10", "25")})
    project.write({path: text.replace("TB", MARKUP) for path, text in marked.items()})
    project.commit("2026-02-01T12:00:00Z")
    return project


def tab_to(page, selector):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("s => document.activeElement.matches(s)", selector):
            return
    raise AssertionError(f"the keyboard does not reach {selector}")


def copied(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")
    page.get_by_text("Copied").wait_for()
    return shlex.split(page.evaluate("navigator.clipboard.readText()"))


def test_without_any_usage_it_has_the_trend_and_says_that_it_holds_code(shop):
    assert "holds source code" in shop.fn("report").stderr
    page = shop.read(".fn/report.html")
    lines = sum(group["lines"] for group in shop.fn_json("check", "--all")["groups"])
    assert (
        page.index('id="trend"') < page.index('id="duplicates"') < page.index('class="card notes')
    )
    assert f'data-text="2026-02-01: {lines} lines' in page and MARKUP not in page


def test_the_code_of_a_thousand_long_groups_is_cut_to_fit():
    class Files(Neighbours):
        def text(self, path, limit=0):
            return "if (a < b && c > d) { return '<b>'; }\n" * 400

    def member(number):
        place = {"path": f"src/part_{number}.ts", "line": 1, "end_line": 3 if number < 2 else 400}
        return SimpleNamespace(rowid=number, symbol="f", lang="ts", owner="", **place)

    def group(number):
        first, copy = member(2 * number), member(2 * number + 1)
        same = {"relation": "same", "why_keep": "", "kinds": [0, 0], "lines": 400}
        pairs = [(copy, SimpleNamespace(name="same"))]
        return SimpleNamespace(members=[first, copy], copies=pairs, **same)

    shown = copies.entries(list(map(group, range(1000))), Files())
    as_on_the_page = re.sub(r"[<>&']", "\\\\u003c", json.dumps(shown))
    assert 2_500_000 < len(as_on_the_page) < 3_500_000
    assert shown[0]["members"][0]["code"].count("\n") == 2


@pytest.mark.browser
@pytest.mark.parametrize("screen", SCREENS)
def test_from_the_worst_group_to_its_code_and_its_command(shop, show, screen):
    page = show(**SCREENS[screen])
    tab_to(page, "#copies-list summary")
    page.keyboard.press("Enter")
    page.wait_for_selector(".pair")
    sides = page.locator(".side pre")
    expected = [text.replace("TB", MARKUP).strip() for text in (RENAMED, SIZES)]
    assert sorted(sides.all_text_contents()) == sorted(expected)
    assert "human_size" in "".join(page.locator("mark").all_inner_texts())
    assert "1024" not in "".join(page.locator("mark").all_inner_texts())
    left, right = (side.bounding_box() for side in sides.all())
    assert (left["x"] < right["x"]) == (screen == "desktop")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 20, 25)"
    assert page.locator("img").count() == 0

    command = copied(page, "#copies-list button.copy")
    assert screen == "desktop" or page.locator(":focus").bounding_box()["height"] >= 44
    assert "Removed 1 copy" in shop.fn(*command[1:]).stdout


@pytest.mark.browser
def test_the_groups_are_filtered_by_relation_and_folder(show):
    page = show()
    for relation, folder, expected in [
        ("", "", "2 groups"),
        ("variant", "", "1 group"),
        ("variant", "shop/admin", "No group is like that."),
        ("", "shop/admin", "1 group"),
    ]:
        page.select_option("#copies-relation", relation)
        page.select_option("#copies-folder", folder)
        assert page.inner_text("#copies-found") == expected


@pytest.mark.browser
@pytest.mark.parametrize("screen", SCREENS)
def test_from_a_gap_to_a_drafted_function(shop, show, screen):
    threads = "gh api repos/a/b/pulls/#N/comments --paginate | head -#N"
    save(shop, *times(threads, 9), *times("pg_dump secretname | gzip > #N.sql.gz", 5))
    page = show(**SCREENS[screen])
    assert "secretname" not in page.content()
    number = re.search(r"(\d)\. pg_dump; gzip", page.inner_text("#gaps"))[1]
    command = copied(page, f"#gaps tr:nth-child({number}) button.copy")
    shop.fn(*(word.replace("NAME", "dump_database") for word in command[1:]))
    assert "pg_dump" in shop.read(shop.fn_json("show", "dump_database")["path"])


@pytest.mark.browser
def test_a_private_function_is_only_linked_and_back_returns_the_focus(shop, show):
    shop.write({"shop/inner.py": "def _format_bytes(size):\n    return str(size)\n"})
    log.record_run(shop.repo, session="", function_id=shop.fn_json("show", "_format_bytes")["id"])
    page = show()
    assert page.inner_text("#found") == "4 functions"
    page.locator("#top a").press("Enter")
    page.wait_for_selector("#functions li:focus")
    assert page.locator("#functions .copy").count() == 0
    page.go_back()
    page.wait_for_selector("#top a:focus")
    page.fill("#search", "format bytes")
    assert "inner.py" not in page.inner_text("#functions")
    assert "no code written" in page.locator("#code_rewrite_percent .day").last.get_attribute(
        "data-text"
    )
