import pytest

from tests.agent import Agent
from tests.support import Project, days_ago, eventually

HELPER = """\
def _parse_duration(text):
    units = {"s": 1, "m": 60, "h": 3600, "d": 86400}
    total = 0
    for amount, unit in re.findall(r"(\\d+)([smhd])", text.lower()):
        total += int(amount) * units[unit]
    if not total:
        raise ValueError(f"not a duration: {text}")
    return total
"""
COPY = HELPER.replace("_parse_duration", "to_seconds")
OTHER = "def greet(name):\n    return f'hello {name}'\n"
SOURCES = {"app/jobs.py": f"import re\n\n\n{HELPER}", "app/web.py": OTHER}


def _install(project):
    project.write({"fn.toml": "auto_index = false\n", **SOURCES}).fn("init")
    project.commit(days_ago(2))


@pytest.fixture
def agent(agent_in):
    return agent_in(_install)


def begin(agent):
    agent.prompt("add a timeout")
    shared = agent.project.root / agent.project.repo.shared_dir
    eventually(lambda: list(shared.glob("hinted/*.drafts")))


def stop(agent, **fields):
    return agent.send("Stop", **fields).get("additionalContext", "")


@pytest.mark.parametrize("path", ["app/new.py", "app/web.py"], ids=["untracked", "tracked"])
def test_a_copy_is_told_once_however_it_was_written(agent, path):
    begin(agent)
    agent.project.write({path: f"{OTHER}\n\n{COPY}"})
    agent.send("SessionStart", source="compact")
    agent.prompt("<task-notification>done</task-notification>")
    assert stop(agent, stop_hook_active=True) == ""
    review = stop(agent)
    assert review.startswith("REVIEW: ") and "Source: app/jobs.py:4" in review
    assert f"`to_seconds` at {path}:5" in review
    assert stop(agent) == ""


def test_code_that_the_agent_committed_counts(agent):
    begin(agent)
    agent.project.write({"app/new.py": COPY}).commit()
    assert "to_seconds" in stop(agent)


def test_the_users_uncommitted_copy_is_not_the_agents(agent):
    project = agent.project.write({"app/draft.py": COPY, "app/kept.py": COPY})
    begin(agent)
    project.write({"app/draft.py": f"{OTHER}\n\n{COPY}"})
    assert stop(agent) == ""
    (project.root / "app/kept.py").rename(project.root / "app/moved.py")
    assert stop(agent) == ""
    stored = b"".join(p.read_bytes() for p in project.root.glob(".git/fn/**/*") if p.is_file())
    assert b"findall" not in stored


def test_a_copy_of_an_uncommitted_helper_is_found(agent):
    project = agent.project.write({"app/jobs.py": "", "app/zones.py": HELPER})
    project.refresh()
    begin(agent)
    project.write({"app/new.py": COPY})
    assert "Source: app/zones.py:1" in stop(agent)


@pytest.mark.parametrize("command", [("checkout", "-q"), ("merge", "-q", "--no-ff", "-m", "m")])
def test_what_git_brings_in_is_not_the_agents(agent, command):
    project = agent.project
    project.git("checkout", "-q", "-b", "theirs")
    project.write({"app/theirs.py": COPY}).commit(days_ago(1))
    project.git("checkout", "-q", "main")
    begin(agent)
    project.git(*command, "theirs")
    assert stop(agent) == ""
    project.write({"app/new.py": COPY})
    assert "at app/new.py:1" in stop(agent)


@pytest.mark.parametrize("setting", ["review = false", 'mode = "observe"'])
def test_it_can_be_turned_off(agent, setting):
    begin(agent)
    agent.project.write({"app/new.py": COPY, "fn.toml": f"auto_index = false\n{setting}"})
    assert stop(agent) == ""


def test_without_a_prompt_there_is_no_turn(agent):
    agent.project.write({"app/new.py": COPY})
    assert stop(agent) == ""


@pytest.mark.parametrize("git", [True, False], ids=["no commit", "no git"])
def test_without_history(tmp_path, git):
    project = Project.create(tmp_path / "young", git).write({**SOURCES, "app/old.py": COPY})
    project.fn("init")
    begin(agent := Agent(project))
    project.write({"app/new.py": COPY})
    review = stop(agent)
    assert review.count("USE: ") == 1 and "at app/new.py:1" in review
    project.wait_for_indexer()
