import re
import shutil
import sys

import pytest

from fn_registry.core import files
from fn_registry.core.errors import FnError
from fn_registry.render import capabilities, limits
from fn_registry.usage_log import log
from tests.support import Project, card, carded, days_ago

PAGES = "docs/capabilities"
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="no limit on memory elsewhere")


def listed(project):
    """The names in the block, in order."""
    return re.findall(r"^- `(\w+?)_py_\w+`", project.read("CLAUDE.md"), re.MULTILINE)


def use(project, name, times=1):
    for _ in range(times):
        log.record_run(project.repo, session="s", function_id=f"{name}_py_text")


@pytest.fixture
def three(project):
    return project.write({**carded("a_a"), **carded("b_b"), **carded("c_c")})


def test_ranking_is_by_use_then_references_then_id(three):
    three.generate()
    assert listed(three) == ["a_a", "b_b", "c_c"]
    three.write({"job.py": "from functions.text.c_c import c_c\n\nc_c(1)\n"}).generate()
    assert listed(three) == ["c_c", "a_a", "b_b"]
    use(three, "b_b")
    three.generate()
    assert listed(three) == ["b_b", "c_c", "a_a"]


def test_twenty_are_listed_and_ten_more_if_they_are_new(project):
    for number in range(40):
        project.write(carded(f"f{number:02}", created=days_ago(1 if number >= 25 else 30)))
    project.generate()
    assert listed(project)[:20] == [f"f{number:02}" for number in range(20)]
    assert len(listed(project)) == 30 and all(name >= "f25" for name in listed(project)[20:])
    assert project.generate(keep_ranking=True) == []


def test_keep_ranking_refreshes_text_drops_what_is_gone_and_pages_new_cards(three):
    use(three, "c_c")
    three.generate()
    use(three, "a_a", 5)
    three.write({**carded("a_a", description="Reworded."), **carded("d_d", domain="net")})
    for suffix in (".md", ".py"):
        (three.root / f"functions/text/b_b{suffix}").unlink()
    three.generate(keep_ranking=True)
    assert listed(three) == ["c_c", "a_a"]
    assert "Reworded." in three.read("CLAUDE.md") and "d_d" in three.read(f"{PAGES}/net.md")


def test_check_ignores_usage_call_sites_new_code_and_shallow_clones(three, tmp_path):
    three.write({"lib/m.py": "def found(): ...\n"}).commit(days_ago(30))
    three.write(carded("d_d")).generate()
    three.commit(days_ago(1))
    use(three, "c_c", 9)
    three.write({"job.py": "from functions.text.b_b import b_b\n\ndef more(): b_b(1)\n"})
    three.write({"lib/m.py": "\n\ndef found():\n    return 'another body'\n"})
    three.fn("capabilities", "--check")
    three.git("clone", "-q", "--depth=1", three.root.as_uri(), str(tmp_path / "shallow"))
    Project(tmp_path / "shallow").fn("capabilities", "--check")


def test_check_prints_a_diff_and_writes_nothing(three):
    three.generate()
    before = three.write(carded("a_a", description="Reworded.")).files()
    result = three.fn("capabilities", "--check", status=1)
    assert "-Makes a slug.\n+Reworded." in result.stdout and "--keep-ranking" in result.stderr
    assert three.files() == before


def test_emit_prints_the_block_and_writes_nothing(three):
    before = three.files()
    block = three.fn("doctor", "capabilities", "--emit-claude-md").stdout
    assert three.files() == before
    three.generate()
    assert block == three.read("CLAUDE.md")


def test_under_pre_commit_untracked_files_are_left_out(three):
    three.generate()
    three.commit()
    three.write({**carded("d_d"), "functions/broken.md": "---\n", "MEMORY.md": "Mine\n"})
    three.fn("capabilities", "--check", env={"PRE_COMMIT": "1"})


def test_a_merge_conflict_in_generated_text_is_regenerated(three):
    three.generate()
    three.commit()
    for branch, name in (("left", "d_d"), ("right", "e_e")):
        three.git("checkout", "-q", "-b", branch, "main")
        three.write({**carded(name), **carded(f"{name}_net", domain="net")}).generate()
        three.fn("memory", "add", name)
        three.commit()
    three.git("merge", "left", status=1)
    assert "<<<<<<<" in three.read("CLAUDE.md") + three.read(f"{PAGES}/net.md")
    three.generate(keep_ranking=True)
    assert not [
        path for path, text in three.files().items() if b"<<<<<" in text or b"=====" in text
    ]
    assert {"d_d", "e_e"} <= set(listed(three)) and three.read("MEMORY.md").count("[[") == 2


class TestBudget:
    def write(self, project, count, name="f", groups=1):
        long = {"description": "word " * 60, "signature": f"f({'arg, ' * 40})"}
        for n in range(count):
            fields = {"name": f"{name}{n:02}", "domain": f"area{n % groups}", **long}
            project.write({f"functions/{n}.md": card(created=days_ago(1), **fields)})
        project.generate()
        assert len(project.read("CLAUDE.md")) <= 6000
        assert project.generate(keep_ranking=True) == []
        return project.read("CLAUDE.md")

    def test_lines_are_shortened_first(self, project):
        block = self.write(project, 30)
        assert len(listed(project)) == 30 and "…" in block and "area0.md" in block

    def test_then_groups_give_way_to_a_link(self, project):
        block = self.write(project, 99, groups=99)
        assert len(listed(project)) == 30 and "area0.md" not in block and "README.md" in block

    def test_then_the_lowest_lines_go_but_no_id_is_cut(self, project):
        self.write(project, 30, name="n" * 140)
        assert 10 < len(listed(project)) < 30 and listed(project)[0] == "n" * 140 + "00"


class TestPages:
    def test_a_page_has_what_a_caller_needs(self, project):
        fields = {"params": "[{name: value, desc: The title}]", "group": "[text, Web Tools]"}
        project.write(carded("a_a", notes="## Example\n\n```\na_a(1)\n```\n", **fields)).generate()
        page = project.read(f"{PAGES}/web-tools.md")
        for part in (
            "Makes a slug.",
            "a_a(value)",
            "fn run a_a_py_text",
            "The title",
            "\na_a(1)\n",
        ):
            assert part in page
        assert "`functions/text/a_a.py`" in page
        assert "(web-tools.md)" in project.read(f"{PAGES}/README.md")

    def test_only_fns_own_page_is_removed(self, three):
        three.write({f"{PAGES}/notes.md": "Mine\n", **carded("d_d", domain="net")}).generate()
        three.write({f"{PAGES}/quoting.md": "Pages start with\n" + three.read(f"{PAGES}/net.md")})
        shutil.rmtree(three.root / "functions/net")
        three.generate(keep_ranking=True)
        names = sorted(path.name for path in (three.root / PAGES).iterdir())
        assert names == ["README.md", "notes.md", "quoting.md", "text.md"]

    def test_a_users_file_is_never_overwritten(self, three):
        before = three.write({f"{PAGES}/text.md": "Mine\n"}).files()
        with pytest.raises(FnError, match=r"text\.md: fn did not write this file"):
            three.generate()
        assert three.files() == before

    def test_a_group_cannot_take_the_index_pages_place(self, project):
        project.write(
            {**carded("a_a", group="[README, index]"), "fn.toml": 'docs_dir = "ref"'}
        ).generate()
        names = {path.name.lower() for path in (project.root / "ref").iterdir()}
        assert len(names) == 3 and "index.md" not in names

    def test_no_link_of_a_card_reaches_a_page(self, project):
        notes = "## Example\n\nSee [the source](../../x.py) and `x`.\n\n### More\n\n![a](b.png)\n"
        project.write(carded("a_a", description="Like [b](../b.md)", notes=notes)).generate()
        assert not re.search(r"(?<!\\)\]\(", project.read(f"{PAGES}/text.md"))


class TestTemplates:
    def override(self, project, name, text):
        return project.write({"fn.toml": 'templates_dir = "tpl"', f"tpl/{name}": text})

    def test_an_override_in_any_layout_keeps_its_ranking(self, three):
        use(three, "c_c")
        three.write({"lib/m.py": "def found(): ...\n"})
        self.override(three, "block.md.j2", "Use {{ top | map(attribute='name') | join(', ') }}.")
        self.override(three, "group.md.j2", "{{ group.functions | length }} here").generate()
        assert "Use c_c, a_a, b_b, found." in three.read("CLAUDE.md")
        use(three, "a_a", 5)
        assert three.generate(keep_ranking=True) == []

    @pytest.mark.parametrize(
        "text", ["\n{{ top.__class__.__mro__ }}", "\n{% if %}", "\n{{ missing }}", "\n{{ 1 / 0 }}"]
    )
    def test_an_unsafe_or_broken_one_is_refused_with_its_line(self, three, text):
        result = self.override(three, "block.md.j2", text).fn("capabilities", status=1)
        assert "tpl/block.md.j2:2: error" in result.stderr
        assert not (three.root / "docs").exists()

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            (
                "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
                "runs",
            ),
            ("{{ 9 ** (9 ** 9) }}", "range"),
            pytest.param("{{ 'x' * 9999999999 }}", "memory", marks=ON_LINUX),
            pytest.param("{{ docs | center(9999999999) }}", "memory", marks=ON_LINUX),
        ],
    )
    def test_one_that_would_never_end_is_stopped(self, three, monkeypatch, text, cause):
        monkeypatch.setattr(limits, "SECONDS", 0.3)
        with pytest.raises(FnError, match=cause):
            self.override(three, "block.md.j2", text).generate()


def test_removal_leaves_only_the_users_text(three):
    before = three.write({"AGENTS.md": "Rules\r\n", "MEMORY.md": "Notes\n"}).files()
    three.fn("memory", "add", "a_a")
    three.generate()
    three.write({"MEMORY.md": three.read("MEMORY.md").replace("- [[", "Mine\n- [[")})
    files.apply(three.repo, capabilities.removal(three.workspace))
    assert three.files() == {**before, "MEMORY.md": b"Notes\n\nMine\n"}


def test_a_copy_of_a_page_is_the_users(project):
    project.write(carded("count_words")).generate()
    notes = project.read("docs/capabilities/text.md") + "My notes\n"
    project.write({"docs/capabilities/mine.md": notes}).generate()
    assert project.read("docs/capabilities/mine.md") == notes
