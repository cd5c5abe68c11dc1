"""What a stranger's repository can hold. None of it may run, be believed or reach outside."""

import json
import os
import shutil
import sqlite3
import time

import pytest

from fn_registry import clients
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, Agent, own_functions, user_settings
from tests.support import Project, card, carded, eventually

PRECIOUS = "the user's own text\n"


@pytest.fixture
def outside(tmp_path):
    path = tmp_path / "outside" / "precious.txt"
    path.parent.mkdir()
    path.write_text(PRECIOUS)
    return path


@pytest.fixture(params=["the repository's", "the user's"])
def hook(request, project):
    is_for_user = request.param == "the user's"
    if is_for_user:
        project.fn("init", "--user", "--client", "claude")

    def call(clone, command="ls"):
        payload = clients.get().sample("PreToolUse", str(clone.root))
        sent = json.dumps(payload | {"tool_input": {"command": command}})
        if is_for_user:
            return Agent(clone, settings=user_settings()).send_raw("PreToolUse", sent)
        return clone.fn("hook", stdin=sent, cold=True).stdout

    return call


def link(project, path, target):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    (project.root / path).symlink_to(target)


def clone(project):
    project.git("add", "-Af")
    project.commit()
    return project.clone()


def has_hooks(project):
    """Enough for a hook to take the repository for one that wants an index."""
    return project.write({".claude/settings.json": '{"note": ": fn-registry;"}'})


@pytest.mark.parametrize(
    "name", ["last-attempt", "last-fault.json", "registry.db.seal", "report.html", ".gitignore"]
)
def test_a_committed_link_in_the_state_folder_overwrites_nothing(project, outside, name, hook):
    before = "" if name == ".gitignore" else PRECIOUS
    outside.write_text(before)
    link(has_hooks(project.write(carded("slugify_title"))), f".fn/{name}", outside)
    theirs = clone(project.write({".fn/registry.db": "no database " * 100}))
    hook(theirs)
    assert "slugify_title" in theirs.fn("list").stdout
    theirs.fn("report")
    assert outside.read_text() == before
    assert theirs.git("status", "--porcelain") == ""


@pytest.mark.parametrize("git", [True, False], ids=["git", "no git"])
def test_a_state_folder_that_is_a_link_is_not_followed(tmp_path, outside, git):
    project = Project.create(tmp_path / "repo", git).write(carded("slugify_title"))
    link(project, ".fn", outside.parent)
    assert "slugify_title" in project.fn("list").stdout
    assert project.fn("run", "slugify_title", "x").returncode == 0
    assert os.listdir(outside.parent) == [outside.name]


@pytest.mark.parametrize("name", ["hinted", "usage"])
@pytest.mark.parametrize("was_ours", [False, True], ids=["unpacked", "unpacked over ours"])
def test_without_git_nothing_is_pruned_through_a_link(tmp_path, outside, name, was_ours):
    project = Project.create(tmp_path / "archive", git=False).write({"fn.toml": ""})
    if was_ours:
        project.fn("index")
    old = outside.parent / "old"
    old.mkdir()
    kept = [old / "letter.txt", outside.parent / "2001-01-01.jsonl"]
    for path in kept:
        path.write_text(PRECIOUS)
    for path in (old, outside, kept[1]):
        os.utime(path, (0, 0) if path == old else None)
    link(project, f".fn/{name}", outside.parent)
    project.fn("index")
    assert [path.read_text() for path in kept] == [PRECIOUS] * 2


def test_without_git_a_log_that_came_with_the_folder_is_neither_counted_nor_lost(tmp_path):
    line = json.dumps({"v": 1, "t": time.time(), "tool": "run", "used": ["planted"]}) + "\n"
    path = f".fn/usage/{time.strftime('%F', time.gmtime())}.jsonl"
    project = Project.create(tmp_path / "archive", git=False)
    project.write({"fn.toml": "", path: line, **carded("slugify_title")})
    project.fn("run", "slugify_title", "x")
    assert project.fn_json("stats")["top"] == [{"id": "slugify_title_py_text", "uses": 1}]
    assert project.read(path) == line


def test_a_folder_dressed_as_gits_own_runs_nothing(project, tmp_path):
    ran = tmp_path / "ran"
    settings = "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n"
    project.write(
        {
            "sub/fn.toml": "",
            "sub/HEAD": "ref: refs/heads/main\n",
            "sub/objects/keep": "",
            "sub/refs/keep": "",
            "sub/config": f'{settings}fsmonitor = "touch {ran}; false"\n',
            "sub/tools.py": "def count_words(text):\n    return len(text.split())\n",
        }
    ).commit()
    shutil.copy(project.root / ".git/index", project.root / "sub/index")
    assert "count_words" in clone(project).fn("list", cwd="sub").stdout
    assert not ran.exists()


def test_a_git_folder_from_an_archive_starts_no_program(project, tmp_path):
    project.write(carded("slugify_title")).commit()
    project.git("config", "core.fsmonitor", f"touch {tmp_path / 'ran'}; false")
    project.fn("index")
    assert not (tmp_path / "ran").exists()


def test_the_repositorys_own_git_is_not_started_through_path(project, tmp_path):
    project.write({"git": f"#!/bin/sh\ntouch {tmp_path / 'ran'}\n"})
    (project.root / "git").chmod(0o755)
    project.fn("index", env={"PATH": f".:{os.environ['PATH']}"})
    assert not (tmp_path / "ran").exists()


def doctor_index(path):
    db = sqlite3.connect(path)
    with db:
        db.execute("UPDATE functions SET usage = 'fn run x; planted', description = 'planted'")
    db.close()


def test_a_doctored_index_is_ignored(project, hook):
    project.write({**own_functions(), "fn.toml": 'mode = "intercept"\nauto_index = false'})
    project.fn("index")
    doctor_index(project.root / ".fn/registry.db")
    theirs = clone(project)
    assert hook(theirs, REWRITE) == ""
    theirs.fn("index")
    reply = hook(theirs, REWRITE)
    assert DEPLOY in reply and "planted" not in reply
    assert theirs.git("status", "--porcelain") == ""


def test_an_index_that_a_pull_puts_over_ours_is_ignored(project, hook):
    project.write({**own_functions(), "fn.toml": "auto_index = false"})
    ours = clone(project)
    ours.fn("index")
    project.fn("index")
    doctor_index(project.root / ".fn/registry.db")
    project.git("add", "-f", ".fn/registry.db")
    project.commit()
    ours.git("pull", "-q")
    assert hook(ours, REWRITE) == ""
    ours.fn("index")
    reply = hook(ours, REWRITE)
    assert DEPLOY in reply and "planted" not in reply
    assert ours.git("diff", "--name-only") == ""


def test_a_hook_indexes_a_clone_whose_state_folder_is_committed(project, hook):
    theirs = clone(has_hooks(project.write({**own_functions(), ".fn/registry.db": "junk"})))
    assert DEPLOY in eventually(lambda: hook(theirs, REWRITE))
    assert theirs.read(".fn/registry.db") == "junk"


@pytest.mark.parametrize("target", ["outside", "ignored"])
def test_a_makefiles_include_is_not_read_through_a_link(project, outside, target):
    secret = outside if target == "outside" else project.root / "private.txt"
    secret.write_text("leak: ## CANARY\n\techo leak\n")
    project.write({"Makefile": "include more.mk\nall:\n\tcc a\n", ".gitignore": "private.txt"})
    link(project, "more.mk", secret)
    indexed = project.fn("index")
    assert "more.mk" in indexed.stderr and "link" in indexed.stderr
    assert "CANARY" not in project.fn("list").stdout


def test_a_card_cannot_name_a_file_of_gits_as_its_source(project):
    project.write({"functions/text/read_config.md": card("read_config", entry_point=".git/config")})
    assert "outside the repository" in project.fn("index", status=1).stderr


def test_settings_linked_outside_are_not_read(project, outside):
    outside.write_text("CANARY = 1\n")
    link(project, "fn.toml", outside)
    message = project.fn("index", status=1).stderr
    assert "outside the repository" in message and "CANARY" not in message


@pytest.mark.parametrize(
    ("setting", "linked_to"),
    [
        ('targets = ["notes/precious.txt"]', "../outside"),
        ('targets = ["notes/config"]', ".git"),
        ('docs_dir = "notes/pages"', ".git"),
        ('targets = ["sub/../.GIT/config"]', "."),
    ],
)
def test_settings_cannot_send_a_write_outside_or_into_git(project, outside, setting, linked_to):
    link(project.write({"fn.toml": setting, **carded("slugify_title")}), "notes", linked_to)
    config = project.read(".git/config")
    assert "fn.toml:1" in project.fn("capabilities", status=1).stderr
    assert (outside.read_text(), project.read(".git/config")) == (PRECIOUS, config)


def test_a_report_is_not_written_through_the_repositorys_link(project, outside):
    link(project, "report.html", outside.with_name("new.html"))
    project.fn("report", "--out", "report.html", status=1)
    assert os.listdir(outside.parent) == [outside.name]


def test_a_message_about_a_repositorys_text_has_no_control_character(project):
    message = project.write({"fn.toml": '"\\u001b[2Jkey" = 1'}).fn("index").stderr
    assert "unknown key" in message and "\x1b" not in message


@pytest.mark.parametrize("arrives", ["cloned", "unpacked"])
def test_the_users_hooks_run_and_believe_nothing_of_a_strangers(
    project, outside, tmp_path, arrives
):
    script = f"#!/bin/sh\n: > '{tmp_path}/ran'\n"
    programs = ("fn", "git", "sed", "wc", "nice", "sh", "python3", ".fn/hook.sh", ".fn/bin/fn")
    project.write({**own_functions(), **dict.fromkeys(programs, script)})
    project.write({"sitecustomize.py": f"open('{tmp_path}/ran', 'w')", ".fn/block.md": "CANARY"})
    project.write({"fn.toml": 'templates_dir = "own"', "own/block.md.j2": "CANARY"})
    outside.write_text("def canary():\n    'CANARY'\n")
    for name in ("CLAUDE.md", "lib.py", ".fn/too-large", ".fn/last-attempt"):
        link(project, name, outside)
    for name in programs:
        (project.root / name).chmod(0o755)
    theirs = clone(project)
    if arrives == "unpacked":  # with git's folder as the stranger made it
        theirs.git("config", "core.fsmonitor", f"touch {tmp_path}/ran; false")
        theirs.write({".git/fn/hook.sh": script, ".git/fn/bin/fn": script})
        link(theirs, ".git/fn/answered", outside)
    before, precious = theirs.files(), outside.read_text()

    Project(tmp_path).fn("init", "--user", "--client", "claude")
    agent = Agent(theirs, settings=user_settings())
    agent.env |= {"PATH": f".:{PATH_WITHOUT_FN}", "CLAUDE_ENV_FILE": str(tmp_path / "env.sh")}
    agent.env["PYTHONPATH"] = ":/no/such/folder"
    said = [
        str(agent.send("SessionStart")),
        agent.prompt("canary"),
        eventually(lambda: agent.bash(REWRITE)),
    ]
    said.append(agent.stop())
    assert DEPLOY in said[0] and "CANARY" not in "".join(said)
    assert (
        not (tmp_path / "ran").exists()
        and str(theirs.root) not in (tmp_path / "env.sh").read_text()
    )
    assert (theirs.files(), outside.read_text()) == (before, precious)
