import json

import pytest

from fn_registry.clients.shared import transcripts
from fn_registry.clients.shared.transcripts import Transcript
from tests.reports.sample_transcripts import assistant, bash, lines, nested, tool_use

A, B = (json.dumps(assistant(bash(name))).encode() for name in "ab")


def read(tmp_path, content):
    path = tmp_path / "talk.jsonl"
    path.write_bytes(content)
    transcript = Transcript(path)
    return list(transcript.tool_calls()), transcript.skipped_lines


@pytest.mark.parametrize(
    ("content", "texts", "skipped"),
    [
        (b"", "", 0),
        (A + b"\n" + B, "ab", 0),
        (b"\xef\xbb\xbf" + A + b"\r\n\r\n" + B + b"\r\n", "ab", 0),
        (A + B + b"\n", "ab", 0),
        (A + b" " + B + b"\n", "ab", 0),
        (A + b"\n" + B[:-9], "a", 1),
        (A + B[:-9] + b"\n" + B, "ab", 1),
        (b"not json\n\xff\xfe\n[1]\nnull\n" + b"[" * 100_000 + b"\n" + A, "a", 5),
        (A.replace(b'"s1"', b'"s\xff"'), "a", 0),
        (lines(assistant(bash("a"), {"type": "text", "text": "x" * 2_000_000})), "a", 0),
        (lines(assistant(bash("a"), bash("b"))), "ab", 0),
        (lines(nested(assistant(bash("a")))), "a", 0),
        (lines(assistant(tool_use("Read", file_path="x"))), "", 0),
        (lines({**assistant(bash("a")), "type": "api-request-blob"}), "", 0),
        (lines(nested({**assistant(bash("a")), "type": "user"})), "", 0),
    ],
    ids=lambda value: str(len(value)) if isinstance(value, bytes) else None,
)
def test_what_real_transcripts_hold(tmp_path, content, texts, skipped):
    calls, skipped_lines = read(tmp_path, content)
    assert ([call.action.command for call in calls], skipped_lines) == (list(texts), skipped)


@pytest.mark.parametrize(
    "record",
    [
        {"type": "user", "message": {"content": "a prompt"}},
        {"type": "assistant", "message": {"content": "only words"}},
        {"type": "assistant", "message": "text"},
        {"type": "progress", "data": {"type": "hook_progress"}},
        {"type": "progress", "data": {"message": "text"}},
        {"type": ["assistant"], "cwd": 7},
        assistant("text", None, {"type": "tool_use"}),
        assistant({"type": "tool_use", "name": "Bash", "input": "ls"}),
        assistant(tool_use("Bash", command=["ls"])),
        assistant(tool_use("MultiEdit", edits=[3])),
    ],
)
def test_other_records_hold_no_call(tmp_path, record):
    assert read(tmp_path, lines(record)) == ([], 0)


def test_writes_and_edits(tmp_path):
    edits = [{"old_string": "a", "new_string": "b"}, {"old_string": "c", "new_string": "d"}]
    record = assistant(
        tool_use("Write", "t1", file_path="/x.py", content="new"),
        tool_use("Edit", "t2", file_path="/x.py", **edits[0]),
        tool_use("MultiEdit", "t3", file_path="/x.py", edits=edits),
        cwd="/app",
    )
    calls = read(tmp_path, lines(record))[0]
    assert [(call.id, call.session, call.cwd) for call in calls] == [
        (f"t{n}", "s1", "/app") for n in "123"
    ]
    assert [[(c.path, c.old, c.new, c.whole) for c in call.action.changes] for call in calls] == [
        [("/x.py", "", "new", True)],
        [("/x.py", "a", "b", False)],
        [("/x.py", "a", "b", False), ("/x.py", "c", "d", False)],
    ]


def test_a_worktree_of_the_clients_own_stands_for_the_checkout(tmp_path):
    worktree = "/app/.claude/worktrees/w1"
    record = assistant(tool_use("Write", file_path=f"{worktree}/a.py", content="x"), cwd=worktree)
    [call] = read(tmp_path, lines(record))[0]
    assert (call.cwd, call.action.changes[0].path) == ("/app", "/app/a.py")


@pytest.mark.parametrize("length", [1000, 1001, 2000, 3500])
def test_a_line_too_long_to_hold_is_one_skipped_line(tmp_path, monkeypatch, length):
    monkeypatch.setattr(transcripts, "MAX_LINE_BYTES", 1000)
    calls, skipped = read(tmp_path, A + b"\n" + b"x" * length + b"\n" + B)
    assert ([call.action.command for call in calls], skipped) == (["a", "b"], 1)
