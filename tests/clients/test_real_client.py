"""What the real client sends to the model, offline. Scripted calls really run, on stand-ins."""

import json
import sys
from pathlib import Path

import pytest

from fn_registry.usage_log import log
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITTEN_SLUGIFY, SLUGIFY
from tests.hooks.test_review import COPY, SOURCES
from tests.support import CHECKOUT, card, carded, days_ago

pytestmark = pytest.mark.client

CLAUDE = CHECKOUT / ".client/node_modules/.bin/claude"
DRIVER = CHECKOUT / "tests/clients/drive_client.py"
REWRITE = 'taskkill.exe /IM viewer.exe /F; cmd.exe /c start "" viewer.exe'
HINT = f"USE: {DEPLOY} [score="
NO_INDEXER = "auto_index = false\n"
SEARCH = {"name": "mcp__fn__fn_search", "input": {"query": "slug of a title"}}


def bash(command):
    return {"name": "Bash", "input": {"command": command}}


def write(path, content):
    return {"name": "Write", "input": {"file_path": f"{{{{PROJECT}}}}/{path}", "content": content}}


def once_indexed(function_id, command):
    """Waits for the background indexer. The command comes twice, as one may meet a commit."""
    # In the client's own shell, `grep` skips binary files.
    wait = f"timeout 60 sh -c 'until grep -qs {function_id} .fn/registry.db; do sleep 0.1; done'"
    return bash(f"{wait}; flock .fn/background.lock true"), bash(command), bash(command)


@pytest.fixture
def installed(installed):
    """Scripted calls come at once, and would race the indexer that an earlier hook started."""
    installed.write({"fn.toml": NO_INDEXER}).commit()
    installed.refresh()
    return installed


@pytest.fixture
def converse(installed, tmp_path):
    """Runs one conversation with fn off PATH, and returns each request to the model as text."""
    (tmp_path / "bin").mkdir()
    for program in ("taskkill.exe", "cmd.exe", "cachectl"):
        (tmp_path / "bin" / program).write_text(f"#!/bin/sh\necho stand-in {program} ran\n")
        (tmp_path / "bin" / program).chmod(0o755)

    def run(*calls, prompt="hello", folder="", allow="Bash,Read,Write,Edit,Agent,EnterWorktree"):
        script, out = tmp_path / "calls.json", tmp_path / "requests.jsonl"
        script.write_text(json.dumps(calls))
        installed.run(
            *(sys.executable, DRIVER, "--claude", CLAUDE, "--project", installed.root / folder),
            *("--prompt", prompt, "--calls", script, "--out", out, "--allow", allow),
            *("--env", "FN_DEADLINE_MS=4000", "--home", Path.home()),
            env={"PATH": f"{tmp_path / 'bin'}:{PATH_WITHOUT_FN}"},
        )
        requests = map(json.loads, out.read_text().splitlines())
        return [json.dumps(r, ensure_ascii=False) for r in requests if r.get("tools")]

    return run


def bash_events(project):
    return [event for event in log.Events(project.repo) if event.tool == "Bash"]


def test_the_first_request_has_the_block_memory_rules_and_briefing(installed, converse):
    installed.write(carded("count_words", created=days_ago(0), description="Counts the words."))
    installed.fn("memory", "add", "count_words")
    installed.fn("capabilities")
    [request] = converse(prompt="find the duplicate files in my photos folder")
    assert "Reuse what this repository already has" in request and f"`{DEPLOY}`" in request
    assert "- [[count_words_py_text]] — Counts the words." in request
    assert "FRESH: count_words_py_text" in request
    assert "RELEVANT: find_duplicate_files_py_files" in request
    assert "Using `fn`" in request and "Ids and names" not in request


def test_a_description_imports_no_file(installed, converse):
    installed.write({"secret.txt": "CANARY", **carded("a_a", description="Reads @secret.txt now")})
    installed.fn("memory", "add", "a_a")
    installed.fn("capabilities")
    [request] = converse()
    assert "secret.txt now" in request and "CANARY" not in request


def test_hints_for_bash_and_write_arrive_and_the_calls_run(installed, converse):
    requests = converse(bash(REWRITE), write("posts.py", REWRITTEN_SLUGIFY), bash(REWRITE))
    assert HINT not in requests[0] and HINT in requests[1] and "stand-in cmd.exe ran" in requests[1]
    assert f"USE: {SLUGIFY}" in requests[2] and installed.read("posts.py") == REWRITTEN_SLUGIFY
    assert requests[3].count(HINT) == 1


def test_a_hint_grants_no_permission(converse):
    assert "stand-in" not in converse(bash(REWRITE), allow="Read")[-1]


def test_intercept_denies_and_the_retry_passes(installed, converse):
    installed.write({"fn.toml": f'{NO_INDEXER}mode = "intercept"'})
    _, denied, retried = converse(bash(REWRITE), bash(REWRITE))
    assert f"hook error: {HINT}" in denied and "stand-in" not in denied
    assert "stand-in cmd.exe ran" in retried


def test_a_subagent_gets_its_own_briefing_and_hint(installed, converse):
    installed.write(carded("count_words", created=days_ago(0))).refresh()
    task = {"prompt": "SUBTASK", "description": "d", "subagent_type": "general-purpose"}
    requests = converse(bash(REWRITE), {"name": "Agent", "input": task, "calls": [bash(REWRITE)]})
    subagent = [r for r in requests if "SUBTASK" in json.dumps(json.loads(r)["messages"][0])]
    assert "FRESH: count_words_py_text" in subagent[0] and HINT in subagent[-1]
    assert "<task-notification>" in requests[-1] and "RELEVANT: " not in requests[-1]


def test_the_skill_arrives_and_its_steps_leave_a_memory_line_each(installed, converse):
    new = "fn new {} --lang bash --domain ops --description '{}'"
    requests = converse(
        bash("fn gaps"),
        bash(new.format("rotate_logs", "Rotates the service logs.")),
        bash(new.format("warm_cache", "Warms the page cache.")),
        bash("fn memory add rotate_logs warm_cache && fn capabilities --keep-ranking"),
        prompt="/fn_claude the log chores",
    )
    assert "Turn repeated inline work into functions" in requests[0]
    assert "if the user gave one: the log chores" in requests[0]
    assert installed.read("MEMORY.md").count("- [[") == 2
    installed.fn("capabilities", "--check")


def test_a_card_that_the_agent_writes_is_hinted_with_no_command_typed(installed, converse):
    installed.write({"fn.toml": ""}).refresh()
    text = card("flush_cache", "bash", "ops", replaces="cachectl flush --all")
    requests = converse(
        write("functions/ops/flush_cache.md", text),
        *once_indexed("flush_cache_bash_ops", "cachectl flush --all"),
    )
    assert "USE: flush_cache_bash_ops" in requests[-1]


def test_a_worktree_that_the_agent_enters_gets_hints(installed, converse):
    installed.write({"fn.toml": ""}).commit()
    enter = {"name": "EnterWorktree", "input": {"name": "one"}}
    assert HINT in converse(enter, *once_indexed(DEPLOY, REWRITE))[-1]
    assert (installed.root / ".claude/worktrees/one/.fn/registry.db").exists()


def test_a_teammate_without_fn_notices_nothing(installed, converse):
    (installed.root / ".git/fn/hook.sh").unlink()
    requests = converse(bash(REWRITE), write("big.txt", "line\n" * 60_000))
    since_the_call = json.dumps(json.loads(requests[-1])["messages"]).partition("stand-in")[2]
    assert "cmd.exe ran" in since_the_call and "hook" not in since_the_call
    assert len(installed.read("big.txt")) == 300_000


def test_local_hooks_work_from_a_subfolder_and_never_answer_twice(installed, converse):
    assert (
        "was started in a subfolder"
        in converse(bash("../.git/fn/bin/fn doctor"), folder="functions")[-1]
    )
    installed.fn("init", "--local")
    assert HINT in converse(bash(REWRITE), folder="functions")[-1]
    assert HINT in converse(bash(REWRITE))[-1]
    assert len(bash_events(installed)) == 2


@pytest.mark.parametrize("mode", ["hint", "intercept"])
def test_the_resident_hook_answers_alone_and_so_does_the_command_after_it(
    installed, converse, mode
):
    installed.write({"fn.toml": f'{NO_INDEXER}mode = "{mode}"'}).fn("init", "--resident")
    requests = converse(SEARCH, bash(REWRITE), bash(REWRITE), allow="Bash,mcp__fn__fn_search")
    assert "functions/text/slugify_title.py" in requests[1] and "fn_hook" not in requests[-1]
    assert requests[-1].count(HINT) == 1
    assert ("stand-in" in requests[2]) == (mode == "hint") and "stand-in" in requests[3]
    assert len(bash_events(installed)) == 2

    installed.fn("init")
    assert converse(bash(REWRITE))[-1].count(HINT) == 1
    assert len(bash_events(installed)) == 3


def test_exactly_one_hook_answers_after_every_switch(installed, converse):
    switches = ["--local", "--local --resident", "--resident", "--local", "--resident", ""]
    for calls_so_far, flags in enumerate(switches, 1):
        installed.fn("init", *flags.split())
        # The search waits for the server, which the hook would not.
        connect = [SEARCH] if "--resident" in flags else []
        requests = converse(*connect, bash(REWRITE), allow=f"Bash,{SEARCH['name']}")
        assert (requests[-1].count(HINT), len(bash_events(installed))) == (1, calls_so_far), flags


@pytest.mark.parametrize("folder", ["functions", ".claude/worktrees/one", "../other"])
def test_one_hook_answers_a_resident_client_that_starts_elsewhere(installed, converse, folder):
    installed.fn("init", "--resident")
    installed.commit()
    if folder != "functions":
        installed.git("worktree", "add", "-q", folder)
        installed.fn("index", cwd=folder)
    requests = converse(SEARCH, bash(REWRITE), folder=folder, allow=f"Bash,{SEARCH['name']}")
    assert (requests[-1].count(HINT), len(bash_events(installed))) == (1, 1)


@pytest.mark.parametrize("flags", ["--local", "--resident", "--local --resident"])
def test_one_hook_answers_in_a_worktree_that_was_set_up_by_itself(installed, converse, flags):
    installed.git("worktree", "add", "-q", "../other")
    installed.fn("init", *flags.split(), cwd="../other")
    connect = [SEARCH] if "--resident" in flags else []
    requests = converse(*connect, bash(REWRITE), folder="../other", allow=f"Bash,{SEARCH['name']}")
    assert (requests[-1].count(HINT), len(bash_events(installed))) == (1, 1)


def test_a_private_helper_is_hinted_and_the_review_arrives_once(installed, converse):
    installed.write(SOURCES).commit()
    installed.refresh()
    by_shell = bash(f"cat > app/by_shell.py <<'EOF'\n{COPY}EOF")
    _, hinted, ending, reviewed = converse(write("app/limits.py", COPY), by_shell)
    assert "USE: parse_duration_py_app" in hinted and "Source: app/jobs.py:4" in hinted
    assert "REVIEW: " not in ending and reviewed.count("REVIEW: ") == 1
    review = reviewed.partition("REVIEW: ")[2]
    assert "Repeated by: `to_seconds` at app/by_shell.py:1" in review
    assert review.count("Repeated by: ") == 1
