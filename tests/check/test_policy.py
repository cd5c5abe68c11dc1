"""What `[check]` in fn.toml decides, and the marks that keep two apart."""

import pytest

from tests.agent import Agent
from tests.check.samples import RENAMED, SIZES, UNRELATED

THIRD = RENAMED.replace("human_size", "size_label")


def levels(project, policy, standing, added):
    project.write({"fn.toml": f"[check]\n{policy}\n", **standing}).commit()
    findings = project.write(added).fn_json("check", status=None)["findings"]
    return {finding["path"]: finding["level"] for finding in findings}


@pytest.mark.parametrize("more, level", [({}, "warning"), ({"shop/b.py": THIRD}, "error")])
def test_min_copies(project, more, level):
    standing = {"shop/a.py": SIZES, **more}
    found = levels(project, "min_copies = 3", standing, {"shop/c.py": RENAMED})
    assert found == {"shop/c.py": level}


@pytest.mark.parametrize(
    "table, expected",
    [
        ('"old/" = "warning"', "warning"),
        ('"./old" = "Warning"', "warning"),
        ("'old\\new' = 'off'", None),
        ('"old/" = "off"\n"*/new/*.py" = "error"', "error"),
        ('"other/" = "off"', "error"),
    ],
)
def test_levels(project, table, expected):
    found = levels(project, f"[check.levels]\n{table}", {"a.py": SIZES}, {"old/new/b.py": RENAMED})
    assert found.get("old/new/b.py") == expected
    assert bool(project.fn_json("check", "--all")["groups"]) == bool(expected)


def test_levels_can_make_an_error_of_a_warning(project):
    helpers = {"tests/helpers.py": SIZES}, {"tests/more_helpers.py": RENAMED}
    found = levels(project, 'levels = { "tests/" = "error" }', *helpers)
    assert found == {"tests/more_helpers.py": "error"}


@pytest.mark.parametrize(
    "old, new, is_found",
    [
        ("services/pay/a.py", "services/mail/b.py", False),
        ("services/pay/a.py", "shop/b.py", False),
        ("shop/a.py", "services/pay/b.py", False),
        ("services/pay/a.py", "services/pay/deep/b.py", True),
        ("shop/a.py", "blog/b.py", True),
    ],
)
def test_independent(project, old, new, is_found):
    found = levels(project, 'independent = ["services/*"]', {old: SIZES}, {new: RENAMED})
    assert bool(found) == bool(project.fn_json("check", "--all")["groups"]) == is_found


def test_the_hook_keeps_to_the_policy(project):
    policy = '[check]\nindependent = "services/*"\nlevels = { "old/" = "off" }\n'
    project.write({"fn.toml": policy, "shop/a.py": SIZES}).fn("init")
    agent = Agent(project)
    assert agent.write("services/pay/b.py", RENAMED) == agent.write("old/b.py", RENAMED) == ""
    assert "format_bytes" in agent.write("shop/b.py", RENAMED)


@pytest.mark.parametrize(
    "typed, line, fix",
    [
        ("min_copies = 1", 2, "from 2"),
        ('min_copies = "3"', 2, "without quotes"),
        ('levels = ["old/"]', 2, '{ "legacy/" = "warning" }'),
        ('[check.levels]\n"a/" = "off"\n"b/" = "warn"', 4, '"error", "warning", "off"'),
        ('[check.levels]\nmain.py = "off"', 3, "needs quotes"),
        ('[check.levels]\n"a/" = "off"\nmin_copies = 3', 4, "move that above"),
        ('independent = [\n  "a/*",\n  "../b",\n]', 4, '"services/*"'),
        ("independent = true", 2, "a list of text"),
    ],
)
def test_a_wrong_value_gets_its_line_and_the_fix(project, typed, line, fix):
    error = project.write({"fn.toml": f"[check]\n{typed}\n"}).fn("check", status=None).stderr
    assert f"fn.toml:{line}:" in error and fix in error


def test_doctor_lists_the_marks_that_excuse_nothing(project):
    project.write(
        {
            "shop/a.py": SIZES,
            "shop/b.py": f"# fn:distinct: billing rounds on its own\n{RENAMED}",
            "shop/c.py": f"import collections\n\n\n# fn:distinct: was like rank_all\n{UNRELATED}",
            "shop/d.py": 'def tip():\n    return advise("Write fn:distinct", above, it)\n',
        }
    )
    told = project.fn("doctor", status=None).stdout
    assert "shop/c.py:4 (was like rank_all) no longer excuses anything" in told
    assert told.count("no longer excuses") == 1
