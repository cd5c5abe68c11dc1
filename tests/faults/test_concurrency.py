import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from fn_registry.core import lock
from fn_registry.indexer import sync, update
from fn_registry.store import catalog
from tests.agent import DEPLOY, REWRITE, Agent
from tests.faults.registry import SIZE, edition, indexed_edition
from tests.support import FN


def at_once(project, *commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda command: project.fn(*command.split()), commands))


@pytest.mark.parametrize("indexed_before", [False, True])
def test_indexers_and_page_writers_at_once(project, indexed_before):
    if indexed_before:
        project.write(edition(0)).generate()
    project.write(edition(1))
    *_, listed = at_once(project, "index", "index --rebuild", *["capabilities"] * 2, "list")
    assert listed.stdout.count("Edition 1.") == SIZE
    assert indexed_edition(project.repo.index_path) == 1 and update.damage(project.repo) == ""
    assert project.generate() == []


def test_memory_lines_added_at_once_are_all_kept(project):
    project.write(edition(0)).refresh()
    at_once(project, *(f"memory add encode_{n}" for n in range(4)))
    assert project.read("MEMORY.md").count("- [[") == 4


def test_a_command_waits_for_the_writer(project):
    project.write(edition(0))
    with lock.acquire(project.repo):
        indexer = subprocess.Popen([FN, "index"], cwd=project.root, stdout=subprocess.DEVNULL)
        with pytest.raises(subprocess.TimeoutExpired):
            indexer.wait(1)
        project.write(edition(1))
    assert indexer.wait() == 0 and indexed_edition(project.repo.index_path) == 1


def test_readers_see_one_whole_state_while_the_index_is_rewritten(installed):
    installed.write({"fn.toml": "auto_index = false", **edition(0)}).refresh()

    def rewrite():
        for number in range(1, 5):
            installed.write(edition(number)).fn("index", *["--rebuild"] * (number % 2))

    hints = []
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(rewrite)
        while not writer.done():
            hints.append(Agent(installed, session=str(len(hints))).bash(REWRITE))
            with installed.workspace.index() as index:
                told = [f.description for f in catalog.load(index) if f.name.startswith("encode_")]
            assert told == told[:1] * SIZE
        writer.result()
    [hint] = set(hints) - {""}
    assert hint.startswith(f"USE: {DEPLOY}")
    assert not (installed.root / ".fn/last-fault.json").exists()


def test_hooks_answer_until_a_large_update_commits(agent, monkeypatch):
    project = agent.project.write({"fn.toml": "auto_index = false"})
    for n in range(3):
        documented = f'(x):\n    """{"Gives the value back unchanged. " * 8}"""\n    return x\n'
        project.write({f"m{n}.py": "".join(f"def keep_{i}{documented}" for i in range(1500))})
    hints, make_changes = [], sync.sync

    def ask_before_the_commit(*arguments):
        files_read = make_changes(*arguments)
        hints.append(agent.bash(REWRITE))
        return files_read

    monkeypatch.setattr(sync, "sync", ask_before_the_commit)
    assert not project.refresh().rebuilt
    assert os.path.getsize(project.repo.index_path) > 2_500_000  # SQLite's own cache is 2 MB
    assert hints[0].startswith(f"USE: {DEPLOY}")
