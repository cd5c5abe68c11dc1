"""What the release left in a repository opens whole."""

import asyncio
import json
import os
import re

import pytest
from mcp import Client, StdioServerParameters

from fn_registry import clients
from fn_registry.clients.shared.event import PROMPT
from tests.agent import PATH_WITHOUT_FN, Agent
from tests.release import archive
from tests.release.pinned import DUMP, INLINE_DUMP, each_with
from tests.support import Project, eventually

LOCAL_SETTINGS = ".claude/settings.local.json"


def only(keys, data):
    return {key: data[key] for key in keys}


def block_order(shop):
    return re.findall(r"^\* \*\*.*?\*\* \((\w+)\)", shop.read("CLAUDE.md"), re.MULTILINE)


def ids_on_pages(release, shop):
    pages = {path.name: path.read_text() for path in (shop.root / "docs/functions").iterdir()}
    return {
        (page, i) for page, text in pages.items() for i in release.state["functions"] if i in text
    }


def log(shop):
    return {path.name: path.read_text() for path in (shop.root / archive.LOG).iterdir()}


def test_every_id_names_the_same_function(release, shop):
    listed = {function["id"]: function for function in shop.fn_json("list")}
    for function_id, was in release.state["functions"].items():
        assert only(was, listed[function_id]) == was
    assert "legacy/old.py" not in {function["path"] for function in listed.values()}


def test_a_card_keeps_every_field(release, shop):
    typed = ("description", "version", "created", "tags", "groups", "params", "output")
    typed += ("uses_functions", "replaces", "notes", "example", "extra", "signature", "usage")
    assert only(typed, shop.fn_json("show", DUMP)) == only(typed, release.state["card"])


def test_the_settings_and_cards_open_without_a_complaint(shop):
    before = shop.files()
    assert shop.fn_json("index")["problems"] == []
    assert "fn.toml" not in {problem["path"] for problem in shop.fn_json("lint")["problems"]}
    assert shop.files() == before


def test_functions_run_by_their_old_ids(release, shop):
    assert shop.fn("run", "slugify_title_py_text", "A title").stdout == "a-title\n"
    namesake = "deploy_bash_ops_eu__deploy"  # two folders give that domain
    script = shop.root / release.state["functions"][namesake]["path"]
    assert shop.fn("run", namesake).stdout == shop.run(script).stdout
    assert shop.fn("run", "count_words_ruby_text").stdout == "puts ARGF.read.split.size\n"


def test_the_usage_log_gives_the_same_figures(release, shop):
    before, was = log(shop), release.state["stats"]
    stats = shop.fn_json("stats")
    for window in ("current", "previous"):
        assert only(was[window], stats[window]) == was[window]
    assert [only(("id", "uses"), row) for row in stats["top"]] == was["top"]
    assert stats["skipped_lines"] == 0
    gaps = [only(("pattern", "count"), gap) for gap in shop.fn_json("gaps")["gaps"]]
    assert gaps == [only(("pattern", "count"), gap) for gap in release.state["gaps"]]
    assert log(shop) == before


def test_the_generated_files_keep_their_ranking_and_the_users_text(release, shop):
    order, pages = block_order(shop), ids_on_pages(release, shop)
    remembered = re.findall(r"\[\[\w+\]\]", shop.read("MEMORY.md"))
    assert (len(order), len(remembered)) == (20, 3)

    shop.fn("capabilities", "--keep-ranking")
    assert block_order(shop) == order
    assert ids_on_pages(release, shop) >= pages
    assert re.findall(r"\[\[\w+\]\]", shop.read("MEMORY.md")) == remembered
    assert shop.read("CLAUDE.md").startswith("# Shop\n\nPrices are in cents.\n\n<!-- fn:")
    assert shop.read("CLAUDE.md").count("## Our toolbox") == 1
    assert shop.read("MEMORY.md").startswith("# Memory\n\n- The staging database is reset on")
    shop.fn("capabilities", "--check")


def test_the_old_hook_entries_answer_through_the_old_record(release, shop):
    (shop.root / LOCAL_SETTINGS).unlink()
    settings = shop.read(".claude/settings.json")
    agent = Agent(shop, session="upgraded")
    agent.send("SessionStart", source="startup")
    # No command is typed: a hook has the old index replaced.
    assert eventually(lambda: DUMP in agent.prompt("dump the postgres database to a gzip file"))
    assert agent.bash(INLINE_DUMP).startswith(f"USE: {DUMP} [score=")
    assert agent.bash(INLINE_DUMP) == ""
    assert agent.bash("logrotate --force /etc/logrotate.d/shop") == ""  # muted
    copy = shop.read("functions/text/slugify_title.py").replace("slugify_title", "make_slug")
    assert "slugify_title_py_text" in agent.write("shop/urls.py", copy)
    assert DUMP in agent.send("SubagentStart", agent_id="other")["additionalContext"]
    assert agent.call("Bash", {"command": "ls"}, event="PostToolUse") == {}
    shop.wait_for_indexer()
    assert (
        shop.fn_json("stats")["current"]["calls"] == release.state["stats"]["current"]["calls"] + 3
    )
    assert shop.read(".claude/settings.json") == settings


def test_the_old_resident_entry_answers(shop):
    [group] = json.loads(shop.read(LOCAL_SETTINGS))["hooks"]["PreToolUse"]
    [handler] = group["hooks"]
    entry = json.loads(shop.read(".mcp.json"))["mcpServers"][handler["server"]]
    payload = {"hook_event_name": "PreToolUse", "session_id": "upgraded", "cwd": str(shop.root)}
    payload |= {"tool_name": "Bash", "tool_input": json.dumps({"command": INLINE_DUMP})}
    arguments = {key: payload.get(value[2:-1], "") for key, value in handler["input"].items()}
    env = {**os.environ, "PATH": PATH_WITHOUT_FN, "CLAUDE_PROJECT_DIR": str(shop.root)}

    async def call():
        async with Client(StdioServerParameters(**entry, cwd=shop.root, env=env)) as client:
            return (await client.call_tool(handler["tool"], arguments)).content[0].text

    shop.fn("index")
    reply = json.loads(asyncio.run(call()))["hookSpecificOutput"]
    assert reply["additionalContext"].startswith(f"USE: {DUMP} ")
    assert Agent(shop, session="other").bash(INLINE_DUMP) == ""  # the command stands down


def test_init_renews_the_old_installation_and_uninstall_removes_it(shop):
    (shop.root / LOCAL_SETTINGS).unlink()
    shop.fn("init")
    settings = json.loads(shop.read(".claude/settings.json"))
    assert [len(group["hooks"]) for group in settings["hooks"]["PreToolUse"]] == [1]
    assert Agent(shop, session="renewed").bash(INLINE_DUMP).startswith(f"USE: {DUMP} ")
    shop.wait_for_indexer()
    shop.fn("uninstall")
    left = [path for path in shop.files() if path.startswith(".claude/")]
    assert left == [".claude/settings.json"]
    assert json.loads(shop.read(left[0])) == {"permissions": {"deny": ["Read(.env)"]}}


def test_uninstall_knows_the_old_installation(shop):
    shop.fn("uninstall")
    assert [path for path, text in shop.files().items() if b"fn-registry" in text] == []
    assert not (shop.root / ".claude/skills/fn_claude/SKILL.md").exists()


@each_with(lambda release: (release.folder / "clients.txtar").exists())
@pytest.mark.parametrize("name", ["codex", "gemini", "copilot", "cursor", "opencode"])
def test_the_other_clients_old_hook_lines_answer(release, shop, name):
    archive.unpack(release.read("clients.txtar"), shop.root)
    client = clients.get(name)
    lines = re.findall(
        r'"(?:[^"\\]|\\.)*: fn-registry;(?:[^"\\]|\\.)*"', shop.read(client.hook_files[0])
    )
    [event] = [event for event, kind in client.events.items() if kind == PROMPT]
    payload = json.dumps(client.sample(event, str(shop.root)))
    shop.fn("index")
    env = {"PATH": PATH_WITHOUT_FN}
    assert "TOP: " in shop.run("sh", "-c", json.loads(lines[0]), stdin=payload, env=env).stdout
    shop.wait_for_indexer()
    shop.fn("uninstall")
    assert [path for path, text in shop.files().items() if b"fn-registry" in text] == []


@each_with(lambda release: (release.folder / "libraries.toml").exists())
def test_the_list_of_libraries_opens(release, shop, project):
    library = release.restore(project.root / "library")
    listed = release.read("libraries.toml").replace("@LIBRARY@", str(library.root))
    Project(os.environ["HOME"]).write({".config/fn/libraries.toml": listed})
    assert shop.fn_json("show", f"shared:{DUMP}")["name"] == "dump_database"
