import os
import time

import pytest

from fn_registry.core import lock
from tests.agent import PATH_WITHOUT_FN, REWRITE, Agent
from tests.support import FN, Project, card, eventually

NEW_CARD = {
    "functions/ops/flush_cache.md": card(
        "flush_cache", "bash", "ops", replaces="cachectl flush --all"
    )
}
ITS_COMMAND = "cachectl flush --all"


def started(project):
    return (project.root / ".fn/last-attempt").exists()


@pytest.fixture
def settled(agent):
    agent.project.settle()
    return agent


def test_a_new_worktree_gets_hints_with_no_command_typed(agent):
    agent.project.git("worktree", "add", "-q", "../other")
    assert eventually(lambda: agent.bash(REWRITE, cwd="../other"))
    assert Project(agent.project.root.parent / "other").git("status", "--porcelain") == ""


def test_a_teammates_clone_needs_only_fn_on_path(installed, tmp_path):
    installed.git("clone", "-q", ".", str(tmp_path / "clone"))
    teammate = Agent(Project(tmp_path / "clone"))
    assert teammate.bash(REWRITE) == "" and not (tmp_path / "clone/.fn").exists()
    with_fn = {"PATH": f"{os.path.dirname(FN)}:{PATH_WITHOUT_FN}"}
    assert eventually(lambda: teammate.bash(REWRITE, env=with_fn))
    assert teammate.bash(REWRITE, session_id="recorded by now")


@pytest.mark.parametrize("how", ["Write", "Bash", "prompt", "pull"])
def test_a_new_card_is_picked_up(settled, how):
    project = settled.project
    (project.root / "functions/ops").mkdir()
    time.sleep(0.05)
    project.refresh()
    project.write(NEW_CARD)
    if how == "Write":
        settled.write(*next(iter(NEW_CARD.items())), event="PostToolUse")
    elif how == "Bash":
        settled.bash("cat > functions/ops/flush_cache.md <<EOF\nEOF", event="PostToolUse")
    elif how == "prompt":
        settled.prompt("go on")
    else:
        project.commit()
        settled.bash("ls")
    assert "flush_cache_bash_ops" in settled.bash(ITS_COMMAND)


def test_no_indexer_starts_when_nothing_changed(settled):
    settled.send("SessionStart", source="startup")
    settled.prompt("go on")
    settled.bash(REWRITE)
    settled.bash("make", event="PostToolUse")
    assert not started(settled.project)


def test_only_one_indexer_runs_at_a_time(settled):
    settled.project.write(NEW_CARD).commit()
    with lock.acquire(settled.project.repo, "background"):
        Agent(settled.project, waits=False).bash("ls")
    assert not started(settled.project)


def test_auto_index_can_be_turned_off(agent):
    agent.project.write({"fn.toml": "auto_index = false", **NEW_CARD}).commit()
    agent.project.git("worktree", "add", "-q", "../other")
    agent.prompt("go on")
    agent.prompt("go on", cwd="../other")
    assert not started(agent.project) and not (agent.project.root.parent / "other/.fn").exists()


def test_a_folder_that_the_agent_only_visits_is_left_alone(agent, tmp_path):
    for project in (
        Project.create(tmp_path / "plain", git=False),
        Project.create(tmp_path / "theirs"),
    ):
        before = sorted(project.root.rglob("*"))
        agent.send("SessionStart", source="compact", cwd=project.root)
        agent.bash(REWRITE, cwd=project.root)
        agent.bash(REWRITE, cwd=project.root, event="PostToolUse")
        assert sorted(project.root.rglob("*")) == before
