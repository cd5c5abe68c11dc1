import json
from pathlib import Path

import pytest

from fn_registry import clients
from tests.agent import REWRITE, Agent, own_functions
from tests.support import CHECKOUT, FN, Project, carded

SETTINGS, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
SKILL = ".claude/skills/fn_claude/SKILL.md"
THEIRS = {
    "model": "ñ",
    "hooks": {
        "PreToolUse": [
            {"matcher": "Bash", "hooks": [{"type": "command", "command": "fn match x"}]}
        ],
        "Stop": [{"hooks": [{"type": "command", "command": "say done"}]}],
    },
}


def before_tool(project, path):
    """The types of the PreToolUse handlers in a settings file."""
    hooks = json.loads(project.read(path))["hooks"] if (project.root / path).exists() else {}
    return [handler["type"] for group in hooks.get("PreToolUse", []) for handler in group["hooks"]]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(THEIRS, indent=2, ensure_ascii=False) + "\n",
        "\ufeff" + json.dumps(THEIRS, indent="\t", ensure_ascii=False).replace("\n", "\r\n"),
    ],
    ids=["plain", "from Windows"],
)
def test_theirs_kept_ours_once_then_ours_gone(project, text):
    project.write({SETTINGS: text, **carded("a_b")})
    assert f"updated {SETTINGS}" in project.fn("init").stdout
    once = project.files()
    assert project.fn("init").stdout == "Nothing to change.\n"
    assert project.files() == once
    assert json.loads(once[SETTINGS])["hooks"]["PreToolUse"][0] == THEIRS["hooks"]["PreToolUse"][0]
    project.fn("uninstall")
    assert project.read(SETTINGS) == text
    assert [path.name for path in (project.root / ".claude").iterdir()] == ["settings.json"]


def test_an_entry_of_another_release_is_replaced_even_among_theirs(project):
    ours, theirs = ({"type": "command", "command": c} for c in (": fn-registry; old", "mine"))
    project.write({SETTINGS: json.dumps({"hooks": {"PreToolUse": [{"hooks": [ours, theirs]}]}})})
    project.fn("init")
    groups = json.loads(project.read(SETTINGS))["hooks"]["PreToolUse"]
    assert groups[0] == {"hooks": [theirs]} and len(groups) == 2


@pytest.mark.parametrize(
    "text",
    [
        '{\n"a": 1,\n}',
        "// mine\n{}",
        "[]",
        '{"hooks": []}',
        '{"hooks": {"PreToolUse": {}}}',
        '{"a": 1, "a": 2}',
    ],
)
@pytest.mark.parametrize("command", ["init", "uninstall"])
def test_invalid_settings_are_refused_untouched(project, text, command):
    before = project.write({SETTINGS: text}).files()
    assert SETTINGS in project.fn(command, status=1).stderr
    assert project.files() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,\n]}', "trailing comma"),
        ("{// a\n}", "comment"),
        ("```\n{}", "Expecting value"),
        ('{"a": 1,', "Expecting property"),
    ],
)
def test_the_refusal_names_the_slip(project, text, cause):
    said = project.write({SETTINGS: text}).fn("init", status=1).stderr
    assert cause in said and ("comma" in said) == ("comma" in cause)


def test_linked_settings_stay_a_link(project):
    project.write({"config/claude.json": "{}", ".claude/.keep": ""})
    (project.root / SETTINGS).symlink_to("../config/claude.json")
    project.fn("init")
    assert before_tool(project, "config/claude.json") == ["command"]
    project.fn("uninstall")
    assert (project.root / SETTINGS).is_symlink() and project.read("config/claude.json") == "{}"


def test_it_is_a_guest_and_writes_what_is_fit_to_commit(project):
    git_hooks = sorted((project.root / ".git/hooks").glob("*"))
    result = project.write({".gitignore": "docs/\n", **carded("a_b")}).fn("init")
    assert list(json.loads(project.read(SETTINGS))) == ["hooks"]
    assert sorted((project.root / ".git/hooks").glob("*")) == git_hooks
    for path in (str(project.root), str(Path(FN).parent), str(CHECKOUT)):
        assert not [name for name, text in project.files().items() if path.encode() in text]
    assert "docs/capabilities/text.md is ignored by git" in result.stderr
    assert "fn capabilities --check" in result.stderr and "--keep-ranking" in result.stderr


def test_only_the_first_init_ranks(project):
    project.write(carded("a_b")).fn("init")
    block = project.read("CLAUDE.md")
    project.write(carded("c_d")).fn("init")
    assert "a_b" in block and project.read("CLAUDE.md") == block


def test_a_dry_run_lists_and_changes_nothing(project):
    before = sorted(project.root.rglob("*"))
    assert f"created {SETTINGS}" in project.fn("init", "--dry-run").stdout
    assert sorted(project.root.rglob("*")) == before


def test_local_shows_nothing_in_git_and_works(project):
    project.write({SETTINGS: "{}", "CLAUDE.md": "Mine\n", **own_functions()}).commit()
    excluded = project.read(".git/info/exclude")
    for _ in range(2):
        project.fn("init", "--local")
    assert project.git("status", "--porcelain") == ""
    assert Agent(project, settings=LOCAL).bash(REWRITE)
    project.fn("uninstall")
    assert (
        project.git("status", "--porcelain") == "" and project.read(".git/info/exclude") == excluded
    )


def test_going_from_local_to_shared_moves_the_hooks(project):
    project.fn("init", "--local")
    project.fn("init")
    assert (before_tool(project, SETTINGS), before_tool(project, LOCAL)) == (["command"], [])
    assert SKILL in project.git("ls-files", "-o", "--exclude-standard")


def test_an_edited_skill_or_rule_is_kept(project):
    project.fn("init")
    rule = ".claude/rules/ids_naming.md"
    project.write(
        {SKILL: "Mine first.\n" + project.read(SKILL), rule: project.read(rule) + "Mine.\n"}
    )
    for command in ("init", "uninstall"):
        assert f"kept {SKILL}" in project.fn(command).stderr
    assert sorted(path for path in project.files() if path.startswith(".claude")) == [rule, SKILL]


def test_an_unedited_copy_of_another_text_is_updated(project):
    project.write({"fn.toml": 'templates_dir = "tpl"', "tpl/claude/SKILL.md.j2": "Older text"}).fn(
        "init"
    )
    project.write({"fn.toml": "", SKILL: project.read(SKILL).replace("\n", "\r\n")}).fn("init")
    assert "fn memory add" in project.read(SKILL)


def test_an_existing_slash_command_is_not_shadowed(project):
    result = project.write({".claude/commands/fn_claude.md": "Mine"}).fn("init")
    assert "would shadow" in result.stderr and not (project.root / SKILL).exists()


def test_the_home_folder_is_refused():
    assert "your user settings" in Project(Path.home()).fn("init", status=1).stderr


def test_without_git_the_hooks_work_from_a_subfolder(tmp_path):
    project = Project.create(tmp_path / "plain", git=False).write(own_functions())
    project.fn("init")
    assert Agent(project).bash(REWRITE, cwd="functions")


def test_this_repositorys_copy_is_what_init_writes(project):
    project.fn("init")
    for path in (SETTINGS, *clients.get().guidance):
        assert (CHECKOUT / path).read_text() == project.read(path), "run ./fn init"


class TestResident:
    def test_switching_either_way_leaves_one_handler(self, project):
        servers = json.dumps({"mcpServers": {"other": {"command": "x"}}}, indent=2)
        project.write({".mcp.json": servers}).fn("init")
        project.fn("init", "--resident")
        assert (before_tool(project, SETTINGS), before_tool(project, LOCAL)) == ([], ["mcp_tool"])
        assert list(json.loads(project.read(".mcp.json"))["mcpServers"]) == ["other", "fn"]
        assert LOCAL not in project.git("ls-files", "-o", "--exclude-standard")
        project.fn("init")
        assert (before_tool(project, SETTINGS), before_tool(project, LOCAL)) == (["command"], [])
        assert project.read(".mcp.json") == servers

    def test_a_committed_command_hook_stays_for_teammates_and_stands_down(self, agent):
        agent.project.fn("init", "--resident")
        assert agent.project.git("status", "--porcelain") == "?? .mcp.json\n"
        assert agent.bash(REWRITE) == ""
        agent.project.fn("init")
        assert agent.bash(REWRITE)

    def test_another_server_named_fn_is_refused(self, project):
        before = project.write({".mcp.json": '{"mcpServers": {"fn": {"command": "x"}}}'}).files()
        assert "another server" in project.fn("init", "--resident", status=1).stderr
        assert project.files() == before

    def test_local_will_not_change_a_tracked_server_list(self, project):
        project.write({".mcp.json": "{}"}).commit()
        assert "git tracks" in project.fn("init", "--local", "--resident", status=1).stderr


def test_uninstall_in_one_worktree_leaves_the_others_working(agent, tmp_path):
    agent.project.git("worktree", "add", "-q", str(tmp_path / "other"))
    Project(tmp_path / "other").fn("uninstall")
    assert agent.bash(REWRITE).startswith("USE: ")
