import json
import shutil
from concurrent.futures import ThreadPoolExecutor

from fn_registry.usage_log import log
from tests.agent import DEPLOY, PATH_WITHOUT_FN, REWRITE, REWRITTEN_SLUGIFY, SLUGIFY
from tests.support import FN, card

HINT = f"USE: {DEPLOY} [score=0.9"


def events(project):
    return list(log.Events(project.repo))


def field(hint, label):
    return next(line for line in hint.splitlines() if line.startswith(label)).partition(": ")[2]


def test_a_rewrite_gets_context_and_no_decision(agent):
    reply = agent.call("Bash", {"command": REWRITE})
    assert set(reply) == {"hookEventName", "additionalContext"}
    assert reply["additionalContext"].startswith(HINT)
    assert "deploy_cpp_exe_to_windows(app_name" in field(reply["additionalContext"], "Signature")


def test_everyday_work_is_logged_in_silence(agent):
    for command in ("ls", "git status", "python -m pytest -q | tail -5"):
        assert agent.call("Bash", {"command": command}) == {}
    assert [(event.is_call, event.match) for event in events(agent.project)] == [(True, "")] * 3


def test_a_write_is_told_the_import_and_an_edit_too(agent):
    hint = agent.write("app/posts.py", REWRITTEN_SLUGIFY)
    assert hint.startswith(f"USE: {SLUGIFY} ")
    assert field(hint, "Import") == "from functions.text.slugify_title import slugify_title"
    agent.session = "second"
    assert agent.edit("app/posts.py", "pass", REWRITTEN_SLUGIFY) == hint


def test_no_hint_where_it_would_be_wrong(agent):
    agent.project.git("worktree", "add", "-q", ".claude/worktrees/one")
    for path in (
        "functions/text/slugify_title.py",
        "functions/text/slugify_title.md",
        ".claude/worktrees/one/functions/text/slugify_title.py",
        "../another_project/posts.py",
        "docs/notes.md",
        "web/posts.ts",
    ):
        assert agent.write(path, REWRITTEN_SLUGIFY) == "", path
    assert agent.bash(f"fn run {DEPLOY} viewer . || {{ {REWRITE}; }}") == ""


def test_one_hint_per_conversation_and_agent_until_a_compaction(agent):
    assert agent.bash(REWRITE) and not agent.bash(REWRITE)
    assert agent.bash(REWRITE, agent_id="sub") and not agent.bash(REWRITE, agent_id="sub")
    agent.send("SessionStart", source="resume")
    assert not agent.bash(REWRITE)
    agent.send("SessionStart", source="compact")
    assert agent.bash(REWRITE)
    agent.session = "../second"
    assert agent.bash(REWRITE)
    assert [event.match for event in events(agent.project)] == [DEPLOY] * 7


def test_of_parallel_calls_one_gets_the_hint(agent):
    with ThreadPoolExecutor(6) as pool:
        assert sum(map(bool, pool.map(agent.bash, [REWRITE] * 6))) == 1


def test_intercept_denies_once_even_without_the_log(agent):
    agent.project.write({"fn.toml": 'mode = "intercept"\nlog = false'})
    reply = agent.call("Bash", {"command": REWRITE})
    assert reply["permissionDecision"] == "deny" and "updatedInput" not in reply
    assert reply["permissionDecisionReason"].startswith(HINT)
    assert agent.call("Bash", {"command": REWRITE}) == {}
    assert events(agent.project) == []


def test_intercept_denies_only_for_a_task_that_adds_something(agent):
    tasks = "test:\n\tgo test -tags fts5 ./...\nvet:\n\tgo vet ./...\n"
    agent.project.write({"fn.toml": 'mode = "intercept"', "Makefile": tasks}).refresh()
    reply = agent.call("Bash", {"command": "go test ./... 2>&1 | tail -30"})
    assert "\nAdds: passes `-tags fts5`\n" in reply["permissionDecisionReason"]
    reply = agent.call("Bash", {"command": "go vet ./... 2>&1 | tail -30"})
    assert "permissionDecision" not in reply and "make vet" in reply["additionalContext"]


def test_nothing_is_denied_where_that_cannot_be_remembered(agent):
    agent.project.write({"fn.toml": 'mode = "intercept"'})
    (agent.project.root / ".git/HEAD").unlink()  # fn then makes no folder there, even as root
    assert agent.call("Bash", {"command": REWRITE}) == {}


def test_a_hint_does_not_depend_on_the_log(agent):
    agent.project.write({".git/fn/usage": "a file in the way"})
    assert agent.bash(REWRITE).startswith(HINT)


def test_observe_only_logs(agent):
    agent.project.write({"fn.toml": 'mode = "observe"'})
    assert agent.bash(REWRITE) == agent.prompt("deploy the exe to windows") == ""
    assert [(event.match, event.hinted) for event in events(agent.project)] == [(DEPLOY, False)]


def test_the_off_switches(agent):
    assert agent.bash(REWRITE, env={"FN_HOOKS": "off"}) == ""
    assert events(agent.project) == []
    for settings in (f'muted = ["{DEPLOY}"]', "min_chars = 500"):
        agent.project.write({"fn.toml": settings})
        assert agent.bash(REWRITE) == ""
    agent.project.write({"fn.toml": ""}).refresh()
    assert agent.bash(REWRITE)


def test_the_printed_command_runs_from_a_subfolder_with_fn_off_path(agent):
    project = agent.project
    project.write(
        {
            "functions/say.md": card("say_where", "bash", replaces="[pwd -P]"),
            "functions/say.sh": "say_where() { pwd; }\n",
            "go/Makefile": "tidy: ## Tidy\n\t@echo tidied\n",
            "tidy.md": card(
                "tidy_up", "make", entry_point="go/Makefile", symbol="tidy", replaces="go mod tidy"
            ),
            "deep/er/.keep": "",
        }
    ).refresh()
    for inline, printed in (("pwd -P", f"{project.root}/deep/er\n"), ("go mod tidy", "tidied\n")):
        command = field(agent.bash(inline, cwd="deep/er"), "Run")
        assert (
            printed
            in project.run(
                "bash", "-c", command, cwd="deep/er", env={"PATH": PATH_WITHOUT_FN}
            ).stdout
        )


def test_with_fn_on_path_the_command_is_short(agent):
    hint = agent.bash(REWRITE, env={"PATH": f"{FN.removesuffix('/fn')}:{PATH_WITHOUT_FN}"})
    assert field(hint, "Run") == f"fn run {DEPLOY}"


def test_each_use_is_counted_once(agent):
    project = agent.project
    call = "from functions.text.slugify_title import slugify_title\n\nprint(slugify_title('a'))\n"
    agent.bash(f"fn run {SLUGIFY} Hi")
    project.fn("run", SLUGIFY, "Hi", env={"CLAUDE_CODE_SESSION_ID": agent.session})
    agent.bash("source functions/infra/retry_command.sh && retry_command 2 1 true")
    agent.write("app.py", call)
    project.write({"app.py": call})
    agent.write("app.py", call + "# no new call\n")
    agent.edit("app.py", "slugify_title('a')", "slugify_title('b')")
    used = [(event.session, *event.uses) for event in events(project) if event.uses]
    assert used == [("first", SLUGIFY), ("first", "retry_command_bash_infra"), ("first", SLUGIFY)]


def test_a_deleted_function_is_never_suggested(agent):
    project = agent.project
    project.write({"fn.toml": "auto_index = false"}).refresh()
    source = "functions/text/slugify_title.py"
    project.write({source: project.read(source) + "# a comment\n"})
    assert agent.write("a.py", REWRITTEN_SLUGIFY, session_id="edited")
    project.write({source: "from elsewhere import slugify_title\n"})
    assert not agent.write("a.py", REWRITTEN_SLUGIFY)
    shutil.rmtree(project.root / "functions/infra")
    assert not agent.bash(REWRITE)


def test_a_card_that_outlives_its_source_is_not_suggested_until_that_is_back(agent):
    project = agent.project
    project.write({"fn.toml": "auto_index = false"}).commit()
    path = project.functions()[DEPLOY].path
    source = project.read(path)
    (project.root / path).unlink()
    assert DEPLOY in project.functions()
    assert not agent.bash(REWRITE)
    project.commit()
    project.refresh(rebuild=True)
    assert not agent.bash(REWRITE)
    project.write({path: source}).refresh()
    assert agent.bash(REWRITE).startswith(HINT)


def test_a_card_whose_entry_point_never_existed_is_still_suggested(agent):
    project, command = agent.project, "kubectl get pods -o wide"
    text = card("list_pods", "bash", replaces="[kubectl get pods]", entry_point="bin/pods.sh")
    project.write({"fn.toml": "auto_index = false", "functions/list_pods.md": text}).commit()
    project.refresh()
    assert agent.bash(command).startswith("USE: list_pods_bash_text")
    project.write({"bin/pods.sh": "#!/bin/sh\nkubectl get pods\n"}).commit()
    project.refresh()
    project.git("rm", "bin/pods.sh")
    project.refresh()
    assert not agent.bash(command, session_id="later")


def test_no_secret_reaches_a_file(agent):
    project = agent.project
    for command in (
        "mysql -pCANARY -e 'select 1' | gzip > CANARY.gz",
        "curl -H 'Authorization: Bearer CANARY' https://CANARY.example.com | jq .",
        "TOKEN=CANARY ./CANARY.sh && CANARY CANARY; git CANARY",
        f"{REWRITE} --password CANARY",
    ):
        agent.bash(command)
        agent.bash(command, env={"FN_DEADLINE_MS": "1"})
    agent.write("CANARY.py", f"KEY = 'CANARY'\n{REWRITTEN_SLUGIFY}")
    agent.prompt("deploy to windows with the token CANARY")
    agent.send_raw("PreToolUse", json.dumps({"cwd": str(project.root), "tool_input": "CANARY"}))
    project.fn("run", SLUGIFY, "CANARY")
    project.fn("match", "mysql -pCANARY")
    project.fn("report")
    project.fn("capabilities")
    written = [path for path in project.root.rglob("*") if path.is_file()]
    assert len(events(project)) >= 6
    assert not [p for p in written if b"canary" in p.read_bytes().lower() or "CANARY" in p.name]
