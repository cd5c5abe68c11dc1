"""The action, and the manual's recipes for CI and git hooks, with the real tools."""

import json
import os
import re
import sys

import pytest
from ruamel.yaml import YAML

from tests.check.samples import RENAMED, SETTINGS, SIZES
from tests.support import CHECKOUT, FN, Project

pytestmark = pytest.mark.tools

MANUAL = (CHECKOUT / "docs/team.md").read_text("utf-8")
RECIPES = {name: text for text, name in re.findall(r"(?s)```\w+\n(# (\S+)\n.*?)```", MANUAL)}
INSTALLS = {
    ".pre-commit-config.yaml": (sys.executable, "-m", "pre_commit", "install"),
    ".husky/pre-commit": ("husky",),
    "lefthook.yml": ("lefthook", "install"),
}
WORKFLOW, GITLAB = ".github/workflows/duplicates.yml", ".gitlab-ci.yml"
ACTION = YAML(typ="safe").load(CHECKOUT / "action.yml")


@pytest.fixture
def shop(project, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(FN), prepend=os.pathsep)
    project.write({"shop/sizes.py": SIZES}).commit()
    return project


def test_each_recipe_is_run_here():
    assert RECIPES.keys() == {*INSTALLS, WORKFLOW, GITLAB}


@pytest.mark.parametrize("name", INSTALLS)
def test_a_git_hook_stops_a_copy(shop, name):
    shop.write({name: RECIPES[name]}).run(*INSTALLS[name])
    shop.write({"shop/settings.py": SETTINGS}).commit()
    shop.write({"shop/report.py": RENAMED}).git("add", "-A")
    stopped = shop.run("git", "commit", "-m", "A copy", status=1)
    assert "`human_size` repeats `format_bytes`" in stopped.stdout + stopped.stderr


def test_the_gitlab_job(shop):
    job = YAML(typ="safe").load(RECIPES[GITLAB])["duplicates"]
    base = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": shop.git("rev-parse", "HEAD").strip()}
    shop.write({"shop/report.py": RENAMED}).commit()
    shop.run("sh", "-ec", "\n".join(job["script"]), env=base, status=1)
    (issue,) = json.loads(shop.read(job["artifacts"]["reports"]["codequality"]))
    assert issue["location"]["path"] == "shop/report.py"


def test_actionlint_passes(shop):
    """It checks the inputs against the action's own file, if that is in the repository."""
    inputs = ", ".join(f"{name}: x" for name in ACTION["inputs"])
    local = RECIPES[WORKFLOW].replace("OWNER/fn@TAG", f"./\n        with: {{{inputs}}}")
    shop.write({WORKFLOW: RECIPES[WORKFLOW], ".github/workflows/local.yml": local})
    shop.write({"action.yml": (CHECKOUT / "action.yml").read_bytes()}).run("actionlint")


class Runner:
    """Runs the action's steps as GitHub does."""

    def __init__(self, temporary):
        self.temporary = temporary
        self.summary, self._output = temporary / "summary.md", temporary / "output"

    def run(self, checkout, steps, status=0, **context):
        values = {f"inputs.{name}": one["default"] for name, one in ACTION["inputs"].items()}
        values |= {"inputs.python": sys.executable, **context}
        env = {"RUNNER_TEMP": str(self.temporary), "GITHUB_ACTION_PATH": str(CHECKOUT)}
        env |= {"GITHUB_STEP_SUMMARY": str(self.summary), "GITHUB_OUTPUT": str(self._output)}
        self.summary.write_text("")
        for step in steps:
            assert "${{" not in step["run"]
            self._output.write_text("")
            own = {name: self._value(text, values) for name, text in step["env"].items()}
            bash = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"])
            result = checkout.run(*bash, env=env | own, status=status * (step is steps[-1]))
            for name, value in re.findall(r"(\w+)=(.*)", self._output.read_text()):
                values[f"steps.{step['id']}.outputs.{name}"] = value
        return result.stdout

    @staticmethod
    def _value(expression, values):
        names = expression.strip("${} ").split(" || ")
        return next(filter(None, map(values.get, names)), "")


def shallow_checkout(origin, ref, name):
    """As actions/checkout makes it."""
    checkout = Project.create(origin.root.parent / name)
    checkout.git("remote", "add", "origin", origin.root.as_uri())
    checkout.git("fetch", "-q", "--depth=1", "origin", ref)
    checkout.git("checkout", "-q", "FETCH_HEAD")
    return checkout


def test_the_action_on_a_pull_request_and_on_pushes(shop, tmp_path):
    start = shop.git("rev-parse", "HEAD").strip()
    shop.git("checkout", "-qb", "feature")
    # A fork's files must not be taken for Python's own modules.
    planted = dict.fromkeys(("venv.py", "pip.py"), "raise SystemExit('it was run')\n")
    shop.write({"shop/report.py": RENAMED, **planted}).commit()
    for _ in range(60):
        shop.git("commit", "-q", "--allow-empty", "-m", "More")
    shop.git("checkout", "-q", "main")
    shop.write({"shop/later.py": SETTINGS, "shop/twice.py": SETTINGS}).commit()
    shop.git("checkout", "-q", "--detach")
    shop.git("merge", "-q", "--no-ff", "-m", "Merge", "feature")
    shop.git("update-ref", "refs/pull/1/merge", "HEAD")
    runner, steps = Runner(tmp_path), ACTION["runs"]["steps"]

    merged = shallow_checkout(shop, "refs/pull/1/merge", "merged")
    (annotation,) = runner.run(merged, steps, 1, **{"github.base_ref": "main"}).splitlines()
    assert annotation.startswith("::error file=shop/report.py,line=1,")
    assert "fn merge --base origin/main shop/report.py:1" in runner.summary.read_text()
    assert not merged.git("status", "--porcelain")

    for number, event in enumerate(
        [
            {"github.base_ref": "main"},
            {"github.event.before": start},
            {"inputs.base": start[:9]},
            {"github.event.before": "0" * 40, "github.event.repository.default_branch": "main"},
        ]
    ):
        head = shallow_checkout(shop, "feature", f"head-{number}")
        assert runner.run(head, steps[1:], **event, **{"inputs.fail-on": "never"}).count("\n") == 1
        assert "1 error\n\nThe check passes" in runner.summary.read_text()
