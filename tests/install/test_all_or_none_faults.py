"""Changes to several files are all made, or none is."""

import errno
import itertools
import os
import resource
import signal

import pytest

from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from tests.faults.test_disk import disk  # noqa: F401
from tests.install.test_round_trip_faults import everything
from tests.support import carded

NEW = ("new", "count_words", "--lang", "py", "--domain", "text", "--description", "Counts words.")
LARGEST_FILE = 1_000_000
TOO_LONG = f"{'Mine ' * 200}\n" * 1100


def refused(project, *command, **options):
    before = everything(project)
    said = project.fn(*command, status=1, **options).stderr
    assert everything(project) == before
    return said


def short_of_space():
    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))


class TestCommands:
    @pytest.mark.parametrize(
        ("theirs", "cause"),
        [
            ({"CLAUDE.md": "<!-- fn:capabilities:begin -->\n"}, "CLAUDE.md:1"),
            ({"docs": "a file"}, "docs"),
            ({"docs/capabilities/README.md": "Mine"}, "will not overwrite"),
            ({"functions/broken.md": "---\nname: a\n---\n"}, "mend the cards"),
            ({".git/fn/hook.sh/x": ""}, "directory"),
        ],
    )
    def test_init_that_is_refused_late(self, project, theirs, cause):
        project.write({".claude/settings.json": "{}", **carded("a_b"), **theirs})
        assert cause in refused(project, "init", "--client", "claude,gemini")

    @pytest.mark.parametrize("command", ["init", "capabilities"])
    def test_the_last_file_does_not_fit(self, project, command):
        project.write({"CLAUDE.md": TOO_LONG, **carded("a_b")})
        assert "CLAUDE.md" in refused(project, command, preexec_fn=short_of_space)

    def test_uninstall_where_the_last_file_does_not_fit(self, project):
        project.write({"CLAUDE.md": TOO_LONG, **carded("a_b")}).fn("init")
        assert "CLAUDE.md" in refused(project, "uninstall", "--all", preexec_fn=short_of_space)
        assert (project.root / ".git/fn/hook.sh").exists()

    def test_uninstall_where_one_folder_is_read_only(self, disk):  # noqa: F811
        disk.run("mount", "--bind", "-o", "ro", "docs", "docs")
        assert "Read-only" in refused(disk, "uninstall", "--all")

    def test_new_whose_card_turns_out_broken(self, project):
        project.write({"fn.toml": 'templates_dir = "t"', "t/card.md.j2": "---\nname: a\n---\n"})
        assert "count_words.md" in refused(project, *NEW)
        assert "count_words" not in project.fn("list").stdout

    def test_two_clients_that_share_a_folder_by_a_link(self, project):
        project.write({".agents/skills/.keep": "", ".claude/.keep": ""})
        (project.root / ".claude/skills").symlink_to("../.agents/skills")
        project.fn("init", "--client", "claude,codex")
        assert project.read(".claude/skills/fn_claude/SKILL.md")

    def test_two_settings_that_are_one_file(self, project):
        project.write({".claude/settings.json": "{}", ".gemini/.keep": ""})
        (project.root / ".gemini/settings.json").symlink_to("../.claude/settings.json")
        assert "same file" in refused(project, "init", "--client", "claude,gemini")


class TestApply:
    EDITS = (
        Edit("kept.py", "old", "new"),
        Edit("a/b/made.py", None, "new"),
        Edit("gone.py", "old", None),
        Edit("a/c/made.py", None, "new"),
        Edit("last.py", "old", "new"),
    )

    @pytest.fixture
    def before(self, project):
        project.write({edit.path: edit.old for edit in self.EDITS if edit.old})
        return everything(project)

    def is_all_made(self, project):
        return project.files() == {edit.path: b"new" for edit in self.EDITS if edit.new}

    @pytest.mark.parametrize("call", ["mkdir", "fsync", "replace"])
    @pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
    @pytest.mark.parametrize("has_links", [True, False])
    def test_a_fault_at_any_step(self, project, before, monkeypatch, call, fault, has_links):
        real, changed = getattr(os, call), (project.root / "kept.py").stat().st_mtime_ns
        if not has_links:
            monkeypatch.setattr(os, "link", lambda *_: os.stat(""))
        for fatal in itertools.count():
            steps = itertools.count()

            def failing(*arguments, steps=steps, fatal=fatal):
                if next(steps) == fatal:
                    raise fault
                return real(*arguments)

            monkeypatch.setattr(os, call, failing)
            try:
                files.apply(project.repo, self.EDITS)
                break
            except (FnError, KeyboardInterrupt):
                assert everything(project) == before
                assert (project.root / "kept.py").stat().st_mtime_ns == changed
        assert fatal > 1 and self.is_all_made(project)

    def test_a_file_that_changes_meanwhile_keeps_its_change(self, project, before, monkeypatch):
        real = os.replace
        monkeypatch.setattr(
            os, "replace", lambda *paths: (real(*paths), project.write({"last.py": "theirs"}))
        )
        with pytest.raises(FnError, match=r"last\.py: changed while"):
            files.apply(project.repo, self.EDITS)
        assert everything(project) == before | {"last.py": b"theirs"}

    @pytest.mark.parametrize("path", ["last.py/inner.py", "a/b"])
    def test_a_file_and_a_folder_of_one_name(self, project, before, path):
        with pytest.raises(FnError, match=path):
            files.apply(project.repo, [*self.EDITS, Edit(path, None, "new")])
        assert everything(project) == before

    def test_ctrl_c_waits_until_all_is_made(self, project, before, monkeypatch):
        real = os.replace
        monkeypatch.setattr(
            os, "replace", lambda *paths: (real(*paths), signal.raise_signal(signal.SIGINT))
        )
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            files.apply(project.repo, self.EDITS)
        signal.signal(signal.SIGINT, usual)
        assert self.is_all_made(project)
