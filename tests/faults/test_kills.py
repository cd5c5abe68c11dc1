"""kill -9 at seeded moments. The victims are forked, which saves each the cost of starting fn."""

import itertools
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from unittest import mock

from fn_registry.core import files
from fn_registry.indexer import update
from tests.agent import REWRITE
from tests.faults.registry import edition, indexed_edition

KILLS = 50
ABOVE, BELOW = "# Mine, above\n\n", "\nMine, below.\n"


def forked(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def seconds_for(work, *arguments):
    started = time.monotonic()
    forked(work, *arguments).join()
    return time.monotonic() - started


def test_a_killed_indexer_leaves_the_old_state_or_the_new(project, tmp_path):
    moments, statuses = random.Random(1), set()
    project.write(edition(0)).refresh()
    seconds = seconds_for(project.refresh, True)
    for number in range(1, KILLS + 1):
        indexer = forked(project.write(edition(number)).refresh, number % 2 == 0)
        indexer.join(moments.uniform(0, seconds))
        indexer.kill()
        indexer.join()
        statuses.add(indexer.exitcode)

        # Looking would play back a journal, and that is left for the next indexer to meet.
        seen = shutil.copytree(project.root / ".fn", tmp_path / str(number))
        assert indexed_edition(seen / "registry.db") in (number - 1, number)
        assert not [path for path in seen.iterdir() if path.name.endswith(("-wal", "-shm"))]
        assert project.refresh().problems == []
        assert indexed_edition(project.repo.index_path) == number
        assert update.damage(project.repo) == ""
    assert statuses - {0} == {-signal.SIGKILL}


def die_with_half_the_pages_written(path):
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE functions SET details = zeroblob(50000)")
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_kill_inside_a_commit_silences_the_hook_until_the_next_command(agent):
    project = agent.project.write({"fn.toml": "auto_index = false"})
    expected = project.functions()
    forked(die_with_half_the_pages_written, project.repo.index_path).join()
    assert os.path.getsize(f"{project.repo.index_path}-journal")
    assert agent.bash(REWRITE) == ""
    assert project.fn_json("match", REWRITE)["top"]
    assert project.functions() == expected and agent.bash(REWRITE)


def generate_until(project, fatal_step, only=None):
    """Planning takes most of the time and writes nothing, so steps count from the first write."""
    steps, apply = itertools.count(), files.apply

    def step(_frame, event, function):
        if event == "c_return" and only in (None, function) and next(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def apply_in_steps(*arguments):
        sys.setprofile(step)
        apply(*arguments)
        sys.setprofile(None)

    with mock.patch.object(files, "apply", apply_in_steps):
        project.generate()
    return next(steps)


def test_a_killed_page_writer_leaves_each_file_old_or_new(project):
    project.write({**edition(0), "CLAUDE.md": ABOVE, "MEMORY.md": ABOVE})
    project.fn("memory", "add", "encode_1")
    project.generate()
    project.write({path: project.read(path) + BELOW for path in ("CLAUDE.md", "MEMORY.md")})
    old = project.write(edition(1)).files()
    steps = generate_until(project, fatal_step=None)
    new = project.files()
    generated = {path: old[path] for path in old if old[path] != new[path]}
    for path in ("CLAUDE.md", "MEMORY.md"):
        assert path in generated
        assert project.read(path).startswith(ABOVE) and project.read(path).endswith(BELOW)

    progress = set()
    anywhere = [(step,) for step in random.Random(2).sample(range(steps * 9 // 10), KILLS)]
    after_each_rename = [(step, os.replace) for step in range(len(generated))]
    for moment in anywhere + after_each_rename:
        writer = forked(generate_until, project.write(generated), *moment)
        writer.join()
        assert writer.exitcode == -signal.SIGKILL
        left = project.files()
        assert all(left[path] in (old[path], new[path]) for path in new)
        progress.add(sum(left[path] == new[path] for path in generated))
    assert progress == set(range(len(generated) + 1))
    project.write(generated).generate()
    assert project.files() == new  # and no file that was being written aside is left
