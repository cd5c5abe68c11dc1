"""Ordinary repositories and machines that are not like the developer's."""

import os
import sys

import pytest
from ruamel.yaml import YAML

from tests.support import CHECKOUT, Project, card, carded, days_ago

SCRIPT = "#!/bin/sh\n# {}\nrsync -a build/ host:/srv\n"


def with_python_patched(tmp_path, code):
    """The environment of a Python that runs `code` as it starts."""
    (tmp_path / "patch").mkdir()
    (tmp_path / "patch/sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(tmp_path / "patch")}


@pytest.fixture
def published(project):
    project.write({**carded("slugify_title"), "api/deploy.sh": SCRIPT.format("Deploys the API.")})
    (project.root / "api/deploy.sh").chmod(0o755)
    project.write({"web/build.sh": SCRIPT.format("Builds the site.")})
    project.fn("memory", "add", "slugify_title", "deploy")
    project.fn("capabilities")
    project.commit()
    return project


def test_a_sparse_checkout_keeps_what_it_does_not_have(published):
    published.git("sparse-checkout", "set", "web", "docs", ".claude")
    published.fn("capabilities", "--keep-ranking")
    assert published.git("status", "--porcelain") == ""
    published.fn("capabilities", "--check")

    published.write({"web/build.sh": SCRIPT.format("Builds the shop.")})
    published.fn("capabilities", "--keep-ranking")
    assert "Builds the shop." in published.read("CLAUDE.md")
    published.git("sparse-checkout", "disable")
    published.fn("capabilities", "--check")


def test_a_partial_clone_keeps_what_it_has_not_fetched(published):
    published.git("config", "uploadpack.allowFilter", "true")
    partial = published.clone("--filter=blob:none", "--sparse")
    partial.git("sparse-checkout", "set", "web", "docs")
    partial.fn("capabilities", "--keep-ranking")
    assert partial.git("status", "--porcelain") == ""
    partial.fn("capabilities", "--check")


@pytest.mark.parametrize("folders", [("scripts", ".scripts"), (".scripts", "scripts")])
def test_every_clone_has_the_same_ids(project, folders):
    for age, folder in zip((20, 10), folders, strict=True):
        project.write({f"{folder}/deploy.sh": SCRIPT.format(f"Deploys from {folder}.")})
        project.fn("capabilities")
        project.commit(days_ago(age))
    shallow = project.clone("--depth=1")
    ids = [{f["id"]: f["path"] for f in each.fn_json("list")} for each in (project, shallow)]
    assert ids[0] == ids[1] and ids[0]["deploy_bash_scripts"] == f"{folders[0]}/deploy.sh"
    shallow.fn("capabilities", "--check")


def test_run_bits_that_git_does_not_trust_change_nothing(published):
    published.git("config", "core.fileMode", "false")
    (published.root / "web/build.sh").chmod(0o755)
    (published.root / "api/deploy.sh").chmod(0o644)
    published.fn("capabilities", "--check")
    published.git("update-index", "--chmod=+x", "web/build.sh")
    assert published.fn_json("show", "build")["usage"] == "./web/build.sh"


def test_two_releases_in_turns_keep_an_index_each(project, tmp_path):
    other = with_python_patched(tmp_path, "import fn_registry; fn_registry.__version__ = '9.0'")
    project.write(carded("slugify_title"))
    turns = [project.fn_json("index", env=env)["rebuilt"] for env in ({}, other) * 2]
    assert turns == [True, True, False, False]

    os.utime(project.root / ".fn/registry.db", (0, 0))  # the first is no longer used
    assert not project.fn_json("index", env=other)["rebuilt"]
    assert [path.name for path in project.root.glob(".fn/*.db")] == ["registry.db"]


def test_an_sqlite_that_is_too_old_is_named(project, tmp_path):
    old = with_python_patched(tmp_path, "import sqlite3; sqlite3.sqlite_version_info = (3, 22, 0)")
    message = project.fn("index", env=old, status=1).stderr
    assert "SQLite 3.31 or later" in message and "3.22.0" in message


def test_without_the_git_program_that_is_the_message(project, tmp_path):
    message = project.fn("index", env={"PATH": str(tmp_path)}, status=1).stderr
    assert "`git` program" in message and "free space" not in message


def test_a_named_pipe_without_git_is_passed_over(tmp_path):
    project = Project.create(tmp_path / "plain", git=False).write(carded("slugify_title"))
    for name in ("pipe", "pipe.py", "pipe.md"):
        os.mkfifo(project.root / name)
    project.fn("capabilities", timeout=60)
    assert "slugify_title" in project.read("CLAUDE.md")


@pytest.mark.parametrize("folder", ["my\u00a0tools", "a\u200cb"], ids=["no-break", "non-joiner"])
def test_a_folder_with_an_invisible_character_is_indexed(project, folder):
    source = "def count_words(text):\n    return len(text.split())\n"
    project.write(
        {f"{folder}/count_words.md": card("count_words"), f"{folder}/count_words.py": source}
    )
    assert project.fn_json("show", "count_words")["path"] == f"{folder}/count_words.py"
    assert project.fn("run", "count_words", "a b").stdout == "2\n"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS refuses such names")
@pytest.mark.parametrize(("folder", "shown"), [(b"a\xf1o", r"a\xf1o"), (b"a\nb", r"a\nb")])
def test_a_folder_that_cannot_be_spelt_is_named(project, folder, shown):
    project.write({f"{os.fsdecode(folder)}/count_words.md": card("count_words")})
    linted = project.fn("lint")
    assert f"{shown}/count_words.md" in linted.stderr and "No problems" not in linted.stdout


def test_the_offered_hooks_run_only_before_a_commit(project):
    advice = project.fn("init").stderr
    assert advice.count("stages: [pre-commit]") == advice.count("- id: ") > 0
    offered = YAML(typ="safe").load(CHECKOUT / ".pre-commit-hooks.yaml")
    assert [hook["stages"] for hook in offered] == [["pre-commit"]] * len(offered)


def test_a_flag_shows_no_type_in_the_help(project):
    text = project.fn("init", "--help").stdout
    assert "--dry-run" in text and "bool" not in text.lower()
