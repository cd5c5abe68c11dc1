"""After `fn init` and `fn uninstall`, what the user had is back, and only fn's is gone."""

import json

import pytest

from fn_registry import clients
from tests.clients.test_others import EVERY
from tests.support import Project, carded

CURSOR = ".cursor/hooks.json"
SETTINGS = [path for c in clients.every() for path in c.hook_files if path.endswith(".json")]
PAGES = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", "MEMORY.md")
# Each text for every settings file, beside one for every Markdown file.
TEXTS = [
    ("{}", ""),
    ("", "\n"),
    (" \n", "No line end"),
    ("\ufeff{\r\n}\r\n", "\ufeff"),
    ('{"hooks": {}, "mcpServers": { }}\n', "Two line ends\n\n"),
    ('{"hooks": null, "version": 1}', "Windows\r\n\r\n\r\n"),
    ('{\n  "version": 1\n}\n', "A hard break  "),
    ('{\n "hooks": {"stop": [ ], "Stop": [\n ], "agentStop": []}\n, "a": 1 , "b": {}}', " \t\n"),
    ('{"hooks": {"stop": [{"command": "a"}], "PreToolUse": [], "Later": []}}', "Mixed\r\nends\n"),
]


def everything(project):
    """Folders too."""
    paths = (path.relative_to(project.root) for path in project.root.rglob("*"))
    folders = {str(path): None for path in paths if path.parts[0] not in (".git", ".fn")}
    return folders | project.files()


def with_theirs(project, settings, page):
    theirs = dict.fromkeys([*SETTINGS, ".mcp.json"], settings) | dict.fromkeys(PAGES, page)
    return project.write(theirs | carded("a_b"))


def install(project):
    project.fn("init", "--client", EVERY, "--resident")
    project.fn("memory", "add", "a_b")


@pytest.mark.parametrize(("settings", "page"), TEXTS)
def test_untracked_files_come_back(project, settings, page):
    before = everything(with_theirs(project, settings, page))
    install(project)
    project.fn("uninstall", "--all")
    assert everything(project) == before


@pytest.mark.parametrize(("settings", "page"), TEXTS[::2])
def test_they_come_back_in_a_teammates_clone(project, settings, page):
    with_theirs(project, settings, page).commit()
    before = everything(project)
    install(project)
    project.commit()
    project.commit()
    clone = project.clone()
    clone.fn("uninstall", "--all")
    assert everything(clone) == before


def test_comments_in_what_is_empty_come_back(project):
    theirs = {
        CURSOR: '{"hooks": {"stop": [ /* none yet */ ]}}',
        ".gemini/settings.json": "// nothing yet\n\n",
    }
    before = everything(project.write(theirs))
    project.fn("init", "--client", "cursor,gemini")
    project.fn("uninstall", "--all")
    assert everything(project) == before


@pytest.mark.parametrize("in_a_clone", [False, True])
def test_all_that_fn_created_goes(project, in_a_clone):
    project.write(carded("a_b")).commit()
    before = everything(project)
    install(project)
    project.commit()
    project = project.clone() if in_a_clone else project
    project.fn("uninstall", "--all")
    assert everything(project) == before


def test_a_file_that_the_block_has_left_goes(project):
    before = everything(project.write(carded("a_b")))
    for names in ("claude", "codex", "cursor"):
        project.fn("init", "--client", names)
    assert project.read("CLAUDE.md") == ""
    project.fn("uninstall", "--all")
    assert everything(project) == before


def test_empty_folders_stay(project):
    for folder in (".cursor", ".claude/rules", "docs"):
        (project.root / folder).mkdir(parents=True)
    before = everything(project.write(carded("a_b")))
    install(project)
    project.fn("uninstall", "--all")
    assert everything(project) == before


def test_without_git(tmp_path):
    project = Project.create(tmp_path / "plain", git=False).write({"fn.toml": ""})
    before = everything(with_theirs(project, "{}", ""))
    install(project)
    project.fn("uninstall", "--all")
    assert everything(project) == before


@pytest.mark.parametrize("excluded", ["*.log", "", None])
def test_gits_excludes_come_back(project, excluded):
    path = project.root / ".git/info/exclude"
    project.write({path: excluded or ""})
    if excluded is None:
        path.unlink()
    project.fn("init", "--local")
    project.fn("uninstall")
    assert (path.read_text() if path.exists() else None) == excluded


def test_what_the_user_adds_meanwhile_stays_and_works(project):
    project.write({CURSOR: '{"hooks": {"stop": []}}', "AGENTS.md": "Ours"})
    project.fn("init", "--client", "cursor")
    settings = json.loads(project.read(CURSOR))
    settings["hooks"]["preToolUse"].append({"command": "a"})
    project.write({CURSOR: json.dumps(settings), "AGENTS.md": project.read("AGENTS.md") + "More\n"})
    project.fn("uninstall", "--all")
    hooks = {"stop": [], "preToolUse": [{"command": "a"}]}
    assert json.loads(project.read(CURSOR)) == {"hooks": hooks, "version": 1}
    assert project.read("AGENTS.md") == "Ours\n\nMore\n"


def test_no_value_of_the_settings_is_copied(project):
    project.write({".claude/settings.local.json": '{"env": {"TOKEN": "CANARY"}}'})
    project.fn("init", "--local")
    assert project.run("grep", "-rl", "CANARY", ".").stdout == "./.claude/settings.local.json\n"
