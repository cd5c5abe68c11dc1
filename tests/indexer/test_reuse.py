"""What has been read once is not read again, and many files are read side by side."""

from fn_registry.indexer import workers
from tests.support import Project, carded


def modules(count, word="one"):
    source = 'def {0}_{1}(text):\n    """Number {1}."""\n    return text * {1}\n'
    return {f"lib/m{n}.py": source.format(word, n) for n in range(count)}


def settled(project):
    """Index until no file's time is too recent to be trusted."""
    while project.refresh().files_read:
        pass


def test_a_file_written_again_with_the_same_bytes_is_not_read(project):
    settled(project.write(modules(3)))
    project.write(modules(3) | modules(1, "two"))
    assert list(project.functions()) == ["one_1_py_lib", "one_2_py_lib", "two_0_py_lib"]


def test_a_new_worktree_reads_only_what_differs_from_its_sibling(project):
    project.write(modules(20) | carded("slugify_title")).commit()
    project.git("worktree", "add", "-q", "../other")
    other = Project(project.root.parent / "other").write(modules(1, "two"))
    (other.root / "lib/m1.py").unlink()
    settled(project.write({"lib/only_here.py": "def stay(): pass\n"}))
    assert other.refresh().files_read == 1
    seeded = other.functions()
    assert other.refresh(rebuild=True).files_read == 21
    assert other.functions() == seeded and "two_0_py_lib" in seeded


def test_workers_give_what_one_process_gives(project, monkeypatch):
    project.write(modules(60) | {"lib/broken.py": "def broken(:\n"})
    problems = project.fn_json("index")["problems"]
    together = project.functions()
    monkeypatch.setattr(workers, "_MAX_WORKERS", 1)
    assert len(project.refresh(rebuild=True).problems) == len(problems) == 1
    assert project.functions() == together and len(together) >= 60


def test_the_index_of_a_check_alone_is_made_whole_by_the_next_command(project):
    project.write(carded("slugify_title")).commit()
    project.fn("check")
    assert project.fn_json("match", "slug")["top"][0]["id"] == "slugify_title_py_text"
    project.write(carded("count_words", description="Counts words.")).fn("check")
    assert not project.fn_json("index")["rebuilt"]
    assert project.fn_json("match", "count words")["top"][0]["id"] == "count_words_py_text"
