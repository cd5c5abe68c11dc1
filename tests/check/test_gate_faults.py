"""Ways in which `fn check` said "clean" without having looked, or blamed the wrong code."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess

import pytest

from tests.check.asking import found
from tests.check.samples import RENAMED, SETTINGS, SIZES, TS, UNRELATED
from tests.support import FN, Project, eventually

COPY = {"shop/report.py": RENAMED}
THE_COPY = [("shop/report.py", "shop/sizes.py")]


def on_a_branch(project, tree, name="topic"):
    project.git("checkout", "-q", "-b", name)
    project.write(tree).commit()
    return project


def executable(project, path, text):
    project.write({path: text})
    (project.root / path).chmod(0o755)


# What the change is


@pytest.mark.parametrize("base", ["main...HEAD", "main..HEAD", "main..", "main...topic"])
def test_a_range_is_understood(shop, base):
    assert found(on_a_branch(shop, COPY), "--base", base) == THE_COPY


def test_a_range_need_not_end_at_the_checkout(shop):
    on_a_branch(shop, COPY).git("checkout", "-q", "main")
    shop.git("rm", "-q", "shop/sizes.py")
    assert found(shop, "--base", "main..topic") == THE_COPY
    assert found(shop, "--base", "topic..main") == []


@pytest.mark.parametrize("base", ["", " ", "...HEAD", "^main", "main^!", "main..tpoic"])
def test_a_base_that_names_no_commit_is_refused(shop, base):
    assert "error: " in on_a_branch(shop, COPY).fn("check", "--base", base, status=2).stderr


@pytest.mark.parametrize("unstaged", ["", SETTINGS, None], ids=["emptied", "replaced", "deleted"])
def test_only_what_is_staged_counts(shop, unstaged):
    shop.write(COPY).git("add", "-A")
    if unstaged is None:
        (shop.root / "shop/sizes.py").unlink()
    else:
        shop.write({"shop/sizes.py": unstaged})
    assert found(shop, "--staged") == THE_COPY
    assert found(shop) == [("shop/sizes.py", "shop/settings.py")] * (unstaged == SETTINGS)


def test_a_copy_outside_a_sparse_checkout_is_found(shop):
    on_a_branch(shop, COPY).git("sparse-checkout", "set", "web")
    assert found(shop, "--base", "main") == THE_COPY


def test_a_script_without_a_suffix_is_checked(shop):
    shop.write({"bin/report": f"#!/usr/bin/env python3\n{RENAMED}", "LICENSE": RENAMED})
    assert found(shop) == [("bin/report", "shop/sizes.py")]


@pytest.mark.parametrize("operation", [("merge", "--no-ff", "--no-commit"), ("cherry-pick",)])
def test_the_other_side_of_a_merge_is_not_the_change(shop, operation):
    theirs = {**COPY, "shop/server.py": f"{RENAMED}\n\n{shop.read('shop/server.py')}", "a": "1\n"}
    on_a_branch(shop, theirs).git("checkout", "-q", "main")
    shop.write({"shop/server.py": shop.read("shop/server.py") + "PORT = 80\n", "a": "2\n"}).commit()
    shop.git(*operation, "topic", status=1)
    assert found(shop) == found(shop, "--staged") == []
    shop.write({"shop/server.py": shop.read("shop/server.py") + SETTINGS.replace("_read", "load")})
    assert found(shop) == [("shop/server.py", "shop/settings.py")]


def test_a_commit_that_is_split_during_a_rebase_is_checked(shop):
    shop.write(COPY).commit()
    shop.git("rebase", "-i", "HEAD~1", env={"GIT_SEQUENCE_EDITOR": "sed -i.bak s/^pick/edit/"})
    shop.git("reset", "--soft", "HEAD~1")
    assert found(shop, "--staged") == THE_COPY


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_is_told_not_to_look_at_is_checked(shop, flag):
    shop.write({"shop/report.py": ""}).commit()
    shop.git("update-index", flag, "shop/report.py")
    assert found(shop.write(COPY)) == THE_COPY


def test_merging_the_base_in_is_no_change_against_it(shop):
    on_a_branch(shop, {"notes.txt": ""}).git("checkout", "-q", "main")
    shop.write(COPY).commit()
    shop.git("checkout", "-q", "topic")
    shop.git("merge", "-q", "--no-commit", "main")
    assert found(shop, "--base", "main") == []


def test_a_filtered_file_that_was_only_touched_has_no_finding(shop):
    for step in ("clean", "smudge"):
        shop.git("config", f"filter.secret.{step}", "tr a-zA-Z n-za-mN-ZA-M")
    shop.write({".gitattributes": "shop/re*.py filter=secret\n", **COPY}).commit()
    os.utime(shop.root / "shop/report.py", (1, 1))
    assert found(shop) == []
    assert "shop/report.py: warning: " in shop.fn("check").stderr
    assert [path for path, _ in found(shop.write({"shop/reach.py": SETTINGS}))] == ["shop/reach.py"]


# Every changed source file is checked, or named


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "latin-1"])
@pytest.mark.parametrize("arguments", [(), ("--staged",)], ids=["work tree", "staged"])
def test_any_encoding_is_read_as_utf8_is(shop, encoding, arguments):
    def saved(text):
        return f"# Größe\n{text}".replace("\n", "\r\n").encode(encoding)

    shop.write({"shop/sizes.py": saved(SIZES)}).commit()
    shop.write({"shop/sizes.py": saved(f"{SIZES}\nLIMIT = 3\n"), "shop/report.py": saved(RENAMED)})
    shop.git("add", "-A")
    assert found(shop, *arguments) == THE_COPY


def test_a_declared_encoding_survives_an_unrelated_edit(shop):
    text = "# coding: latin-1\n" + SIZES.replace("people", "Zoé")
    shop.write({"shop/sizes.py": text.encode("latin-1")}).commit()
    shop.write({"shop/sizes.py": f"{text}\nLIMIT = 3\n".encode("latin-1"), **COPY})
    assert found(shop) == THE_COPY


@pytest.mark.parametrize("arguments", [(), ("--staged",)], ids=["work tree", "staged"])
def test_what_is_not_checked_is_named_with_the_reason(shop, arguments):
    reasons = {
        "shop/large.py": (RENAMED + "# more\n" * 300_000, "over 2 MB"),
        "shop/wide.py": (RENAMED.encode("utf-16-le"), "byte order mark"),
        "shop/tab\there.py": (RENAMED, "control character"),
        "shop/made.py": (f"# Generated by a tool. DO NOT EDIT.\n{RENAMED}", "generated"),
        "shop/broken.ts": ("export function cut( {{{\n  return 1 +\n", "cannot parse"),
        "notes/sizes.ipynb": (json.dumps({"cells": []}), "does not read"),
        "app/Sizes.swift": ("func size() {}\n", "does not read"),
        "bin/sizes": ("#!/usr/bin/perl\nprint 1;\n", "does not read"),
        "vendor/sizes.py": (RENAMED, "vendored"),
        "demo/sizes.py": (RENAMED, "examples"),
        "old/sizes.py": (RENAMED, "`exclude`"),
    }
    shop.write({path: text for path, (text, _) in reasons.items()})
    (shop.root / "shop/link.py").symlink_to("sizes.py")
    reasons["shop/link.py"] = ("", "link")
    shop.write({"fn.toml": 'exclude = ["old/"]\n', "notes.txt": "", "logo.png": b"\0"})
    shop.git("add", "-A")
    result = shop.fn("check", *arguments)
    told = dict(line.split(": warning: ") for line in result.stderr.splitlines())
    assert len(told) == len(reasons) and f"; {len(told)} not checked" in result.stdout
    for path, (_, reason) in reasons.items():
        assert reason in told[path.replace("\t", "\\t")]
    assert {row["path"] for row in shop.fn_json("check", *arguments)["skipped"]} == set(told)


def test_another_repository_inside_is_named(shop):
    Project.create(shop.root / "inner").write(COPY)
    assert "inner/: warning: " in shop.fn("check").stderr


def test_a_path_that_git_ignores_is_named(shop):
    shop.write({".gitignore": "local.py\n", "local.py": RENAMED})
    assert "local.py: warning: " in shop.fn("check", "local.py").stderr


def test_a_file_that_was_only_touched_is_no_change(shop):
    shop.write({"app/Sizes.swift": "func size() {}\n"}).commit()
    os.utime(shop.root / "app/Sizes.swift", (1, 1))
    assert shop.fn("check").stderr == ""


# Moves, marks and mutes


@pytest.mark.parametrize("moved_to", ["shop/a.py", "shop/units.py"])
@pytest.mark.parametrize("text", [RENAMED, SIZES.replace("format_bytes", "human_size")])
def test_one_move_excuses_one(shop, moved_to, text):
    shop.git("mv", "shop/sizes.py", moved_to)
    assert found(shop) == []
    assert found(shop.write({"shop/report.py": text})) == [("shop/report.py", moved_to)]


def test_one_reworded_move_excuses_one(shop):
    shop.git("rm", "-q", "shop/sizes.py")
    shop.write({"shop/a.py": RENAMED, "shop/b.py": RENAMED.replace("count", "amount")})
    assert found(shop) == [("shop/b.py", "shop/a.py")]


@pytest.mark.parametrize("padding", [0, 12], ids=["short", "long"])
def test_one_more_copy_among_thousands_is_found(project, padding):
    steps = "".join(
        f"    size = round_to_step{n}(size, PRECISION, strict=True)\n" for n in range(padding)
    )

    def copies(*names):
        return "".join(
            SIZES.replace("format_bytes", n).replace("    for", f"{steps}    for") for n in names
        )

    project.write({f"m{n}.py": copies(*(f"size{n}_{k}" for k in range(200))) for n in range(8)})
    project.commit()
    assert [path for path, _ in found(project.write({"new.py": copies("humanise")}))] == ["new.py"]


def test_numbered_copies_in_one_new_file_are_found(project):
    project.write({"new.py": "".join(SIZES.replace("bytes", str(n)) for n in range(3))})
    assert len(found(project)) == 2


def test_a_mark_on_a_helper_excuses_only_the_change_that_adds_it(shop):
    shop.write({"shop/sizes.py": f"# fn:distinct\n{SIZES}", "shop/first.py": RENAMED})
    assert found(shop) == []
    (shop.root / "shop/first.py").unlink()
    shop.commit()
    assert found(shop.write(COPY)) == THE_COPY
    shop.git("mv", "shop/sizes.py", "shop/units.py")
    assert found(shop) == [("shop/report.py", "shop/units.py")]


def test_a_muted_finding_does_not_return_under_a_siblings_name(shop):
    siblings = {f"shop/{name}.py": SIZES.replace("format_bytes", f"_{name}") for name in "ab"}
    shop.write(siblings).commit()
    shop.write(COPY).fn("mute", "format_bytes")
    assert found(shop) == []
    (shop.root / "shop/report.py").unlink()
    assert shop.fn_json("check", "--all")["groups"] == []


def test_a_muted_rewrite_of_code_gets_no_hint_and_is_counted(agent):
    sibling = SIZES.replace("format_bytes", "_size")
    agent.project.write({"shop/sizes.py": SIZES, "shop/a.py": sibling}).fn("mute", "format_bytes")
    agent.project.refresh()
    assert agent.write("shop/report.py", RENAMED) == ""
    assert agent.project.fn_json("stats")["current"]["violations"] == 1


# Failures


def _with_a_submodule(project):
    library = Project.create(project.root.parent / "library").write({"sizes.py": SIZES})
    library.commit()
    allowed = ("-c", "protocol.file.allow=always")
    project.git(*allowed, "submodule", "-q", "add", str(library.root), "lib")
    project.write({"fn.toml": 'include = ["lib/"]\n', "app.py": UNRELATED}).commit()
    return project


FAILURES = {
    "fatal": "echo 'fatal: out of luck' >&2; exit 128",
    "silent": "exit 1",
    "killed": '"$real" "$@" | head -c 7; kill -9 $$',
}


@pytest.mark.parametrize(
    "arguments", [(), ("--staged",), ("--base", "HEAD~1"), ("--all",)], ids=str
)
def test_whichever_call_of_git_fails_the_check_does_not_pass(project, tmp_path, arguments):
    _with_a_submodule(project).write({".gitattributes": "*.py filter=unset-up\n"}).commit()
    project.write({"web/auth.ts": TS.format("export ", "bearerToken")}).git("add", "-A")
    project.write({"app.py": f"{UNRELATED}\nLIMIT = 3\n"})
    tools, calls, draw = Project(tmp_path), tmp_path / "calls", random.Random(len(arguments))

    def check(failing_call, failure=""):
        count = (
            f'echo >> {calls}; [ "$(wc -l < {calls})" = {failing_call} ] && {{ {failure or ":"}; }}'
        )
        script = f'#!/bin/sh\nreal={shutil.which("git")}\n{count}\nexec "$real" "$@"\n'
        executable(tools.write({"calls": ""}), "bin/git", script)
        shutil.rmtree(project.root / ".fn", ignore_errors=True)
        env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
        return project.fn("check", *arguments, status=None, env=env)

    assert check(0).returncode == 0
    made = len(calls.read_text())
    assert made > 4
    for call in range(1, made + 1):
        kind = draw.choice(list(FAILURES))
        result = check(call, FAILURES[kind])
        assert result.returncode == 2, (call, kind, result.stdout)
        assert kind != "fatal" or "out of luck" in result.stderr


@pytest.mark.parametrize("missing", ["blob:none", "tree:0"])
def test_a_partial_clone_that_lacks_the_start_is_told_the_fix(shop, missing):
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.write({"shop/server.py": shop.read("shop/server.py") + RENAMED}).commit()
    clone = shop.clone(f"--filter={missing}")
    assert "--filter" in clone.fn("check", "--base", "HEAD~1", status=2).stderr
    assert found(clone.write({"shop/a.py": SETTINGS})) == [("shop/a.py", "shop/settings.py")]


def test_an_index_that_cannot_be_written_is_not_relied_on(shop):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    shop.refresh()
    shop.write({"shop/ranks.py": UNRELATED}).commit()
    shop.write({"shop/best.py": UNRELATED})
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    result = shop.fn("check", status=None, env=env, preexec_fn=fill_the_disk)
    is_refused = result.returncode == 2 and "free some space" in result.stderr
    assert is_refused or "repeats `rank_customers` at shop/ranks.py" in result.stdout


@pytest.mark.parametrize("tree", [{"fn.toml": "exclude = ["}, {".git/index": "damaged"}])
def test_a_check_that_cannot_start_exits_2(shop, tree):
    shop.write({**COPY, **tree}).fn("check", status=2)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_owners_checkout_exits_2(shop):
    os.chown(shop.write(COPY).root, 12345, 12345)
    assert "safe.directory" in shop.fn("check", status=2).stderr


@pytest.mark.parametrize("command", [("check",), ("lint",)])
def test_a_reader_that_stops_early_leaves_the_status(shop, command):
    shop.write({**COPY, "functions/a.md": "---\nname: a\n---\n", "b.swift": "func b() {}\n"})
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([FN, *command], cwd=shop.root, stdout=writer, stderr=writer)
    os.close(writer)
    assert result.returncode == 1


def test_a_killed_check_leaves_no_copy_of_the_index(project, tmp_path):
    project.write({f"m{n}.py": SIZES.replace("bytes", f"b{n}") * 8 for n in range(100)}).fn("index")
    (scratch := tmp_path / "scratch").mkdir()
    env = {**os.environ, "TMPDIR": str(scratch)}
    with subprocess.Popen([FN, "check", "--all"], cwd=project.root, env=env) as check:

        def has_workers():
            listed = subprocess.run(["pgrep", "-P", str(check.pid), "fn"], capture_output=True)
            is_comparing = len(listed.stdout.split()) > 1 or any(scratch.glob("*/*"))
            return is_comparing or check.poll() is not None

        eventually(has_workers)
        check.kill()
    assert list(scratch.iterdir()) == []
    assert not [path for path in project.root.glob(".fn/**/*.db") if path.name != "registry.db"]


# Inside git's hooks


@pytest.mark.parametrize("commit", [("commit",), ("commit", "-a"), ("commit", "app.py")], ids=str)
def test_a_git_hook_sees_a_submodule_as_any_command_does(project, commit):
    _with_a_submodule(project).fn("capabilities")
    project.commit()
    hook = f"#!/bin/sh\n{FN} capabilities --keep-ranking\nexec {FN} check --staged\n"
    executable(project, ".git/hooks/pre-commit", hook)
    project.write({"app.py": f"{UNRELATED}\n\n{RENAMED}"})
    project.git(*(["add", "-A"] if commit == ("commit",) else ["status"]))
    assert "at lib/sizes.py:1" in project.run("git", *commit, "-m", "copy", status=1).stderr
    assert "format_bytes" in project.read("docs/capabilities/lib.md")


def test_a_git_hook_sees_a_library_as_any_command_does(shop, tmp_path):
    library = Project.create(tmp_path / "tools")
    executable(library, "scripts/greet.sh", "#!/bin/sh\n# Greets a visitor.\necho hello\n")
    library.commit()
    shop.fn("library", "add", "tools", str(library.root))
    executable(library, "scripts/part.sh", "#!/bin/sh\n# Says goodbye.\necho bye\n")
    library.commit()
    executable(shop, ".git/hooks/pre-commit", f"#!/bin/sh\nexec {FN} list\n")
    shop.write({"shop/server.py": ""})
    assert "tools:part" in shop.run("git", "commit", "-am", "work").stderr


def test_changes_in_a_submodule_are_named(project):
    _with_a_submodule(project).write({"lib/report.py": RENAMED})
    assert "lib/report.py: warning: " in project.fn("check").stderr
    Project(project.root / "lib").commit()
    assert "lib/: warning: " in project.fn("check").stderr


# Formats and the API


def test_sarif_has_what_github_requires(shop):
    shop.write({"web/api.ts": TS.format("", "readAuth")})
    (run,) = json.loads(shop.fn("check", "--format", "sarif", status=1).stdout)["runs"]
    assert run["tool"]["driver"]["rules"][0]["fullDescription"]["text"]
    assert "import {{ bearerToken }} from" in run["results"][0]["message"]["text"]
