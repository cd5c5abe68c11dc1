"""Generated files among formatters, imports, links and sparse checkouts."""

import json
import os
import shutil

import pytest

from tests.support import CHECKOUT, Project, card, carded

BEGIN, END = "<!-- fn:capabilities:begin -->", "<!-- fn:capabilities:end -->"
PRETTIER = CHECKOUT / ".client/node_modules/.bin/prettier"
SECRET = "CANARY from outside\n"

AWKWARD = (
    "Takes *args and **kwargs, a_b, _c_ and __d__",
    "a | b <script>alert(1)</script> &amp; ~~x~~ \\ [a](b) ![c](d) [[e]] [^1]",
    "uses `ticks` and ``` too",
    "{{ x }} and {% y",
    "$$",
    "$x$ + 1. @file https://example.com/a_b_ <!-- prettier-ignore-end -->",
    "1) first\n+ second\n===\n日本語 mixed text",
    "word " * 40,
)
EXAMPLE = """## Example

* a list
* of `x`

$$

```ts
const   a = {b:1,
 c:'d'}
```

````md
* <!-- prettier-ignore-end -->
```
````
"""


def holders(project):
    return sorted(path for path, text in project.files().items() if BEGIN.encode() in text)


@pytest.fixture
def shop(project):
    return project.write(carded("count_words"))


@pytest.mark.skipif(not PRETTIER.exists(), reason="`make test-slow` installs prettier where npm is")
@pytest.mark.parametrize(
    ("options", "own_templates"),
    [((), False), (("--prose-wrap", "always", "--tab-width", "4"), True)],
    ids=["defaults", "other options and templates"],
)
def test_prettier_changes_no_generated_file(project, options, own_templates):
    for number, text in enumerate(map(json.dumps, AWKWARD)):
        fields = {"description": text, "signature": text, "output": text, "notes": EXAMPLE}
        fields["params"] = f"[{{name: {text}, desc: {text}}}]"
        project.write(carded(f"count_words{number}", created="2020-01-01", **fields))
    project.write({"AGENTS.md": "# Ours\n\n- a rule\n", "MEMORY.md": "- a note\n"})
    project.write({"web/a.ts": "/** Adds *two*. */\nexport const add = (a, b) => a + b;\n"})
    if own_templates:
        listing = "Ours\n===\n{% for f in top %}* {{ f.id }}\n{% endfor %}"
        project.write({"fn.toml": 'templates_dir = "own"', "own/block.md.j2": listing})
    project.fn("memory", "add", *(f"count_words{number}" for number in range(len(AWKWARD))))
    project.fn("init")
    before = project.files()
    installed = () if options else (".claude/**/*.md",)
    project.run(PRETTIER, "--write", *options, "AGENTS.md", "MEMORY.md", "docs", *installed)
    assert project.files() == before
    project.fn("capabilities", "--check")
    assert "kept" not in project.fn("init").stderr


@pytest.mark.parametrize(
    ("existing", "expected"),
    [
        ({"CLAUDE.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "\ufeffFollow @./AGENTS.md always.\r\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../AGENTS.md @a.md\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "See [@AGENTS.md](AGENTS.md).\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "See **@AGENTS.md**.\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "Not \\@AGENTS.md or (@AGENTS.md)\n"}, ["AGENTS.md", "CLAUDE.md"]),
        ({".claude/CLAUDE.md": "@../AGENTS.md\n"}, ["AGENTS.md"]),
        ({"CLAUDE.local.md": "@AGENTS.md\n"}, ["AGENTS.md"]),
        ({"CLAUDE.md": "`@AGENTS.md`\n\n```\n@AGENTS.md\n```\n"}, ["AGENTS.md", "CLAUDE.md"]),
        ({"CLAUDE.md": "Read @AGENTS.md.\n<!-- @AGENTS.md -->\n"}, ["AGENTS.md", "CLAUDE.md"]),
        ({".claude/CLAUDE.md": "Mine\n"}, [".claude/CLAUDE.md", "AGENTS.md"]),
        ({"CLAUDE.local.md": "Mine\n"}, ["AGENTS.md", "CLAUDE.local.md"]),
        ({"CLAUDE.local.md": "Mine\n", "CLAUDE.md": "Ours\n"}, ["AGENTS.md", "CLAUDE.md"]),
    ],
)
def test_the_model_gets_the_block_once(shop, existing, expected):
    shop.write({"AGENTS.md": "Rules\n", **existing}).fn("capabilities")
    assert holders(shop) == expected
    assert all(shop.read(path).startswith(text) for path, text in existing.items())
    shop.fn("capabilities", "--check")


def test_no_claude_md_is_made_beside_one_in_the_clients_folder(shop):
    shop.write({".claude/CLAUDE.md": "Mine\n"}).fn("capabilities")
    assert holders(shop) == [".claude/CLAUDE.md"]


def test_a_personal_file_changes_nothing_that_is_committed(shop):
    shop.write({"AGENTS.md": "Rules\n", "CLAUDE.local.md": "Mine\n"}).fn("capabilities")
    assert BEGIN in shop.read("CLAUDE.local.md")
    (shop.root / "CLAUDE.local.md").unlink()
    shop.fn("capabilities", "--check")


@pytest.mark.parametrize("command", [("capabilities", "--keep-ranking"), ("init",)])
@pytest.mark.parametrize("after", ["", "\nMore of mine\n"])
def test_a_block_that_was_written_twice_is_mended(shop, command, after):
    shop.write({**carded("trim_text"), "fn.toml": 'targets = ["CLAUDE.md", "AGENTS.md"]'})
    shop.fn("run", "trim_text", "x")
    shop.write({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Rules\n"}).fn("capabilities")
    shutil.rmtree(shop.root / ".git/fn/usage")
    shop.write({"fn.toml": "", "CLAUDE.md": shop.read("CLAUDE.md") + after})
    ranked = shop.read("AGENTS.md")
    assert "more than once" in shop.fn("doctor", "capabilities", status=1).stdout
    shop.fn(*command)
    assert (shop.read("CLAUDE.md"), shop.read("AGENTS.md")) == (f"@AGENTS.md\n{after}", ranked)
    shop.fn("doctor", "capabilities")


@pytest.mark.parametrize("hiding", [".claude/CLAUDE.md", "CLAUDE.local.md"])
def test_doctor_finds_a_block_that_is_hidden(shop, hiding):
    shop.write({"AGENTS.md": "Rules\n"}).fn("capabilities")
    shop.write({hiding: "Mine\n"})
    assert "never reads the block" in shop.fn("doctor", "capabilities", status=1).stdout
    shop.fn("capabilities", "--keep-ranking")
    assert "never reads" not in shop.fn("doctor", "capabilities").stdout


class TestLinks:
    @pytest.fixture
    def outside(self, tmp_path):
        folder = tmp_path / "outside"
        Project(folder).write({"block.md.j2": SECRET, "notes.md": SECRET})
        return folder

    @pytest.mark.parametrize(
        ("settings", "link", "target"),
        [
            ('templates_dir = "own"', "own/block.md.j2", "{outside}/notes.md"),
            ('templates_dir = "own"', "own/group.md.j2", "../.git/config"),
            ('templates_dir = "own"', "own", "{outside}"),
            ('targets = ["link/notes.md"]', "link", "{outside}"),
            ('targets = ["link/new.md"]', "link", "{outside}"),
            ('targets = ["link/config"]', "link", ".git"),
            ('docs_dir = "link/pages"', "link", ".git"),
            ("", "CLAUDE.md", "{outside}/notes.md"),
            ("", "AGENTS.md", ".git/config"),
        ],
    )
    def test_one_that_leads_out_is_refused(self, shop, outside, settings, link, target):
        (shop.root / link).parent.mkdir(exist_ok=True)
        (shop.root / link).symlink_to(target.format(outside=outside))
        shop.write({"fn.toml": settings})
        before = (shop.files(), Project(outside).files(), shop.read(".git/config"))
        for options in ((), ("--check",)):
            result = shop.fn("capabilities", *options, status=1)
            assert "leads outside" in result.stderr and "CANARY" not in result.stdout
        assert (shop.files(), Project(outside).files(), shop.read(".git/config")) == before
        assert not (shop.root / ".git/pages").exists()

    def test_a_template_cannot_include_a_file_outside(self, shop, outside):
        shop.write(
            {"fn.toml": 'templates_dir = "own"', "own/block.md.j2": "{% include 'x/notes.md' %}"}
        )
        (shop.root / "own/x").symlink_to(outside)
        assert "outside the repository" in shop.fn("capabilities", status=1).stderr

    @pytest.mark.parametrize("target", ["{outside}/notes.md", ".git/config"])
    def test_a_linked_memory_is_neither_imported_nor_written(self, shop, outside, target):
        (shop.root / "MEMORY.md").symlink_to(target.format(outside=outside))
        before = shop.read("MEMORY.md")
        shop.fn("capabilities")
        assert "@MEMORY.md" not in shop.read("CLAUDE.md")
        assert "outside" in shop.fn("memory", "add", "count_words", status=1).stderr
        assert shop.read("MEMORY.md") == before

    def test_a_linked_page_is_not_read_or_written(self, shop, outside):
        page = outside / "notes.md"
        page.write_text(text := f"<!-- fn:generated text.md: -->\n{SECRET}")
        (shop.root / "docs/capabilities").mkdir(parents=True)
        (shop.root / "docs/capabilities/text.md").symlink_to(page)
        assert "CANARY" not in shop.fn("capabilities", "--check", status=1).stdout
        shop.fn("capabilities", status=1)
        assert page.read_text() == text


class TestSparseCheckout:
    @pytest.fixture
    def full(self, shop):
        shop.write({"web/a.py": "def parse_url(url): ...\n", "api/b.py": "def sign(body): ...\n"})
        shop.write({"own/memory_purpose.md.j2": "ours", "fn.toml": 'templates_dir = "own"'})
        shop.fn("memory", "add", "count_words", "sign")
        shop.fn("capabilities")
        shop.commit()
        return shop

    @pytest.mark.parametrize(
        "patterns",
        [["web"], ["web", "docs", "own"], ["--no-cone", "/web/", "/fn.toml", "/docs/*/web.md"]],
    )
    def test_nothing_is_written_or_lost(self, full, patterns):
        full.git("sparse-checkout", "set", *patterns)
        before = full.files()
        for options in (["--check"], ["--keep-ranking"], []):
            full.fn("capabilities", *options)
        assert full.files() == before
        assert full.git("status", "--porcelain") == ""

    def test_pages_outside_it_that_fall_behind_are_named(self, full):
        full.git("sparse-checkout", "set", "web")
        full.write({"web/a.py": 'def parse_url(url):\n    """Reworded."""\n'})
        full.write({"web/c.md": card("open_tab", domain="tabs")})
        told = full.fn("capabilities", "--keep-ranking").stderr
        assert "docs/capabilities/web.md" in told and "docs/capabilities/tabs.md" in told
        assert "Reworded." in full.read("CLAUDE.md") and not (full.root / "docs").exists()
        full.fn("capabilities", "--check")

    def test_memory_outside_it_is_not_started_anew(self, full):
        full.git("sparse-checkout", "set", "--no-cone", "/web/", "/fn.toml")
        assert "sparse" in full.fn("memory", "add", "parse_url", status=1).stderr
        assert not os.path.lexists(full.root / "MEMORY.md")

    def test_a_partial_clone_changes_nothing(self, full, tmp_path):
        full.git("config", "uploadpack.allowFilter", "true")
        full.git("clone", "-q", "--filter=blob:none", "--sparse", full.root.as_uri(), "../partial")
        partial = Project(tmp_path / "partial")
        before = partial.files()
        assert "partial clone" in partial.fn("capabilities", "--keep-ranking").stderr
        partial.fn("capabilities", "--check")
        assert partial.files() == before
