"""What keeps a client from running the hooks, or the agent from running its tools."""

import json
import os
import shutil
from pathlib import Path

import pytest

from fn_registry import clients
from fn_registry.render.markers import BLOCK
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, Agent, own_functions
from tests.clients.test_hook_faults import OLD_LINE, SETTINGS
from tests.clients.test_others import CURSOR, EVERY
from tests.support import Project, carded

JSON_FILES = [c.hook_files[0] for c in clients.every() if c.hook_files[0].endswith(".json")]
SH_ONLY_LINE = (
    ': fn-registry; exec 2>/dev/null; cd "$CLAUDE_PROJECT_DIR"; CDPATH=; cd -P .; p=$PWD;'
    ' u=$XDG_STATE_HOME; [ "$u" ] || u=$HOME/.local/state; until d=/$u/fn/roots$PWD/.fn;'
    ' [ -e .git ] || [ -d "$d" ] || [ . -ef .. ] || ! cd ..; do :; done; g=.git; [ -f $g ] &&'
    ' read -r g g <.git; [ -O .git ] && cd -P "$g" && { read -r g <commondir && cd -P "$g";'
    ' [ -f HEAD ] && [ -O . ] && d=$PWD/fn; }; cd /; (set --; . "$d/hook.sh") ||'
    ' { o=$(fn hook) && printf %s "$o"; } || cat >/dev/null; exit 0'
)


@pytest.fixture
def ours(project):
    """After the tested release's own `fn init`, for every client."""
    settings = {"fn.toml": "auto_index = false\n"}
    project.write(settings | own_functions()).fn("init", "--client", EVERY)
    return project


def handlers(settings):
    entries = (entry for entries in settings["hooks"].values() for entry in entries)
    return [handler for entry in entries for handler in entry.get("hooks", [entry])]


def change_handlers(project, path, change):
    settings = json.loads(project.read(path))
    for handler in handlers(settings):
        handler.update(change(handler))
    project.write({path: json.dumps(settings)})


def complaints(project, **options):
    report = project.fn_json("doctor", status=None, **options)
    found = (finding for finding in report["findings"] if finding["status"] != "ok")
    return "\n".join(f"{finding['message']} -> {finding['fix']}" for finding in found)


class TestShells:
    @pytest.mark.parametrize("client", clients.every(), ids=clients.NAMES)
    def test_a_committed_line_is_short(self, client):
        assert max(len(client.hook_line(event)) for event in client.events) <= 160

    @pytest.mark.tools
    @pytest.mark.parametrize("path", JSON_FILES)
    def test_powershell_takes_each_line_and_its_input_without_a_word(self, ours, path):
        installed = handlers(json.loads(ours.read(path)))
        script = 'printf %300000s "" | pwsh -NoProfile -NonInteractive -Command "$0"'
        script += '; echo "${PIPESTATUS[@]}"'
        for line in {handler.get("command") or handler["powershell"] for handler in installed}:
            result = ours.run("bash", "-c", script, line, env={"PATH": PATH_WITHOUT_FN})
            silence = "{}" * ("cursor" in path)
            assert (result.stdout.replace("}\n", "}"), result.stderr) == (f"{silence}0 0\n", "")

    @pytest.mark.parametrize("shell", ["sh", "dash", "bash", "zsh"])
    def test_the_line_gives_hints(self, ours, shell):
        if not shutil.which(shell):
            pytest.skip(f"needs {shell}")
        agent = Agent(ours)
        payload = clients.get().sample("PreToolUse", str(ours.root))
        sent = json.dumps(payload | {"tool_input": {"command": REWRITE}})
        line = agent.hooks["PreToolUse"][0]["hooks"][0]["command"]
        result = ours.run(shell, "-c", line, stdin=sent, env=agent.env)
        assert DEPLOY in json.loads(result.stdout)["hookSpecificOutput"]["additionalContext"]
        assert result.stderr == ""

    @pytest.mark.parametrize("line", [OLD_LINE, SH_ONLY_LINE], ids=["0.1.0", "0.2.0"])
    def test_an_earlier_line_answers_is_named_renewed_and_removed(self, ours, line):
        current = json.loads(ours.read(SETTINGS))
        change_handlers(ours, SETTINGS, lambda _: {"command": line})
        earlier = ours.read(SETTINGS)
        assert DEPLOY in Agent(ours).bash(REWRITE)
        assert f"PowerShell rejects the line in {SETTINGS}" in complaints(ours)
        ours.fn("init")
        assert json.loads(ours.read(SETTINGS)) == current
        ours.write({SETTINGS: earlier}).fn("uninstall")
        assert not (ours.root / SETTINGS).exists()


class TestASandboxsEmptyGit:
    @pytest.fixture(params=["folder", "file"])
    def below(self, request, ours):
        mount = ours.root / "functions/.git"
        mount.mkdir() if request.param == "folder" else mount.touch()
        return mount.parent

    def test_commands_find_the_root(self, ours, below):
        assert DEPLOY in ours.fn("list", cwd=below).stdout
        assert not (below / ".fn").exists()

    def test_the_hook_line_finds_the_record(self, ours, below):
        assert DEPLOY in Agent(ours).bash(
            REWRITE, cwd=below, env={"CLAUDE_PROJECT_DIR": str(below)}
        )

    def test_a_root_that_its_settings_mark_still_has_git(self, ours, below):
        ours.write({"functions/fn.toml": "", "functions/own.py": "def a_b(): ..."})
        ours.write({".gitignore": "own.py\n"})
        listed = ours.fn("list", cwd=below).stdout
        assert "slugify_title" in listed and "a_b" not in listed

    def test_a_folder_without_git_works(self, tmp_path):
        project = Project.create(tmp_path / "plain", git=False).write(carded("a_b"))
        (project.root / ".git").mkdir()
        assert "a_b" in project.fn("list").stdout


class TestCursorAlwaysGetsJson:
    @pytest.fixture(params=["its own", "Claude Code's"])
    def ask(self, request, ours):
        if request.param == "its own":
            [entry] = json.loads(ours.read(".cursor/hooks.json"))["hooks"]["preToolUse"]
        else:
            [entry] = Agent(ours).hooks["PreToolUse"][0]["hooks"]
        payload = CURSOR | {"hook_event_name": "preToolUse", "workspace_roots": [str(ours.root)]}

        def reply(stdin=None, **env):
            env = {"PATH": PATH_WITHOUT_FN, "CLAUDE_PROJECT_DIR": str(ours.root), **env}
            sent = stdin or json.dumps(payload)
            result = ours.run("sh", "-c", entry["command"], stdin=sent, env=env)
            return result.stdout + result.stderr

        return reply

    def test_with_nothing_to_say_turned_off_or_late(self, ask):
        assert [ask(), ask(FN_HOOKS="off"), ask(FN_DEADLINE_MS="0")] == ["{}"] * 3

    def test_on_a_fault(self, ours, ask):
        assert ask('\ufeff{"cursor_version": "2.4", ') == "{}"
        assert ask("torn", CURSOR_PROJECT_DIR=str(ours.root)) == "{}"
        ours.write({".fn/registry.db": "torn"}).fn("uninstall", "--client", "cursor")
        assert ask() == "{}"

    @pytest.mark.parametrize("record", ["", "(((", "cat; exit 9", "exit 0"])
    def test_without_a_working_fn(self, ours, ask, record):
        ours.write({".git/fn/hook.sh": record})
        assert ask(CURSOR_PROJECT_DIR=str(ours.root)) == "{}"
        shutil.rmtree(ours.root / ".git/fn")
        assert ask() == "{}"

    def test_where_the_command_stands_down_for_the_server(self, ours, ask):
        ours.fn("init", "--resident")
        assert ask() == "{}"

    def test_through_an_entry_of_an_earlier_release(self, ours):
        assert ours.fn("hook", "--client", "cursor", stdin="{}").stdout == "{}"
        assert ours.fn("hook", stdin=json.dumps(CURSOR), env={"FN_HOOKS": "off"}).stdout == "{}"


class TestDoctor:
    LONG = "Prices are in céntimos.\n" * 1400

    @pytest.mark.parametrize("name", ["AGENTS.md", "AGENTS.override.md"])
    @pytest.mark.parametrize("length", [1400, 1305], ids=["beyond", "across"])
    def test_a_block_past_what_codex_reads(self, project, name, length):
        theirs = "".join(self.LONG.splitlines(keepends=True)[:length])
        said = project.write({name: theirs, **carded("a_b")}).fn("init", "--client", "codex").stderr
        cause = f"Codex reads only the first 32,768 bytes of {name}"
        assert cause in complaints(project) and cause in said
        block = project.read(name).removeprefix(theirs)
        assert BLOCK.begin in block
        assert cause not in complaints(project.write({name: block + theirs}))

    def test_codexs_own_limit_counts(self, project):
        project.write({"AGENTS.md": self.LONG, **carded("a_b")}).fn("init", "--client", "codex")
        Project(Path.home()).write({".codex/config.toml": "project_doc_max_bytes = 65536"})
        assert "reads only" not in complaints(project)
        project.write({".codex/config.toml": "project_doc_max_bytes = 1000"})
        assert "first 1,000 bytes" in complaints(project)

    @pytest.mark.parametrize(
        ("path", "text"),
        [
            ("~/.codex/config.toml", "[features]\nhooks = false\n"),
            ("~/.codex/config.toml", "features.codex_hooks = false\n"),
            (".codex/config.toml", "[features]\nhooks = false\n"),
            (".github/copilot/settings.json", '{"disableAllHooks": true} // for now'),
            (".github/copilot/settings.local.json", '{"disableAllHooks": true}'),
            ("~/.copilot/settings.json", '{"disableAllHooks": true}'),
        ],
    )
    def test_a_switch_that_turns_hooks_off_is_named_with_its_file(self, project, path, text):
        project.fn("init", "--client", "codex" if "codex" in path else "copilot")
        path = os.path.expanduser(path)
        assert path in complaints(project.write({path: text}))
        assert path not in complaints(project.write({path: _flipped(text)}))

    @pytest.mark.parametrize(
        ("says", "is_old"),
        [("2.1.162", True), ("2.1.99", True), ("2.1.163", False), ("2.10.0", False), ("?", False)],
    )
    def test_an_old_claude_code(self, project, tmp_path, says, is_old):
        env = _with_claude(tmp_path / "bin", f"echo '{says} (Claude Code)'")
        project.fn("init")
        assert ("needs 2.1.163" in complaints(project, env=env)) == is_old

    def test_the_repositorys_own_claude_is_not_run(self, project, tmp_path):
        env = _with_claude(project.root / "node_modules/.bin", f": > '{tmp_path}/ran'")
        project.fn("init")
        complaints(project, env=env)
        assert not (tmp_path / "ran").exists()


def _flipped(text):
    return text.replace("false", "true") if "false" in text else text.replace("true", "false")


def _with_claude(folder, script):
    folder.mkdir(parents=True)
    (folder / "claude").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "claude").chmod(0o755)
    return {"PATH": f"{folder}:{PATH_WITHOUT_FN}"}
