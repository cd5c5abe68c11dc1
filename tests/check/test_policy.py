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


@pytest.mark.parametrize("there, level", [(10, "warning"), (11, "error"), (30, "error")])
def test_many_copies_are_all_counted(project, there, level):
    standing = {f"shop/old_{number}.py": SIZES for number in range(there)}
    found = levels(project, "min_copies = 12", standing, {"shop/new.py": RENAMED})
    assert found == {"shop/new.py": level}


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
        ('independent = ["services/**"]', 2, '"services/*" for each folder in it'),
        ('independent = "pay, mail"', 2, "one pattern at a time"),
        ('[check.levels]\n"{old,new}/" = "off"', 3, "one pattern at a time"),
        ('independent = [\n  "a",\n  "services/[b-a]",\n]', 4, "as in .gitignore"),
        ('[check.levels]\n"src/old/" = "off"\n"old/" = "warn"', 4, '"error", "warning", "off"'),
        ('[check.levels]\n"older" = "off"\nold = "warn"', 4, '"error", "warning", "off"'),
    ],
)
def test_a_wrong_value_gets_its_line_and_the_fix(project, typed, line, fix):
    error = project.write({"fn.toml": f"[check]\n{typed}\n"}).fn("check", status=None).stderr
    assert f"fn.toml:{line}:" in error and fix in error


def test_a_malformed_exclude_gets_its_line(project):
    error = project.write({"fn.toml": '\nexclude = ["[b-a]"]\n'}).fn("index", status=1).stderr
    assert "fn.toml:2:" in error and "cannot read `[b-a]`" in error


def test_doctor_lists_the_patterns_that_fit_nothing(project):
    policy = 'independent = ["apps/*/**", "service/*"]\nlevels = { "*.py" = "off", old = "off" }'
    project.write({"fn.toml": f"[check]\n{policy}\n", "apps/pay/deep/a.py": SIZES})
    told = project.fn("doctor", status=None).stdout
    assert "`service/*` under `independent`" in told and "`old` under `levels`" in told
    assert told.count("fits nothing") == 2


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
