import os
from pathlib import Path

import pytest

from tests.agent import DEPLOY, REWRITE, Agent, own_functions
from tests.support import Project, carded

HELPER = "def count_words(text):\n    return len(text.split())\n"


@pytest.fixture
def library(project, tmp_path):
    shelf = Project.create(tmp_path / "my tools").write(own_functions() | {"words.py": HELPER})
    shelf.write({"Makefile": "test:\n\tgo test -tags mine ./...\n"}).commit()
    project.write({"fn.toml": "auto_index = false", **carded("greet_user")}).fn("init")
    project.commit()
    project.fn("library", "add", "mine", str(shelf.root))
    project.refresh()
    return shelf


def test_its_commands_and_cards_are_searched_hinted_and_run(project, library):
    assert project.fn_json("match", REWRITE)["top"][0]["id"] == f"mine:{DEPLOY}"
    hint = Agent(project).bash(REWRITE)
    assert hint.startswith(f"USE: mine:{DEPLOY}") and f"fn run mine:{DEPLOY}" in hint
    assert project.fn_json("show", "mine:deploy_cpp_exe_to_windows")["id"] == f"mine:{DEPLOY}"
    for reference in ("mine:slugify_title_py_text", "slugify_title"):
        assert project.fn("run", reference, "A b").stdout == "a-b\n"
    assert project.fn_json("stats")["top"] == [{"id": "mine:slugify_title_py_text", "uses": 2}]
    ids = [function["id"] for function in project.fn_json("list")]
    assert "mine:test_make_root" in ids and not any("count_words" in each for each in ids)


def test_its_tasks_work_on_it_and_are_not_offered_here(project, library):
    assert Agent(project).bash("go test -tags mine ./...") == ""


def test_the_repositorys_own_function_comes_first(project, library):
    project.write({path: text for path, text in own_functions().items() if "deploy" in path})
    reply = project.fn_json("match", REWRITE)
    assert (reply["top"][0]["id"], reply["high_confidence"]) == (DEPLOY, True)
    assert project.fn_json("show", "deploy_cpp_exe_to_windows")["id"] == DEPLOY


def test_nothing_of_it_is_committed_or_checked_against(project, library):
    project.fn("capabilities")
    assert project.git("status", "--porcelain") == library.git("status", "--porcelain") == ""
    project.fn("memory", "add", "slugify_title", status=1)
    project.write({"copy.py": library.read("functions/text/slugify_title.py")})
    assert project.fn_json("check") == {"findings": []}


def test_a_change_in_it_is_seen(project, library):
    library.write(carded("rotate_logs", description="Rotates the server's logs."))
    assert (
        project.fn_json("match", "rotate server logs")["top"][0]["id"] == "mine:rotate_logs_py_text"
    )
    (library.root / "functions/infra/deploy_cpp_exe_to_windows.sh").unlink()
    assert Agent(project).bash(REWRITE) == ""


def test_one_that_has_moved_is_a_note_until_it_is_added_again(project, library, tmp_path):
    library.root.rename(tmp_path / "moved")
    assert Agent(project).bash(REWRITE) == ""
    listed = project.fn("list")
    assert "note: the library `mine`" in listed.stderr and "mine:" not in listed.stdout
    assert "(missing)" in project.fn("library", "list").stdout
    project.fn("library", "add", "mine", str(tmp_path / "moved"))
    assert project.fn("run", "slugify_title", "A b").stdout == "a-b\n"
    project.fn("library", "remove", "mine")
    assert "mine:" not in project.fn("list").stdout


def test_a_library_is_not_its_own_and_two_may_be_each_others(project, library):
    project.fn("library", "add", "app", ".")
    for one, other in ((project, "mine"), (library, "app")):
        assert {f["library"] for f in one.fn_json("list")} == {"", other}


def test_bad_input_is_refused_and_a_broken_list_stops_nothing(project, library):
    for arguments in (("add", "a:b", "."), ("add", "x", "nowhere"), ("remove", "x")):
        project.fn("library", *arguments, status=1)
    assert "already" in project.fn("library", "add", "x", str(library.root), status=1).stderr
    Path(os.environ["HOME"], ".config/fn/libraries.toml").write_text("mine = ")
    assert "libraries.toml" in project.fn("index").stderr
