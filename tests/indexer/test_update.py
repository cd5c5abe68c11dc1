import os
import random
import shutil
import sqlite3

import pytest

from fn_registry.indexer import update
from tests.support import card, carded


def module(*names):
    return "".join(f'def {name}(x):\n    """Does {name}."""\n    return x\n\n' for name in names)


def test_only_what_changed_is_read(project):
    project.write({**carded("a_b"), **carded("c_d"), "lib/m.py": module("one")})
    project.settle()
    assert project.refresh().files_read == 0
    project.write({"lib/m.py": module("one", "two")})
    outcome = project.refresh()
    assert (outcome.files_read, outcome.functions, outcome.rebuilt) == (1, 4, False)


def test_a_file_replaced_by_an_older_one_of_the_same_size_is_seen(project):
    path = project.write({"m.py": module("one")}).root / "m.py"
    project.settle()
    before = path.stat()
    path.write_text(module("two"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(project.functions()) == ["two_py_root"]


def test_a_deleted_file_goes_before_git_is_told(project):
    project.write({"m.py": module("one")}).commit()
    project.refresh()
    (project.root / "m.py").unlink()
    assert project.functions() == {}


def _overwrite_middle(path):
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(b"\xff" * 20_000)


def _execute(statement):
    def damage(path):
        db = sqlite3.connect(path, isolation_level=None)
        db.execute(statement)
        db.close()

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 100),
        _overwrite_middle,
        _execute("DROP TABLE functions_fts"),
        _execute("""UPDATE meta SET value = '"0.0.0/0"' WHERE key = 'format'"""),
    ],
    ids=["missing", "empty", "garbage", "overwritten", "table dropped", "outdated"],
)
@pytest.mark.parametrize("command", [["list"], ["match", "slug title"]], ids=["list", "match"])
def test_any_command_rebuilds_an_unusable_index(project, damage, command):
    project.write(carded("slugify_title")).refresh()
    damage(project.root / ".fn/registry.db")
    assert "slugify_title_py_text" in project.fn(*command).stdout


def test_there_are_no_wal_files(project):
    project.write(carded("a_b")).refresh()
    project.write(carded("c_d")).refresh()
    db = sqlite3.connect(project.repo.index_path)
    assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert db.execute("SELECT count(*) FROM functions, functions_fts LIMIT 1").fetchone()[0]
    db.close()
    assert not [name for name in os.listdir(project.root / ".fn") if name.endswith(("wal", "shm"))]


def test_a_card_replaces_the_found_function_for_as_long_as_it_exists(project):
    project.write({"lib/m.py": module("one", "two")}).refresh()
    project.write({"one.md": card(name="take_one", entry_point="lib/m.py", symbol="one")})
    assert list(project.functions()) == ["take_one_py_text", "two_py_lib"]
    (project.root / "one.md").unlink()
    assert list(project.functions()) == ["one_py_lib", "two_py_lib"]


def test_a_half_written_file_keeps_its_entries(project):
    project.write({"lib/m.py": module("one"), **carded("slugify_title")}).commit()
    before = project.functions()
    project.write({"lib/m.py": "def one(:\n", "functions/text/slugify_title.py": "def slug("})
    result = project.fn("index")
    assert "lib/m.py:1: note" in result.stderr
    assert project.functions() == before
    shutil.rmtree(project.root / ".fn")
    assert project.functions() == before


def test_discovery_can_be_turned_off_and_on(project):
    project.write({"lib/m.py": module("one"), **carded("a_b")}).refresh()
    assert list(project.write({"fn.toml": "discover = false"}).functions()) == ["a_b_py_text"]
    assert len(project.write({"fn.toml": ""}).functions()) == 2


class TestIds:
    def test_the_same_name_in_another_folder_changes_no_id(self, project):
        project.write({"b/util/m.py": module("one")}).refresh()
        project.write({"a/util/m.py": module("one")})
        assert list(project.functions()) == ["one_py_a_util", "one_py_b_util"]

    def test_a_clash_in_one_folder_adds_the_files_stem(self, project):
        project.write({"lib/a.py": module("one"), "lib/b.py": module("one")})
        functions = project.functions()
        assert list(functions) == ["one_py_lib", "one_py_lib__b"]
        assert functions["one_py_lib__b"].domain == "lib__b"
        (project.root / "lib/a.py").unlink()
        assert list(project.functions()) == ["one_py_lib"]

    def test_between_folders_with_one_slug_the_published_file_keeps_its_id(self, project):
        project.write({"a_b/m.py": module("one")}).generate()
        project.write({"a/b/m.py": module("one")})
        assert project.functions()["one_py_a_b"].path == "a_b/m.py"
        project.commit()
        project.refresh(rebuild=True)
        assert project.functions()["one_py_a_b"].path == "a_b/m.py"


def term_counts(project):
    with project.workspace.index() as index:
        return dict(index.db.execute("SELECT term, functions FROM terms WHERE functions"))


def test_any_series_of_updates_equals_a_rebuild(project):
    rng = random.Random(1)
    names, sources = ("one", "two", "three"), ("lib/a.py", "lib/b.py", "app/c.py")
    for _ in range(40):
        for _ in range(rng.randint(1, 3)):
            path = rng.choice((*sources, "x.md", "y.md", "lib/__init__.py"))
            if rng.random() < 0.3:
                (project.root / path).unlink(missing_ok=True)
            elif path.endswith(".md"):
                fields = {"entry_point": rng.choice(sources), "symbol": rng.choice(names)}
                project.write({path: card(name=path[0] + rng.choice(names), **fields)})
            else:
                project.write({path: module(*rng.sample(names, rng.randint(0, 3)))})
        updated = project.functions()
        assert update.damage(project.repo) == ""
        if rng.random() < 0.4:
            counted = term_counts(project)
            project.refresh(rebuild=True)
            assert (project.functions(), term_counts(project)) == (updated, counted)
