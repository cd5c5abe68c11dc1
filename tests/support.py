"""Scratch repositories, and the installed `fn` run in them as a real process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from fn_registry.repo import Repo

CHECKOUT = Path(__file__).parents[1]
FN = str(Path(sys.executable).with_name("fn"))


def card(name="slugify_title", lang="py", domain="text", description="Makes a slug.", **fields):
    """A card's text. Values are written as given, so that a test can spell them badly."""
    fields = {"name": name, "lang": lang, "domain": domain, "description": description, **fields}
    notes = fields.pop("notes", "")
    lines = "".join(f"{key}: {value}\n" for key, value in fields.items() if value is not None)
    return f"---\n{lines}---\n{notes}"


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
        assert status in (None, result.returncode), f"{result.stdout}\n{result.stderr}"
        return result

    def fn(self, *arguments, **options):
        result = self.run(FN, *arguments, **options)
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
