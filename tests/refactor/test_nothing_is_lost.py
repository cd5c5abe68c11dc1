"""A merge changes all of its files or none, and can be taken back."""

import os
import resource
import stat
import sys

import pytest

from fn_registry.api import FnError, Registry
from fn_registry.refactor import plans
from tests.check.samples import RENAMED, SIZES
from tests.support import eventually

COPIES = {f"shop/{name}.py": RENAMED for name in ("report", "upload", "wishes")}
# Kills the process, and with "all" the one that would clean up too, at the Nth rename of a source.
KILLED = """
import os, signal, sys
from fn_registry.api import Registry
from fn_registry.refactor import journal

left, whom, real, parent = int(sys.argv[1]), sys.argv[2], os.replace, os.getpid()
def replace(source, target):
    global left
    real(source, target)
    if os.getpid() == parent and str(target).endswith(".py") and not (left := left - 1):
        os.killpg(0, signal.SIGKILL)
if whom == "all":
    journal.system.start_guardian = lambda *_: None
os.replace = replace
Registry().undo_merge() if sys.argv[3:] else Registry().merge()
"""


@pytest.fixture
def changed(project):
    project.write({"shop/__init__.py": "", "shop/sizes.py": SIZES}).commit()
    return project.write(COPIES)


def kill(project, *arguments):
    project.run(sys.executable, "-c", KILLED, *arguments, status=-9, start_new_session=True)


@pytest.mark.parametrize("renames", ["1", "2", "3"])
def test_a_kill_leaves_every_file_as_it_was(changed, renames):
    before = changed.files()
    kill(changed, renames, "one")
    assert eventually(lambda: changed.files() == before)


def test_a_killed_undo_leaves_the_merge_whole_and_still_to_be_undone(changed):
    before = changed.files()
    changed.fn("merge")
    after = changed.files()
    kill(changed, "2", "one", "undo")
    assert eventually(lambda: changed.files() == after)
    changed.fn("merge", "--undo")
    assert changed.files() == before


def test_after_a_power_cut_the_next_command_puts_the_files_back(changed):
    before = changed.files()
    kill(changed, "2", "all")
    assert changed.files() != before
    assert "cut short" in changed.fn("merge", "--undo").stderr
    assert changed.files() == before


@pytest.mark.parametrize("too_large", ["journal", "source"])
def test_a_full_disk_changes_nothing(changed, monkeypatch, too_large):
    registry, before = Registry(changed.root), changed.files()
    limits, real = resource.getrlimit(resource.RLIMIT_FSIZE), os.fsync
    written = []

    def fill_the_disk(*_):
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))

    def fsync(file):
        real(file)
        written.append(file)
        if len(written) == 2:  # the journal and one source
            fill_the_disk()

    if too_large == "journal":
        monkeypatch.setattr("fn_registry.refactor.merging._left", lambda *_: fill_the_disk() or [])
    else:
        monkeypatch.setattr(os, "fsync", fsync)
    try:
        with pytest.raises(FnError, match="every file is as it was"):
            registry.merge()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert changed.files() == before


def test_a_file_that_changes_meanwhile_stops_the_merge(changed, monkeypatch):
    changed.write({"shop/other.py": RENAMED.replace("1024", "1000")})
    typed = {"shop/wishes.py": RENAMED + "# typed just now\n"}
    monkeypatch.setattr(plans, "steps", lambda *_: changed.write(typed) and "")
    with pytest.raises(FnError, match=r"shop/wishes.py: changed while fn was working"):
        Registry(changed.root).merge()
    assert {path: changed.read(path) for path in COPIES} == COPIES | typed


def test_undo_refuses_once_a_file_has_changed(changed):
    assert "no merge to take back" in changed.fn("merge", "--undo", status=1).stderr
    changed.fn("merge")
    changed.write({"shop/wishes.py": changed.read("shop/wishes.py") + "# mine\n"})
    after = changed.files()
    assert (
        "shop/wishes.py: error: has changed since" in changed.fn("merge", "--undo", status=1).stderr
    )
    assert changed.files() == after


def test_a_run_that_merges_nothing_keeps_the_last_merge_to_undo(changed):
    before = changed.files()
    changed.fn("merge"), changed.fn("merge")
    changed.fn("merge", "--undo")
    assert changed.files() == before


@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        (b"\xef\xbb\xbf# caf\xc3\xa9\r\n\r\n", b"# one\n# two\r\n# no end"),
        (b"# -*- coding: latin-1 -*-\n# caf\xe9\n\n", b"# \xa3 \t\n"),
        (b"# a stray \xff byte\n\n", b"\x0c\n# \xf0\x9f\x99\x82\n"),
    ],
)
def test_every_other_byte_and_the_mode_stay(project, opening, ending):
    newline = b"\r\n" if b"\r" in opening else b"\n"
    code = (RENAMED + "\n\nSHOWN = human_size(2048)\n").encode().replace(b"\n", newline)
    project.write({"shop/__init__.py": "", "shop/sizes.py": SIZES}).commit()
    project.write({"shop/report.py": opening + code + ending})
    (file := project.root / "shop/report.py").chmod(0o640)
    assert project.fn_json("merge")["merged"]
    data = file.read_bytes()
    assert data.startswith(opening) and data.endswith(b"(2048)" + newline + ending)
    middle = data[len(opening) : -len(ending)]
    assert b"def " not in middle and middle.count(b"\n") == middle.count(newline)
    assert stat.S_IMODE(file.stat().st_mode) == 0o640


def test_a_file_that_held_only_the_copy_keeps_its_line_ends(changed):
    changed.write({"shop/report.py": RENAMED.replace("\n", "\r\n")}).fn("merge")
    assert changed.read("shop/report.py").endswith("\r\n")
