"""Each size limit, from both sides, in a process that has little memory and processor time."""

import json
import resource
import sys

import pytest

from tests.agent import REWRITE
from tests.support import card, carded

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

MB = 1_000_000
CARD = "functions/text/big.md"


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (300 * MB, 300 * MB))
    # Far above linear work on these sizes, and far below quadratic.
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def index(project, status):
    result = project.fn("index", "--format", "json", status=status, preexec_fn=cap)
    return json.loads(result.stdout)


def grow(path, size):
    """Sparse, so a file larger than the cap costs the test nothing."""
    with path.open("ab") as file:
        file.truncate(size)


def padded(text, size, filler="word "):
    return (text + filler * size)[:size]


def nested(depth):
    """The front-matter itself is the first level."""
    return card(data="[" * (depth - 1) + "]" * (depth - 1))


def aliased(levels):
    lists = {f"l{n}": f"&l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, levels + 1)}
    return card(l0="&l0 text", **lists)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(padded(card(), MB + 1), "over 1 MB", id="size"),
        pytest.param(nested(21), "over 20 deep", id="depth"),
        pytest.param(nested(400_000), "over 20 deep", id="great depth"),
        pytest.param(card(data="\n  " + "- " * 400_000), "over 20 deep", id="depth in a block"),
        pytest.param(aliased(15), "past 1 MB", id="aliases"),
        pytest.param(card(data="&a [*a]"), "alias", id="an alias of itself"),
    ],
)
def test_a_card_over_a_limit_is_refused_by_name(project, text, cause):
    outcome = index(project.write({CARD: text, **carded("count_words")}), status=1)
    [problem] = outcome["problems"]
    assert (problem["path"], outcome["functions"]) == (CARD, 1) and cause in problem["message"]


def test_cards_at_the_limits_are_indexed(project):
    texts = [padded(card(), MB), padded(card(), MB, "["), nested(20), aliased(5)]
    for number, text in enumerate(texts):
        project.write({f"{number}.md": text.replace("slugify_title", f"slugify_{number:05}")})
    assert index(project, status=0)["functions"] == len(texts)
    project.fn("capabilities", preexec_fn=cap)


def test_files_larger_than_memory_are_never_read_whole(project):
    project.write({**carded("count_words"), "a.sh": "#!/bin/sh\n", "notes.md": "# Notes\n"})
    project.write({CARD: card(), "package.json": "{", "Makefile": "a:\n", "tool": "#!/bin/sh\n"})
    for path in project.files().keys() - {"functions/text/count_words.md"}:
        grow(project.root / path, 1000 * MB)
    told = {p["path"]: p["message"] for p in index(project, status=1)["problems"]}
    assert "over 1 MB" in told.pop(CARD)
    assert set(told.values()) == {"skipped, because it is over 2 MB"}
    assert told.keys() >= {"a.sh", "functions/text/count_words.py"}
    (project.root / CARD).unlink()
    project.fn("capabilities", preexec_fn=cap)
    assert "count_words_py_text" in project.read("CLAUDE.md")


def test_a_source_is_read_up_to_two_megabytes(project):
    for name, size in (("at_limit", 2 * MB), ("over_limit", 2 * MB + 1)):
        project.write({f"{name}.py": padded(f"def {name}(): ...\n", size, "# a comment\n")})
    [note] = index(project, status=0)["problems"]
    assert (note["path"], note["severity"]) == ("over_limit.py", "note")
    assert [function.name for function in project.functions().values()] == ["at_limit"]


@pytest.mark.parametrize("filler", ["a", "curl -s x | jq .a; ", "$(", "'\"", "f(x)\n"])
def test_a_query_of_a_megabyte_is_answered(installed, filler):
    query = padded("taskkill.exe ", MB, filler)
    assert "top" in installed.fn_json("match", stdin=query, preexec_fn=cap)


def test_a_longer_query_is_refused_and_a_hook_is_silent(agent, tmp_path):
    project, query = agent.project, padded(f"{REWRITE} # ", MB + 1)
    assert "over 1 MB" in project.fn("match", stdin=query, status=1, preexec_fn=cap).stderr
    payload = {"hook_event_name": "PreToolUse", "cwd": str(project.root), "tool_name": "Bash"}
    for command in (query, query * 20):
        text = json.dumps({**payload, "tool_input": {"command": command}})
        assert agent.send_raw("PreToolUse", text, preexec_fn=cap) == ""
    text = json.dumps({**payload, "tool_input": {"command": REWRITE}})
    assert agent.send_raw("PreToolUse", text, preexec_fn=cap)


@pytest.mark.parametrize("flags", ["", "--jsonl"])
def test_a_query_larger_than_memory_is_refused(project, tmp_path, flags):
    grow(tmp_path / "query", 400 * MB)
    script = f'"$0" -m fn_registry match {flags} <"$1"'
    result = project.run(
        "sh", "-c", script, sys.executable, tmp_path / "query", status=1, preexec_fn=cap
    )
    assert "over 1 MB" in result.stderr and "Traceback" not in result.stderr
