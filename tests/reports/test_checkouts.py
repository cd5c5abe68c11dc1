import pytest

from fn_registry.clients.claude import paths
from fn_registry.core.repo import Repo
from fn_registry.reports.checkouts import Checkouts
from tests.reports.sample_transcripts import assistant, bash, lines
from tests.support import Project


def save(started_in, name, cwd=None):
    path = paths.config_dir() / "projects" / paths.project_slug(str(started_in)) / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lines({"type": "summary"}, assistant(bash("ls"), cwd=cwd or started_in)))


def names(root):
    return sorted(path.stem for path in Checkouts(Repo.find(str(root))).transcripts())


@pytest.mark.parametrize("folder", ["my-app", "my app é", "x" * 220 + "-app"], ids=len)
def test_this_repositorys_transcripts_and_no_others(tmp_path, folder):
    project = Project.create(tmp_path / folder)
    root, worktree = project.root, tmp_path.resolve() / "elsewhere"
    project.commit()
    project.git("worktree", "add", "-q", str(worktree))
    save(root, "root")
    save(root, "talk/subagents/agent")
    save(root / "web", "subfolder")
    save(root / ".claude/worktrees/gone", "removed_worktree")
    save(worktree, "worktree")
    save(worktree / "web", "worktree_subfolder")
    save(f"{root}-web", "sibling_with_the_subfolders_slug")
    save(f"{root}2", "sibling")
    save(root.with_name(folder.replace("-app", "_app").replace(" ", ".")), "sibling_with_our_slug")
    save(root.parent, "parent")
    ours = ["agent", "removed_worktree", "root", "subfolder", "worktree", "worktree_subfolder"]
    assert names(root) == names(worktree) == ours


def test_the_clients_folder_can_be_moved(project, tmp_path, monkeypatch):
    save(project.root, "at_home")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))
    assert names(project.root) == []
    save(project.root, "moved")
    assert names(project.root) == ["moved"]


def test_transcripts_copied_into_our_folder_are_ours(project):
    save(project.root, "copied", cwd="/old/place")
    assert names(project.root) == ["copied"]


def test_a_root_below_the_top_of_git(project):
    project.write({"api/fn.toml": ""})
    save(project.root / "api", "ours")
    save(project.root / "web", "theirs")
    assert names(project.root / "api") == ["ours"]


@pytest.mark.parametrize(
    ("path", "started_in", "expected"),
    [
        ("{root}", "{root}/web", ""),
        ("{root}/a/b.py", "{root}/web", "a/b.py"),
        ("{root}-old/a.py", "{root}", None),
        ("{root}/../a.py", "{root}", None),
        ("/Users/ana/shop/a/b.py", "/Users/ana/shop", "a/b.py"),
        ("/Users/ana/repo/a/b.py", "/Users/ana/repo/web", "a/b.py"),
        ("/Users/ana/repo/oslo/a/b.py", "/Users/ana/repo/oslo", "a/b.py"),
        ("/Users/ana/repo/.trees/4/web/b.py", "/Users/ana/repo/.trees/4/web", "web/b.py"),
        ("/tmp/a.py", "/Users/ana/shop", None),
    ],
)
def test_paths_become_relative_to_their_checkout(project, path, started_in, expected):
    project.write({"web/index.html": ""})
    path, started_in = (text.format(root=project.root) for text in (path, started_in))
    assert Checkouts(project.repo).relative(path, started_in) == expected
