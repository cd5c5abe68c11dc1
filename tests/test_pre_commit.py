"""Real commits through pre-commit, with the hooks that this repository offers to others."""

import json
import os
import sys

import pytest
from ruamel.yaml import YAML

from tests.check.samples import RENAMED, SIZES
from tests.support import CHECKOUT, FN, card, carded

MANIFEST = CHECKOUT / ".pre-commit-hooks.yaml"
CARD, PAGE = "functions/text/slugify_title.md", "docs/capabilities/text.md"


@pytest.fixture
def guarded(project, monkeypatch):
    # As `system` hooks they use the fn under test; as `python` ones they would need the network.
    hooks = [{**hook, "language": "system"} for hook in YAML(typ="safe").load(MANIFEST)]
    config = json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})
    monkeypatch.setenv("PATH", os.path.dirname(FN), prepend=os.pathsep)
    project.write({".pre-commit-config.yaml": config, **carded("slugify_title")}).generate()
    project.commit()
    project.run(sys.executable, "-m", "pre_commit", "install")
    return project


def commit(project, *paths, status):
    project.git("add", *paths)
    return project.run("git", "commit", "-m", "work", status=status).stderr


def test_the_manifest_and_this_repositorys_config_are_valid(project):
    config = CHECKOUT / ".pre-commit-config.yaml"
    project.run(sys.executable, "-m", "pre_commit", "validate-manifest", MANIFEST)
    project.run(sys.executable, "-m", "pre_commit", "validate-config", config)
    used = {hook["entry"] for hook in YAML(typ="safe").load(config)["repos"][0]["hooks"]}
    assert {f".venv/bin/{hook['entry']}" for hook in YAML(typ="safe").load(MANIFEST)} <= used


def test_a_changed_card_updates_the_pages(guarded):
    guarded.write({CARD: card(description="Makes a better slug.")})
    assert "files were modified" in commit(guarded, CARD, status=1)
    commit(guarded, "-u", status=0)
    for path in (PAGE, "CLAUDE.md"):
        assert "Makes a better slug." in guarded.git("show", f"HEAD:{path}")
    assert guarded.git("status", "--porcelain") == ""


def test_a_broken_card_stops_the_commit(guarded):
    before = guarded.write({CARD: card(description="Deploy: copies it")}).files()
    assert f"{CARD}:5: error" in commit(guarded, CARD, status=1)
    assert guarded.files() == before


def test_a_new_groups_page_is_not_left_out_of_the_commit(guarded):
    guarded.write(carded("open_port", domain="net"))
    commit(guarded, "functions", status=1)
    assert "git add docs/capabilities/net.md" in commit(guarded, "-u", status=1)
    commit(guarded, "docs", status=0)
    assert "open_port_py_net" in guarded.git("show", "HEAD:docs/capabilities/net.md")


def test_a_staged_copy_stops_the_commit(guarded):
    guarded.write(
        {"a.py": SIZES.replace("def ", "def _"), "b.py": RENAMED.replace("def ", "def _")}
    )
    commit(guarded, "a.py", status=0)
    assert "`_human_size` repeats `_format_bytes` at a.py:1" in commit(guarded, "b.py", status=1)
    guarded.write({"b.py": f"# fn:distinct\n{guarded.read('b.py')}"})
    commit(guarded, "b.py", status=0)


def test_work_that_is_not_staged_stays_out_of_the_commit_and_is_kept(guarded):
    drafts = {"functions/draft.md": "---\nname: [", CARD: card(description="Not yet.")}
    before = guarded.write({**drafts, **carded("count_words"), "notes.txt": "a"}).files()
    commit(guarded, "notes.txt", status=0)
    assert guarded.files() == before


def run_check(project, *arguments, status):
    command = (sys.executable, "-m", "pre_commit", "run", "fn-check", *arguments)
    return project.run(*command, status=status).stdout


def test_a_range_of_commits_is_checked(guarded):
    for tree in ({"a.py": SIZES}, {"b.py": RENAMED}, {"notes.txt": ""}):
        guarded.write(tree).git("add", "-A")
        guarded.git("commit", "--no-verify", "-m", "work")
    said = run_check(guarded, "--from-ref", "HEAD~2", "--to-ref", "HEAD", status=1)
    assert "`human_size` repeats `format_bytes`" in said
    run_check(guarded, "--from-ref", "HEAD~3", "--to-ref", "HEAD~2", status=0)


def test_all_files_is_told_what_was_looked_at(guarded):
    assert "Only what is staged was looked at" in run_check(guarded, "--all-files", status=0)
