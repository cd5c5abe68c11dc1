"""What a finding says of how the two differ, its level, and the advice that follows."""

import json

import pytest

from fn_registry.api import Registry
from fn_registry.match.code import gate
from tests.check.samples import RENAMED, SIZES

VARIANT = RENAMED.replace("1024", "1000")
VERSION = """import re
import subprocess

PATTERN = re.compile(r"{0} (\\d+)\\.(\\d+)")


def {1}(program):
    printed = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    if not (found := PATTERN.search(printed)):
        raise ValueError(f"no version in {{printed!r}}")
    return int(found[1]), int(found[2])
"""
OPENER = """class {0}:
    def {1}(self, folder, names):
        for name in sorted(names):
            if not name.isidentifier() or name.startswith("_"):
                raise ValueError(f"{{name}} is no table of {{folder}}")
            print(folder, name.lower().strip())
"""


def findings(project, tree):
    return Registry(project.write(tree).root).check().as_json()["findings"]


def test_a_variant_lists_what_differs_and_passes(shop):
    (found,) = shop.write({"shop/report.py": VARIANT}).fn_json("check")["findings"]
    assert (found["relation"], found["level"]) == ("variant", "warning")
    assert found["differences"] == [{"line": 3, "ours": "1000", "theirs": "1024"}]
    out = shop.fn("check").stdout
    assert "The same but for `1000` / `1024`: make that a parameter." in out
    assert "1 warning in 1 changed source file." in out and "fn:distinct" not in out


def test_similar_code_shows_its_lines_in_every_format(shop):
    shop.write({"shop/report.py": RENAMED.replace("<", ">")})
    for output in ("text", "github", "sarif"):
        out = shop.fn("check", "--format", output).stdout
        assert "if abs(count) > 1024" in out and "if abs(size) < 1024" in out
        assert "Compare them" in out and "Call " not in out
    assert shop.fn("check", "--format", "github").stdout.startswith("::warning ")
    (result,) = json.loads(shop.fn("check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert result["level"] == "warning"


def test_a_constant_with_another_value_is_a_difference(project):
    project.write({"tools/beads.py": VERSION.format("bd version", "beads_version")}).commit()
    (found,) = findings(project, {"tools/agent.py": VERSION.format("claude", "agent_version")})
    assert found["relation"] == "variant"
    assert "claude" in found["advice"] and "bd version" in found["advice"]


@pytest.mark.parametrize("arguments", [("--staged",), ("--base", "HEAD~1..topic")])
def test_the_other_file_is_read_as_it_is_checked_and_not_from_disk(shop, arguments):
    shop.git("checkout", "-q", "-b", "topic")
    shop.write({"shop/report.py": RENAMED}).git("add", "-A")
    if "--base" in arguments:
        shop.commit()
    shop.write({"shop/sizes.py": f"from shop.numbers import abs\n\n\n{SIZES}"})
    (found,) = shop.fn_json("check", *arguments, status=1)["findings"]
    assert found["relation"] == "same"


@pytest.mark.parametrize(
    ("settings", "flags", "statuses"),
    [
        ("", (), (1, 0)),
        ("", ("--fail-on", "warning"), (1, 1)),
        ("", ("--fail-on=Never",), (0, 0)),
        ('[check]\nfail_on = "warning"\n', (), (1, 1)),
        ('fail_on = "never"\n', (), (0, 0)),
        ('[check]\nfail-on = "never"\n', ("--fail-on", "error"), (1, 0)),
    ],
)
def test_what_fails_the_gate(shop, settings, flags, statuses):
    for text, status in zip((RENAMED, VARIANT), statuses, strict=True):
        shop.write({"fn.toml": settings, "shop/report.py": text})
        assert "`format_bytes`" in shop.fn("check", *flags, status=status).stdout


def test_a_wrong_level_or_a_misplaced_setting_is_named(shop):
    assert "--fail-on" in shop.fn("check", "--fail-on", "all", status=2).stderr
    shop.write({"fn.toml": '[check]\nfail_on = "fatal"\n'})
    assert "fn.toml:2" in shop.fn("check", status=2).stderr
    shop.write({"fn.toml": "[check]\nlog = false\n"})
    assert "`log` is inside [check]" in shop.fn("index").stderr


def test_a_copy_among_tests_is_a_warning_and_is_not_to_be_called(project):
    case = "\n\ndef test_it():\n    assert {}(1)\n"
    project.write({"tests/test_a.py": SIZES + case.format("format_bytes")}).commit()
    (found,) = findings(project, {"tests/test_b.py": RENAMED + case.format("human_size")})
    assert (found["relation"], found["level"]) == ("same", "warning")
    assert "is in a test file: move it" in found["advice"]
    assert found["existing"][0]["usage"] == ""


def test_a_copy_in_another_package_is_a_warning(project):
    packages = {f"apps/{name}/pyproject.toml": "" for name in ("web", "jobs")}
    project.write({**packages, "apps/web/sizes.py": SIZES}).commit()
    (found,) = findings(project, {"apps/jobs/report.py": RENAMED})
    assert (found["relation"], found["level"]) == ("same", "warning")


@pytest.mark.parametrize(("theirs", "ours"), [("linux", "windows"), ("api_v3", "api_v5")])
def test_a_copy_for_another_platform_or_version_is_no_error(project, theirs, ours):
    project.write({f"shop/{theirs}/sizes.py": SIZES}).commit()
    tree = {f"shop/{ours}/report.py": RENAMED}
    assert [found["level"] for found in findings(project, tree)] == ["warning"]


def test_a_copy_of_three_lines_is_a_warning(project):
    short = "def {}(name):\n    words = name.casefold().replace('&', ' and ').split()\n"
    short += "    return '-'.join(word.strip('.,!?') for word in words if word.isascii())[:64]\n"
    project.write({"shop/slugs.py": short.format("slug")}).commit()
    (found,) = findings(project, {"shop/pages.py": short.format("page_slug")})
    assert (found["relation"], found["level"]) == ("same", "warning")


def test_a_short_renamed_copy_in_another_top_folder_is_an_error(project):
    clamp = "def {0}({1}, low, high):\n    if {1} < low:\n        return low\n"
    clamp += "    if {1} > high:\n        return high\n    return {1}\n"
    project.write({"lib/numbers.py": clamp.format("clamp", "value")}).commit()
    (found,) = findings(project, {"app/pages.py": clamp.format("bound", "value")})
    assert (found["relation"], found["level"]) == ("same", "error")


def test_a_constructor_is_not_to_be_called(project):
    project.write({"shop/store.py": OPENER.format("Store", "__init__")}).commit()
    (found,) = findings(project, {"shop/ledger.py": OPENER.format("Ledger", "open_tables")})
    assert found["advice"].startswith("`Store.__init__` is no function to call")
    assert found["existing"][0]["usage"] == ""


def test_two_new_functions_that_share_a_block_are_one_finding(project, monkeypatch):
    monkeypatch.setattr(gate, "WORTH_TELLING", 0.0)
    block = "".join(SIZES.splitlines(keepends=True)[2:])
    texts = {
        f"shop/{name}.py": f"def {name}_size(size, {name}):\n    {name}.{verb}(size)\n{block}"
        for name, verb in (("upload", "reserve"), ("archive", "account"))
    }
    assert len(findings(project, texts)) == 1


def test_turning_two_copies_into_calls_is_no_finding(project):
    copies = {"shop/a.py": SIZES, "shop/b.py": VARIANT}
    call = "from shop.units import spell\n\n\ndef {}(size):\n    return spell(size, step={})\n"
    shared = SIZES.replace("format_bytes(size", "spell(size, step").replace("1024", "step")
    calls = {
        "shop/a.py": call.format("format_bytes", 1024),
        "shop/b.py": call.format("human_size", 1000),
    }
    project.write(copies).commit()
    assert findings(project, {**calls, "shop/units.py": shared}) == []
