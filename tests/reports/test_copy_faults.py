"""Copy on the monitor page takes one command, so that a dry run never brings the real one."""

import json
import re

import pytest

from tests.support import card

DRY, REAL = "fn run drop_tags", "fn run drop_tags --yes"


def page_with(project, example, lang="bash"):
    notes = f"## Example\n\n```{lang}\n{example}\n```\n"
    project.write(
        {
            "functions/git/drop_tags.md": card("drop_tags", "bash", "git", notes=notes),
            "functions/git/drop_tags.sh": 'drop_tags() {\n    echo "$@"\n}\n',
        }
    )
    project.fn("report")
    return project.root / ".fn/report.html"


def entry_of(page):
    return json.loads(re.search('application/json">(.*?)</script>', page.read_text())[1])[0]


@pytest.mark.parametrize(
    ("lang", "example"),
    [
        ("bash", f"{DRY}\n{REAL}"),
        ("", f"# Look first\n{DRY}   # it's safe\n\n{REAL} # for good"),
        ("sh", f"{DRY}; {REAL}"),
        ("console", f"$ {DRY}\nwould drop v1's tag\n$ {REAL}\ndropped"),
        ("python", f"{DRY}\n{REAL}"),
        ("powershell", f"PS C:\\shop> {DRY}\r\nPS C:\\shop> {REAL}"),
    ],
)
def test_each_command_of_an_example_is_copied_alone(project, lang, example):
    entry = entry_of(page_with(project, example, lang))
    assert entry["call"] == DRY
    assert [call["text"] for call in entry["calls"]] == [DRY, REAL]


@pytest.mark.parametrize(
    "command",
    [
        "fn run drop_tags \\\n  --before v2 2>&1",
        "cd web &&\n  fn run drop_tags | tail",
        "fn run drop_tags 'one;\n# two'",
        "fn run drop_tags <<EOF\nv1; it's\nv2\nEOF",
        "for tag in a b; do\n  fn run drop_tags $tag\ndone",
        "if true; then echo if; fi",
        "(cd web; fn run drop_tags)",
        "$(which fn) run drop_tags $(git tag; echo a) &",
        "fn run drop_tags <the team's tag>",
        "fn run drop_tags <tag>",
    ],
)
def test_a_command_is_not_cut_short(project, command):
    entry = entry_of(page_with(project, f"{command}\n{REAL}"))
    assert entry["call"] == command
    assert [call["text"] for call in entry["calls"]] == [command, REAL]


def test_source_code_stays_whole(project):
    code = "from shop import tags\ntags.drop()"
    assert entry_of(page_with(project, code, "python"))["call"] == code


@pytest.mark.browser
def test_a_button_copies_its_own_command(project, browser):
    path = page_with(project, f"{DRY}  # only lists\n{REAL}")
    with browser.new_context(
        offline=True, permissions=["clipboard-read", "clipboard-write"]
    ) as tab:
        page, copied = tab.new_page(), []
        page.goto(path.as_uri())
        for button in page.locator("#functions button.copy").all():
            button.click()
            button.get_by_text("Copied").wait_for()
            copied.append(page.evaluate("navigator.clipboard.readText()"))
        assert copied == [DRY, REAL]
        assert "# only lists" in page.inner_text("#functions")
