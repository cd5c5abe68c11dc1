import hashlib
import os
import re

import pytest

from functions.files.find_duplicate_files import find_duplicate_files
from functions.files.write_file_atomically import write_file_atomically

DIGEST = hashlib.sha256(b"release").hexdigest()


def test_backup_file_keeps_content_mode_and_time(call, project):
    original = project.write({"-my notes": "text"}).root / "-my notes"
    original.chmod(0o640)
    os.utime(original, (1000, 1000))
    backup = call("backup_file", "-my notes").stdout.rstrip("\n")
    assert re.fullmatch(r"-my notes\.\d{8}-\d{6}\.bak", backup)
    assert project.read(backup) == project.read("-my notes") == "text"
    info = (project.root / backup).stat()
    assert (info.st_mode & 0o777, info.st_mtime) == (0o640, 1000)


def test_backup_file_twice_in_a_second_keeps_both(call, project, stand_in):
    stand_in("date", "echo NOW")
    for text in ("first", "second"):
        project.write({"a": text})
        call("backup_file", "a")
    assert (project.read("a.NOW.bak"), project.read("a.NOW-2.bak")) == ("first", "second")


def test_backup_file_leaves_no_false_backup(call, project, stand_in):
    project.write({"a": "text"})
    stand_in("cp", "exit 1")
    assert call("backup_file", "a", status=1).stdout == ""
    assert "not a file" in call("backup_file", ".git", status=1).stderr
    assert "usage" in call("backup_file", status=2).stderr
    assert sorted(os.listdir(project.root)) == [".git", "a"]


def test_verify_sha256_checksum_accepts_the_usual_spellings(call, project):
    project.write({"-a\\b c": "release"})
    for digest in (DIGEST, DIGEST.upper(), f"sha256:{DIGEST}", f"{DIGEST}\r"):
        assert call("verify_sha256_checksum", "-a\\b c", digest).stdout == ""


def test_verify_sha256_checksum_fails_on_anything_else(call, project):
    project.write({"a": "truncated"})
    assert f"expected {DIGEST}" in call("verify_sha256_checksum", "a", DIGEST, status=1).stderr
    assert "not a file" in call("verify_sha256_checksum", "b", DIGEST, status=1).stderr
    for digest in ("", DIGEST[:40]):
        assert "usage" in call("verify_sha256_checksum", "a", digest, status=2).stderr


def test_find_duplicate_files(project, monkeypatch):
    project.write({"a": "one", "sub/b": "one", "same size": "two", ".git/c": "one"})
    project.write({"x": "longer", "y": "longer", "empty": "", "empty too": ""})
    monkeypatch.chdir(project.root)
    os.symlink("a", "soft")
    os.symlink("nowhere", "dangling")
    os.link("same size", "hard")
    assert find_duplicate_files() == [["./x", "./y"], ["./a", "./sub/b"]]
    assert find_duplicate_files(min_bytes=4) == [["./x", "./y"]]
    with pytest.raises(FileNotFoundError):
        find_duplicate_files("missing")


def test_write_file_atomically_creates_an_ordinary_file(tmp_path):
    write_file_atomically(str(tmp_path / "new"), "é\r\n")
    (tmp_path / "plain").touch()
    assert (tmp_path / "new").read_bytes() == "é\r\n".encode()
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_write_file_atomically_keeps_mode_and_link_and_spares_a_reader(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o750)
    link.symlink_to("target")
    with target.open() as reader:
        write_file_atomically(str(link), "new")
        assert reader.read() == "old"
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o750)


@pytest.mark.parametrize(
    "path, text, message",
    [("a", "\ud800", "encode"), ("pipe", "", "not a regular file"), ("no/a", "", "no such folder")],
)
def test_write_file_atomically_changes_nothing_when_it_fails(tmp_path, path, text, message):
    (tmp_path / "a").write_text("old")
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises((ValueError, OSError), match=message):
        write_file_atomically(str(tmp_path / path), text)
    assert (tmp_path / "a").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a", "pipe"]


@pytest.mark.skipif(os.getuid() == 0, reason="root may write any file")
def test_write_file_atomically_respects_a_read_only_file(tmp_path):
    (tmp_path / "a").touch(mode=0o444)
    with pytest.raises(PermissionError, match="not writable"):
        write_file_atomically(str(tmp_path / "a"), "new")
