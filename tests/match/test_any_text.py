"""Any text gets an answer. Work is counted in Python calls and bytes, never in time."""

import sys
import tracemalloc

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fn_registry.match.commands import matcher
from fn_registry.match.result import Options
from fn_registry.shell import parser
from fn_registry.terms import passages
from fn_registry.terms.passage import PROSE
from tests.agent import own_functions

LANGUAGES = ("bash", "py", "go", PROSE)
PIECES = [
    *" \n\t'\"`\\$;&|()<>{}[]#=-/:*\0é",
    *("$(", "${", "$((", "<<E\n", "\nE\n", "<<<", "[[", "]]", ";;", "x=(", '"""', "-c ", "-- "),
    *("case x in ", "esac", "sudo ", "bash ", "ssh ", "python ", "docker exec ", "uv run "),
    *("fn run ", "make ", "cd ", "npx ", "import ", "from ", "def ", "NEAR(", "\ud800", "a"),
]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def test_any_text_is_matched_without_an_exception(project):
    project.write({**own_functions(), "Makefile": "a:\n\tpytest\n"}).refresh()
    ways = [("", ""), ("Bash", ""), ("prompt", ""), *(("Write", f"a.{x}") for x in ("py", "sh"))]
    with project.workspace.index() as index:

        @given(texts)
        @example("ssh")
        @example("\ud800")
        def check(text):
            for tool, file_path in ways:
                result = matcher.match(
                    index, text, tool, file_path, options=Options(3, explain=True)
                )
                assert result.hits or not result.confident

        check()


@given(texts)
def test_every_term_can_be_stored_and_searched(text):
    for lang in LANGUAGES:
        for passage in passages.parts(text, lang):
            assert all(term.split() == [term] and '"' not in term for term in passage.terms)


@given(st.lists(st.text(st.characters(exclude_characters="'\r\0")), max_size=5))
def test_quoted_words_come_back_whole(arguments):
    (command,) = parser.commands(" ".join(["tool", *(f"'{word}'" for word in arguments)]))
    assert command.words == ["tool", *arguments]


def work(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    tracemalloc.start()
    sys.setprofile(count)
    try:
        for lang in LANGUAGES:
            passages.parts(text, lang)
        return calls, tracemalloc.get_traced_memory()[1]
    finally:
        sys.setprofile(None)
        tracemalloc.stop()


@pytest.mark.parametrize(
    "unit",
    ["a", "'", '"', "(", "$(", "`", "\\", "a ", "a|", "sudo ", "ssh h ", "<<E\n", "x=$x$x;", "\n"],
)
def test_work_grows_no_faster_than_the_text(unit):
    work(unit)
    small, large = work(unit * 1000), work(unit * 4000)
    assert all(more <= 5 * less for less, more in zip(small, large, strict=True))


@pytest.mark.parametrize("unit", ["a", "'", "(", "$(", "bash -c "])
def test_a_megabyte_gives_a_bounded_answer(unit):
    text = unit * (1_000_000 // len(unit))
    assert all(len(passages.parts(text, lang)) <= 1 for lang in LANGUAGES)
