from fn_registry.usage_log import log
from tests.agent import DEPLOY, REWRITE, SLUGIFY
from tests.support import carded, days_ago

ASK = "find the duplicate files in my photos folder"
NOTICE = f"<task-notification>\n<summary>{ASK}</summary>\n</task-notification>"


def lines(text):
    return dict(line.split(": ", 1) for line in text.splitlines())


def test_with_nothing_to_say_there_is_no_output(agent):
    assert agent.send("UserPromptSubmit", prompt="thanks, commit that") == {}
    assert agent.send("SubagentStart", agent_id="a") == {}


def test_a_prompt_gets_each_line_and_a_subagent_the_first_two(agent):
    project = agent.project
    project.write(carded("count_words", created=days_ago(1))).refresh()
    for function_id in (SLUGIFY, "gone_py_text", "parse_duration_py_text", SLUGIFY):
        log.record_run(project.repo, session="s", function_id=function_id)
    agent.bash(REWRITE)
    told = lines(agent.prompt(ASK))
    assert list(told) == ["FRESH", "TOP", "VIOLATIONS", "RELEVANT"]
    assert (told["FRESH"], told["TOP"]) == (
        "count_words_py_text",
        f"{SLUGIFY}, parse_duration_py_text",
    )
    assert told["VIOLATIONS"].startswith(DEPLOY)
    assert told["RELEVANT"].startswith("find_duplicate_files_py_files (")
    subagent = agent.send("SubagentStart", agent_id="a")["additionalContext"]
    assert lines(subagent) == {"FRESH": told["FRESH"], "TOP": told["TOP"]}


def test_at_most_five_fresh_ids_and_a_thousand_characters(agent):
    project = agent.project
    names = [f"f{number}{'x' * 120}" for number in range(7)]
    for name in names:
        project.write(carded(name, created=days_ago(1))).refresh()
    assert len(lines(agent.prompt("hi"))["FRESH"].split(", ")) == 5
    for name in names:
        log.record_run(project.repo, session="s", function_id=f"{name}_py_text")
    told = agent.prompt("hi")
    assert len(told) <= 1000
    assert all(i.endswith("_py_text") for line in lines(told).values() for i in line.split(", "))


def test_a_session_puts_a_recorded_fn_on_the_agents_path(agent, tmp_path):
    setup = tmp_path / "env.sh"
    agent.send("SessionStart", source="startup", env={"CLAUDE_ENV_FILE": str(setup)})
    result = agent.project.run("sh", "-c", f'. "{setup}"; fn --version', env=agent.env)
    assert result.stdout.startswith("fn ")


def test_what_the_client_put_in_a_prompt_is_no_request(agent):
    for prompt in (
        NOTICE,
        f"{NOTICE}\n{NOTICE}\n",
        f'<teammate-message from="a">{ASK}</teammate-message>',
        f"<ide_selection>{ASK}</ide_selection>\nthanks, commit that",
        "<a-b>x</a-b>" * 80_000,
    ):
        assert agent.prompt(prompt) == "", prompt[:100]
    assert not (agent.project.root / ".fn/last-fault.json").exists()


def test_what_the_user_typed_beside_it_or_in_tags_still_is(agent):
    opened = "<ide_opened_file>The user opened the test of the slug module.</ide_opened_file>"
    assert agent.prompt(f"{opened}\n{ASK}") == agent.prompt(ASK)
    for prompt in (ASK, f"<task>{ASK}</task>", f"<photo-list> {ASK}"):
        assert agent.prompt(prompt).startswith("RELEVANT: find_duplicate_files_py_files"), prompt
