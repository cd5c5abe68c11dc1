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

HOMES = ("CODEX_", "COPILOT_", "GEMINI_", "CURSOR_")

# What `make test` leaves to `make test-slow`, by the start of its id below tests/: files and tests
# that take several seconds. Every folder keeps quick tests.
SLOW = (
    "check/test_gate_faults.py",
    "cli/test_doctor.py",
    "clients/test_client_faults.py",
    "clients/test_hook_faults.py",
    "clients/test_others.py::TestInstalling",
    "core/test_repo.py::test_a_path_with_spaces_and_accents",
    "core/test_repo.py::test_accents_where_python_is_held_to_ascii",
    "curation/test_deprecation.py::test_a_rewrite_hears_of_the_successor",
    "curation/test_deprecation_faults.py",
    "curation/test_libraries.py",
    "curation/test_moves.py::test_it_keeps_its_place",
    "curation/test_muting.py::test_the_layout_is_kept",
    "faults/test_concurrency.py",
    "faults/test_disk.py",
    "faults/test_kills.py",
    "faults/test_limits.py",
    "faults/test_machine_faults.py",
    "hooks/test_briefing.py",
    "hooks/test_refresh.py",
    "hooks/test_respond.py::test_a_payload_that_never_ends",
    "hooks/test_respond.py::test_past_the_deadline",
    "hooks/test_respond.py::test_without_a_sound_index",
    "hooks/test_review.py::test_however_it_was_written",
    "hooks/test_review_faults.py",
    "indexer/test_update.py::test_any_series_of_updates",
    "install/test_all_or_none_faults.py",
    "install/test_round_trip_faults.py",
    "install/test_user_wide.py::TestInARepository",
    "languages/test_import_faults",
    "match/test_any_text.py",
    "match/test_one_judge.py",
    "match/test_quality.py",
    "mcp/test_server.py::test_the_tools",
    "release/test_interface.py::test_copies_of_the_releases_templates",
    "release/test_interface.py::test_json_keys",
    "release/test_interface.py::test_mcp_tools",
    "release/test_stored.py",
    "render/test_faults.py",
    "reports/test_draft_faults.py",
    "reports/test_from_gap.py",
    "reports/test_monitor_faults.py",
    "running/test_python_caller.py",
    "sources/test_look_alike_faults.py",
    "tasks/test_task_faults.py",
    "test_packaging.py",
    "test_pre_commit.py",
    "test_tutorial.py",
)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def scratch_environment(tmp_path_factory, monkeypatch):
    """No test sees the developer's home, git settings, agent session or running commit."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "CLAUDE", "FN_", "PRE_COMMIT", "XDG_", "VIRTUAL_ENV", *HOMES)):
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
