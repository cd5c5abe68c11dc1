import json

import pytest

from tests.agent import DEPLOY, REWRITE, REWRITTEN_SLUGIFY, SLUGIFY, own_functions
from tests.support import card


@pytest.fixture(autouse=True)
def registry(project):
    project.write(own_functions())


def match(project, *arguments, **options):
    return json.loads(project.fn("match", *arguments, **options).stdout)


def test_the_reply_from_an_argument_stdin_or_typer_is_the_same(project):
    reply = match(project, REWRITE)
    assert list(reply) == ["query", "top", "high_confidence"] and reply["high_confidence"]
    assert list(reply["top"][0]) == [
        "id",
        "score",
        "confidence",
        "signature",
        "snippet",
        "path",
        "usage",
        "line",
        "visibility",
        "advice",
    ]
    assert (reply["top"][0]["id"], reply["top"][0]["score"]) == (DEPLOY, 1.0)
    assert match(project, stdin=f"{REWRITE}\r\n") == match(project, "--", REWRITE) == reply


def test_the_flags(project):
    query = "find files git branch port"
    assert len(match(project, query, "--top", "5", "--min-score=0")["top"]) == 5
    assert {hit["score"] for hit in match(project, query, "--min-score", "1")["top"]} == {1.0}
    written = match(project, "--tool", "Write", "--file-path", "a.py", stdin=REWRITTEN_SLUGIFY)
    assert (written["top"][0]["id"], written["high_confidence"]) == (SLUGIFY, True)
    own = ("--tool", "Edit", "--file-path", "text/slugify_title.py", REWRITTEN_SLUGIFY)
    assert not match(project, *own, cwd="functions")["high_confidence"]
    assert match(project, REWRITE, "--explain")["explain"]
    text = project.fn("match", REWRITE, "--format", "text", "--explain").stdout
    confidence = match(project, REWRITE)["top"][0]["confidence"]
    assert text.startswith(f"{confidence:.3f}  {DEPLOY}\n") and "High confidence: yes\n\n" in text


@pytest.mark.parametrize(
    "flags", [["--top", "0"], ["--top", "x"], ["--tool", "Read"], ["--nope"], ["b"], ["--jsonl"]]
)
def test_wrong_usage_exits_2(project, flags):
    assert project.fn("match", "a", *flags, status=2).stdout == ""


def test_no_match_is_fine_but_only_stopwords_are_not(project):
    assert match(project, "zyxwvut qqqq") == {
        "query": "zyxwvut qqqq",
        "top": [],
        "high_confidence": False,
    }
    assert "no significant tokens" in project.fn("match", "the and for", status=1).stderr


def test_jsonl_answers_every_line_in_order_and_fts_syntax_is_only_text(project):
    texts = ["multi-agent", "don't", "a.b", "AND", '"', "NEAR(", "", "col:x*", "\ud800\0", REWRITE]
    stdin = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    replies = [
        json.loads(line) for line in project.fn("match", "--jsonl", stdin=stdin).stdout.splitlines()
    ]
    assert [list(reply) for reply in replies] == [["query", "top", "high_confidence"]] * len(texts)
    assert [reply["high_confidence"] for reply in replies] == [False] * 9 + [True]


def test_a_bad_jsonl_line_is_named_and_the_rest_are_answered(project):
    result = project.fn(
        "match",
        "--jsonl",
        stdin=f'{{"text": 1}}\nnope\n{json.dumps({"text": REWRITE})}\n',
        status=1,
    )
    assert [json.loads(line)["high_confidence"] for line in result.stdout.splitlines()] == [
        False,
        False,
        True,
    ]
    assert "stdin:2: error" in result.stderr


def test_it_sees_new_edited_and_deleted_cards(project):
    path = "functions/text/polish.md"
    assert match(project, "zeppelin")["top"] == []
    assert match(project.write({path: card("polish_hull", description="A zeppelin")}), "zeppelin")[
        "top"
    ]
    assert match(
        project.write({path: card("polish_hull", description="A submarine")}), "submarine"
    )["top"]
    (project.root / path).unlink()
    assert match(project, "submarine")["top"] == []
