"""Which jobs are found in commands, and what is constant in them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.reports.audit import Audit
from fn_registry.reports.examples import Example
from fn_registry.reports.harmless.known import Known
from fn_registry.reports.harmless.published import Published
from fn_registry.reports.jobs import drafting


def audit_of(commands):
    calls = [Example(text, f"s{n % 3}", cwd="/home/ana/shop") for n, text in enumerate(commands)]
    return Audit(uncovered=calls)


def gaps(commands):
    return audit_of(commands).gaps_as_json()["gaps"]


def times(template, count=4):
    return [template.replace("#N", str(11 + n)) for n in range(count)]


@pytest.mark.parametrize(
    ("template", "pattern"),
    [
        ("gh api repos/a/b/pulls/#N/files | head -#N", "gh api repos/a/b/pulls/<pull>/files"),
        ("n=#N; gh api repos/a/b/pulls/${n}/files", "gh api repos/a/b/pulls/<pull>/files"),
        ("gh run view #N --log-failed 2>&1 | tail", "gh run view <number> --log-failed"),
        (
            "echo try #N && curl -fsS http://box:80#N/up | jq .ok",
            "curl -fsS http://box:<port>/up | jq .ok",
        ),
        (
            "pg_dump db#N | gzip > a#N.gz && scp a#N.gz vault:",
            "pg_dump <value> | gzip > <path> && scp <path> vault:",
        ),
        ("ssh box 'docker restart web#N'", "ssh box 'docker restart <value>'"),
        ("cd /home/ana/shop/web && shopctl sync --id=#N", "cd ./web && shopctl sync --id=<id>"),
        (
            "until nc -z box #N; do sleep 1; done",
            "until nc -z box <number>; do sleep 1; done",
        ),
        ("rm -rf out/#N && shopctl pack", "rm -rf <path> && shopctl pack"),
        ("mysql -pCANARY#N -h db#N shop", "mysql -p$PASSWORD -h <value> shop"),
    ],
)
def test_what_is_constant_and_what_varies(template, pattern):
    assert [gap["pattern"] for gap in gaps(times(template))] == [pattern]


def test_one_program_does_several_jobs():
    commands = [
        *times("gh api repos/a/b/pulls/#N/comments --jq '.[#N]'", 6),
        *times("gh api repos/a/b/pulls/#N/comments -f body=Done#N", 5),
        *times("gh api repos/a/b/releases/#N", 3),
        *times("ffmpeg -i #N.mov -vn -acodec libmp3lame #N.mp3"),
        *times("ffmpeg -i #N.mov -vf scale=640:-1 #N.gif"),
    ]
    assert {gap["pattern"]: gap["count"] for gap in gaps(commands)} == {
        "gh api repos/a/b/pulls/<pull>/comments …": 6,
        "gh api repos/a/b/pulls/<pull>/comments -f body=<body>": 5,
        "ffmpeg -i <path> -vn -acodec libmp3lame <path_2>": 4,
        "ffmpeg -i <path> -vf scale=640:-1 <path_2>": 4,
    }


def test_another_view_of_one_request_comes_after_other_jobs():
    views = (" | ".join(f".{word}_{n}" for n in "abcdefghijklm") for word in ("user", "line"))
    commands = [
        *(
            command
            for count, view in zip((9, 8), views, strict=True)
            for command in times(f"gh api repos/a/b/pulls/#N/comments --jq '{view}'", count)
        ),
        *times("gh api repos/a/b/pulls/#N/requested_reviewers", 8),
    ]
    assert ["reviewers" in gap["pattern"] for gap in gaps(commands)] == [False, True, False]


def test_a_graphql_query_is_one_job_whatever_its_ids():
    def resolving(count, call):
        each = 't{0}: resolve(input: {{threadId: "T_{1}x{0}"}}) {{ done }}'
        return " ".join(each.format(n, call) for n in range(count))

    ask = "gh api graphql -f query='{}'".format
    commands = [ask(f"mutation {{ {resolving(n, call)} }}") for call, n in enumerate((1, 1, 1, 9))]
    commands += [ask("{ pullRequest(number: 7) { threads(first: 50) { path } } }")] * 5
    assert {
        drafting.draft(job, Known(Published())).body.strip() for job in audit_of(commands).jobs()
    } == {
        'gh api graphql -f query="mutation { t0: resolve(input: {threadId: \\"${thread_id}\\"})'
        ' { done } }"',
        'gh api graphql -f query="{ pullRequest(number: ${number})'
        ' { threads(first: 50) { path } } }"',
    }


def test_a_job_is_found_among_other_steps():
    others = ("make a", "npm ci", "cargo build", "rm -r out")
    found = gaps([f"{other} && redis-cli -n 3 flushdb" for other in others])
    assert [(gap["pattern"], gap["count"]) for gap in found] == [("redis-cli -n 3 flushdb", 4)]


def test_inline_python_is_grouped_by_what_it_does():
    commands = [
        *times("python3 -c 'import yaml; yaml.safe_load(open(\"#N.yml\"))'", 5),
        *times("python3 - <<'EOF'\nimport secrets\nprint(secrets.token_hex(#N))\nEOF"),
        "python3 -c 'print(1 + 1)'",
    ]
    found = sorted((gap["count"], gap["varying"][0]["values"][0]) for gap in gaps(commands))
    assert found == [(4, "11"), (5, "11.yml")]


def test_looking_around_is_no_job_and_everyday_work_comes_last():
    commands = [
        *times("grep -rn a#N src | head", 9),
        *times("git log --oneline -#N", 9),
        *times("git add a#N && git commit -m 'Step #N' && git push", 30),
        *times("rsync -az --delete out#N/ box:/srv"),
    ]
    assert [(gap["count"], gap["everyday"]) for gap in gaps(commands)] == [(4, False), (30, True)]


PIECES = [
    *("curl", "gh api", "python3 -c", "ssh", "sh -c", "sudo", "jq", "x=1", "a/b", "-f", "--", "$x"),
    *("'", '"', "''", "$(", ")", "(", "{", "}", "|", "&&", ";", "\n", ">", "<<E", "E", "<<<", "\\"),
    *("for", "do", "done", "http://h/", "token=a", "#", "`", "2>&1", "\0", "é", "a=(", "[["),
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join), max_size=3))
def test_any_text_gets_an_answer(texts):
    found = audit_of([f"{start}{text}" for text in texts for start in ("", "scp a b; ") * 4])
    assert all(gap["count"] >= 4 for gap in found.gaps_as_json()["gaps"])
    assert all(drafting.draft(job, Known(Published())).body for job in found.jobs())
