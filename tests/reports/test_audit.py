import sqlite3
from contextlib import closing

import pytest

from fn_registry.match import judge
from fn_registry.reports import audit
from tests.reports.history import DUMP, PORT, SLUG
from tests.reports.sample_transcripts import assistant, bash, lines, nested, tool_use

REWRITE = "pg_dump --no-owner shop | gzip > shop.sql.gz"
UPLOAD = "ffmpeg -i a.mov a.mp4 && scp a.mp4 host:"
CALL = "from functions.text.slugify_title import slugify_title\nslugify_title(name)\n"


def replay(workspace, tmp_path, *contents, **options):
    files = [tmp_path / f"{number}.jsonl" for number in range(len(contents))]
    for file, content in zip(files, contents, strict=True):
        file.write_bytes(content)
    return audit.run(workspace, files, **options).as_json()


def test_scripted_transcripts_give_their_known_answers(workspace, tmp_path):
    repeated = assistant(bash(REWRITE))
    subagents = assistant(bash(REWRITE))
    first = lines(
        {"type": "user", "cwd": "/home/ana/shop", "message": {"content": REWRITE}},
        repeated,
        nested(subagents),
        assistant(*(bash("git status") for _ in range(4))),
        assistant(bash(UPLOAD), bash(UPLOAD)),
        assistant(bash(f"fn run {DUMP} shop"), bash("fn run free_port 80")),
        assistant(tool_use("Write", file_path="/home/ana/shop/app.py", content=CALL)),
    )
    resumed = lines(repeated, assistant(bash(UPLOAD), bash(UPLOAD), session="s2")) + b'{"type":"as'
    found = replay(workspace, tmp_path, first, resumed, lines(subagents))
    [rewritten], [gap] = found.pop("reinvented"), found.pop("gaps")
    assert (gap["pattern"], gap["count"], gap["conversations"]) == (UPLOAD, 4, 2)
    assert (rewritten["id"], rewritten["count"]) == (DUMP, 2)
    assert (rewritten["path"], rewritten["line"]) == ("functions/db/dump_database.sh", 1)
    places = [(each["transcript"], each["line"], each["text"]) for each in rewritten["examples"]]
    assert places == [(str(tmp_path / "0.jsonl"), line, REWRITE) for line in (3, 2)]
    assert found == {
        "files": 3,
        "unreadable_files": [],
        "skipped_lines": 1,
        "conversations": 2,
        "calls": 12,
        "registry_calls": 2,
        "reg_percent": 16.7,
        "violations": 2,
        "top": [{"id": DUMP, "uses": 1}, {"id": PORT, "uses": 1}, {"id": SLUG, "uses": 1}],
        "older_commands": 0,
    }


def test_an_edit_that_keeps_a_call_is_no_new_use(workspace, tmp_path):
    edit = tool_use("Edit", file_path="app.py", old_string=CALL, new_string=f"{CALL}x = 1\n")
    assert replay(workspace, tmp_path, lines(assistant(edit)))["top"] == []


@pytest.mark.parametrize(
    ("path", "old", "violations"),
    [
        ("scripts/backup.sh", "echo later", 1),
        ("scripts/backup.sh", REWRITE.replace("shop.sql", "old.sql"), 0),
        ("functions/db/dump_database.sh", "echo later", 0),
    ],
    ids=["new code", "code that did the job already", "the function itself"],
)
def test_which_edit_is_a_rewrite(workspace, tmp_path, path, old, violations):
    edit = tool_use("Edit", file_path=f"/home/ana/shop/{path}", old_string=old, new_string=REWRITE)
    assert replay(workspace, tmp_path, lines(assistant(edit)))["violations"] == violations


@pytest.mark.parametrize(("excess", "violations"), [(0, 1), (1, 0)])
def test_a_huge_command_is_counted_but_not_matched(workspace, tmp_path, excess, violations):
    command = f"{REWRITE} #".ljust(judge.MAX_TEXT_BYTES + excess, "x")
    found = replay(workspace, tmp_path, lines(assistant(bash(command))))
    assert (found["calls"], found["violations"]) == (1, violations)


def test_odd_commands_are_counted_and_stop_nothing(workspace, tmp_path):
    commands = ["curl \ud83d", "a\x00b", "'", "x " * 1_000_000, "fn run no_such_function"]
    found = replay(workspace, tmp_path, lines(*(assistant(bash(text)) for text in commands)))
    assert (found["calls"], found["registry_calls"], found["skipped_lines"]) == (5, 0, 0)


def test_a_file_that_cannot_be_read_is_named(workspace, tmp_path):
    found = audit.run(workspace, [tmp_path / "gone.jsonl"])
    assert found.unreadable_files == [str(tmp_path / "gone.jsonl")]


def test_the_indexer_can_commit_while_transcripts_are_read(workspace, tmp_path):
    sizes = []

    def lock_the_index(size):
        with closing(sqlite3.connect(workspace.repo.index_path, timeout=0)) as db:
            db.execute("BEGIN EXCLUSIVE")
        sizes.append(size)

    content = lines(*(assistant(bash("ls")) for _ in range(3 * audit.BATCH_CALLS)))
    found = replay(workspace, tmp_path, content, on_read=lock_the_index)
    assert (found["calls"], sum(sizes)) == (3 * audit.BATCH_CALLS, len(content))


def test_a_rewrite_in_a_file_is_shown_with_its_path_and_no_secret(workspace, tmp_path):
    script = f"export PGPASSWORD=CANARY\n{REWRITE}\n"
    write = tool_use("Write", file_path="/home/ana/shop/ops/save.sh", content=script)
    [found] = replay(workspace, tmp_path, lines(assistant(write)))["reinvented"]
    [example] = found["examples"]
    assert example["path"] == "ops/save.sh"
    assert REWRITE in example["text"] and "CANARY" not in example["text"]


def test_gaps_come_from_the_latest_commands(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(audit, "KEPT_COMMANDS", 5)
    new = [assistant(bash(UPLOAD), time="2026-03-02T00:00:00Z") for _ in range(5)]
    old = [assistant(bash("rsync -az a/ host:b/")) for _ in range(6)]
    found = replay(workspace, tmp_path, lines(*new, *old))
    assert ([gap["pattern"] for gap in found["gaps"]], found["older_commands"]) == ([UPLOAD], 6)
