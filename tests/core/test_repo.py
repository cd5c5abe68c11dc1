import pytest

from fn_registry.core.repo import Repo
from tests.support import Project, carded


def test_the_root_is_the_nearest_folder_with_git_or_settings(project):
    project.write({"a/b/x": "", "sub/fn.toml": "", "sub/c/x": ""})
    assert Repo.find(str(project.root / "a/b")).root == str(project.root)
    nested = Repo.find(str(project.root / "sub/c"))
    assert (nested.root, nested.shared_dir) == (str(project.root / "sub"), project.repo.shared_dir)


def test_worktrees_share_user_data_but_not_the_index(project):
    project.commit()
    project.git("worktree", "add", "-q", "../other")
    other = Repo.find(str(project.root.parent / "other"))
    assert other.shared_dir == str(project.root / ".git/fn")
    assert other.index_path == str(project.root.parent / "other/.fn/registry.db")


def test_the_index_stays_out_of_git(project):
    project.write(carded("slugify_title")).commit()
    project.fn("index")
    assert project.git("status", "--porcelain") == ""


@pytest.mark.parametrize("git", [True, False], ids=["no commits", "no git"])
def test_a_path_with_spaces_and_accents_in_the_c_locale(tmp_path, git):
    project = Project.create(tmp_path / "mi año 100% #1?", git=git)
    project.write(
        carded("saludar_niño", body="return f'hola {value}'", description="Saluda al niño")
    )
    env = {"LANG": "C", "LC_ALL": "C"}
    project.fn("init", env=env)
    assert "Saluda al niño" in project.read("CLAUDE.md")
    assert project.fn("run", "saludar_niño", "ñu", env=env, cwd="functions").stdout == "hola ñu\n"
    assert (
        project.fn_json("match", "saluda niño", env=env)["top"][0]["id"] == "saludar_niño_py_text"
    )
    assert project.fn_json("doctor", env=env)["ok"]


def test_accents_where_python_is_held_to_ascii(project):
    description = "Saluda al niño"
    project.write(carded("saludar_nino", description=description))
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.fn("init", env=env)
    assert description in project.read("CLAUDE.md")
    assert description in project.fn("match", "saluda", env=env).stdout
    assert project.fn_json("doctor", env=env)["ok"]
