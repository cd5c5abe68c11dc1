"""The runners whose tasks stand in a TOML, YAML or JSON file."""

import pytest

from fn_registry.match.commands import matcher

# For each runner: its files, with a `lint`, a private step and a `ci` that calls both; the usage.
RUNNERS = {
    "mise": (
        "mise.toml",
        '[tasks.lint]\nrun = "ruff check ."\n[tasks.types]\nhide = true\nrun = "mypy ."\n'
        '[tasks.ci]\ndepends = ["lint", "types"]\n',
        "mise run {}",
    ),
    "task": (
        "Taskfile.yml",
        "version: '3'\nvars: {TOOL: ruff}\ntasks:\n  lint:\n    cmds: ['{{.TOOL}} check .']\n"
        "  types:\n    internal: true\n    cmds: [mypy .]\n"
        "  ci:\n    deps: [lint]\n    cmds: [{task: types}]\n",
        "task {}",
    ),
    "poe": (
        "pyproject.toml",
        '[tool.poe.tasks]\nlint = "ruff check ."\n_types = "mypy ."\nci = ["lint", "_types"]\n',
        "poe {}",
    ),
    "pdm": (
        "pyproject.toml",
        '[tool.pdm.scripts]\nlint = "ruff check ."\npre_ci = "mypy ."\n'
        'ci = {composite = ["lint"]}\n',
        "pdm run {}",
    ),
    "hatch": (
        "pyproject.toml",
        '[tool.hatch.envs.default.scripts]\nlint = "ruff check {args:.}"\n'
        'ci = ["lint", "mypy ."]\n',
        "hatch run {}",
    ),
    "composer": (
        "composer.json",
        '{"scripts": {"lint": "ruff check .", "ci": ["@lint", "mypy ."], "post-update-cmd": "x"}}',
        "composer run {}",
    ),
    "deno": (
        "deno.jsonc",
        '// tasks\n{"tasks": {"lint": "ruff check .",\n'
        '"ci": {"command": "mypy .", "dependencies": ["lint"]}}}',
        "deno task {}",
    ),
}


@pytest.mark.parametrize("runner", RUNNERS)
def test_tasks_are_listed_described_hinted_and_seen_in_use(project, runner):
    path, text, usage = RUNNERS[runner]
    found = {each.symbol: each for each in project.write({path: text}).functions().values()}
    assert {name: each.usage for name, each in found.items()} == {
        name: usage.format(name) for name in ("lint", "ci")
    }
    assert found["lint"].description == "Runs ruff check."
    project.refresh()
    with project.workspace.index() as index:
        for command, name in [("uv run ruff check", "lint"), ("ruff check . && mypy .", "ci")]:
            result = matcher.match(index, command, "Bash")
            assert (result.confident, result.hits[0].entry.symbol) == (True, name)
        result = matcher.match(index, usage.format("lint"), "Bash")
        assert (result.confident, [each.symbol for each in result.used]) == (False, ["lint"])


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_half_written_file_costs_no_other(project, runner):
    path, text, _ = RUNNERS[runner]
    project.write({path: text[: len(text) // 2] + '\n["{', "Makefile": "test:\n\tpytest\n"})
    project.refresh()
    with project.workspace.index() as index:
        assert matcher.match(index, "pytest -q", "Bash").confident


def test_an_included_taskfile_has_its_namespace_and_folder(project):
    files = {
        "Taskfile.yml": "includes:\n  web: {taskfile: tasks/web.yml, dir: web}\n",
        "tasks/web.yml": "tasks:\n  test:\n    desc: Test the site\n    cmds: [npx vitest run]\n",
    }
    (task,) = project.write(files).functions().values()
    assert (task.usage, task.description) == ("task web:test", "Test the site")
    project.refresh()
    with project.workspace.index() as index:
        assert matcher.match(index, "cd web && npx vitest run", "Bash").confident
