"""Reviews that blamed the wrong one, or never came."""

import json
import random
import re

import pytest

from tests.agent import Agent
from tests.hooks.reviewed import OTHER, copy, heredoc, install
from tests.support import Project, days_ago

THEIRS = {"app/theirs.py": copy("of_a_teammate")}


def _with_a_branch(project):
    install(project)
    project.git("checkout", "-q", "-b", "theirs")
    project.write(THEIRS).commit(days_ago(1))
    project.git("checkout", "-q", "main")
    project.write({"notes.txt": "ours\n"}).commit(days_ago(1))


@pytest.fixture
def agent(agent_in):
    agent = agent_in(_with_a_branch)
    agent.prompt("update the notes")
    return agent


def blamed(review):
    return re.findall(r"Repeated by: (?:a block in )?`(\w+)`", review)


@pytest.mark.parametrize(
    "command",
    [
        "git pull -q --no-rebase --no-edit . theirs && git commit -q --allow-empty -m more",
        "git checkout -q theirs && git rebase -q main",
        "git checkout -q theirs -- app/theirs.py",
        "git restore --source theirs app/theirs.py",
        "git show theirs:app/theirs.py > app/theirs.py",
        "git cherry-pick theirs",
        "git merge -q --squash theirs && git commit -qm squashed",
        "git diff main...theirs | git apply",
        "git diff main...theirs | patch -p1",
    ],
)
@pytest.mark.parametrize("in_a_script", [False, True], ids=["typed", "in a script"])
def test_what_git_brings_in_is_not_the_agents(agent, command, in_a_script):
    agent.project.write({"update.sh": command, ".git/info/exclude": "update.sh\n"})
    assert agent.runs("sh update.sh" if in_a_script else command) == 0
    assert (agent.project.root / "app/theirs.py").exists()
    agent.runs(heredoc("app/new.py", copy()))
    assert blamed(agent.stop()) == ["to_seconds"]


@pytest.mark.parametrize("command", ["git stash pop", "sh update.sh"])
def test_the_users_stash_is_not_the_agents(agent, command):
    agent.project.write({"app/draft.py": copy("of_the_user")}).git("stash", "-u")
    agent.project.write({"update.sh": "git stash pop\n"})
    assert agent.runs(command) == 0
    assert agent.stop() == ""


@pytest.mark.parametrize(
    "command", ['sed -i "s/\\"/\'/g; s/, text/,\\n        text/" app/draft.py', "sh tidy.sh"]
)
def test_a_formatter_does_not_make_the_users_code_the_agents(agent, command):
    tidy = "find app -type f | xargs sed -i 's/ = /  =  /'\n"
    agent.project.write({"app/draft.py": copy("of_the_user"), "tidy.sh": tidy})
    assert agent.runs(command) == 0
    assert agent.stop() == ""


@pytest.mark.parametrize("path", ["app/web.py", "app/draft.py"])
def test_what_the_user_types_meanwhile_is_not_the_agents(agent, path):
    def types():
        agent.project.write({path: f"{OTHER}\n\n{copy('of_the_user')}"})

    agent.runs("sleep 0", meanwhile=types)
    agent.runs(f"echo 'LIMIT = 3' >> {path}")
    assert agent.stop() == ""


@pytest.mark.parametrize(
    "commands",
    [
        ["mv app/draft.py ../aside.py", "mv ../aside.py app/back.py"],
        ["mv app/dr*.py app/moved.py"],
        ["git show theirs:app/theirs.py > ../aside.py", "cp ../aside.py app/back.py"],
    ],
)
def test_code_from_a_place_out_of_sight_is_not_the_agents(agent, commands):
    agent.project.write({"app/draft.py": copy("of_the_user")})
    for command in commands:
        assert agent.runs(command) == 0
        assert agent.stop() == ""


@pytest.mark.parametrize("command", ["python3 -c 'print(1)'", "python3 -c open app/new.py; false"])
def test_a_script_that_writes_nothing_gets_no_credit(agent, command):
    agent.runs(command, meanwhile=lambda: agent.project.write({"app/new.py": copy("of_the_user")}))
    assert agent.stop() == ""


def test_only_the_conversation_that_wrote_it_is_told(agent):
    def writes():
        agent.runs(heredoc("app/new.py", copy()))

    other = Agent(agent.project, session="second")
    other.prompt("explain the jobs")
    other.runs("python3 -c 'open'", meanwhile=writes)
    assert blamed(agent.stop()) == ["to_seconds"]
    assert other.stop() == ""


def test_the_agents_own_branch_is_reviewed_once_it_is_merged(agent):
    agent.runs("git checkout -qb topic")
    agent.runs(heredoc("app/new.py", copy()))
    agent.runs("git add -A && git commit -qm topic && git checkout -q main")
    agent.runs("git merge -q --no-ff --no-edit topic")
    assert blamed(agent.stop()) == ["to_seconds"]


def test_the_agents_own_commit_is_reviewed_after_a_rebase(agent):
    agent.runs(heredoc("app/new.py", copy()))
    agent.runs("git add -A && git commit -qm topic && git rebase -q theirs")
    assert blamed(agent.stop()) == ["to_seconds"]


def test_an_interrupted_turn_is_reviewed_with_the_next(agent):
    agent.runs(heredoc("app/new.py", copy()))
    agent.project.write({"app/draft.py": copy("of_the_user")})
    agent.prompt("go on")
    assert blamed(agent.stop()) == ["to_seconds"]


def test_opencodes_subagent_writes_for_its_parent(agent):
    def hook(name, session, **fields):
        payload = {"hook": name, "cwd": str(agent.project.root), **fields}
        payload["input"] = {"sessionID": session, "tool": "bash"}
        stdin = json.dumps(payload)
        return agent.project.fn("hook", "--client", "opencode", stdin=stdin, cold=True).stdout

    command = heredoc("app/new.py", copy())
    hook("tool.execute.before", "child", parent="main", output={"args": {"command": command}})
    agent.project.run("bash", "-c", command)
    assert blamed(hook("session.idle", "main")) == ["to_seconds"]


def test_the_variable_for_the_deadline_acts_as_the_setting_does(agent):
    """Git is slowed until no review fits into that time itself."""
    agent.runs(heredoc("app/new.py", copy()))
    real = agent.project.run("sh", "-c", "command -v git").stdout.strip()
    slow = Project(agent.project.root.parent).write(
        {"slow/git": f'#!/bin/sh\nsleep 0.1\nexec {real} "$@"\n'}
    )
    (slow.root / "slow/git").chmod(0o755)
    env = {"FN_DEADLINE_MS": "300", "PATH": f"{slow.root}/slow:{agent.env['PATH']}"}
    assert blamed(agent.stop(env=env)) == ["to_seconds"]


class _Team:
    """Two conversations, their user and a teammate. Every function's name says who wrote it."""

    FILES = ("app/one.py", "app/two.py", "app/web.py")

    def __init__(self, project, seed):
        self.project, self.draw, self.count = project, random.Random(seed), 0
        self.agents = {name: Agent(project, session=name) for name in ("first", "second")}
        self.teammate = project.clone()
        self.told = []

    def new_copy(self, author):
        self.count += 1
        return f"\n\n{copy(f'{author}_{chr(96 + self.count)}')}"

    def append(self, project, author, path):
        with open(project.root / path, "a") as file:
            file.write(self.new_copy(author))

    def writes(self, name):
        path = self.draw.choice([*self.FILES, f"app/{name}{self.count}.py"])
        self.agents[name].runs(heredoc(path, self.new_copy(name), ">>"))

    def user_types(self, name):
        self.append(self.project, "user", self.draw.choice(self.FILES))

    def overlaps(self, name):
        other = "first" if name == "second" else "second"
        self.agents[name].runs(
            f"python3 -c open {' '.join(self.FILES)}", meanwhile=lambda: self.writes(other)
        )

    def pulls(self, name):
        self.append(self.teammate, "teammate", self.draw.choice([*self.FILES, "app/theirs.py"]))
        self.teammate.commit()
        how = self.draw.choice(["--rebase", "--no-rebase --no-edit"])
        command = f"git add -A; git commit -qm work; git pull -q {how} ../clone main"
        self.project.write({"../pull.sh": command, ".git/info/attributes": "*.py merge=union\n"})
        assert self.agents[name].runs(self.draw.choice([command, "sh ../pull.sh"])) == 0

    def stashes(self, name):
        self.agents[name].runs("git stash -q -u")
        self.agents[self.draw.choice(list(self.agents))].runs("git stash pop -q")

    def stops(self, name):
        self.project.refresh()
        for symbol in blamed(self.agents[name].stop()):
            assert symbol.startswith(f"{name}_")
            self.told.append(symbol)
        self.agents[name].prompt("go on")


@pytest.mark.parametrize("seed", range(4))
def test_no_review_names_code_that_its_conversation_did_not_write(indexed, seed):
    team = _Team(indexed(install), seed)
    steps = [team.writes, team.user_types, team.overlaps, team.pulls, team.stashes] * 2
    steps += [team.writes, team.pulls, team.stops]
    team.draw.shuffle(steps)
    for name in team.agents:
        team.agents[name].prompt("add a timeout")
    for step in steps:
        step(team.draw.choice(list(team.agents)))
    for name in team.agents:
        team.agents[name].runs(heredoc(f"app/last_{name}.py", team.new_copy(name)))
        team.stops(name)
    assert {symbol.partition("_")[0] for symbol in team.told} == set(team.agents)
