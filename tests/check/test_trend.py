"""Duplicate lines over time."""

import pytest

from fn_registry.api import Registry
from fn_registry.check import history
from fn_registry.core import git
from tests.check.samples import RENAMED, SIZES, UNRELATED


@pytest.fixture
def shop(project):
    steps = [
        {"a.py": SIZES, "rank.py": UNRELATED},
        {"b.py": RENAMED},
        {"c.py": RENAMED.replace("human_size", "size_label"), "b.py": f"import os\n{RENAMED}"},
        {"a.py": "import c\n"},
    ]
    for number, tree in enumerate(steps, 1):
        project.write(tree).commit(f"2020-0{number}-01T12:00:00Z")
    return project


def standing(project):
    groups = project.fn_json("check", "--all")["groups"]
    return len(groups), sum(group["lines"] for group in groups)


@pytest.mark.parametrize("few", [0, 300])
def test_each_point_is_what_a_check_of_its_commit_finds(shop, monkeypatch, few):
    monkeypatch.setattr(history, "_FEW_FUNCTIONS", few)
    points = Registry(shop.root).trend().points
    assert [point.date for point in points] == [f"2020-0{month}-01" for month in range(1, 5)]
    assert [(point.groups, point.source_lines) for point in points] == [
        *((0, 12), (1, 18), (1, 25), (1, 19))
    ]
    for point in points:
        shop.git("checkout", "-q", point.commit)
        assert (point.groups, point.lines) == standing(shop)


def test_it_reads_git_alone_and_leaves_the_work_tree(shop):
    clean = shop.clone().fn_json("trend")
    before = shop.write({"new.py": SIZES, "b.py": ""}).files()
    assert shop.fn_json("trend") == shop.fn_json("trend") == clean
    assert shop.files() == before


def test_days_and_points(shop):
    def months(*options):
        return [point["date"][6] for point in shop.fn_json("trend", *options)["points"]]

    assert months("--days", "40") == ["3", "4"]
    assert months("--points", "2") == ["1", "4"]
    assert months("--points", "1") == ["4"]


def test_a_merged_branch_is_no_part_of_it(shop):
    shop.git("checkout", "-qb", "side")
    shop.write({"d.py": SIZES}).commit("2020-04-02T12:00:00Z")
    side = shop.git("rev-parse", "HEAD").strip()
    shop.git("checkout", "-q", "main")
    shop.git("merge", "-q", "--no-ff", "-m", "merge", "side")
    assert side not in shop.fn("trend", "--days", "9999", "--format", "json").stdout


def test_a_change_of_policy_is_not_answered_from_before(shop):
    assert shop.fn_json("trend")["points"][-1]["groups"] == 1
    shop.write({"fn.toml": '[check.levels]\n"c.py" = "off"\n'})
    assert shop.fn_json("trend")["points"][-1]["groups"] == 0


def test_a_shallow_clone_says_so(shop):
    assert "shallow" not in shop.fn("trend").stderr
    result = shop.clone("--depth", "2").fn("trend")
    assert "git fetch --unshallow" in result.stderr and len(result.stdout.splitlines()) == 3


def test_without_a_commit(project):
    assert "needs git, and a commit" in project.fn("trend", status=2).stderr


def test_a_manifest_is_not_fetched_again_for_each_file(project, monkeypatch):
    sources = {f"src/m{n}.ts": f"export function f{n}() {{ return {n}; }}\n" for n in range(20)}
    project.write({"package.json": '{"name": "shop"}', **sources}).commit()
    asked, fetch = [], git.raw_blobs
    monkeypatch.setattr("fn_registry.core.tree._BLOBS_AT_ONCE", 10)
    monkeypatch.setattr(git, "raw_blobs", lambda *given: asked.append(1) or fetch(*given))
    assert Registry(project.root).trend().points[0].source_lines == 20
    assert len(asked) < 10
