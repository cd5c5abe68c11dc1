import json

import pytest

from tests.agent import Agent
from tests.hooks.reviewed import HELPER, OTHER, SOURCES, copy, heredoc, install
from tests.support import Project

COPY = copy()
AS_ADDED = "".join(f"+{line}" for line in COPY.splitlines(keepends=True))
RENAME = "s/_parse_duration/to_seconds/"
GENERATOR = (
    "import sys\ntext = open('app/jobs.py').read().replace('_parse_duration', 'to_seconds')\n"
)


@pytest.fixture
def agent(agent_in):
    agent = agent_in(install)
    agent.prompt("add a timeout")
    return agent


@pytest.mark.parametrize("path", ["app/new.py", "app/web.py"], ids=["untracked", "tracked"])
def test_a_copy_is_told_once(agent, path):
    agent.runs(heredoc(path, f"{OTHER}\n\n{COPY}"))
    agent.send("SessionStart", source="compact")
    agent.prompt("<task-notification>done</task-notification>")
    assert agent.stop(stop_hook_active=True) == ""
    review = agent.stop()
    assert review.startswith("REVIEW: ") and "Source: app/jobs.py:4" in review
    assert f"`to_seconds` at {path}:5" in review
    assert agent.stop() == ""


@pytest.mark.parametrize(
    "command",
    [
        f"sed {RENAME} app/jobs.py > app/new.py",
        f"cd app && sed {RENAME} jobs.py | tee -a web.py",
        f"cp app/jobs.py 'app/new one.py' && sed -i {RENAME} 'app/new one.py'",
        f"sed {RENAME} app/jobs.py > app/new.py && git add -A && git commit -qm more",
        f"python3 - <<'EOF'\n{GENERATOR}open('app/web.py', 'a').write(text)\nEOF",
        "python3 appends.txt",
        "mkdir -p app/made && python3 makes.txt",
        heredoc("app/new.py", COPY) + "false",
        f"sed {RENAME} app/jobs.py > app/new.py; false",
        "git checkout -qb topic && " + heredoc("app/new.py", COPY),
        f"sed {RENAME} app/jobs.py >> app/web.py && git --no-pager diff --stat | tail -1",
        'cd "$(git rev-parse --show-toplevel)" && ' + heredoc('"$PWD"/app/web.py', COPY, ">>"),
        f"f=app/web.py; (cd app && ls); sed {RENAME} app/jobs.py >> $f",
        f"for name in new; do sed {RENAME} app/jobs.py > app/$name.py; done",
        f"git apply <<'EOF'\n--- /dev/null\n+++ b/app/new.py\n@@ -0,0 +1,8 @@\n{AS_ADDED}EOF",
    ],
    ids=[
        *("redirected", "tee", "cp", "committed", "inline code", "a script names the file"),
        *("a script makes a file", "typed, then fails", "fails", "beside git"),
        *("then git diff", "computed folder", "variable", "loop", "its own patch"),
    ],
)
def test_however_it_was_written(agent, command):
    appends = f"{GENERATOR}open('app/web.py', 'a').write(text)\n"
    makes = f"{GENERATOR}open('app/made/one.' + 'py', 'w').write(text)\n"
    agent.project.write({"appends.txt": appends, "makes.txt": makes})
    agent.runs(command)
    assert "`to_seconds` at app/" in agent.stop()


def test_a_copied_folder_counts(agent):
    agent.runs("cp -r app billing")
    assert "at billing/jobs.py:4" in agent.stop()


def test_in_a_clone_without_old_folders(agent):
    agent.project.git("config", "uploadpack.allowFilter", "true")
    agent.project.write({"app/web.py": f"{OTHER}# later\n"}).commit()
    clone = agent.project.clone("--filter=tree:0")
    clone.fn("index")
    agent = Agent(clone)
    agent.runs(heredoc("app/web.py", COPY, ">>"))
    assert "`to_seconds` at app/web.py" in agent.stop()


def test_a_subagents_code_is_told_to_its_parent(agent):
    agent.write("app/new.py", COPY, agent_id="worker")
    agent.project.write({"app/new.py": COPY})
    assert "at app/new.py:1" in agent.stop()


def test_a_formatter_does_not_take_the_agents_code_from_it(agent):
    agent.runs(heredoc("app/new.py", COPY))
    agent.project.write({"app/new.py": COPY.replace('"', "'").replace(", text", ",\n        text")})
    assert "at app/new.py:1" in agent.stop()


def test_a_block_counts(agent):
    body = "".join(HELPER.splitlines(keepends=True)[1:-1])
    agent.runs(heredoc("app/web.py", OTHER.replace("    return", f"{body}    return")))
    assert "a block in `greet` at app/web.py:2" in agent.stop()


def test_the_users_uncommitted_copy_is_not_the_agents(agent):
    project = agent.project.write({"app/draft.py": COPY, "app/kept.py": COPY})
    agent.runs(heredoc("app/draft.py", f"LIMIT = 3\n\n\n{COPY}"))
    assert agent.stop() == ""
    agent.runs("mv app/kept.py app/moved.py")
    assert agent.stop() == ""
    agent.runs(heredoc("app/again.py", COPY))
    agent.runs("rm app/moved.py")
    assert agent.stop() == ""
    stored = b"".join(p.read_bytes() for p in project.root.glob(".git/fn/**/*") if p.is_file())
    assert b"findall" not in stored


def test_a_copy_of_an_uncommitted_helper_is_found(agent):
    agent.project.write({"app/jobs.py": "", "app/zones.py": HELPER}).refresh()
    agent.runs(heredoc("app/new.py", COPY))
    assert "Source: app/zones.py:1" in agent.stop()


@pytest.mark.parametrize("path", ["vendor/new.py", "demo/new.py", "scratch/new.py"])
def test_what_fn_check_leaves_out_is_left_out(agent, path):
    agent.project.write({".gitignore": "scratch/\n", path: ""})
    agent.runs(heredoc(path, COPY))
    assert agent.stop() == ""


@pytest.mark.parametrize("command", ["ls app", "git status", "pytest -q app/jobs.py", "make test"])
def test_nothing_is_noted_for_a_command_that_writes_no_code(agent, command):
    agent.bash(command)
    assert not (agent.project.root / ".git/fn/calls").exists()


@pytest.mark.parametrize("setting", ["review = false", 'mode = "observe"'])
def test_it_can_be_turned_off(agent, setting):
    agent.project.write({"fn.toml": f"auto_index = false\n{setting}"})
    agent.runs(heredoc("app/new.py", COPY))
    assert agent.stop() == ""
    assert not (agent.project.root / ".git/fn/calls").exists()


@pytest.mark.parametrize("git", [True, False], ids=["no commit", "no git"])
def test_without_history(tmp_path, git):
    project = Project.create(tmp_path / "young", git).write({**SOURCES, "app/old.py": COPY})
    project.fn("init")
    agent = Agent(project)
    agent.runs(heredoc("app/new.py", COPY))
    review = agent.stop()
    assert review.count("USE: ") == 1 and "at app/new.py:1" in review
    project.wait_for_indexer()


@pytest.mark.parametrize("reports_calls", [False, True])
def test_hooks_that_report_no_calls_have_the_turns_new_files_reviewed(project, reports_calls):
    def hook(name, **fields):
        payload = {"hook_event_name": name, "session_id": "s", "cwd": str(project.root), **fields}
        return project.fn("hook", stdin=json.dumps(payload), cold=True).stdout

    project.write({"fn.toml": "auto_index = false\n", **SOURCES}).commit()
    project.write({"app/draft.py": copy("of_the_user")}).refresh()
    hook("UserPromptSubmit", prompt="add a timeout")
    if reports_calls:
        hook("PreToolUse", tool_name="Bash", tool_input={"command": "ls"})
    project.write({"app/new.py": COPY})
    review = hook("Stop")
    assert ("at app/new.py:1" in review) != reports_calls
    assert "`of_the_user` at app/draft.py:1\\n\\n" not in review


@pytest.mark.parametrize(
    ("settings", "change", "asks_for_a_mark"),
    [
        ("", ("", ""), True),
        ("", ("86400", "28800"), False),
        ('[check]\nfail_on = "warning"\n', ("86400", "28800"), True),
        ('[check]\nfail_on = "never"\n', ("", ""), False),
    ],
)
def test_a_mark_is_asked_for_only_where_the_gate_would_fail(
    agent, settings, change, asks_for_a_mark
):
    agent.project.write({"fn.toml": f"auto_index = false\n{settings}"})
    agent.runs(heredoc("app/new.py", f"import re\n\n\n{COPY.replace(*change)}"))
    review = agent.stop()
    assert "Source: app/jobs.py:4" in review
    assert ("fn:distinct" in review) == asks_for_a_mark
    assert ("Or run: fn merge app/new.py:4" in review) != any(change)
    assert ("Compare first: The same but for `28800` / `86400`" in review) == any(change)
