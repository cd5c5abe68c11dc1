import pytest

from fn_registry.shell import parser
from fn_registry.terms import passages


def programs(text):
    return [command.program for command in parser.commands(text)]


def actions(text):
    return set().union(*(passage.actions for passage in passages.parts(text, "bash")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a; b && c || d | e & f\ng", [*"abcdefg"]),
        ("a 'b; c' \"d | e\" f\\;g # h; i", ["a"]),
        ('a "$(b `c`)" <(d)', ["c", "b", "d", "a"]),
        ("sudo -u pg env A=1 timeout 5 xargs -n 1 /usr/bin/psql", ["psql"]),
        ("bash -lc 'a | b'", ["a", "b"]),
        ("cat <<'E' | a\nb; c\nE\nd", ["cat", "a", "d"]),
        ("for x in 1 2; do if [[ -f a || -f b ]]; then c; fi; done", ["c"]),
        ("case $x in a|b) c ;; *) d ;; esac", ["c", "d"]),
        ("tool=jq; $tool .", ["jq"]),
        ("\ufeffa \\\r\n  b\r\nc", ["a", "c"]),
        ("a 'never closed; b", ["a"]),
    ],
)
def test_the_programs_that_run(text, expected):
    assert programs(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "pg_dump -Fc shop",
        "pg_dump -F -c shop",
        'opts=(-F); opts+=(-c); pg_dump "${opts[@]}" shop',
        "ssh -p 2222 db1 'pg_dump -Fc shop'",
        "docker compose exec -T db pg_dump -Fc shop",
        "kubectl exec db-0 -- sh -c 'pg_dump -Fc shop'",
    ],
)
def test_one_command_however_it_is_reached(text):
    assert {"$pg_dump", "-pg_dump:F", "-pg_dump:c"} <= actions(text)


@pytest.mark.parametrize(
    "text",
    [
        "python3 -c 'import hashlib; print(hashlib.sha256(b).hexdigest())'",
        "uv run python - <<'E'\nimport hashlib\nprint(hashlib.sha256(b).hexdigest())\nE",
        "cat > x.py <<'E'\nimport hashlib\nprint(hashlib.sha256(b).hexdigest())\nE",
    ],
)
def test_inline_python_is_read_as_python(text):
    assert {"@hashlib", "(sha256", "(hexdigest"} <= actions(text)


@pytest.mark.parametrize(
    "text",
    [
        "git commit -m 'run pg_dump every night'",
        "gh pr create --body 'we now run pg_dump every night'",
        "grep -rn pg_dump .",
        "echo pg_dump",
        "cat > notes.md <<E\npg_dump\nE",
    ],
)
def test_what_is_only_said_or_looked_for_is_no_evidence(text):
    assert not any("dump" in term for each in passages.parts(text, "bash") for term in each.terms)


@pytest.mark.parametrize(
    "text",
    [
        "a $'it\\'s'; b",
        'a "${x:-"}"}" ${y:-\\}}; b',
        "a $(( (1 + 2) * (3) )); b",
        "a !(x|y).txt |& b",
        "a >| out; b",
        "case $x\nin\n do|done) a ;& (y) b ;;& esac",
        "[[ -f x &&\n -f y ]] && a; b",
        "a <<E\n  E\nit's\nE\nb",
    ],
)
def test_the_command_after_awkward_syntax_is_kept(text):
    assert programs(text) == ["a", "b"]
