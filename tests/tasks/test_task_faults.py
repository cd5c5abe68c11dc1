"""Tasks are listed as their runner lists them, and a file that cannot be read is named."""

import json
import re

import pytest

SCRIPT = "#!/bin/sh\nruff check .\n"
TASKFILE = {
    "Taskfile.yml": """\
version: '3'
includes:
  api: {taskfile: service.yml, dir: api}
  web: {taskfile: service.yml, dir: web, aliases: [w]}
  kept: {taskfile: service.yml, internal: TRUE}
  here: {taskfile: 'on_{{OS}}.yml', flatten: True}
tasks:
  first: {internal: True, cmd: ls}
  second: {internal: yes, cmd: ls}
  shown: {internal: False, cmd: ls}
""",
    "service.yml": "version: '3'\ntasks:\n  build: go build ./...\n",
    "on_linux.yml": "version: '3'\ntasks:\n  open: xdg-open .\n",
}
POE = {
    "pyproject.toml": """\
[tool.poe]
include = ["jobs/a.toml", {path = "jobs/b.yaml", cwd = "web"}, "absent.toml"]
[tool.poe.tasks]
lint = "ruff check ."
[tool.poe.groups.docs]
heading = "Docs"
[tool.poe.groups.docs.tasks]
serve = "mkdocs serve"
""",
    "jobs/a.toml": '[tool.poe]\ninclude = "c.json"\n[tool.poe.tasks]\n'
    'lint = "flake8"\n_own = "ls"\n',
    "jobs/b.yaml": "tasks:\n  bundle: vite build\n",
    "jobs/c.json": '{"tasks": {"types": "mypy ."}}',
    "poe_tasks.toml": '[tasks]\nunread = "ls"\n',
}
MISE = {
    "mise.toml": '[task_config]\nincludes = ["jobs.toml", "jobs", "more/*.toml"]\n'
    '[tasks.own]\nrun = "ls"\n',
    "jobs.toml": 'lint = "ruff check ."\n[hidden]\nrun = "ls"\nhide = true\n',
    "more/a.toml": '[types]\nrun = "mypy ."\n',
    "jobs/db/reset.sh": SCRIPT,
    "jobs/notes.txt": "not executable\n",
    "mise-tasks/unread": SCRIPT,
}
TASKS = {
    "task": (TASKFILE, {"api:build", "web:build", "open", "shown"}),
    "poe": (POE, {"lint", "serve", "bundle", "types"}),
    "mise": (MISE, {"own", "lint", "types", "db:reset"}),
}


def written(project, files):
    project.write(files)
    for path in (path for path in files if files[path] == SCRIPT):
        (project.root / path).chmod(0o755)
    return project


def listed(project):
    return {f["symbol"]: f for f in project.fn_json("list") if f["kind"] == "task"}


@pytest.mark.parametrize("runner", TASKS)
def test_the_tasks_that_are_listed(project, runner):
    files, names = TASKS[runner]
    assert set(listed(written(project, files))) == names


@pytest.mark.tools
@pytest.mark.parametrize("runner", TASKS)
def test_the_runner_lists_the_same(project, runner):
    files, names = TASKS[runner]
    written(project, files)
    if runner == "poe":
        found = re.findall(
            r"(?m)^  (\w+)", project.run("poe", "--help").stdout.partition("Configured")[2]
        )
    elif runner == "task":
        reply = json.loads(project.run("task", "--list-all", "--json").stdout)
        found = [task["name"] for task in reply["tasks"]]
    else:
        env = {"MISE_TRUSTED_CONFIG_PATHS": str(project.root), "MISE_OFFLINE": "1"}
        reply = json.loads(project.run("mise", "tasks", "ls", "--json", env=env).stdout)
        found = [task["name"] for task in reply]
    assert set(found) == names


def test_a_task_for_windows_alone_is_not_listed(project):
    tasks = "  a: {platforms: [windows/amd64, windows/arm64], cmd: ls}\n"
    tasks += "  b: {platforms: [windows, linux/arm64], cmd: ls}\n"
    assert set(listed(project.write({"Taskfile.yml": f"version: '3'\ntasks:\n{tasks}"}))) == {"b"}


def test_an_included_task_keeps_its_folder_and_gives_way_to_the_projects_own(project):
    assert "ruff" in listed(project.write(POE))["lint"]["description"]
    answer = project.fn_json("match", "--tool", "Bash", "cd web && vite build")
    assert answer["high_confidence"] and answer["top"][0]["id"].startswith("bundle_")


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"package.json": '{\n "scripts": {\n  "a": "tsc",\n }\n}\n'}, "package.json:3"),
        ({"composer.json": '{\n "scripts": {"a" "phpunit"}\n}\n'}, "composer.json:2"),
        ({"deno.jsonc": '// ours\n{"tasks": {"a": }}\n'}, "deno.jsonc:2"),
        ({"mise.toml": '[tasks.a]\nrun = [\n  "ls",\n'}, "mise.toml:3"),
        ({"pyproject.toml": "[tool.poe.tasks]\na = ruff\n"}, "pyproject.toml:2"),
        ({"Taskfile.yml": "includes: {a: a.yml}\n", "a.yml": "tasks:\n\ta: ls\n"}, "a.yml:2"),
    ],
)
def test_a_file_that_does_not_parse_is_named_with_its_line(project, files, place):
    project.write(files)
    for _ in range(2):  # also once the index is up to date
        assert f"{place}: note: does not parse" in project.fn("list").stderr
