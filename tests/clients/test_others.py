"""The other clients, played with their recorded payloads and transcripts."""

import json
import sqlite3
from pathlib import Path

import pytest

from fn_registry import clients
from fn_registry.clients.shared import patch
from fn_registry.clients.shared.transcripts import Transcript
from fn_registry.render.markers import BLOCK
from fn_registry.usage_log import log
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, REWRITTEN_SLUGIFY, SLUGIFY, own_functions
from tests.support import CHECKOUT, carded

SAMPLES = CHECKOUT / "tests/clients/others"
OTHERS = clients.NAMES[1:]
EVERY = ",".join(clients.NAMES)
ADDED = "def add(a, b):\n    return a + b\n"
CURSOR = {
    "conversation_id": "c1",
    "cursor_version": "2.4",
    "workspace_roots": ["/home/dev/shop"],
    "cwd": "",
    "tool_name": "Shell",
    "tool_input": {"command": "echo hi"},
}
# The payloads before and after a command.
COMMANDS = {
    "codex": ("PreToolUse.Bash", "PostToolUse.Bash"),
    "gemini": ("BeforeTool.run_shell_command", "AfterTool.run_shell_command"),
    "opencode": ("tool.execute.before.bash", "tool.execute.after.bash"),
    "copilot": ("preToolUse.bash", "postToolUse.bash"),
    "cursor": ("preToolUse", "postToolUse"),
}


def sample(client, name):
    if client == "cursor":
        return {**CURSOR, "hook_event_name": name}
    payload = json.loads((SAMPLES / f"payloads/{client}/{name}.json").read_text())
    added = {"hook": name.rpartition(".")[0], "cwd": "/home/dev/shop"}  # by the plugin
    return payload | added if client == "opencode" else payload


def send(project, client, payload, through=None):
    text = json.dumps(payload).replace("/home/dev/shop", str(project.root))
    text = text.replace('"echo hi"', json.dumps(REWRITE))
    result = project.fn("hook", "--client", through or client, stdin=text)
    assert result.stderr == ""
    return result.stdout.removeprefix("{}") if client == "cursor" else result.stdout


def _install(project):
    project.write({**own_functions(), "fn.toml": "auto_index = false\n"}).fn(
        "init", "--client", EVERY
    )
    project.commit()


@pytest.fixture
def mixed(indexed):
    return indexed(_install)


class TestHooks:
    @pytest.mark.parametrize(
        ("client", "when", "key"),
        [
            ("codex", 0, "hookSpecificOutput"),
            ("gemini", 1, "hookSpecificOutput"),
            ("opencode", 0, "context"),
            ("copilot", 0, "additionalContext"),
            ("cursor", 1, "additional_context"),
        ],
    )
    def test_a_command_is_hinted_once_where_the_client_listens(self, mixed, client, when, key):
        replies = [send(mixed, client, sample(client, name)) for name in COMMANDS[client] * 2]
        hint = replies.pop(when)
        assert list(json.loads(hint)) == [key] and DEPLOY in hint and replies == [""] * 3
        assert [(event.client, event.is_call) for event in log.Events(mixed.repo)] == [
            (client, True)
        ] * 2

    @pytest.mark.parametrize("client", OTHERS)
    def test_intercept_denies_once(self, mixed, client):
        mixed.write({"fn.toml": 'auto_index = false\nmode = "intercept"'})
        denial, *rest = (
            send(mixed, client, sample(client, COMMANDS[client][n])) for n in (0, 0, 1)
        )
        assert DEPLOY in denial and '"den' in denial and rest == ["", ""]

    @pytest.mark.parametrize(
        ("client", "compaction", "key"),
        [("codex", "SessionStart.compact", "session_id"), ("copilot", "preCompact", "sessionId")],
    )
    def test_a_hint_comes_again_after_a_compaction(self, mixed, client, compaction, key):
        (mixed.root / "sub").mkdir()  # where one of them was recorded
        names = (COMMANDS[client][0], compaction, COMMANDS[client][0])
        replies = [send(mixed, client, sample(client, name) | {key: "one"}) for name in names]
        assert [DEPLOY in reply for reply in replies] == [True, False, True]

    def test_opencodes_hint_comes_again_after_a_compaction(self, mixed):
        call = sample("opencode", COMMANDS["opencode"][0])
        compaction = call | {"hook": "session.compacted", "output": None}
        replies = [send(mixed, "opencode", each) for each in (call, compaction, call)]
        assert [DEPLOY in reply for reply in replies] == [True, False, True]

    def test_a_patch_of_several_files_is_judged_whole(self, mixed):
        added = "".join(f"+{line}\n" for line in REWRITTEN_SLUGIFY.splitlines())
        mixed.write({"b.py": "A = 1\n"})
        text = "*** Begin Patch\n*** Add File: a.py\n+B = 2\n*** Update File: b.py\n@@\n A = 1\n"
        text += f"{added}*** End Patch"
        payload = sample("codex", "PreToolUse.apply_patch") | {"tool_input": {"command": text}}
        in_shell = {"tool_name": "Bash", "tool_input": {"command": f"apply_patch <<E\n{text}\nE"}}
        assert send(mixed, "codex", payload | in_shell) == ""
        assert SLUGIFY in send(mixed, "codex", payload)
        assert [event.tool for event in log.Events(mixed.repo)] == ["Edit"]

    @pytest.mark.parametrize(
        ("client", "name", "key"),
        [
            ("copilot", "claude-format.PreToolUse.Bash", "additionalContext"),
            ("cursor", "postToolUse", "additional_context"),
        ],
    )
    def test_claude_codes_hooks_answer_a_guest_only_if_it_has_none(self, mixed, client, name, key):
        payloads = [
            sample(client, each) for each in dict.fromkeys([name.replace("post", "pre"), name])
        ]
        assert {send(mixed, client, each, through="claude") for each in payloads} == {""}
        assert list(log.Events(mixed.repo)) == []
        mixed.fn("uninstall", "--client", client)
        *_, reply = (send(mixed, client, each, through="claude") for each in payloads)
        assert DEPLOY in json.loads(reply)[key]

    @pytest.mark.parametrize("client", [*OTHERS, "unheard-of"])
    def test_what_is_unknown_gets_silence(self, mixed, client):
        foreign = {"hook_event_name": "Later", "hook": "later", "cwd": "/home/dev/shop"}
        for payload in ([], {}, foreign, {**foreign, "toolName": 1, "input": [], "toolArgs": "{"}):
            assert send(mixed, client, payload) == ""

    @pytest.mark.parametrize("client", OTHERS)
    def test_without_fn_the_line_takes_its_input_and_says_nothing(self, project, client):
        line = clients.get(client).hook_line("")
        script = 'set -o pipefail; head -c 300000 /dev/zero | sh -c "$0"'
        result = project.run("bash", "-c", script, line, env={"PATH": PATH_WITHOUT_FN})
        assert result.stdout + result.stderr == ("{}" if client == "cursor" else "")

    def test_gemini_finds_nothing_to_paste_into_its_line(self):
        assert all(
            "%}" in part
            for part in clients.get("gemini").hook_line("").split("$")[1:]
            if part[0] != "("
        )


def test_a_patch_becomes_changes():
    text = (
        "*** Begin Patch\r\n*** Delete File: gone.py\r\n*** Update File: a b.py\r\n"
        "*** Move to: c.py\r\n@@ def f():\r\n x\r\n\r\n-y\r\n+z\r\n@@\r\n+*** end\r\n"
        "*** End of File\r\n*** End Patch\r\nEOF\r\n"
    )
    assert [(c.path, c.old, c.new, c.whole) for c in patch.changes(text)] == [
        ("gone.py", "", "", True),
        ("a b.py", "x\n\ny\n", "x\n\nz\n", False),
        ("a b.py", "", "*** end\n", False),
    ]


class TestInstalling:
    THEIRS = {
        ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"command": "a"}]}]}}',
        ".gemini/settings.json": '{\n  // ours\n  "ui": { "theme": "Ayu" }\n}\n',
        ".cursor/hooks.json": '{\n\t"version": 1,\n\t"hooks": {"stop": [{"command": "a"}]}\n}\n',
        "AGENTS.md": "# Ours\n",
    }

    def test_it_is_a_guest_and_all_leaves_no_word_of_fn(self, project):
        before = project.write({**self.THEIRS, **carded("a_b")}).files()
        for verb in (["init", "--client", EVERY], ["uninstall", "--all"]):
            now = project.files()
            planned = project.fn_json(*verb, "--dry-run")["changes"]
            assert project.files() == now
            done = project.fn_json(*verb)["changes"]
            assert planned and all(change in done for change in planned)
            if verb[0] == "init":
                assert project.fn("init").stdout == "Nothing to change.\n"
                project.fn("memory", "add", "a_b")
                project.fn("capabilities")
        assert project.files() == before
        assert not (project.root / ".agents").exists()

    def test_a_dry_run_names_the_files_that_will_get_the_block(self, project):
        project.write({"CLAUDE.md": "# Shop\n", **carded("a_b")})
        for names, written in (
            ("claude", "CLAUDE.md, docs/capabilities/"),
            ("codex,gemini", "AGENTS.md, GEMINI.md"),
        ):
            said = project.fn("init", "--client", names, "--dry-run").stderr
            assert f"which writes {written}." in said
            done = project.fn("init", "--client", names).stdout
            assert all(f"ated {path}" in done for path in written.split(", "))

    def test_it_says_what_is_left_to_approve_and_which_clients_it_saw(self, project):
        said = project.write({"GEMINI.md": "Ours\n"}).fn("init", "--client", "Codex").stderr
        assert "trust the hooks" in said and "codex mcp add" in said and "--client gemini" in said
        assert not (project.root / ".claude").exists() and not (project.root / "CLAUDE.md").exists()
        assert "claude, codex" in project.fn("init", "--client", "codx", status=2).stderr

    def test_renewing_moves_none_of_the_users_hooks(self, mixed):
        theirs = {"hooks": [{"type": "command", "command": "a"}]}
        old = {"hooks": [{"type": "command", "command": ": fn-registry; old"}]}
        mixed.write({".codex/hooks.json": json.dumps({"hooks": {"Stop": [old, theirs]}})})
        assert "fn init --client codex" in mixed.fn("doctor", status=1).stdout
        mixed.fn("init")
        ours, second = json.loads(mixed.read(".codex/hooks.json"))["hooks"]["Stop"]
        assert second == theirs and ours != old

    def test_local_installs_one_client_at_a_time_out_of_gits_sight(self, project):
        project.write({"AGENTS.md": "Ours\n", ".cursor/hooks.json": "{}"}).commit()
        for client in ("codex", "gemini,copilot", "opencode"):
            project.fn("init", "--local", "--client", client)
        project.fn("uninstall", "--client", "codex")
        assert "git tracks" in project.fn("init", "--local", "--client", "cursor", status=1).stderr
        assert project.git("status", "--porcelain") == ""
        assert (project.root / ".agents/skills/fn_claude/SKILL.md").exists()
        assert (project.root / ".git/fn/hook.sh").exists()

    def test_a_plugin_of_the_users_is_not_overwritten(self, project):
        project.write({".opencode/plugins/fn.js": "// mine"})
        project.fn("init", "--client", "opencode", status=1)
        project.fn("uninstall")
        assert project.read(".opencode/plugins/fn.js") == "// mine"

    @pytest.mark.parametrize(
        ("names", "present", "holders"),
        [
            ("codex", "", "AGENTS.md"),
            ("gemini", "", "GEMINI.md"),
            ("claude,codex", "", "AGENTS.md"),
            ("claude,codex", "CLAUDE.md", "AGENTS.md CLAUDE.md"),
            ("claude,opencode,copilot,cursor", "CLAUDE.md", "CLAUDE.md"),
            ("claude,cursor", "AGENTS.md CLAUDE.md", ".claude/CLAUDE.md AGENTS.md"),
            ("codex,gemini,copilot", "GEMINI.md", "AGENTS.md"),
        ],
    )
    def test_each_client_gets_the_block_once(self, project, names, present, holders):
        project.write(dict.fromkeys(present.split(), "Ours\n") | carded("a_b"))
        project.fn("init", "--client", names)
        found = [
            p
            for p, text in project.files().items()
            if BLOCK.begin.encode() in text and b"a_b" in text
        ]
        assert sorted(found) == holders.split()
        findings = project.fn_json("doctor", "capabilities", "--format", "json")["findings"]
        assert {each["status"] for each in findings} == {"ok"}

    def test_doctor_runs_each_clients_hooks_and_names_the_untrusted(self, mixed):
        found = {each["check"]: each for each in mixed.fn_json("doctor")["findings"]}
        for client in clients.every()[1:]:
            assert all(
                "answers in" in found[f"{client.name} {event}"]["message"]
                for event in client.events
            )
        assert {check for check in found if "trust" in check} == {
            "codex trust",
            "gemini trust",
            "copilot trust",
        }

    def test_saved_trust_is_read(self, project):
        home = Path.home()
        saved = {
            ".gemini/trustedFolders.json": {str(project.root / "sub"): "TRUST_PARENT"},
            ".copilot/config.json": {"trustedFolders": [str(project.root.parent)]},
        }
        for path, data in saved.items():
            (home / path).parent.mkdir()
            (home / path).write_text(json.dumps(data))
        for name in ("gemini", "copilot"):
            assert list(clients.get(name).troubles(project.repo)) == []


class TestTranscripts:
    @pytest.mark.parametrize(
        "name", ["codex.jsonl", "gemini.jsonl", "copilot.jsonl", "opencode.json"]
    )
    def test_each_call_is_read_once(self, name):
        command, write, *edits = Transcript(SAMPLES / "transcripts" / name).tool_calls()
        assert command.action.command == "echo hi" and command.session and command.time
        assert [(c.path.rpartition("/")[2], c.new) for c in write.action.changes] == [
            ("util.py", ADDED)
        ]
        assert len(edits) == (name != "opencode.json")
        assert all("b + a" in call.action.changes[0].new for call in edits)

    def test_audit_finds_this_repositorys_and_no_others(self, mixed):
        places = {
            "codex": ".codex/sessions/2026/12/26/rollout-{}.jsonl",
            "gemini": ".gemini/tmp/{}/chats/session-1.jsonl",
            "copilot": ".copilot/session-state/{}/events.jsonl",
        }
        (stored := Path.home() / ".local/share/opencode/opencode.db").parent.mkdir(parents=True)
        db = sqlite3.connect(stored, isolation_level=None)
        db.executescript(
            "CREATE TABLE session (id, directory); CREATE TABLE part (id, session_id, data)"
        )
        for name, folder in (("ours", str(mixed.root)), ("theirs", f"{mixed.root}-web")):
            for client, place in places.items():
                text = (
                    (SAMPLES / f"transcripts/{client}.jsonl")
                    .read_text()
                    .replace("/home/dev/shop", folder)
                )
                (path := Path.home() / place.format(name)).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text.replace('"echo hi"', json.dumps(REWRITE)) + "{torn")
            (Path.home() / f".gemini/tmp/{name}/.project_root").write_text(folder)
            part = {"tool": "bash", "callID": "1", "state": {"input": {"command": REWRITE}}}
            db.execute("INSERT INTO session VALUES (?, ?)", (name, folder))
            db.execute("INSERT INTO part VALUES (1, ?, ?)", (name, json.dumps(part)))
        db.close()
        audit = mixed.fn_json("audit")
        assert (audit["files"], audit["calls"], audit["skipped_lines"]) == (4, 4, 3)
        assert [(each["id"], each["count"]) for each in audit["reinvented"]] == [(DEPLOY, 4)]
        stored.write_bytes(b"SQLite format 3\0 torn")
        assert mixed.fn_json("audit")["unreadable_files"] == [str(stored)]
