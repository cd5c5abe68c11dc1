import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.core.repo import Repo
from fn_registry.usage_log import log
from tests.support import Project

# Users keep these files. Never edit this sample: add one for each new version.
VERSION_1 = b"""\
{"v":1,"t":1767268800.25,"tool":"Bash","session":"s1"}
{"v":1,"t":1767268801.0,"tool":"Bash","session":"s1","shape":"pg_dump; gzip","match":"dump_bash_db","hinted":true}
{"v":1,"t":1767268802.0,"tool":"Bash","session":"s1","used":["dump_bash_db"],"runs_fn":true}
{"v":1,"t":1767268803.0,"tool":"run","session":"s1","used":["dump_bash_db"]}
{"v":1,"t":1767268804.0,"tool":"Edit","session":"s2","used":["a_py_text","b_py_text"]}
"""  # noqa: E501
GOOD = b'{"v":1,"t":1767268800,"tool":"run","used":["a"]}\n'


def uses(repo):
    return Counter(function_id for event in log.Events(repo) for function_id in event.uses)


def day_file(repo, content=None, name="2026-01-01.jsonl"):
    path = Path(log.folder(repo), name)
    if content is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    "content", [VERSION_1, b"\xef\xbb\xbf" + VERSION_1.replace(b"\n", b"\r\n\r\n")]
)
def test_version_1_is_read_whole(project, content):
    day_file(project.repo, content)
    reader = log.Events(project.repo)
    assert [
        (e.time, e.tool, e.session, e.shape, e.used, e.match, e.hinted, e.runs_fn) for e in reader
    ] == [
        (1767268800.25, "Bash", "s1", "", [], "", False, False),
        (1767268801, "Bash", "s1", "pg_dump; gzip", [], "dump_bash_db", True, False),
        (1767268802, "Bash", "s1", "", ["dump_bash_db"], "", False, True),
        (1767268803, "run", "s1", "", ["dump_bash_db"], "", False, False),
        (1767268804, "Edit", "s2", "", ["a_py_text", "b_py_text"], "", False, False),
    ]
    assert reader.skipped_lines == 0
    assert uses(project.repo) == {"dump_bash_db": 1, "a_py_text": 1, "b_py_text": 1}


def test_version_1_is_what_is_written(project):
    for line in VERSION_1.splitlines():
        log.append(project.repo, log.parse(line))
    assert day_file(project.repo).read_bytes() == VERSION_1


@pytest.mark.parametrize(
    "line",
    [
        GOOD[:25],
        b"\xff\xfe\x00garbage",
        b"\x00" * 50,
        b"[" * 100_000,
        b"[1]",
        b'{"v":2,"t":1767268800,"tool":"run"}',
        b'{"v":1,"tool":"run"}',
        b'{"v":1,"t":1767268800}',
        b'{"v":1,"t":"noon","tool":"run"}',
        b'{"v":1,"t":NaN,"tool":"run"}',
        b'{"v":1,"t":1e99,"tool":"run"}',
        b'{"v":1,"t":1767268800,"tool":"run","used":"a"}',
        b'{"v":1,"t":1767268800,"tool":"run","used":[{}]}',
        b'{"v":1,"t":1767268800,"tool":"Bash","match":7}',
    ],
    ids=lambda line: repr(line[:50]),
)
def test_a_bad_line_is_counted_and_the_rest_read(project, line):
    day_file(project.repo, GOOD + line + b"\n" + GOOD)
    reader = log.Events(project.repo)
    assert (len(list(reader)), reader.skipped_lines) == (2, 1)


def test_an_added_key_is_no_obstacle():
    assert log.parse(GOOD.replace(b"}", b',"later":{"x":1}}')).used == ["a"]


@pytest.mark.parametrize("kept", [1, 20, len(GOOD) - 2])
def test_a_torn_last_line_does_not_swallow_the_next_event(project, kept):
    path = day_file(project.repo, GOOD[:kept])
    log.append(project.repo, log.parse(GOOD))
    assert path.read_bytes() == GOOD[:kept] + b"\n" + GOOD


@given(st.text(), st.lists(st.text()))
def test_any_text_stays_on_its_line(session, used):
    line = log._encode(log.Event(1.5, "Bash", session=session, used=used))
    event = log.parse(line)
    assert len(line.splitlines()) == 1
    if (session + "".join(used)).isprintable():
        assert (event.session, event.used) == (session, used)


def test_eight_processes_lose_no_event(project):
    writer = """if True:
        import sys
        from fn_registry.core.repo import Repo
        from fn_registry.usage_log import log
        print(flush=True)
        sys.stdin.read()
        for n in range(300):
            log.record_run(Repo(sys.argv[1]), session=sys.argv[2], function_id=f"f{n}")
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [
        subprocess.Popen([sys.executable, "-c", writer, project.root, str(n)], **pipes)
        for n in range(8)
    ]
    for process in processes:
        process.stdout.readline()
    for process in processes:  # all are waiting; start them together
        process.stdin.close()
    assert [process.wait() for process in processes] == [0] * 8
    reader = log.Events(project.repo)
    assert sorted((e.session, *e.used) for e in reader) == sorted(
        (str(writer), f"f{n}") for writer in range(8) for n in range(300)
    )
    assert reader.skipped_lines == 0


def test_worktrees_share_a_log_that_git_does_not_see(project, tmp_path):
    project.commit()
    project.git("worktree", "add", "-q", str(tmp_path / "other"))
    log.record_run(Repo.find(str(tmp_path / "other")), session="", function_id="a")
    assert uses(project.repo) == {"a": 1}
    assert project.git("status", "--porcelain", "--ignored") == ""


def test_without_git_the_log_ignores_itself(tmp_path):
    project = Project.create(tmp_path / "plain", git=False)
    log.record_run(project.repo, session="", function_id="a")
    assert uses(project.repo) == {"a": 1}
    assert project.read(".fn/.gitignore") == "*\n"


def test_prune_drops_only_old_day_files(project):
    log.prune(project.repo, 90)  # no log yet
    for age in (0, 89.9, 91.1, 400):
        log.append(project.repo, log.Event(time.time() - age * log.DAY, "run", used=[str(age)]))
    day_file(project.repo, b"mine", name="1999-notes.jsonl")
    log.prune(project.repo, 90)
    assert set(uses(project.repo)) == {"0", "89.9"}
    assert "1999-notes.jsonl" in os.listdir(log.folder(project.repo))
