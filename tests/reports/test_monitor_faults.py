"""The monitor page and the figures, as a team lead meets them."""

import json
import re
import time
from datetime import date, timedelta

import pytest

from tests.support import FN, card

DAY = 86_400
DUMP = "dump_database_bash_db"
EXAMPLE = f"fn run {DUMP} shop backups/"
FILES = {
    "functions/db/dump_database.md": card(
        "dump_database", "bash", "db", "Saves it.", notes=f"## Example\n\n```bash\n{EXAMPLE}\n```\n"
    ),
    "functions/db/dump_database.sh": 'dump_database() {\n  pg_dump "$1" > "$2"\n}\n',
    "src/repos.ts": """\
/** Takes the repository's name out of a clone address. */
export function extractRepoName(url: string) { return url.split("/").pop(); }
/** Gets the URL of an avatar. */
export function getAvatarUrl(user: string) { return `/a/${user}`; }
/** Copies a directory from one place to another. */
export function copyDirectory(from: string, to: string) { return [from, to]; }
/** Gets the name of a user. */
export function getUserName(id: number) { return `${id}`; }
""",
}


@pytest.fixture
def shop(project):
    return project.write(FILES)


def logged(project, days_ago, count, **fields):
    moment = time.time() - days_ago * DAY
    path = project.root / ".git/fn/usage" / time.strftime("%Y-%m-%d.jsonl", time.gmtime(moment))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        event = {"v": 1, "t": moment, "tool": "Bash", "session": "a", **fields}
        file.write(f"{json.dumps(event)}\n" * count)


def page_text(project, section=""):
    project.fn("report")
    page = project.read(".fn/report.html")
    if section:
        page = re.search(f'(?s)id="{section}">(.*?)</section>', page)[1]
    return " ".join(re.sub(r"(?s)<(script|style).*?</\1>|<.*?>", " ", page).split())


def day(days_ago):
    when = date.today() - timedelta(days_ago)
    return f"{when:%b} {when.day}"


@pytest.mark.parametrize(("calls", "verdict"), [(20, "too few to judge"), (60, "worse")])
def test_fewer_rewrites_in_far_fewer_calls_are_no_improvement(shop, calls, verdict):
    for days_ago, rewrites, total in ((9, 20, 500), (1, 10, calls)):
        logged(shop, days_ago, rewrites, match=DUMP)
        logged(shop, days_ago, total - rewrites)
    for text in (shop.fn("stats").stdout, page_text(shop)):
        assert "better" not in text and verdict in text


def test_an_old_gap_comes_after_a_current_one_and_says_when(shop):
    logged(shop, 60, 40, shape="ffmpeg; scp")
    logged(shop, 1, 4, shape="rsync")
    for text in (shop.fn("gaps").stdout, page_text(shop, "gaps")):
        assert text.index("rsync") < text.index("ffmpeg") and day(60) in text
    assert f"since {day(60)}" in text


def test_one_covered_call_does_not_close_a_gap(shop):
    logged(shop, 1, 57, shape="gh api")
    logged(shop, 1, 4, shape="gh api", match=DUMP)
    assert [gap["count"] for gap in shop.fn_json("gaps")["gaps"]] == [57]


def test_the_advice_to_mute_can_be_followed_twice(shop):
    shop.write({"fn.toml": "# ours\n"})
    for function in shop.fn_json("list")[:2]:
        logged(shop, 1, 1, match=function["id"], hinted=True)
    for _ in range(2):
        advised = re.search(r"fn mute (\S+)", page_text(shop, "never-followed"))
        assert advised[0] in shop.fn("stats").stdout
        shop.fn("mute", advised[1])
    assert shop.fn_json("stats")["never_followed"] == []


def test_with_hooks_installed_the_next_step_is_a_conversation(shop):
    shop.fn("init")
    for text in (shop.fn("stats").stderr, shop.fn("gaps").stderr, page_text(shop)):
        assert "fn init" not in text and "start a new conversation" in text


def test_the_page_speaks_of_reuse(shop):
    logged(shop, 1, 1, used=[DUMP])
    text = page_text(shop).lower()
    assert "reuse" in text and "violation" not in text and "registry share" not in text


def test_many_shapes_are_not_each_ranked_against_many_functions(project):
    """The limit is on processor time, and about ten times what it takes."""
    source = "".join(f'def sync_{n}(a):\n    """Runs rsync and gzip."""\n' for n in range(30))
    project.write({f"shop/part{n}/jobs.py": source for n in range(100)}).fn("index")
    programs = "rsync gzip scp psql tar curl zip ssh".split()  # noqa: SIM905
    shapes = [f"{a}; {b}; {c}" for a in programs for b in programs for c in programs][:300]
    for shape in shapes:
        logged(project, 1, 4, shape=shape)
    limited = project.run("sh", "-c", 'ulimit -t 15; exec "$0" gaps --format json', FN)
    assert len(json.loads(limited.stdout)["gaps"]) == 300


def listed(page):
    return page.locator("#functions .id").all_inner_texts()


def focused(page):
    return page.evaluate("document.activeElement.innerText")


@pytest.mark.browser
def test_search_takes_natural_phrasings(show):
    page = show()
    for words, first in [
        ("get repo name from url", "extract_repo_name"),
        ("extractRepoName()", "extract_repo_name"),
        ("repo names", "extract_repo_name"),
        ("the names of repositories", "extract_repo_name"),
        ("how do I copy a folder?", "copy_directory"),
        ("copying directories", "copy_directory"),
        ("getUser", "get_user_name"),
        ("dump the db", "dump_database"),
        ("avat", "get_avatar_url"),
    ]:
        page.fill("#search", words)
        assert "".join(listed(page)[:1]).startswith(first), words


@pytest.mark.browser
def test_each_count_of_uses_says_its_period(shop, show):
    logged(shop, 30, 12, used=[DUMP])
    logged(shop, 1, 49, used=[DUMP])
    page = show()
    assert re.search(r"(?s)in the last 7 days.*\b49\b", page.inner_text("#top"))
    assert f"61 uses since {day(30)}" in page.inner_text("#functions")


@pytest.mark.browser
def test_a_name_leads_to_its_example_which_the_keyboard_copies(shop, show):
    logged(shop, 1, 1, used=[DUMP])
    page = show(permissions=["clipboard-read", "clipboard-write"])
    page.select_option("#group", "src")
    page.locator("#top a").press("Enter")
    page.wait_for_selector("#functions li:focus")
    assert listed(page) == [DUMP]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == EXAMPLE


@pytest.mark.browser
def test_the_filter_and_the_list_agree_after_back(shop, show):
    page = show()
    page.select_option("#group", "db")
    page.goto("about:blank")
    page.go_back()
    page.wait_for_timeout(100)
    assert (page.input_value("#group"), listed(page)) == ("db", [DUMP])


@pytest.mark.browser
def test_a_chart_gives_its_values_to_keys_and_touch(shop, show):
    logged(shop, 1, 1, used=[DUMP])
    logged(shop, 1, 3)
    page = show(has_touch=True)
    page.focus("#command_rewrite_percent [tabindex]")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    assert f"{day(1)}: 25.0%" in page.inner_text("#reg_percent")
    assert page.get_attribute("#reg_percent .chart", "aria-valuetext") == f"{day(1)}: 25.0%"
    page.locator("#reg_percent .day").first.tap()
    assert f"{day(14)}: no data" in page.inner_text("#reg_percent")


@pytest.mark.browser
def test_the_last_show_more_leaves_the_focus_in_the_list(shop, show):
    shop.write({"items.py": "".join(f"def load_item_{n}(key):\n    pass\n" for n in range(60))})
    page = show()
    page.locator("#more").press("Enter")
    assert page.is_hidden("#more") and focused(page).startswith(listed(page)[50])
