import pytest

from tests.support import Project, card, carded

HELPER = 'def count_words(text):\n    """Counts words."""\n    return len(text.split())\n'


@pytest.fixture
def host(project, tmp_path):
    """A repository whose generated files were written before it got a submodule."""
    inner = Project.create(tmp_path / "inner")
    pointing = card("read_table", entry_point="src/tables.py")
    inner.write({"words.py": HELPER, "functions/read_table.md": pointing})
    inner.write({"src/tables.py": "def read_table(path):\n    return path\n"})
    inner.write(carded("slugify_title", body="return 'theirs'")).commit()
    project.write(carded("slugify_title", body="return 'ours'")).generate()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, "kit")
    project.commit()
    return project


def test_its_functions_are_found_and_run(host):
    assert host.fn_json("match", "count the words")["top"][0]["path"] == "kit/words.py"
    assert host.fn("run", "count_words", "a b").stdout == "2\n"
    assert host.fn_json("show", "read_table")["path"] == "kit/src/tables.py"


def test_it_takes_no_id_from_the_repository(host):
    [theirs] = [f for f in host.fn_json("list") if f["path"].startswith("kit/functions/text")]
    assert host.fn("run", "slugify_title_py_text", "x").stdout == "ours\n"
    assert host.fn(*theirs["usage"].split()[1:], "x").stdout == "theirs\n"


def test_committed_files_are_the_same_with_and_without_it(host):
    host.write({"kit/functions/broken.md": card(description=None)})
    assert host.generate() == []
    assert "`include`" in host.fn("memory", "add", "count_words", status=1).stderr
    host.git("submodule", "deinit", "-q", "-f", "kit")
    host.fn("capabilities", "--check")
    assert [function["id"] for function in host.fn_json("list")] == ["slugify_title_py_text"]


def test_include_brings_it_into_them(host):
    host.write({"fn.toml": 'include = ["kit/words.py"]'}).generate()
    assert "`kit/words.py`" in host.read("CLAUDE.md")
