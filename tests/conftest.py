import os
import shutil
import sys

import pytest
from hypothesis import settings

from fn_registry.core.tree import Tree
from fn_registry.sources import discovery
from tests.agent import Agent, own_functions
from tests.support import Project

sys.dont_write_bytecode = False  # or every run would rewrite every test's assertions again
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_environment(tmp_path_factory, monkeypatch):
    """No test sees the developer's home, git settings, agent session or running commit."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "CLAUDE", "FN_", "PRE_COMMIT", "XDG_", "VIRTUAL_ENV")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    if shutil.which("claude"):  # `fn doctor` would start it, to learn its version
        stand_in = Project(tmp_path_factory.mktemp("bin")).write({"claude": "#!/bin/sh\n"})
        (stand_in.root / "claude").chmod(0o755)
        monkeypatch.setenv("PATH", str(stand_in.root), prepend=os.pathsep)
    # A busy test machine must not silence a hook.
    monkeypatch.setenv("FN_DEADLINE_MS", "20000")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def project(tmp_path):
    """An empty git repository."""
    return Project.create(tmp_path / "repo")


@pytest.fixture(scope="session")
def snapshots():
    return {}


@pytest.fixture
def prebuilt(project, snapshots, tmp_path_factory):
    """`project` as `build(project)` leaves it, built once a run and then copied, less its index."""

    def fill(build):
        if build in snapshots:
            shutil.rmtree(project.root)
            shutil.copytree(snapshots[build], project.root, symlinks=True)
        else:
            build(project)
            shutil.rmtree(project.root / ".fn", ignore_errors=True)
            copy = tmp_path_factory.mktemp("snapshot") / "repo"
            snapshots[build] = shutil.copytree(project.root, copy, symlinks=True)
        project.git("update-index", "-q", "--refresh", status=None)
        return project

    return fill


def _install(project):
    project.write(own_functions()).commit()
    project.fn("init")
    project.commit()


@pytest.fixture
def indexed(prebuilt):
    """Like `prebuilt`, with an index."""

    def fill(build):
        project = prebuilt(build)
        project.refresh()
        return project

    return fill


@pytest.fixture
def installed(indexed):
    """A committed repository with this project's own functions, after `fn init`."""
    return indexed(_install)


@pytest.fixture
def agent_in(indexed):
    """An agent in a repository that `build` makes and installs `fn` in."""
    return lambda build: Agent(indexed(build))


@pytest.fixture
def agent(installed):
    return Agent(installed)


@pytest.fixture
def read(tmp_path):
    """What is found in one file, by symbol. `beside` holds the repository's other files."""

    def found(path, text, beside=None):
        files = {path: text, **(beside or {})}
        tree = Tree(Project(tmp_path).write(files).repo, files)
        return {function.symbol: function for function in discovery.read(tree, path, [])}

    return found
