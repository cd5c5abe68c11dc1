"""How the block speaks of tasks, and which file gets it."""

import json

import pytest


@pytest.mark.parametrize(
    ("script", "description"),
    [
        ("pnpm -r build", "Runs build in each package."),
        ("pnpm --filter @shop/web run check", "Runs check in web."),
        ("node --run build && node --trace-warnings bin/a.cjs", "Runs node --run build and a.cjs."),
        ("prettier --write . --token hunter2", "Runs prettier --write."),
    ],
)
def test_a_task_is_described_by_what_it_runs(project, script, description):
    project.write({"package.json": json.dumps({"scripts": {"all": script}})})
    assert [each.description for each in project.functions().values()] == [description]


def test_two_names_for_one_task_are_one_line(project):
    project.write({"text.py": "".join(f"def pad_{n}(text): ...\n" for n in range(20))})
    project.write({"Makefile": "lint lint-all: ## Lint as CI does\n\truff check\n"}).generate()
    assert project.read("CLAUDE.md").count("Lint as CI does") == 1


def test_a_link_that_git_wrote_as_a_file_stays_as_it_is(project):
    links = dict.fromkeys(("AGENTS.md", "CLAUDE.md"), "rules/base.md")
    project.write({**links, "rules/base.md": "# Rules\n", "Makefile": "test:\n\tpytest\n"})
    project.generate()
    assert {path: project.read(path) for path in links} == links
    assert project.read("rules/base.md").count("`make test`") == 1
    assert project.generate(keep_ranking=True) == []
