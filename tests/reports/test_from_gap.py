"""From repeated commands to a function that gets their hint. What runs here is a stand-in."""

import json
import os
import sys

import pytest

from tests.reports.sample_transcripts import save
from tests.reports.test_jobs import times

THREADS = "gh api repos/a/b/pulls/#N/comments --paginate | head -#N"
RELEASES = "gh api repos/a/b/releases/#N"


@pytest.fixture
def run(project, tmp_path):
    """Runs a function with `shopctl`, which prints its arguments, on PATH."""
    script = f"#!{sys.executable}\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\n"
    (tmp_path / "shopctl").write_text(script)
    (tmp_path / "shopctl").chmod(0o755)
    path = f"{tmp_path}:{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    return lambda *words, **env: project.fn("run", *words, env={"PATH": path, **env}).stdout


def counts(project):
    return [gap["count"] for gap in project.fn_json("gaps", "--examples")["gaps"]]


def test_a_gap_is_shown_with_when_and_where_and_nothing_is_stored(project):
    folder = save(project, "ls", *times(THREADS))
    assert project.fn("gaps", "--examples", env={"TZ": "UTC0"}).stdout.splitlines()[2:9] == [
        "1. gh api repos/a/b/pulls/<pull>/comments --paginate",
        "   4 times in 2 conversations, last on 2026-03-01",
        "   <pull>: 11, 12, 13 and 1 more",
        f"   2026-03-01 12:00  {folder}/talk.jsonl:5",
        "     | gh api repos/a/b/pulls/14/comments --paginate | head -14",
        f"   2026-03-01 12:00  {folder}/talk.jsonl:4",
        "     | gh api repos/a/b/pulls/13/comments --paginate | head -13",
    ]
    assert project.fn_json("gaps", "--examples", "--days", "1")["gaps"] == []
    assert not any(b"pulls/14" in p.read_bytes() for p in project.root.rglob("*") if p.is_file())


def test_the_draft_gets_the_hint_and_only_its_gap_closes(project):
    save(project, *times(THREADS, 9), *times(RELEASES, 5))
    result = project.fn("new", "list_review_threads", "--from-gap", "1")
    assert result.stdout == "list_review_threads_bash_gh\n"
    assert "It covers 9 of those 9 calls.\n" in result.stderr
    assert project.read("functions/gh/list_review_threads.sh") == (
        "#!/usr/bin/env bash\n\nlist_review_threads() {\n"
        '    local pull="${1?usage: list_review_threads PULL}"\n'
        '    gh api "repos/a/b/pulls/${pull}/comments" --paginate\n}\n'
    )
    shown = project.fn_json("show", "list_review_threads")
    assert "fn run list_review_threads_bash_gh 19" in shown["example"]
    assert project.fn_json("match", "--tool", "Bash", times(THREADS, 99)[-1])["high_confidence"]
    assert counts(project) == [5]
    project.fn("lint")


def test_a_draft_that_reads_leaves_the_gap_that_writes(project):
    save(project, *times(RELEASES, 30), *times(f"{RELEASES} -X PATCH -f tag=v#N", 4))
    gaps = project.fn_json("gaps", "--examples")["gaps"]
    reading = next(str(gap["number"]) for gap in gaps if gap["count"] == 30)
    project.fn("new", "show_release", "--from-gap", reading)
    assert counts(project) == [4]
    said = project.fn("new", "tag_release", "--from-gap", "1", "--force").stderr
    assert "It covers 4 of those 4 calls" in said


def test_a_gap_shrinks_by_what_is_covered(project):
    save(project, *times(f"{RELEASES} --hostname a", 4), *times(RELEASES, 6))
    assert counts(project) == [10]
    head = "name: show_release\nlang: bash\ndomain: gh\ndescription: Shows it.\n"
    project.write({"functions/gh/a.md": f"---\n{head}replaces: [gh --hostname a]\n---\n"})
    assert counts(project) == [6]


def test_no_secret_lands_in_the_draft_or_the_output(project, run):
    command = "API_KEY=CANARY1 shopctl push --token CANARY2 --as CANARY3 --order #N"
    save(project, "export SHOP_PASSWORD=CANARY3", *times(command))
    printed = project.fn("audit").stdout + json.dumps(project.fn_json("gaps", "--examples"))
    result = project.fn("new", "push_order", "--from-gap", "1")
    assert "It covers 4 of those 4 calls" in result.stderr
    written = b"".join(p.read_bytes() for p in project.root.rglob("*") if p.is_file())
    assert b"canary" not in (written + (printed + result.stderr).encode()).lower()
    arguments = json.loads(run("push_order", "7", API_KEY="k", TOKEN="t", TOKEN_2="u"))
    assert arguments == ["push", "--token", "t", "--as", "u", "--order", "7"]


def test_recorded_text_stays_text(project, run):
    text = '$(touch ran) `touch ran` {{ 7*7 }} \\n "a" }'
    save(project, *times(f"touch recorded; shopctl note --mark '{text}' --to='{text} #N'"))
    project.fn("new", "send_note", "--from-gap", "1")
    assert not (project.root / "recorded").exists()
    arguments = json.loads(run("send_note", "$(touch ran); x"))
    assert arguments == ["note", "--mark", text, f"--to={text} $(touch ran); x"]
    assert not (project.root / "ran").exists()


@pytest.mark.parametrize(
    ("command", "arguments", "output"),
    [
        ("for n in 1 2; do\n  shopctl poke $n --at #N\ndone", ["5"], '"2", "--at", "5"]'),
        ('id=$(shopctl find --name a#N) && echo "got $id"', ["z"], 'got ["find", "--name", "z"]'),
        ("shopctl list --all --shop s#N --x#N", ["a", "-b"], '"--shop", "a", "-b"]'),
        (
            "python3 -c 'import textwrap; print(textwrap.shorten(\"é a#N b\", width=#N0))'",
            ["one two three four", "14"],
            "one two [...]",
        ),
        (
            "python3 - <<'EOF'\nimport calendar\nprint(calendar.monthrange(20#N, 2), '$x')\nEOF",
            ["2024"],
            "29) $x",
        ),
    ],
)
def test_a_draft_does_what_its_calls_did(project, run, command, arguments, output):
    save(project, *times(command))
    made = project.fn_json("new", "sync_orders", "--from-gap", "1", "--domain", "ops")
    assert output in run(made["id"], *arguments)
    assert made["gap"]["covered"] == 4


def test_a_brace_cannot_end_the_function_early(project):
    save(project, *times("shopctl a --id #N; }; shopctl b; {"))
    assert "do not fit" in project.fn("new", "send_note", "--from-gap", "1", status=1).stderr
    assert project.git("status", "--porcelain") == ""


def test_transcripts_elsewhere_and_wrong_usage(project, tmp_path):
    assert "--transcripts" in project.fn("new", "show_it", "--from-gap", "1", status=1).stderr
    assert "No transcripts" in project.fn("gaps", "--examples").stderr
    moved = str(save(project, *times(RELEASES)).rename(tmp_path / "old talks"))
    assert f"--from-gap N --transcripts '{moved}'" in project.fn("gaps", moved).stdout
    drafting = ("new", "show_release", "--transcripts", moved, "--from-gap")
    assert "lists 1 gap" in project.fn(*drafting, "2", status=1).stderr
    project.fn(*drafting, "1", "--lang", "go", status=2)
    assert "--domain" in project.fn("new", "show_release", "--lang", "py", status=2).stderr
    project.fn(*drafting, "1")
