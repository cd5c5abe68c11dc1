import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fn_registry.core import escaping
from tests.support import carded

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = st.text("ab1 .\n`*_[]()<>&#;@!|~\\-+=:{}", min_size=1, max_size=25).filter(str.strip)


def inline_tokens(markdown):
    return [child for token in MARKDOWN.parse(markdown) for child in token.children or ()]


@given(AWKWARD)
def test_any_text_renders_as_itself(value):
    escaped = escaping.text(value)
    assert [token.type for token in MARKDOWN.parse(escaped)][::2] == [
        "paragraph_open",
        "paragraph_close",
    ]
    assert [(t.type, t.content) for t in inline_tokens(escaped)] == [
        ("text", " ".join(value.split()))
    ]


@given(AWKWARD)
def test_any_code_stays_in_its_span_or_fence(value):
    assert [token.type for token in inline_tokens(f"x {escaping.code(value)}")] == [
        "text",
        "code_inline",
    ]
    assert [token.type for token in MARKDOWN.parse(escaping.fence(value, value))] == ["fence"]


@pytest.mark.parametrize(
    "description",
    [
        "a | b",
        "uses `ticks` and ``` too",
        "<script>alert(1)</script>",
        "{{ x }} and {% y %}",
        "@secrets.env and @/etc/passwd",
        "*@secrets.env and _@.env or [@key] of me@example.com",
        "<!-- fn:capabilities:end -->",
        "one\n<!-- fn:memory:end -->\n# two",
        "see [[other_py_text]] — there",
    ],
)
def test_a_description_stays_text_everywhere(project, description):
    project.write(carded("a_a", description=json.dumps(description)))
    project.fn("memory", "add", "a_a")
    project.generate()
    for path in ("CLAUDE.md", "MEMORY.md", "docs/capabilities/text.md"):
        texts = [t.content for t in inline_tokens(project.read(path)) if t.type == "text"]
        assert any(" ".join(description.split()) in text for text in texts), path
        assert re.findall(r"(?<![a-z])@(\S+)", project.read(path)) in ([], ["MEMORY.md"])
    assert project.read("MEMORY.md").count("[[") == 1
    assert project.generate(keep_ranking=True) == []
