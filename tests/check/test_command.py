"""`fn check`: which change it reads, what it prints, and how it fails."""

import json

import pytest

from tests.check import asking
from tests.check.samples import RENAMED, SIZES, UNRELATED
from tests.support import Project

COPY = {"shop/report.py": RENAMED}


def paths(project, *arguments, **options):
    return [path for path, _ in asking.found(project, *arguments, **options)]


def test_the_text_has_both_places_and_what_to_do(shop):
    assert shop.fn("check").stdout == "No duplicates in 0 changed source files.\n"
    out = shop.write(COPY).fn("check", status=1).stdout
    assert out.startswith(
        "shop/report.py:1-6: error: `human_size` repeats `format_bytes` at shop/sizes.py:1"
    )
    assert "Call `format_bytes` instead: from shop.sizes import format_bytes" in out
    assert "fn:distinct" in out


def test_json_has_the_keys_of_the_contract(shop):
    (found,) = shop.write(COPY).fn_json("check", status=1)["findings"]
    assert {"path": "shop/report.py", "line": 1, "end_line": 6}.items() <= found.items()
    assert 0.5 <= found["confidence"] <= 1
    expected = {"id": "format_bytes_py_shop", "path": "shop/sizes.py", "line": 1}
    assert expected.items() <= found["existing"][0].items()


def test_github_annotations_escape_the_path(shop):
    out = (
        shop.write({"shop/a,b 100%.py": RENAMED}).fn("check", "--format", "github", status=1).stdout
    )
    assert out.startswith("::error file=shop/a%2Cb 100%25.py,line=1,endLine=6,title=")
    assert out.count("\n") == 1


def test_sarif_names_both_places_from_the_top_of_git(project):
    project.write({"app/fn.toml": "", "app/sizes.py": SIZES}).commit()
    project.write({"app/my report.py": RENAMED})
    sarif = json.loads(project.fn("check", "--format", "sarif", cwd="app", status=1).stdout)
    (result,) = sarif["runs"][0]["results"]
    places = [each["physicalLocation"] for each in result["locations"] + result["relatedLocations"]]
    assert [p["artifactLocation"]["uri"] for p in places] == ["app/my%20report.py", "app/sizes.py"]
    assert result["ruleId"] == sarif["runs"][0]["tool"]["driver"]["rules"][0]["id"]


@pytest.mark.parametrize("output", ["text", "json", "github", "sarif"])
def test_all_exits_0_in_every_format(shop, output):
    shop.write(COPY).commit()
    assert "shop/report.py" in shop.fn("check", "--all", "--format", output).stdout


def test_base_is_where_the_branch_left(shop):
    shop.git("checkout", "-q", "-b", "topic")
    shop.write(COPY).commit()
    shop.git("checkout", "-q", "main")
    shop.write({"shop/later.py": RENAMED}).commit()  # against the tip, the copy would have moved
    shop.git("checkout", "-q", "topic")
    assert paths(shop) == []
    assert paths(shop, "--base", "main") == ["shop/report.py"]


def test_staged_is_what_the_commit_would_hold(shop):
    shop.write(COPY).git("add", "-A")
    shop.write({"shop/report.py": UNRELATED, "shop/untracked.py": SIZES})
    (found,) = shop.fn_json("check", "--staged", status=1)["findings"]
    assert found["path"] == "shop/report.py"
    assert [each["path"] for each in found["existing"]] == ["shop/sizes.py"]
    assert paths(shop) == ["shop/untracked.py"]


def test_a_merge_does_not_answer_for_the_other_side(shop):
    shop.git("checkout", "-q", "-b", "topic")
    shop.write(COPY).commit()
    shop.git("checkout", "-q", "main")
    shop.git("merge", "-q", "--no-ff", "--no-commit", "topic")
    assert paths(shop, "--staged") == []


def test_paths_narrow_the_findings_and_start_from_the_current_folder(shop):
    shop.write({**COPY, "shopping/list.py": RENAMED})
    assert paths(shop, ".", cwd="shop") == paths(shop, "shop") == ["shop/report.py"]
    assert paths(shop, "web") == []
    assert len(paths(shop, ".")) == 2


def test_before_the_first_commit_everything_is_new(project):
    project.write({"a.py": SIZES, "b.py": RENAMED})
    assert paths(project) == paths(project, "--base", "HEAD") == ["b.py"]
    project.git("add", "-A")
    assert paths(project, "--staged") == ["b.py"]


def test_files_that_cannot_be_read_leave_the_rest(shop, tmp_path):
    (tmp_path / "outside.py").write_text(SIZES)
    (shop.root / "shop/link.py").symlink_to(tmp_path / "outside.py")
    odd = {"a.py": b"\0\xff" * 99, "b.go": "func {{{", "c.py": "x = 1\n" * 400_000, "d.py": b"\xe9"}
    result = shop.write({**COPY, **odd}).fn("check", status=1)
    assert "1 error " in result.stdout
    assert "c.py: warning: skipped, because it is over 2 MB" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--base", "mian"], "git knows no commit `mian`"),
        (["--base=--output=x"], "git knows no commit"),
        (["main"], "a branch goes after --base"),
        ([".."], "outside this repository"),
        (["--all", "--staged"], "--all ignores the change"),
    ],
)
def test_wrong_usage(shop, arguments, message):
    assert message in shop.fn("check", *arguments, status=2).stderr


def test_a_shallow_clone_is_told_the_fix(shop, tmp_path):
    shop.git("branch", "topic")
    shop.write(COPY).commit()
    shop.git("clone", "-q", "--depth=1", "--no-single-branch", shop.root.as_uri(), "../clone")
    result = Project(tmp_path / "clone").fn("check", "--base", "origin/topic", status=2)
    assert "git fetch --unshallow" in result.stderr


def test_without_git_only_all_works(tmp_path):
    folder = Project.create(tmp_path / "plain", git=False).write({"a.py": SIZES, "b.py": RENAMED})
    assert "--all" in folder.fn("check", status=2).stderr
    assert len(folder.fn_json("check", "--all")["groups"]) == 1
