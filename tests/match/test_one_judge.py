"""The hook on a Write and `fn check` give the same answer for the benchmark's written files."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.reuse import score
from fn_registry.api import Registry
from fn_registry.hooks import respond
from tests.support import Project

DATA = Path(score.__file__).parent


def hinted(project, session, path, text):
    call = {"file_path": str(project.root / path), "content": text}
    payload = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": call}
    payload |= {"cwd": str(project.root), "session_id": session}
    reply = respond.respond("claude", lambda: payload)
    told = json.loads(reply)["hookSpecificOutput"]["additionalContext"] if reply else ""
    return set(re.findall(r"^USE: (\S+)", told, re.MULTILINE))


def checked(project, path, text):
    found = Registry(project.write({path: text}).root).check().findings
    (project.root / path).unlink()
    project.refresh()
    return {finding.existing[0].id for finding in found}


@pytest.mark.parametrize("bare", [False, True], ids=["cards", "no cards"])
@pytest.mark.parametrize("name", ["first", "second", "third", "fourth", "fifth"])
def test_the_hook_and_the_check_agree(tmp_path, name, bare):
    score.write_registry(tmp_path, score.read_rows(DATA / name / "functions.jsonl"), bare)
    project = Project(tmp_path).write({"fn.toml": "auto_index = false\n"})
    project.commit()
    project.refresh()
    rows = [row for row in score.read_rows(DATA / name / "queries.jsonl") if row["tool"] == "Write"]
    answers = []
    for number, row in enumerate(rows):
        write = row["file_path"], row["text"]
        answers.append((write[0], hinted(project, str(number), *write), checked(project, *write)))
    differing = [path for path, hints, findings in answers if hints != findings]
    assert differing == []
    assert sum(bool(hints) for _, hints, _ in answers) > len(rows) / 3
