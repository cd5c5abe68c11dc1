"""From the real client's calls, offline, through the log to the page. They run on stand-ins."""

import json
import re
import sys
from pathlib import Path

import pytest

from tests.agent import DEPLOY, PATH_WITHOUT_FN
from tests.clients.test_real_client import CLAUDE, DRIVER, NO_INDEXER, REWRITE, bash
from tests.reports.test_monitor_faults import page_text
from tests.support import card

pytestmark = pytest.mark.client

GREET = "greet_user_bash_text"
FILES = {
    "fn.toml": NO_INDEXER,
    "functions/text/greet_user.md": card("greet_user", "bash", description="Says hello."),
    "functions/text/greet_user.sh": 'greet_user() {\n  echo "hello $1"\n}\n',
}


def test_a_conversation_reaches_the_page_and_its_transcript_agrees(installed, tmp_path):
    installed.write(FILES).commit()
    installed.refresh()
    (tmp_path / "bin").mkdir()
    for program in ("taskkill.exe", "cmd.exe", "cachectl"):
        (tmp_path / "bin" / program).write_text("#!/bin/sh\n")
        (tmp_path / "bin" / program).chmod(0o755)
    purges = [f"cachectl purge --zone shop --token CANARY --page {n}" for n in range(4)]
    commands = ["ls", REWRITE, f"fn run {GREET} ana", f"fn run {GREET} bo", *purges]
    (tmp_path / "calls.json").write_text(json.dumps(list(map(bash, commands))))
    installed.run(
        *(sys.executable, DRIVER, "--claude", CLAUDE, "--project", installed.root),
        *("--prompt", "hello", "--calls", tmp_path / "calls.json", "--allow", "Bash"),
        *("--out", tmp_path / "requests.jsonl", "--home", Path.home()),
        *("--env", "FN_DEADLINE_MS=4000"),
        env={"PATH": f"{tmp_path / 'bin'}:{Path(sys.executable).parent}:{PATH_WITHOUT_FN}"},
    )

    def cells(section):
        return page_text(installed, section).replace("_ ", "_")

    assert re.search(r"2 of 8 commands .* 25\.0%", cells("reg_percent"))
    assert f"{GREET} 2" in cells("top")
    assert f"{DEPLOY} 1 0" in cells("rewritten")
    assert f"fn mute {DEPLOY}" in cells("never-followed")
    assert "--from-gap 1 Copy 4 1" in cells("gaps")
    assert "CANARY" not in installed.read(".fn/report.html")

    audit = installed.fn_json("audit")
    assert (audit["calls"], audit["reg_percent"], audit["violations"]) == (8, 25.0, 1)
    pattern = "cachectl purge --zone shop --token $TOKEN --page <page>"
    assert [gap["pattern"] for gap in audit["gaps"]] == [pattern]
