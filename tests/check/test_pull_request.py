"""The formats for a reviewer."""

import json

from markdown_it import MarkdownIt

from fn_registry.check.summary import MAX_BYTES
from tests.check.samples import RENAMED, SETTINGS, SIZES, UNRELATED


def summary(project, *arguments):
    return project.fn("check", "--format", "markdown", *arguments, status=None).stdout


def test_errors_come_first_with_both_places_the_difference_and_the_command(project):
    project.write({"shop/sizes.py": SIZES, "shop/rank.py": UNRELATED}).commit()
    variant = UNRELATED.replace("rank_customers", "best_customers").replace("10", "25")
    text = summary(project.write({"shop/a.py": variant, "shop/z.py": RENAMED}))
    assert text.startswith("## Duplicate code: 1 error and 1 warning\n\nThe check fails")
    error, _, warning = text.partition("### Warning")
    assert "- New: `shop/z.py:1-6`\n- Existing: `shop/sizes.py:1-7`" in error
    assert "```sh\nfn merge shop/z.py:1\n```" in error and "`25` / `10`" in warning


def test_what_the_change_removes_and_marks(project):
    project.write({"a.py": SIZES, "b.py": RENAMED, "c.py": SETTINGS, "d.py": UNRELATED}).commit()
    project.git("rm", "-q", "b.py", "c.py")
    marked = "# fn:distinct: ranks by `cents` @all\n" + UNRELATED.replace("rank_", "top_")
    text = summary(project.write({"moved.py": SETTINGS, "e.py": marked}))
    assert "none added" in text and "_read_settings" not in text
    assert "- `human_size` in `b.py` (6 lines), which was like `format_bytes` at `a.py:1-7`" in text
    assert "- `` e.py:1 (ranks by `cents` @all) ``" in text


def test_two_copies_that_move_to_one_home_are_one_removal(project):
    project.write({"a.py": SIZES, "b.py": RENAMED}).commit()
    project.write({"a.py": "import sizes\n", "b.py": "import sizes\n", "sizes.py": SIZES})
    assert summary(project).count("which was like") == 1


def test_source_text_stays_text(project):
    odd = '"``` <img src=x> @all [a](b)"'
    project.write({"a.py": SIZES}).commit()
    text = summary(project.write({"<b>`x`.py": RENAMED.replace('"GB"', odd)}))
    tokens = MarkdownIt().parse(text)
    inner = [child for token in tokens for child in token.children or ()]
    assert not {"html_block", "html_inline", "link_open"} & {t.type for t in (*tokens, *inner)}
    assert "<b>`x`.py:1-6" in [token.content for token in inner]
    assert any("<img src=x>" in token.content for token in tokens if token.type == "fence")


def test_it_keeps_within_the_limit(project):
    folder = "/".join(["é" * 100] * 8)
    project.write({"a.py": SIZES}).commit()
    project.write({f"{folder}/copy_{number}.py": RENAMED for number in range(30)})
    text = summary(project)
    assert len(text.encode()) <= MAX_BYTES and "more, which `fn check` lists." in text
    assert summary(project, "--all").startswith("## Duplicate code: 1 group")


def test_an_annotation_says_its_own_place(project):
    project.write({"a.py": SIZES}).commit()
    line = project.write({"b.py": RENAMED}).fn("check", "--format", "github", status=1).stdout
    assert line.partition("::")[2].partition("::")[2].startswith("b.py:1: `human_size` repeats")


def test_a_root_below_the_top_is_named(project):
    project.write({"pkg/fn.toml": "", "pkg/a.py": SIZES}).commit()
    project.write({"pkg/b.py": RENAMED})
    for form in ("markdown", "github"):
        printed = project.fn("check", "--format", form, cwd="pkg", status=1).stdout
        assert "Paths and commands start from pkg/." in printed.replace("`", "")


def test_a_gitlab_fingerprint_outlasts_an_edit_above(project):
    def issue(text):
        printed = project.write({"b.py": text}).fn("check", "--format", "gitlab", status=1).stdout
        (found,) = json.loads(printed)
        return found

    project.write({"a.py": SIZES}).commit()
    first, moved = issue(RENAMED), issue(f"import os\n\n\n{RENAMED}")
    assert (first["severity"], first["check_name"]) == ("major", "duplicate-code")
    assert moved["location"] == {"path": "b.py", "lines": {"begin": 4, "end": 9}}
    assert first["fingerprint"] == moved["fingerprint"]
