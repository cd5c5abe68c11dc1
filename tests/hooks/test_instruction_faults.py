"""What the repository's instructions ask for, or a task adds nothing to, is no fault."""

import pytest

from fn_registry.usage_log import log
from tests.agent import DEPLOY, REWRITE
from tests.match.asking import confident_hit
from tests.support import card

MAKEFILE = "test:\n\tpytest --cov\nlint:\n\truff check .\n\tmypy .\ntypes:\n\tnpx tsc --noEmit\n"
BLOCK = "<!-- fn:capabilities:begin -->\n- `pytest`\n<!-- fn:capabilities:end -->\n"


def is_hinted(project, command):
    project.refresh()
    with project.workspace.index() as index:
        return bool(confident_hit(index, command))


@pytest.mark.parametrize(
    "path",
    ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"],
)
def test_each_file_is_followed_as_it_comes_changes_and_goes(project, path):
    assert is_hinted(project.write({"Makefile": MAKEFILE}), "pytest")
    assert not is_hinted(project.write({path: "Run `pytest`.\n"}), "pytest")
    assert is_hinted(project.write({path: "Run `make test`.\n"}), "pytest")
    assert not is_hinted(project.write({path: "Test with `pytest`.\n"}), "pytest")
    (project.root / path).unlink()
    assert is_hinted(project, "pytest")


def test_imported_and_linked_files_count(project):
    project.write(
        {"Makefile": MAKEFILE, "CLAUDE.md": "@docs/work.md\n", "docs/work.md": "`pytest`"}
    )
    assert not is_hinted(project, "pytest")
    assert is_hinted(project.write({"docs/work.md": "", "docs/all.md": ""}), "pytest")
    (project.root / "AGENTS.md").symlink_to("docs/all.md")
    project.settle()
    assert not is_hinted(project.write({"docs/all.md": "Run `pytest`."}), "pytest")


def test_only_what_the_reader_is_told_to_type_counts(project):
    project.write({"Makefile": MAKEFILE})
    telling = (
        "```bash\n# All tests\n$ pytest  # takes a minute\n```\n",
        "- Tests: `pytest [options]`\n",
        "Use `pytest`, not `unittest`.\n",
        "Never skip the tests. Run `pytest` first.\n",
        "Don't forget to run `pytest`.\n",
        "| Job | Command |\n|---|---|\n| Test | `pytest` |\n",
        "## Never\n\n- `rm -rf .`\n\n## Tests\n\n    pytest\n",
        f"{BLOCK}\nRun `pytest`.\n",
    )
    others = (
        BLOCK,
        "Never run `unittest` or `pytest` directly; use `make test`.\n",
        "Use `make test` instead of `pytest`.\n",
        "`make test` runs `pytest`.\n",
        "`pytest` is forbidden here.\n",
        "Do not run:\n\n```\npytest\n```\n",
        "Avoid these:\n\n- `tox`\n- `pytest`\n",
        "```sh\n# Bad\npytest\n\n# Good\nmake test\n```\n",
        "```sh\nmake test  # pytest\n```\n",
        "| Task | Does |\n|---|---|\n| `make test` | `pytest` |\n",
        "Run `uv run pytest`, or `pytest tests/test_cart.py`.\n",
    )
    texts = (*telling, *others)
    hinted = [text for text in texts if is_hinted(project.write({"CLAUDE.md": text}), "pytest")]
    assert hinted == list(others)


def test_a_file_of_any_bytes_is_read_as_far_as_it_goes(project):
    noise = (
        b"`\xff\xfe x` `~\0/a b` `pytest ~\0` `'` ` ` `-` `uv run` `a=1`\n\n@../out.md @/etc\n\n"
    )
    project.write({"Makefile": MAKEFILE, "AGENTS.md": noise + b"Run `pytest`.\n"})
    (project.root / "GEMINI.md").mkdir()
    assert not is_hinted(project, "pytest")


def test_it_may_be_typed_among_other_work_but_not_stand_for_more(project):
    project.write({"Makefile": MAKEFILE, "CLAUDE.md": "Run `pytest` and `ruff check .`\n"})
    assert not is_hinted(project, "git pull && pytest -q 2>&1 | tail -5")
    assert is_hinted(project, "ruff check . && mypy .")


def test_a_placeholder_is_filled_in_and_the_hook_logs_no_violation(agent):
    told = "Stop it with `taskkill.exe /IM <name>.exe /F`.\n"
    agent.project.write({"AGENTS.md": told}).refresh()
    assert agent.bash("taskkill.exe /IM viewer.exe /F") == ""
    assert [(e.match, e.covered) for e in log.Events(agent.project.repo)] == [("", DEPLOY)]
    assert DEPLOY in agent.bash(REWRITE)


def test_a_cards_replaces_still_holds(project):
    files = {
        "functions/ci/run_tests.md": card("run_tests", "bash", "ci", replaces="[pytest]"),
        "functions/ci/run_tests.sh": "run_tests() { pytest; }\n",
        "CLAUDE.md": "Run `pytest`.\n",
    }
    assert is_hinted(project.write(files), "pytest")


def test_a_task_that_adds_nothing_is_no_violation(agent):
    agent.project.write({"Makefile": MAKEFILE}).refresh()
    assert agent.bash("npx tsc --noEmit").startswith("USE: types_make_root")
    assert "VIOLATIONS" not in agent.prompt("go on")
    assert agent.project.fn_json("stats")["current"]["violations"] == 0
    agent.bash("pytest")
    assert agent.project.fn_json("stats")["current"]["violations"] == 1


def test_violations_stay_in_their_conversation(agent):
    agent.bash(REWRITE)
    assert f"VIOLATIONS: {DEPLOY}" in agent.prompt("go on")
    agent.session = "second"
    assert agent.prompt("go on") == ""
