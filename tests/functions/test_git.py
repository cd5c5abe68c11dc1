import pytest

from functions.git.count_commits_per_file import count_commits_per_file
from tests.support import Project


def branches(project):
    return project.git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads").split()


@pytest.fixture
def origin(project, tmp_path):
    """A remote of `project` whose default branch is release/next, though it has a main too."""
    origin = Project.create(tmp_path / "origin")
    origin.commit()
    origin.git("switch", "-c", "release/next")
    project.git("remote", "add", "-f", "origin", origin.root)
    project.git("remote", "set-head", "origin", "--auto")
    return origin


def test_find_default_branch_follows_the_remote(call, project, origin):
    assert call("find_default_branch").stdout == "release/next\n"
    project.git("update-ref", "-d", "refs/remotes/origin/release/next")
    assert call("find_default_branch", "origin").stdout == "main\n"


def test_find_default_branch_without_a_remote(call, project):
    project.commit()
    project.git("branch", "-m", "master")
    assert call("find_default_branch").stdout == "master\n"
    assert "no remote named upstream" in call("find_default_branch", "upstream", status=1).stderr
    project.git("branch", "-m", "topic")
    assert "cannot tell" in call("find_default_branch", status=1).stderr


def test_delete_merged_branches_deletes_only_merged_ones_and_only_when_told(call, project):
    project.commit()
    for name in ("fix/done", "develop", "elsewhere"):
        project.git("branch", name)
    project.git("tag", "fix/done")
    project.git("worktree", "add", "../other tree", "elsewhere")
    project.git("switch", "-c", "unmerged")
    project.commit()
    project.git("switch", "-c", "current")
    kept = ["current", "develop", "elsewhere", "main", "unmerged"]

    assert call("delete_merged_branches").stdout == "Would delete fix/done\n"
    for argument in ("", "--dry-run"):
        call("delete_merged_branches", argument, status=2)
    assert branches(project) == sorted([*kept, "fix/done"])

    commit = project.git("rev-parse", "--short", "main").strip()
    assert commit in call("delete_merged_branches", "--yes").stdout
    assert branches(project) == kept


def test_delete_merged_branches_sees_a_merge_that_is_only_fetched(call, project, origin):
    project.git("branch", "release/next", "origin/release/next")
    origin.commit()
    project.git("fetch")
    project.git("branch", "done", "origin/release/next")
    call("delete_merged_branches", "--yes")
    assert branches(project) == ["release/next"]


def test_list_largest_blobs_includes_deleted_files(call, project):
    project.write({"big  vidéo.bin": "x" * 1000, "src/mid": "x" * 200, "small": "x" * 30}).commit()
    blob = project.git("rev-parse", "HEAD:big  vidéo.bin").strip()
    project.git("rm", "big  vidéo.bin")
    project.commit()
    first, second = call("list_largest_blobs", "2", cwd="src").stdout.splitlines()
    assert first.split("\t") == ["1000", blob, "big  vidéo.bin"]
    assert second.split("\t")[::2] == ["200", "src/mid"]
    assert "usage" in call("list_largest_blobs", "0", status=2).stderr


@pytest.mark.parametrize(
    "name", ["find_default_branch", "delete_merged_branches", "list_largest_blobs"]
)
def test_shell_functions_fail_outside_a_repository(call, name):
    assert "not a git repository" in call(name, cwd="..", env={"LC_ALL": "C"}, status=1).stderr


def test_count_commits_per_file(project):
    project.write({"ancient": "", "src/año 1.py": "0"}).commit(date="2001-01-01T00:00:00")
    project.write({"src/año 1.py": "1", "b": "", "a": "", "gone": ""}).commit()
    project.git("rm", "gone")
    project.write({"src/año 1.py": "2"}).commit()
    root = str(project.root)
    counts = count_commits_per_file(folder=root)
    assert list(counts.items()) == [("src/año 1.py", 2), ("a", 1), ("b", 1)]
    assert count_commits_per_file(days=99999, top=1, folder=root) == {"src/año 1.py": 3}
    assert count_commits_per_file(folder=f"{root}/src") == {"año 1.py": 2}


def test_count_commits_per_file_refuses_bad_input(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    with pytest.raises(RuntimeError, match="not a git repository"):
        count_commits_per_file(folder=str(tmp_path))
    with pytest.raises(ValueError, match="at least 1"):
        count_commits_per_file(days=0)
