"""A disk that is full or read-only: a small one of the test's own, in a private namespace."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.agent import DEPLOY, REWRITE, Agent, own_functions
from tests.support import Project, carded

PRIVATE = ("unshare", "--map-root-user", "--mount")
MOUNT_AND_WAIT = 'mount -t tmpfs -o size=8m scratch "$0" && echo mounted && exec cat'


class SmallDisk(Project):
    """Processes enter the namespace; the test reaches its files through /proc."""

    def __init__(self, holder, folder):
        self.holder, self.folder = holder, folder
        self.root = Path(f"/proc/{holder}/root{folder}")

    def run(self, *command, **options):
        enter = (
            "nsenter",
            f"--target={self.holder}",
            "--user",
            "--mount",
            "--preserve-credentials",
        )
        return super().run(*enter, "env", "-C", self.folder, *command, **options)

    def fn(self, *arguments, **options):
        return super().fn(*arguments, cold=True, **options)

    def fill(self, spare=0):
        self.free()
        disk = os.statvfs(self.root)
        self.write({".git/filler": bytes(disk.f_bavail * disk.f_frsize - spare)})

    def free(self):
        (self.root / ".git/filler").unlink(missing_ok=True)

    def make_read_only(self):
        self.run("mount", "-o", "remount,bind,ro", self.folder)

    def hook(self, event, **fields):
        agent = Agent(self)
        agent.env["CLAUDE_PROJECT_DIR"] = str(self.folder)
        return agent.send(event, cwd=self.folder, **fields)

    def hint(self):
        return self.hook("PreToolUse", tool_name="Bash", tool_input={"command": REWRITE})


@pytest.fixture
def disk(tmp_path):
    if not shutil.which("unshare") or not shutil.which("nsenter"):
        pytest.skip("needs Linux's unshare and nsenter")
    command = [*PRIVATE, "sh", "-c", MOUNT_AND_WAIT, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system allows no private mount")
        disk = SmallDisk(holder.pid, tmp_path)
        disk.git("init", "-q")
        settings = 'auto_index = false\nmode = "intercept"'
        disk.write({**own_functions(), "CLAUDE.md": "Mine\n", "fn.toml": settings}).fn("init")
        yield disk


def refused(disk, cause, *command):
    before = disk.files()
    [message] = disk.fn(*command, status=1).stderr.splitlines()
    assert cause in message
    assert disk.files() == before


@pytest.mark.parametrize("spare", [0, 40_000])
def test_the_index_survives_a_full_disk(disk, spare):
    disk.write(carded("count_words", notes="words " * 20_000)).fill(spare)
    refused(disk, "free space", "index")
    refused(disk, "free space", "index", "--rebuild")
    assert not list(disk.root.glob(".fn/*.new"))
    disk.free()
    assert DEPLOY in disk.hint()["permissionDecisionReason"]
    assert disk.fn_json("show", "count_words")["id"] == "count_words_py_text"


def test_no_users_file_is_cut_short_by_a_full_disk(disk):
    long_text = f"{'Mine' * 250}\n" * 500
    disk.write({"CLAUDE.md": long_text, "MEMORY.md": long_text}).fn("index")
    disk.fill(spare=200_000)
    refused(disk, "CLAUDE.md", "capabilities")
    refused(disk, "MEMORY.md", "memory", "add", "slugify_title")
    disk.free()
    disk.fn("capabilities")
    assert disk.read("CLAUDE.md").startswith(long_text) and DEPLOY in disk.read("CLAUDE.md")


def test_a_full_disk_stops_no_hook_and_no_function(disk):
    disk.git("add", "-A")
    disk.fill()
    assert DEPLOY in disk.hint()["permissionDecisionReason"]
    assert disk.hint() == {}
    assert disk.fn("run", "slugify_title", "A b").stdout == "a-b\n"


def test_in_a_read_only_folder_hooks_are_silent_and_writers_say_why(disk):
    disk.write(carded("count_words")).make_read_only()
    assert disk.hint() == {}
    assert disk.hook("SessionStart", source="compact") == {}
    assert disk.hook("PostToolUse", tool_name="Bash", tool_input={"command": "ls"}) == {}
    for command in ("index", "capabilities", "uninstall"):
        refused(disk, "Read-only", command)


def test_a_read_only_folder_can_be_searched_and_its_functions_run(disk):
    disk.make_read_only()
    assert disk.fn_json("match", REWRITE)["top"][0]["id"] == DEPLOY
    listed = disk.fn("list")
    assert DEPLOY in listed.stdout and "warning: may be out of date" in listed.stderr
    assert disk.fn("run", "slugify_title", "A b").stdout == "a-b\n"


def test_a_read_only_folder_without_an_index_gets_the_cause(disk):
    shutil.rmtree(disk.root / ".fn")
    disk.make_read_only()
    refused(disk, "Read-only", "list")
    assert disk.hint() == {}
