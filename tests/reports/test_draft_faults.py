"""A draft holds no recorded value that is not known to be harmless. What runs is a stand-in."""

import random
import re
import string
import sys

import pytest

from tests.reports.sample_transcripts import save
from tests.reports.test_jobs import times

# `@@` is where the secret goes. Nothing in these says that it is one.
PLACES = [
    "shopctl login @@",
    "shopctl @@ --all",
    "shopctl sync -p@@",
    "shopctl sync -Dstore.open=@@",
    "shopctl sync --with=@@",
    "shopctl sync /p:@@",
    "shopctl get -u @@: https://example.com/a",
    "shopctl clone https://@@@example.com/a.git",
    "shopctl get 'https://example.com/hooks/@@/a?code=@@&page=2'",
    "shopctl connect user/@@@db",
    "shopctl get -H 'X-Tenant: @@'",
    'shopctl get -d "{\\"code\\": \\"@@\\"}"',
    """shopctl get -d '{"@@": ["@@", 1]}'""",
    "shopctl sql \"update users set code = '@@' where id = 1\"",
    'shopctl connect "Server=db;Code=@@;"',
    "shopctl say $'one\\n@@'",
    'shopctl say "${SHOP_CODE:-@@}"',
    'shopctl say "$(printf %s @@)"',
    "SHOP_CODE=@@ shopctl sync",
    'shopctl login "$HOME/@@" --with "$PATH"',
    "code=@@; shopctl login $code",
    "echo @@ | shopctl login",
    "shopctl login <<< @@",
    "shopctl apply <<'EOF'\ncode: @@\nline: $1 `x` \\n\nEOF",
    "shopctl apply <<EOF\ncode: @@ $HOME\nEOF",
    "for n in 1 2; do\n  # the code is @@\n  shopctl login $n @@ # or @@\ndone",
    "for code in @@ two; do shopctl login $code; done",
    "if true; then shopctl apply <<-'@@'\n\tcode: $x @@\n\t@@\nfi",
    "case @@ in @@) shopctl login --all;; esac",
    "codes=(@@ one); for n in 1; do shopctl login ${codes[0]}; done",
    "sh -c 'shopctl login @@'",
    "python3 -c 'import sys; print(\"@@\", sys.argv[1:])'",
    "python3 -c \"import sys; n = 1; print(f'{n} @@', b'@@', sys.argv[1:])\"",
    "python3 - <<'EOF'\nimport textwrap\n# @@\nprint(textwrap.dedent('''\n  @@\n'''))  # @@\nEOF",
]
# These are only drafted.
MORE_PLACES = [
    "node -e 'const key = \"@@\"; fetch(`http://localhost/@@`) /* @@ */; /@@/.test(key) // @@'",
    "python3 -c 'not valid (@@'",
    'gh api graphql -f query=\'{ node(id: "@@", code: "@@") { @@ } }\'',
    "gh api repos/@@/@@/pulls/#N/@@s/#N --jq '.@@'",
    "shopctl push --to @@=#N",
    "shopctl push -x@@ a#N",
    "npx --with-code @@ shopctl push",
    "/tmp/@@/shopctl push > /tmp/@@.log",
    "cd /srv/@@ && shopctl push",
    'shopctl login "ab$@@"',
    "shopctl login ab;@@",
    "export SHOP_CODE=@@ && shopctl push",
]
STAND_IN = f"""#!{sys.executable}
import json, os, sys
print(json.dumps([sys.argv[1:], sys.stdin.read().strip(), os.environ.get("SHOP_CODE")]))
"""


def draft_of(project, command):
    """The script and the card, and all that was printed."""
    save(project, *times(command))
    said = project.fn("new", "sync_orders", "--from-gap", "1", "--force")
    return written(project), said.stdout + said.stderr


def written(project):
    paths = sorted((project.root / "functions").rglob("*.*"))
    return "".join(f"{path.relative_to(project.root)}\n{path.read_text()}" for path in paths)


@pytest.mark.parametrize("place", PLACES)
def test_a_draft_lacks_the_secret_and_does_the_same_once_given_it(project, tmp_path, place):
    (tmp_path / "shopctl").write_text(STAND_IN)
    (tmp_path / "shopctl").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{sys.prefix}/bin:/usr/bin:/bin"}
    command = place.replace("@@", "marzipan")
    files, printed = draft_of(project, command)
    assert "arzipan" not in files + printed
    assert "It covers 4 of those 4 calls" in printed or "replaces: []" in files
    count = len(project.fn_json("show", "sync_orders")["params"])
    assert count <= 2
    given = "\n  marzipan\n" if "dedent" in place else "marzipan"
    done = project.fn("run", "sync_orders", *[given] * count, env=env).stdout
    assert done == project.run("bash", "-c", command, env=env).stdout != ""


def secrets(chance, command):
    """Each with its pieces, none of which may be written."""

    def made_of(alphabet, length):
        return "".join(chance.choices(alphabet, k=length))

    word, other = (made_of(string.ascii_lowercase, chance.randint(5, 9)) for _ in range(2))
    mixed = made_of(string.ascii_letters, 5) + made_of(string.digits, 2)
    pin = made_of("123456789", chance.randint(4, 8))
    yield from ((secret, [secret]) for secret in (word, word.upper(), mixed, pin, "пароль"))
    yield f"{word}{chance.choice('/:=.-_+%!,')}{other}", [word, other]
    common = chance.choice("-_").join(chance.sample(["open", "table", "second", "branch"], 3))
    if not re.search(
        r'@@(=|"?:)|[.$(]@@|{ @@', command
    ):  # where it would be a key or a name in code
        yield common, [common]


def anywhere(chance, command):
    """As one more word, or glued to the end of one."""
    at = chance.choice([found.start() for found in re.finditer(r"(?<=\w)[\s'\"]|$", command)])
    return command[:at] + chance.choice([" @@", "=@@", ":@@", "/@@/"]) + command[at:]


@pytest.mark.parametrize("seed", range(4))
def test_a_canary_in_any_position_reaches_no_file(project, seed):
    chance, drafted = random.Random(seed), 0
    for place in chance.sample([*PLACES, *MORE_PLACES], 30):
        command = anywhere(chance, place) if chance.random() < 0.5 else place
        secret, pieces = chance.choice(list(secrets(chance, command)))
        varies = chance.random() < 0.3
        save(project, *times(command.replace("@@", secret + "#N" * varies)))
        said = project.fn("new", "sync_orders", "--from-gap", "1", "--force", status=None)
        drafted += said.returncode == 0
        files = written(project).lower()
        assert not any(piece.lower() in files for piece in pieces), (command, secret, files)
        project.run("rm", "-rf", "functions")
    assert drafted > 20


@pytest.mark.parametrize("state", ["untracked", "ignored", "staged", "edited", "linked"])
def test_only_what_is_committed_is_known(project, state):
    project.write(
        {"README.md": "Deploy to tangerine.\n", ".gitignore": ".env" * (state == "ignored")}
    )
    if state == "edited":
        project.write({".env": "CODE=\n"})
    if state == "linked":
        (project.root / "settings").symlink_to(".env")
    project.commit()
    project.write({".env": "CODE=marzipan\n"})
    if state == "staged":
        project.git("add", ".env")
    files, _ = draft_of(project, "shopctl deploy tangerine marzipan --build #N")
    assert 'shopctl deploy tangerine "${value}" --build "${build}"' in files
    assert "marzipan" not in files


@pytest.mark.parametrize(
    "secret",
    [
        "4821",
        "gentle-purple-otter",
        "'gentle purple otter'",
        "'!@#%^&*'",
        "'$OTTER'",
        "ot:t3:er:9z",
    ],
)
def test_a_secret_is_not_known_by_chance_or_by_its_words(project, secret):
    project.write({"story.md": "In 4821 an otter was gentle, and purple.\n"}).commit()
    files, _ = draft_of(project, f"shopctl login {secret}")
    assert 'shopctl login "${' in files
    assert not re.search("(?i)4821|otter|@#%|t3", files)


@pytest.mark.parametrize(
    "command",
    [
        "DB_PASSWORD_LIVE=tangerine shopctl sync --all",
        'shopctl connect "Host=db;Pwd=tangerine;"',
        "sqlcmd -S db -Ptangerine -i a.sql",
        "keytool -list -storepass tangerine",
        'shopctl connect "${DB_PASSWORD:-tangerine}"',
    ],
)
def test_what_is_named_as_a_password_is_left_out_even_if_committed(project, command):
    project.write({"README.md": "A tangerine, or -Ptangerine.\n"}).commit()
    assert "tangerine" not in "".join(draft_of(project, command))


def test_a_default_password_becomes_a_required_variable(project):
    files, _ = draft_of(project, "PGPASSWORD=${PGPASSWORD:-marzipan} psql -f a#N.sql")
    assert 'PGPASSWORD="${PGPASSWORD:?}" psql' in files


def test_a_remote_gives_its_name_and_not_its_credentials(project):
    project.git("remote", "add", "origin", "https://marzipan@example.invalid/zenith/kiosk.git")
    files, _ = draft_of(project, "gh api repos/zenith/kiosk/pulls/#N/files -H 'X-Id: marzipan'")
    assert 'gh api "repos/zenith/kiosk/pulls/${pull}/files" -H \'X-Id: \'"${x_id}"' in files
    assert "marzipan" not in files


def test_it_says_where_the_withheld_text_is(project):
    _, printed = draft_of(project, "shopctl deploy --cluster tangerine")
    assert "It takes CLUSTER in place of constant text" in printed
    assert re.search(r"see the call at /\S+/talk.jsonl:4\.", printed)


def test_no_other_file_holds_a_recorded_value(agent):
    project = agent.project
    commands = times(
        "SHOP_CODE=marzipan shopctl marzipan -pmarzipan #N && curl h/marzipan; marzipan"
    )
    for command in commands:
        agent.bash(command)
    save(project, *commands)
    for arguments in ("audit", "gaps --examples", "stats", "new sync_orders --from-gap 1 --force"):
        project.fn(*arguments.split())
    project.fn("capabilities")
    project.fn("report")
    assert "curl" in project.read(".fn/report.html")
    holding = [p for p in project.root.rglob("*") if p.is_file() and b"marzipan" in p.read_bytes()]
    assert holding == []
