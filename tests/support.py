"""Scratch repositories, and the installed `fn` run in them."""

import json
import os
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

from fn_registry.core import lock
from fn_registry.core.problems import has_errors
from fn_registry.core.repo import Repo
from fn_registry.indexer.workspace import Workspace
from fn_registry.render import capabilities
from fn_registry.store import catalog
from tests import warm

CHECKOUT = Path(__file__).parents[1]
# TESTED_FN puts the process tests to another release, to show that a fault's test fails there.
FN = os.environ.get("TESTED_FN") or str(Path(sys.executable).with_name("fn"))
_READ_AT_START = ("LANG", "LC_", "PYTHON", "TZ", "COLUMNS", "TERM", "NO_COLOR", "FORCE_COLOR")


def _start_settings(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_START)}


_FIRST_SETTINGS = _start_settings(os.environ)


def card(name="slugify_title", lang="py", domain="text", description="Makes a slug.", **fields):
    """A card's text. Values are written as given, so that a test can spell them badly."""
    fields = {"name": name, "lang": lang, "domain": domain, "description": description, **fields}
    notes = fields.pop("notes", "")
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return f"---\n{lines}---\n{notes}"


def carded(name, domain="text", body="pass", **fields):
    """A Python function and its card, as a tree to write."""
    stem = f"functions/{domain}/{name}"
    source = f"def {name}(value):\n    {body}\n"
    return {f"{stem}.md": card(name=name, domain=domain, **fields), f"{stem}.py": source}


def days_ago(days):
    return (datetime.now() - timedelta(days=days)).isoformat(timespec="seconds")


def eventually(condition, seconds=30):
    """Wait for something that a background process does."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.1)
    return result


def _checked(result, status):
    assert status in (None, result.returncode), f"{result.stdout}\n{result.stderr}"
    return result


class Project:
    def __init__(self, root):
        self.root = Path(root).resolve()

    @classmethod
    def create(cls, root, git=True):
        Path(root).mkdir(parents=True)
        project = cls(root)
        if git:
            project.git("init", "-q", "-b", "main")
        return project

    @property
    def repo(self):
        return Repo(str(self.root))

    @property
    def workspace(self):
        return Workspace.find(str(self.root))

    def refresh(self, rebuild=False):
        """`fn index` without a process, which is quicker for tables of cases."""
        return self.workspace.refresh(rebuild)

    def settle(self):
        """Index again later, as a file written within the clock's last tick is always read anew."""
        time.sleep(0.05)
        self.refresh()

    def clone(self, *options):
        self.git("clone", "-q", *options, self.root.as_uri(), "../clone")
        return Project(self.root.parent / "clone")

    def wait_for_indexer(self):
        """Until one that a hook started has ended. A hook that meets its commit is silent."""
        if (self.root / ".fn/background.lock").exists():  # taking it would create .fn/
            lock.acquire(self.repo, "background").close()

    def functions(self):
        """Every function by id, after indexing."""
        self.refresh()
        with self.workspace.index() as index:
            return {function.id: function for function in catalog.load(index)}

    def generate(self, keep_ranking=False):
        """`fn capabilities` without a process. Returns the paths that changed."""
        assert not has_errors(self.refresh().problems)
        edits = capabilities.carry_out(self.workspace, keep_ranking).edits
        return [edit.path for edit in edits if edit.action != "unchanged"]

    def files(self):
        """Every file's bytes, apart from git's and the index."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        kept = (path for path in paths if path.parts[0] not in (".git", ".fn"))
        return {str(path): (self.root / path).read_bytes() for path in kept}

    def write(self, tree):
        """Write `{path: text or bytes}` exactly as given."""
        for path, content in tree.items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def run(self, *command, status=0, cwd="", env=None, stdin="", **options):
        """Run a process and assert its exit status, unless that is None."""
        result = subprocess.run(
            command,
            cwd=self.root / cwd,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        return _checked(result, status)

    def fn(self, *arguments, status=0, cwd="", env=None, stdin="", cold=False, **options):
        """Run `fn` in a warm fork; from the start with `cold`, or where a fork could differ."""
        command, env = [FN, *arguments], {**os.environ, **(env or {})}
        differs = options or "TESTED_FN" in env or _start_settings(env) != _FIRST_SETTINGS
        if cold or differs or not warm.can_run(command):
            result = self.run(*command, status=status, cwd=cwd, env=env, stdin=stdin, **options)
        else:
            result = _checked(warm.run(command, self.root / cwd, env, stdin), status)
        assert "Traceback" not in result.stderr
        return result

    def fn_json(self, command, *arguments, **options):
        return json.loads(self.fn(command, "--format", "json", *arguments, **options).stdout)

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options).stdout

    def commit(self, date=None):
        env = {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date} if date else None
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "work", env=env)
