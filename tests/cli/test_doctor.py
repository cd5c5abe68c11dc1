import json
import sqlite3
from pathlib import Path

from fn_registry.clients.claude import paths
from fn_registry.usage_log import log
from tests.support import carded


def findings(project, status=0, **options):
    """Each finding that is not ok, by its check."""
    report = project.fn_json("doctor", status=status, **options)
    found = [finding for finding in report["findings"] if finding["status"] != "ok"]
    assert all(finding["fix"] for finding in found)
    return {finding["check"]: f"{finding['message']} -> {finding['fix']}" for finding in found}


def test_a_sound_setup_has_its_hooks_run_and_nothing_logged(installed):
    report = installed.fn("doctor").stdout
    assert "PreToolUse: answers in" in report and "UserPromptSubmit: answers in" in report
    assert list(log.Events(installed.repo)) == []


def test_before_init(project):
    found = findings(project, status=1)
    assert "fn init" in found["hooks"] and "fn capabilities" in found["generated files"]


def test_a_search_table_out_of_step_is_found_and_rebuilt(installed):
    db = sqlite3.connect(installed.repo.index_path, isolation_level=None)
    db.execute("UPDATE functions_fts_data SET block = zeroblob(length(block)) WHERE id > 10")
    db.close()
    assert "rebuilt" in findings(installed)["index"]
    assert "index" not in findings(installed)


def test_pages_that_are_behind(installed):
    assert "--keep-ranking" in findings(installed.write(carded("a_b")), status=1)["generated files"]


def test_why_a_hook_is_silent(installed):
    assert "FN_HOOKS" in findings(installed, status=1, env={"FN_HOOKS": "off"})["PreToolUse"]
    assert "deadline" in findings(installed, status=1, env={"FN_DEADLINE_MS": "0"})["PreToolUse"]
    installed.write({".claude/settings.local.json": json.dumps({"disableAllHooks": True})})
    assert "disableAllHooks" in findings(installed, status=1)["hooks"]


def test_a_slow_hook_gets_the_advice_min_chars(installed):
    installed.write({".git/fn/hook.sh": "sleep 0.11\n" + installed.read(".git/fn/hook.sh")})
    found = findings(installed)
    assert "min_chars" in found["PreToolUse"]
    assert "min_chars" not in found["SubagentStart"]


def test_a_client_started_in_a_subfolder(installed):
    assert "fn init --user" in findings(installed, cwd="functions")["client"]
    session = {"CLAUDE_CODE_SESSION_ID": "abc"}
    folder = Path.home() / ".claude/projects" / paths.project_slug(str(installed.root))
    folder.mkdir(parents=True)
    (folder / "abc.jsonl").touch()
    assert "client" not in findings(installed, cwd="functions", env=session)
    folder.rename(f"{folder}-functions")
    assert "was started in a subfolder" in findings(installed, status=1, env=session)["client"]
