import json
import re
from pathlib import Path

import pytest

from tests.support import Project, card, carded


def lines(text):
    return re.findall(r"^- \[\[.*", text, re.MULTILINE)


@pytest.fixture
def two(project):
    return project.write({**carded("a_a"), **carded("b_b", description="Does b.")})


def test_each_new_id_adds_exactly_one_line(two):
    two.write({"MEMORY.md": "# Mine\nI rely on [[a_a_py_text]]."})
    two.fn("memory", "add", "a_a", "b_b", "b_b_py_text")
    two.fn("memory", "add", "b_b")
    assert two.read("MEMORY.md").startswith("# Mine\nI rely on [[a_a_py_text]].\n")
    assert lines(two.read("MEMORY.md")) == ["- [[b_b_py_text]] — Does b."]


def test_an_unknown_id_adds_nothing_and_gets_the_nearest(two):
    assert "b_b_py_text" in two.fn("memory", "add", "a_a", "b_b_py_txt", status=1).stderr
    assert not (two.root / "MEMORY.md").exists()


def test_only_fns_own_lines_follow_their_functions(two):
    two.fn("memory", "add", "a_a", "b_b")
    mine = "- [[gone_py_text]] — my own line\n"
    two.write({"MEMORY.md": mine + two.read("MEMORY.md").replace("- [[b", "A note\n- [[b")})
    two.write(carded("a_a", description="Reworded."))
    (two.root / "functions/text/b_b.md").write_text(card(name="b_c"))
    two.generate(keep_ranking=True)
    assert lines(two.read("MEMORY.md")) == [mine.strip(), "- [[a_a_py_text]] — Reworded."]
    assert "A note" in two.read("MEMORY.md") and "\n@MEMORY.md\n" in two.read("CLAUDE.md")


def test_past_a_hundred_the_oldest_go(project):
    names = [f"f{number}" for number in range(102)]
    project.write({"m.py": "".join(f"def {name}(): ...\n" for name in names)})
    assert "f0_py_root, f1_py_root" in project.fn("memory", "add", *names).stderr
    kept = lines(project.read("MEMORY.md"))
    assert len(kept) == 100 and "[[f2_py_root]]" in kept[0]


class TestAutoMemory:
    @pytest.fixture
    def path(self, two):
        two.write({"fn.toml": 'memory = "auto"'})
        slug = re.sub("[^A-Za-z0-9]", "-", str(two.root))
        path = Path.home() / ".claude/projects" / slug / "memory/MEMORY.md"
        path.parent.mkdir(parents=True)
        return path

    def test_a_worktree_appends_to_the_main_checkouts_file(self, two, path):
        path.write_text("- the model's note")
        two.commit()
        two.git("worktree", "add", "-q", "../other")
        Project(two.root.parent / "other").fn("memory", "add", "b_b")
        assert path.read_text() == "- the model's note\n- [[b_b_py_text]] — Does b.\n"
        two.write(carded("b_b", description="Reworded.")).generate()
        assert "Does b." in path.read_text()

    @pytest.mark.parametrize(
        "full", ["note\n" * 200, "x" * 24_990 + "\n"], ids=["lines", "characters"]
    )
    def test_it_refuses_to_pass_what_the_client_loads(self, two, path, full):
        path.write_text(full)
        assert "that the client loads" in two.fn("memory", "add", "b_b", status=1).stderr
        assert path.read_text() == full

    def test_the_clients_own_folder_setting_counts(self, two, path, tmp_path):
        settings = json.dumps({"autoMemoryDirectory": str(tmp_path / "elsewhere")})
        two.write({".claude/settings.local.json": settings}).fn("memory", "add", "b_b")
        assert lines((tmp_path / "elsewhere/MEMORY.md").read_text()) and not path.exists()


def test_a_line_dropped_for_an_unstaged_function_is_named(project):
    project.write({"MEMORY.md": "Notes\n"}).commit()
    project.write(carded("count_words")).fn("memory", "add", "count_words")
    told = project.fn("capabilities", "--keep-ranking", env={"PRE_COMMIT": "1"}).stderr
    assert "not staged. To undo: fn memory add count_words_py_text" in told
