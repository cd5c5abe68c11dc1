"""`fn stats`, `fn gaps`, `fn audit` and `fn report` as processes."""

import os
import pty
import subprocess
import time
from pathlib import Path

import pytest

from fn_registry.usage_log import log
from tests.reports import history
from tests.reports.sample_transcripts import save
from tests.support import FN


def test_a_scripted_history_with_a_torn_line(project):
    history.write(project.write(history.REGISTRY).repo, time.time())
    with open(log.day_files(project.repo)[-1], "ab") as file:
        file.write(b'{"v":1,"t":17')
    assert project.fn_json("stats") == {**history.EXPECTED, "skipped_lines": 1}
    assert project.fn_json("stats", "--days", "30")["current"]["calls"] == 19
    gap = {"pattern": "ffmpeg; scp", "count": 4, "conversations": 2, "everyday": False}
    [found] = project.fn_json("gaps")["gaps"]
    assert found.items() >= gap.items()
    result = project.fn("gaps", "--days", "7")
    assert result.stdout.startswith("No gaps")
    assert result.stderr == "Skipped 1 unreadable line of the log.\n"


@pytest.mark.parametrize(
    ("verb", "advice"),
    [("stats", "fn init"), ("gaps", "fn init"), ("report", "fn init"), ("audit", "fn audit PATH")],
)
def test_an_empty_repository_gets_advice_and_stays_clean(project, verb, advice):
    assert advice in project.fn(verb).stderr
    assert project.git("status", "--porcelain") == ""


def test_the_log_being_off_is_said(project):
    assert "log = false" in project.write({"fn.toml": "log = false\n"}).fn("stats").stderr


@pytest.mark.parametrize("muted", [history.PORT, "free_port"])
def test_a_function_muted_by_id_or_name_needs_no_more_advice(project, muted):
    history.write(project.write(history.REGISTRY).repo, time.time())
    project.write({"fn.toml": f'muted = ["{muted}"]'})
    assert project.fn_json("stats")["never_followed"] == []
    assert "fn mute" not in Path(project.fn_json("report")["path"]).read_text("utf-8")


def test_wrong_usage(project):
    project.fn("stats", "--days", "0", status=2)
    assert "nowhere: error: no such file" in project.fn("audit", "nowhere", status=1).stderr


def test_audit_keeps_no_command_and_prints_no_secret(project):
    folder = save(project, *["mysql -pCANARY shop | gzip"] * 4)
    result = project.fn("audit")
    assert "| mysql -p[masked] shop | gzip" in result.stdout
    assert project.fn_json("audit", str(folder), str(folder / "talk.jsonl"))["files"] == 1
    written = b"".join(path.read_bytes() for path in project.root.rglob("*") if path.is_file())
    assert b"canary" not in (written + result.stdout.encode()).lower()
    assert (result.stderr, log.day_files(project.repo)) == ("", [])


def test_audit_shows_progress_on_a_terminal(project):
    save(project, "ls")
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm"}
    options = {"cwd": project.root, "env": env, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen([FN, "audit"], **options), open(screen, "rb", buffering=0) as shown:
        os.close(terminal)
        text = b""
        while b"Reading transcripts" not in text:
            text += shown.read(1000) or pytest.fail(f"no progress in {text}")


def test_report_prints_where_it_wrote(project):
    project.write({"docs/mine.html": "mine"})
    assert project.fn("report").stdout == f"{project.root}/.fn/report.html\n"
    written = Path(project.fn_json("report", "--out", "new/page.html", cwd="docs")["path"])
    assert written == project.root / "docs/new/page.html"
    assert written.read_text("utf-8").startswith("<!doctype html>")
    assert "--force" in project.fn("report", "--out", "docs/mine.html", status=1).stderr
