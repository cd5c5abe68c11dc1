"""Repositories in which `fn` and `git` are Windows' own programs, under Wine."""

import json
import os
import subprocess

import pytest

from tests.support import CHECKOUT, Project

WINE = CHECKOUT / ".wine"


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


class OnWindows(Project):
    def wine(self, *command, env=None, **options):
        folders = (WINE / name for name in ("venv/Scripts", "git", "python/Library/bin"))
        ours = {"WINEPATH": ";".join(map(windows_path, folders)), **(env or {})}
        ours["TEST_PROFILE"] = windows_path(os.environ["HOME"])
        return self.run("wine", *command, env=ours, **options)

    def fn(self, *arguments, **options):
        result = self.wine("fn", *arguments, **options)
        assert "Traceback" not in result.stderr
        return result

    def python(self, code, *arguments, **options):
        (script := self.root.parent / "script.py").write_text(code)
        return self.wine("python", windows_path(script), *arguments, **options).stdout

    def hook(self, *options, event="PreToolUse", session="one", cwd="", env=None, **fields):
        payload = {"hook_event_name": event, "session_id": session, **fields}
        sent = json.dumps({"cwd": windows_path(self.root / cwd), **payload})
        result = self.fn("hook", *options, stdin=sent, env=env)
        assert result.stderr == ""
        return (
            result.stdout and json.loads(result.stdout)["hookSpecificOutput"]["additionalContext"]
        )

    def wait_for_indexer(self):
        self.python(
            "from fn_registry.core import lock, repo\n"
            "lock.acquire(repo.Repo.find('.'), 'background').close()"
        )


@pytest.fixture(scope="session", autouse=True)
def wine_server():
    """It would otherwise start for each program, and keep that program's pipes open."""
    os.environ.update(WINEPREFIX=str(WINE / "prefix"), WINEDEBUG="-all", LANG="C.UTF-8")
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent=30"], **quiet)
    subprocess.run(["wine", "cmd", "/c", "exit"], check=True, **quiet)


@pytest.fixture
def shop(tmp_path):
    return OnWindows.create(tmp_path / "my café")
