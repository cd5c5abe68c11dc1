"""PowerShell is read by its own rules, and a hint's line is written by them."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fn_registry.shell import parser, powershell
from tests.agent import Agent
from tests.support import card


def commands(text):
    found = parser.commands(powershell.as_sh(text))
    return [each.words + each.files for each in found if each.program != ":"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("go test .\\api\\... `\r\n  -race", [["go", "test", "./api/...", "-race"]]),
        ("cd 'C:\\My dir\\'; npm.cmd test", [["cd", "C:/My dir/"], ["npm", "test"]]),
        ('git commit -m "a `"b`" `rm x`"; c"', [["git", "commit", "-m", 'a "b" m x"; c']]),
        ("git commit -m 'it''s; make'", [["git", "commit", "-m", "it's; make"]]),
        ("git commit -m “a; b”", [["git", "commit", "-m", "a; b"]]),
        ("<# make\nclean #> make all # not; this", [["make", "all"]]),
        ("& 'C:\\Program Files\\Go\\go.exe' vet", [["C:/Program Files/Go/go", "vet"]]),
        ("$env:CI = '1'; $out=pytest -q 2>$null", [["pytest", "-q", "/dev/null"]]),
        ('$to = "dist"\nrsync -a build $to', [["rsync", "-a", "build", "dist"]]),
        ("if ($LASTEXITCODE -eq 0) { py -m build }", [["python", "-m", "build"]]),
        (
            "git show (git rev-parse HEAD) -s",
            [["git", "rev-parse", "HEAD"], ["git", "show", "$()", "-s"]],
        ),
        ("make |\n Select-String -Pattern 'a\\d'", [["make"], ["grep", "a\\d"]]),
        (
            "@'\nmake clean; 'x'\n'@ | Set-Content -Encoding utf8 -Path src\\a.py",
            [["echo", "make clean; 'x'"], ["tee", "src/a.py"]],
        ),
    ],
)
def test_the_programs_that_run(text, expected):
    assert [words for words in commands(text) if words[:2] != ["echo", "$LASTEXITCODE"]] == expected


@given(st.lists(st.sampled_from([*"'\"`$@(){}|&;<>#=\\\n “", "a", "@'\n", "<#", "2>", "$x", "if"])))
def test_any_text_gets_an_answer(pieces):
    assert isinstance(commands("".join(pieces)), list)


def test_deep_nesting_is_cut_off():
    assert ["make"] in commands("make; " + "(" * 100_000)


@pytest.mark.tools
@pytest.mark.parametrize(
    "line",
    [
        "./show a.b -x.y=1 '@c' 'it'\\''s ‘q’' 1kb '$HOME' -- 'a,b'",
        "(cd 'my [dir]' && A='b c' ../show ./...)",
        "'./my [dir]/../show' --flag",
    ],
)
def test_a_line_does_the_same_in_powershell(project, line):
    show = '#!/bin/sh\nprintf "<%s>" "$PWD" "$A" "$@"; exit 1\n'
    project.write({"show": show, "my [dir]/keep": ""})
    (project.root / "show").chmod(0o755)
    typed = project.run("pwsh", "-NoProfile", "-Command", powershell.from_sh(line), status=1)
    assert typed.stdout == project.run("sh", "-c", line, status=1).stdout


@pytest.mark.tools
@pytest.mark.parametrize("line", ["bash 'my lib.sh'", "'./my lib.sh'", "source './my lib.sh' && f"])
def test_shell_code_gets_the_arguments_that_are_added(project, line):
    project.write({"my lib.sh": 'f() { printf "<%s>" "$@"; }\n[ "$0" = bash ] || f "$@"\n'})
    typed = f"{powershell.through_bash(line, 'bash')} v1 'a b'"
    assert project.run("pwsh", "-NoProfile", "-Command", typed).stdout == "<v1><a b>"


@pytest.mark.tools
def test_the_hook_line_answers_in_powershell_with_a_line_that_runs_there(project, tmp_path):
    replaced = "cachectl flush --all --region eu"
    project.write({"functions/flush_cache.md": card("flush_cache", replaces=replaced)})
    project.write({"functions/flush_cache.py": "def flush_cache():\n    print('flushed')\n"})
    (fn := tmp_path / "my tools/bin/fn").parent.mkdir(parents=True)
    project.run(shutil.copy(shutil.which("fn"), fn), "init")
    payload = {"hook_event_name": "PreToolUse", "cwd": str(project.root), "tool_name": "PowerShell"}
    sent = json.dumps(payload | {"tool_input": {"command": replaced.replace("--all", "`\n--all")}})
    agent, pwsh = Agent(project), (shutil.which("pwsh"), "-NoProfile", "-Command")
    line = agent.hooks["PreToolUse"][0]["hooks"][0]["command"]
    answered = project.run(
        *pwsh, line, stdin=sent, env={"PATH": f"{fn.parent}:{agent.env['PATH']}"}
    )
    assert "Run: fn run flush_cache" in answered.stdout and answered.stderr == ""

    hint = agent.call("PowerShell", {"command": replaced}, session_id="off PATH")
    [run] = [each[5:] for each in hint["additionalContext"].split("\n") if each[:5] == "Run: "]
    assert run.startswith("& '") and project.run(*pwsh, run).stdout == "flushed\n"
