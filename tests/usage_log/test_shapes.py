import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.shell import parser, programs
from fn_registry.usage_log import shapes


def shape(text):
    return shapes.shape(parser.commands(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pg_dump -U me shop | gzip > x.gz && aws s3 cp x.gz s3://b", "pg_dump; gzip; aws s3 cp"),
        ("cd web && npm run build 2>&1 | tail -5", "npm run build"),
        ("npm run our-own-script", "npm run"),
        ("git -C ../other commit -m 'push it'", "git commit"),
        ("git add a && git add b && git commit -m x && git status", "git add; git commit"),
        ("git branch -D old", "git branch -D"),
        ("git tag v1.2", "git tag"),
        ("sudo env A=1 docker compose -f dev.yml up -d web", "docker compose up"),
        ("kubectl -n prod rollout restart deploy/api", "kubectl rollout restart"),
        (".venv/bin/python3.12 -m pytest -x tests", "python -m pytest"),
        ("uv run --frozen ruff format .", "uv run ruff format"),
        ("python3 -c 'import json'", "python -c"),
        ("python manage.py migrate shop", "python manage.py migrate"),
        ("curl -s https://example.com | jq .name", "curl; jq"),
        ("for f in *.png; do cwebp $f; done", "cwebp"),
        ("find . -name '*.pyc' -delete", "find -delete"),
        ("sed -i.bak s/a/b/ x", "sed -i"),
        ("./build/app --port 1 && curl localhost", "(other); curl"),
    ],
)
def test_shapes(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ls -la",
        "cat a | grep b | sort | uniq -c | head",
        "cd x && git status && git diff --stat; git --no-pager log -3",
        "git branch -a; git remote -v; git stash list; git config user.name",
        "git tag; git tag -l 'v*'",
        "sed -n 1,20p x; jq . y | awk '{print $1}'",
        "find . -name x | xargs wc -l",
        "gh pr view 3 --json title | jq .title",
        "docker ps; kubectl get pods; docker compose logs web",
        "node --version; go version; terraform apply --help",
        "if [ -f x ]; then echo yes; fi",
        "fn match 'dump a database'",
    ],
)
def test_looking_around_has_no_shape(text):
    assert shape(text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "mysql -pcanary",
        "curl -H 'Authorization: Bearer canary' https://canary.example",
        "canary",
        "ghp_canary0123456789",
        "TOKEN=canary; $TOKEN",
        "TOKEN= canary",
        "$canary run",
        "$(echo canary)",
        "/home/canary/bin/canary.sh",
        "git canary",
        "make canary",
        "npx canary",
        "python -m canary",
        "sudo -p canary make",
        "bash <<EOF\ncanary is the password\nEOF",
        "cat <<EOF\nx\nEOF\ncanary\nEOF",
        "echo 'unclosed\ncanary",
        "canary() { make; }; canary",
        "git log=canary",
        "sed -icanary x",
        "python3.canary x",
        "canary\x00 x",
    ],
)
def test_a_secret_never_gets_into_a_shape(text):
    assert "canary" not in shape(text)


def test_a_program_on_path_is_named(tmp_path, monkeypatch):
    (tmp_path / "our-tool").touch(0o755)
    (tmp_path / "notes").touch(0o644)
    (tmp_path / "folder").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert shape("our-tool deploy; notes; folder") == "our-tool; (other)"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".:")
    assert shape("our-tool") == "(other)"


def test_a_long_script_gives_a_short_shape():
    steps = shape("\n".join(sorted(programs.PROGRAMS))).split(shapes.SEPARATOR)
    assert len(steps) == shapes.MAX_STEPS


PIECES = ["git", "uv run", "python -m", "sudo", "bash -c", "-x", "zq9", "$zq9", "a/zq9", "A=zq9"]


@given(st.lists(st.sampled_from([*PIECES, *" \n;|&'\"`()=", "<<E", "$("]), max_size=20))
def test_no_mixture_lets_an_unknown_word_through(pieces):
    assert "zq9" not in shape(" ".join(pieces)) + shape("".join(pieces))
