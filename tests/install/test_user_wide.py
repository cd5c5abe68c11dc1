"""`fn init --user`, and what its hooks do in repositories that know nothing of fn."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fn_registry import clients
from fn_registry.hooks import once, opening, respond
from fn_registry.install import unasked
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, Agent, own_functions, user_settings
from tests.check.samples import RENAMED, SIZES
from tests.support import FN, Project, carded, days_ago

BLOCK = "## Reuse what this repository already has"
PROMPT = "find the duplicate files in my photos folder"
THEIRS = {
    ".claude/settings.json": '\ufeff{\r\n\t"hooks": {"Stop": []},\r\n\t"n": 1.50\r\n}',
    ".codex/hooks.json": '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say"}]}]}}\n',
    ".gemini/settings.json": '// mine\n{\n  "theme": "dark" /* for now */\n}\n',
    ".cursor/hooks.json": '{ "version": 1, "hooks": {} }\n',
    ".agents/skills/other/SKILL.md": "Mine.\n",
}


@pytest.fixture
def home():
    return Project(Path.home())


def everything_in(home):
    return {str(p): p.is_file() and p.read_bytes() for p in home.root.rglob("*")}


def problems(project, **options):
    findings = project.fn_json("doctor", status=None, **options)["findings"]
    return [f"{f['check']}: {f['message']} {f['fix']}" for f in findings if f["status"] != "ok"]


class TestInstalling:
    @pytest.mark.parametrize("theirs", [{}, THEIRS], ids=["a new home", "settings of their own"])
    def test_uninstall_gives_back_every_byte(self, home, project, theirs):
        before = everything_in(home.write(theirs))
        project.fn("init", "--user", "--dry-run")
        assert everything_in(home) == before
        project.fn("init", "--user")
        for client in clients.every():
            assert " --user" in Path(client.for_user().hook_files[0]).read_text()
        assert project.fn_json("init", "--user")["changes"] == []
        project.fn("uninstall", "--user")
        assert everything_in(home) == before and os.listdir(project.root) == [".git"]

    def test_empty_folders_that_were_there_stay(self, home):
        (home.root / ".local/state").mkdir(parents=True)
        before = everything_in(home)
        for command in ("init", "uninstall"):
            home.fn(command, "--user")
        assert everything_in(home) == before

    def test_invalid_settings_stop_it_all(self, home):
        before = everything_in(home.write({".gemini/settings.json": '{\n"theme": "dark",\n}'}))
        assert ".gemini/settings.json:3: " in home.fn("init", "--user", status=1).stderr
        assert everything_in(home) == before

    def test_linked_and_private_settings_stay_so(self, home, tmp_path):
        (kept := tmp_path / "dotfiles.json").write_text("{}\n")
        kept.chmod(0o600)
        (home.root / ".claude").mkdir()
        os.symlink(kept, user_settings())
        home.fn("init", "--user")
        assert "fn hook --user" in kept.read_text() and kept.stat().st_mode & 0o777 == 0o600
        home.fn("uninstall", "--user")
        assert os.path.islink(user_settings()) and kept.read_text() == "{}\n"

    def test_the_clients_variables_move_their_files(self, home, tmp_path):
        names = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME")
        env = {name: str(tmp_path / name) for name in (*names, "XDG_CONFIG_HOME", "XDG_STATE_HOME")}
        home.fn("init", "--user", env=env)
        assert sorted(os.listdir(home.root)) == [".agents", ".cursor", ".local"]
        home.fn("uninstall", "--user", env=env)
        assert os.listdir(home.root) == []

    def test_one_client_can_go_while_the_others_stay(self, home):
        home.fn("init", "--user", "--client", "claude,codex")
        home.fn("uninstall", "--user", "--client", "claude")
        assert not (home.root / ".claude").exists() and problems(home) == []

    @pytest.mark.parametrize("command", ["init", "uninstall"])
    def test_without_the_flag_the_users_files_are_no_repositorys(self, home, command):
        home.fn("init", "--user")
        before = everything_in(home)
        assert f"fn {command} --user" in home.fn(command, status=1).stderr
        assert everything_in(home) == before

    def test_doctor_names_a_changed_line_and_a_lost_fn(self, home):
        home.write(carded("a_b")).fn("init", "--user")
        assert problems(home) == [] and not (home.root / ".fn").exists()
        for path, old in ((".cursor/hooks.json", "cd /"), (".local/state/fn/user/fn", "bin/fn")):
            home.write({path: home.read(path).replace(old, f"{old}x", 1)})
        gone, changed = problems(home)
        assert "is gone" in gone and "sessionStart" in changed and "fn init --user" in changed


class TestInARepository:
    @pytest.fixture
    def agent(self, project):
        project.write({**own_functions(), "shop/sizes.py": SIZES}).commit(days_ago(30))
        project.fn("init", "--user", "--client", "claude")
        return Agent(project, settings=user_settings())

    def test_all_arrives_and_no_file_changes(self, agent, project):
        before = project.files()
        block = agent.send("SessionStart", cwd="shop")["additionalContext"]
        written = project.fn("doctor", "capabilities", "--emit-claude-md").stdout
        assert block.startswith(BLOCK) and "docs/capabilities" not in block
        assert all(name in block and name in written for name in (DEPLOY, "format_bytes"))
        assert agent.prompt(PROMPT).startswith("RELEVANT: ")
        assert DEPLOY in agent.bash(REWRITE, cwd="shop")
        assert project.files() == before and project.git("status", "--porcelain") == ""
        project.write({"draft.txt": RENAMED})
        agent.runs("cp draft.txt shop/report.py")
        assert agent.stop().startswith("REVIEW: ")
        assert problems(project) == []

    def test_the_block_comes_again_where_it_was_lost_and_is_current(self, agent, project):
        assert BLOCK in agent.prompt("hello")  # as in a client with no event at the start
        assert agent.prompt("hello") == "" and agent.send("SessionStart", source="resume") == {}
        assert BLOCK in agent.send("SubagentStart", agent_id="other")["additionalContext"]
        project.write({"shop/sizes.py": SIZES.replace("format_bytes", "spell_bytes")})
        again = agent.send("SessionStart", source="compact")["additionalContext"]
        assert "spell_bytes" in again and "format_bytes" not in again

    @pytest.fixture
    def prompt_overtakes_start(self, agent, project, monkeypatch):
        """As in Copilot, the prompt's hook runs while the start's is still at `look`."""

        def run(look):
            replies, real = [], getattr(opening, look)

            def slowly(*arguments):
                replies.append(agent.prompt("hello"))
                return real(*arguments)

            monkeypatch.setattr(opening, look, slowly)
            start = clients.get().sample("SessionStart", str(project.root))
            start |= {"session_id": agent.session, "source": "startup"}
            replies.append(respond.respond("claude", lambda: start, scope=clients.USER))
            project.wait_for_indexer()
            return replies

        return run

    def test_an_early_prompt_does_not_repeat_the_files_block(self, project, prompt_overtakes_start):
        project.generate()
        assert prompt_overtakes_start("_client_reads_one") == ["", ""]

    def test_an_early_prompt_gets_a_current_block(self, agent, project, prompt_overtakes_start):
        agent.send("SessionStart", session_id="earlier")
        project.wait_for_indexer()
        project.write({"shop/sizes.py": SIZES.replace("format_bytes", "spell_bytes")})
        told = "".join(prompt_overtakes_start("_is_current"))
        assert told.count(BLOCK) == 1 and "spell_bytes" in told and "format_bytes" not in told

    def test_beside_the_repositorys_hooks_each_event_is_answered_once(self, agent, project):
        project.write({"fn.toml": 'auto_index = false\nmode = "intercept"'}).fn("init")
        both = (agent, Agent(project))
        assert [each.send("SessionStart") for each in both] == [{}, {}]
        with ThreadPoolExecutor(2) as pool:
            for _ in range(3):
                assert "".join(pool.map(lambda a: a.prompt(PROMPT), both)).count("RELEVANT") == 1
        for order, denials in ((both, 1), (both[::-1], 0)):
            replies = [each.call("Bash", {"command": REWRITE}) for each in order]
            assert sum(map(bool, replies)) == denials
        assert project.fn_json("stats")["current"]["calls"] == 2
        assert "RELEVANT" in both[1].prompt(f"{PROMPT}, please")

    def test_events_that_run_together_keep_their_notes(self, project):
        client = clients.get()
        sample = client.sample("UserPromptSubmit", str(project.root))
        for turn in range(5):
            events = [client.event(sample | {"prompt": f"{turn} {n**3}"}) for n in range(100)]
            assert all(once.is_ours(project.repo, each, "the user's") for each in events)
            assert not any(once.is_ours(project.repo, each, "a plugin's") for each in events)
        assert os.path.getsize(f"{project.repo.shared_dir}/answered") <= 4096

    def test_off_and_on(self, agent, project):
        project.fn("off")
        assert agent.send("SessionStart") == {} and not (project.root / ".fn").exists()
        assert "run `fn on`" in "".join(problems(project))
        assert agent.bash(REWRITE) == ""
        project.fn("on")
        assert DEPLOY in agent.bash(REWRITE)

    @pytest.mark.parametrize("place", ["no git", "a home in git", "below such a home"])
    def test_elsewhere_nothing_happens(self, agent, home, tmp_path, place):
        folder = {"no git": tmp_path / "plain", "a home in git": home.root}.get(place)
        agent.project = Project(folder or home.root / "notes").write(own_functions())
        if place != "no git":
            home.git("init", "-q")
        before = everything_in(home) | everything_in(agent.project)
        agent.env["CLAUDE_PROJECT_DIR"] = str(agent.project.root)
        assert (agent.send("SessionStart"), agent.bash(REWRITE)) == ({}, "")
        payload = json.dumps(clients.get().sample("SessionStart", str(agent.project.root)))
        assert agent.project.fn("hook", "--user", stdin=payload, cold=True).stdout == ""
        assert everything_in(home) | everything_in(agent.project) == before

    def test_an_enormous_tree_waits_to_be_asked(self, agent, project):
        project.write({".claude/settings.json": '{"note": ": fn-registry;"}'})
        project.write({f"data/{n % 100}/{n}.txt": "" for n in range(unasked.MOST_FILES)})
        assert (agent.send("SessionStart"), agent.bash(REWRITE)) == ({}, "")
        assert not os.path.exists(project.repo.index_path)
        project.fn("index")
        assert DEPLOY in agent.bash(REWRITE)

    def test_without_fn_it_is_silent(self, agent, home):
        shutil.rmtree(home.root / ".local")
        assert agent.send("SessionStart") == {} and agent.bash(REWRITE) == ""

    def test_once_fn_has_moved_the_one_on_path_answers_and_never_the_script(self, agent, home):
        agent.project.fn("index")
        script = home.root / ".local/state/fn/user/fn"
        script.write_text(script.read_text().replace(FN, f"{FN}.gone"))
        path = f"{PATH_WITHOUT_FN}:{script.parent}"
        assert agent.bash(REWRITE, env={"PATH": path}) == ""
        env = {"PATH": f"{path}:{os.path.dirname(FN)}"}
        assert DEPLOY in agent.bash(REWRITE, env=env)
        assert DEPLOY in agent.project.run(script, "list", env=env).stdout

    def test_broken_defaults_silence_it_whatever_the_repository_says(self, agent, home, project):
        home.write({".config/fn/config.toml": 'mode = "loud"'})
        project.write({"fn.toml": 'mode = "hint"'}).fn("index")
        assert agent.bash(REWRITE) == ""

    def test_the_agents_shell_gets_fn(self, agent, project, tmp_path):
        agent.send("SessionStart", env={"CLAUDE_ENV_FILE": str(setup := tmp_path / "env.sh")})
        listed = project.run("sh", "-c", f". {setup}; fn list", env={"PATH": PATH_WITHOUT_FN})
        assert DEPLOY in listed.stdout

    def test_the_users_defaults_lie_under_the_repositorys(self, agent, home, project):
        project.fn("index")
        home.write({".config/fn/config.toml": 'mode = "intercept"\nlog = false\n'})
        assert agent.call("Bash", {"command": REWRITE})["permissionDecision"] == "deny"
        project.write({"fn.toml": 'mode = "hint"'})
        assert DEPLOY in agent.bash(REWRITE, session_id="second")
        home.write({".config/fn/config.toml": f'muted = ["{DEPLOY}"]\nlog = false'})
        assert agent.bash(REWRITE, session_id="third") == ""
        assert project.fn_json("stats")["current"]["calls"] == 0


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('muted = ["format_bytes"]', ""),
        ('exclude = ["shop/"]\n[check]\nfail_on = "never"', "config.toml:1: warning: `exclude` is"),
        ("\nmode = 5", "config.toml:2: warning: `mode` must be"),
        ("mode = ", "hooks are silent"),
    ],
)
def test_the_users_settings_have_no_say_in_a_check_or_a_file(project, home, text, told):
    project.write({"shop/sizes.py": SIZES}).commit(days_ago(30))
    project.generate()
    home.write({".config/fn/config.toml": text})
    assert told in project.fn("capabilities", "--check").stderr
    project.write({"shop/report.py": RENAMED}).fn("check", status=1)
