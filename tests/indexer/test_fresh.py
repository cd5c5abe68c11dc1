from tests.support import Project, carded, days_ago


def fresh(project):
    project.refresh()
    with project.workspace.index() as index:
        return [function_id.removesuffix("_py_text") for function_id, _ in index.meta("fresh")]


def test_created_decides_when_it_is_given(project):
    project.write(carded("a_old", created=days_ago(8))).write(carded("b_week", created=days_ago(7)))
    project.write(carded("c_new", created=days_ago(0))).write(
        carded("d_typo", created="2999-01-01")
    )
    assert fresh(project) == ["c_new", "b_week"]


def test_otherwise_the_last_commit_older_than_a_week(project):
    project.write({**carded("a_old"), "lib/m.py": "def old_one(): ...\n"}).commit(days_ago(30))
    project.write(carded("b_recent")).commit(days_ago(2))
    project.write({"lib/m.py": "def old_one(): ...\ndef new_one(): ...\n"})
    project.write(carded("a_old", description="Reworded"))
    assert fresh(project) == ["b_recent", "new_one_py_lib"]


def test_a_moved_function_is_not_fresh(project):
    project.write(carded("a_old")).commit(days_ago(30))
    project.git("mv", "functions/text", "functions/moved")
    assert fresh(project) == []


def test_in_a_young_or_shallow_clone_head_stands_in(project, tmp_path):
    project.write(carded("a_old")).commit(days_ago(30))
    project.write(carded("b_recent")).commit(days_ago(2))
    project.git("clone", "-q", "--depth=1", project.root.as_uri(), str(tmp_path / "shallow"))
    assert fresh(Project(tmp_path / "shallow").write(carded("c_new"))) == ["c_new"]


def test_with_no_commit_only_created_counts(project):
    assert fresh(project.write({**carded("a_b"), **carded("c_d", created=days_ago(1))})) == ["c_d"]
