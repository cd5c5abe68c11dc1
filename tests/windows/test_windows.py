"""Each command on Windows, beside the same repository on Linux where the two must agree."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.agent import DEPLOY, REWRITE, SLUGIFY, own_functions
from tests.check.samples import RENAMED, SIZES
from tests.refactor.test_nothing_is_lost import COPIES
from tests.support import CHECKOUT, Project, card, carded, days_ago, eventually
from tests.windows.conftest import OnWindows, windows_path

pytestmark = pytest.mark.windows

FILES = {
    "shop/__init__.py": "",
    "shop/sizes.py": SIZES,
    "web/package.json": '{"scripts": {"test": "vitest run --coverage --reporter dot"}}',
    "web/src/lib/money.ts": "/** Spells a price, in €. */\nexport function price(n: number) {\n"
    "  return `${(n / 100).toFixed(2)} €`;\n}\n",
    "api/go.mod": "module example.com/api\n",
    "api/text/cut.go": "package text\n\n// Cut shortens.\nfunc Cut(s string) string { return s }\n",
    "api/Makefile": "lint: ## Lint it\n\tgolangci-lint run --timeout 5m ./...\n",
    **own_functions(),
}


@pytest.fixture
def shop(shop):
    shop.write(FILES).write({"scripts/release.sh": "#!/bin/sh\n# Cuts a release.\ngit tag v1\n"})
    (shop.root / "scripts/release.sh").chmod(0o755)
    shop.commit(days_ago(30))
    shop.git("config", "core.fileMode", "false")  # as in any clone that is made there
    return shop


def test_it_is_windows(shop):
    assert shop.python("import sys; print(sys.platform)").strip() == "win32"
    assert shop.wine("git", "rev-parse", "--show-toplevel").stdout.startswith("Z:/")


def test_index_match_list_and_show_agree_with_linux(shop):
    linux = shop.clone()
    assert shop.fn_json("index") == linux.fn_json("index")
    for command in (["list", "--all"], ["match", "spell a price"], ["show", "price"], ["lint"]):
        assert shop.fn_json(*command, cwd="web") == linux.fn_json(*command, cwd="web")
    shop.write({"shop/sizes.py": SIZES.replace("format_bytes", "format_sizes")})
    assert "format_sizes" in shop.fn("list").stdout
    assert shop.fn_json("index", "--rebuild")["rebuilt"]


def test_init_and_capabilities_write_the_same_bytes_as_on_linux(shop):
    linux, before = shop.clone(), shop.files()
    for project in (shop, linux):
        project.fn("init", "--client", "claude,codex,gemini,opencode,copilot,cursor")
        project.fn("memory", "add", SLUGIFY)
        project.fn("capabilities")
    assert shop.files() == linux.files()
    shop.fn("capabilities", "--check")
    shop.fn("uninstall", "--all")
    assert shop.files() == before


def test_a_checkout_with_windows_line_ends_is_current(shop):
    Project(shop.root).fn("init")
    shop.commit(days_ago(20))
    theirs = OnWindows(shop.clone("-c", "core.autocrlf=true", "-c", "core.fileMode=false").root)
    assert "\r\n" in theirs.read("CLAUDE.md")
    theirs.fn("capabilities", "--check")


def test_check_and_merge(shop):
    before = shop.write({"shop/report.py": RENAMED.replace("\n", "\r\n")}).files()
    said = shop.fn("check", "shop\\report.py", status=1).stdout
    assert said.startswith("shop/report.py:1-") and "at shop/sizes.py:1" in said
    assert shop.fn_json("check", "--all") == Project(shop.root).fn_json("check", "--all")
    [merged] = shop.fn_json("merge", f"{windows_path(shop.root)}\\shop\\report.py:1")["merged"]
    assert merged["kept"]["path"] == "shop/sizes.py"
    assert "import format_bytes as human_size  # noqa: F401\r\n" in shop.read("shop/report.py")
    shop.fn("merge", "--undo")
    assert shop.files() == before


def test_a_killed_merge_is_taken_back(shop):
    before = shop.write(COPIES).files()
    code = """
import os
from fn_registry.api import Registry
real = os.replace
def replace(source, target):
    real(source, target)
    if str(target).endswith(".py"):
        print("replaced", flush=True)
        os._exit(9)
os.replace = replace
Registry().merge()
"""
    assert "replaced" in shop.python(code, status=9)
    assert eventually(lambda: shop.files() == before)


def test_the_other_commands(shop, tmp_path):
    assert shop.fn("run", SLUGIFY, "A title").stdout == "a-title\n"
    assert "does not run shell code" in shop.fn("run", DEPLOY, status=1).stderr
    assert shop.fn_json("stats")["top"] == [{"id": SLUGIFY, "uses": 1}]
    made = shop.fn_json(
        *("new", "count_orders", "--lang", "py", "--domain", "shop", "--description", "Counts.")
    )
    assert made["path"] == "functions/shop/count_orders.py" and "\r" not in shop.read(made["path"])
    assert shop.fn_json("report")["path"].endswith("/my café/.fn/report.html")
    assert shop.fn_json("trend")["points"] == Project(shop.root).fn_json("trend")["points"]
    for command in (["gaps"], ["audit"], ["mute", SLUGIFY], ["card", "price"], ["off"], ["on"]):
        shop.fn(*command)
    library = Project.create(tmp_path / "library").write(carded("fold_lines"))
    shop.fn("library", "add", "mine", windows_path(library.root))
    assert shop.fn_json("show", "mine:fold_lines_py_text")["path"].startswith("Z:/")


def test_hooks_in_powershell(shop):
    shop.fn("init")

    def typed(command, **options):
        return shop.hook(tool_name="PowerShell", tool_input={"command": command}, **options)

    hint = typed("Set-Location ..\\api\r\ngolangci-lint run `\r\n  --timeout 5m .\\...", cwd="web")
    assert "Run: make -C ../api lint" in hint
    assert f"USE: {DEPLOY}" in (hint := typed(REWRITE)) and "fn run" not in hint
    write = {"file_path": windows_path(shop.root / "SHOP/urls.py"), "content": RENAMED}
    assert "at shop/urls.py:1" in shop.hook(tool_name="Write", tool_input=write)
    assert typed(REWRITE, session="late", env={"FN_DEADLINE_MS": "1"}) == ""

    typed("Copy-Item -Path draft.txt -Destination shop\\report.py")
    shop.write({"shop/report.py": RENAMED})
    assert "`human_size` at shop/report.py:1" in shop.hook(event="Stop")
    shop.wait_for_indexer()
    assert shop.fn_json("stats")["current"]["calls"] == 4


def test_hooks_for_the_user_index_in_the_background(shop):
    changes = shop.fn_json("init", "--user")["changes"]
    assert f"Z:{Path.home()}/.claude/settings.json" in [change["path"] for change in changes]
    start = shop.hook("--user", event="SessionStart", cwd="web")
    assert "`def format_bytes(size)` in `shop/sizes.py`" in (
        start or eventually(lambda: shop.hook("--user", event="UserPromptSubmit"), 120)
    )
    shop.wait_for_indexer()
    assert shop.git("status", "--porcelain") == ""
    shop.fn("uninstall", "--user")
    assert not (Path.home() / ".claude").exists()


def test_two_indexers_at_once_with_hooks_reading(shop):
    shop.write({"fn.toml": "auto_index = false"}).fn("index")
    call = {"tool_name": "Bash", "tool_input": {"command": REWRITE}}
    with ThreadPoolExecutor(6) as pool:
        rebuilds = [pool.submit(shop.fn_json, "index", "--rebuild") for _ in range(2)]
        hints = list(pool.map(lambda n: shop.hook(session=f"s{n}", **call), range(12)))
    assert len({each.result()["functions"] for each in rebuilds}) == 1
    assert any(hints) and all(DEPLOY in hint for hint in hints if hint)
    stats = shop.fn_json("stats")
    assert (stats["current"]["calls"], stats["skipped_lines"]) == (12, 0)


def test_an_index_that_is_open_is_replaced_once_it_closes(shop):
    shop.fn("index")
    code = """
import subprocess, time
from fn_registry.core.repo import Repo
from fn_registry.store.reader import Index
import os
with Index.of(repo := Repo.find(".")):
    indexer = subprocess.Popen(["fn", "index", "--rebuild"])
    while not os.path.exists(repo.index_path + ".new"):
        time.sleep(0.01)
    time.sleep(3)
raise SystemExit(indexer.wait())
"""
    assert "Functions indexed" in shop.python(code)


def test_the_path_guards(shop):
    root = windows_path(shop.root)
    inside = {
        "shop\\sizes.py": "shop/sizes.py",
        "SHOP\\Sizes.PY": "shop/sizes.py",
        f"{root.upper()}\\shop\\new.py": "shop/new.py",
        f"z{root[1:]}\\web\\..\\shop": "shop",
    }
    outside = [
        *("..\\x", "shop\\..\\..\\x", "\\x", "C:\\x", "C:x", f"{root}-other\\x"),
        *(f"{root}\\.git\\config", ".GIT\\config", ".git.\\config", ".git \\config", ".FN\\x"),
        *(".git::$INDEX_ALLOCATION\\config", "shop\\sizes.py:stream"),
        *("NUL", "shop\\con", "docs\\aux.md", "COM1.txt", f"\\\\?\\{root}\\.git\\config"),
    ]
    (asked := shop.root.parent / "paths.json").write_text(json.dumps([*inside, *outside]))
    code = """
import json, sys
from fn_registry.core.repo import Repo
print(json.dumps({path: Repo.find(".").inside(path) for path in json.load(open(sys.argv[1]))}))
"""
    assert json.loads(shop.python(code, windows_path(asked))) == inside | dict.fromkeys(outside)


@pytest.mark.parametrize("path", ["..\\outside", "C:\\outside", ".GIT\\hooks", "docs\\NUL"])
def test_a_setting_leads_no_write_outside(shop, path):
    before = shop.write({"fn.toml": f"docs_dir = '{path}'"}).files()
    assert "inside the repository" in shop.fn("capabilities", status=1).stderr
    assert shop.files() == before and not (shop.root.parent / "outside").exists()


def test_a_card_leads_no_read_outside(shop):
    (shop.root.parent / "secret.py").write_text("def read_secret():\n    'CANARY'\n")
    shop.write({"functions/read_secret.md": card("read_secret", entry_point="..\\..\\secret.py")})
    result = shop.fn("show", "read_secret", status=None)
    assert "outside the repository" in result.stderr and "CANARY" not in result.stdout


def test_programs_that_the_repository_holds_are_not_run(shop):
    for name in ("git.exe", "python.exe"):
        shutil.copy(
            CHECKOUT / ".wine/prefix/drive_c/windows/system32/hostname.exe", shop.root / name
        )
    assert shop.fn_json("index")["functions"] > 20
    assert shop.fn("run", SLUGIFY, "A title").stdout == "a-title\n"


def test_the_plugins_server_script_leaves_the_repository_first(shop):
    shop.write({"fn.cmd": "@echo it ran"})
    result = shop.wine("cmd", "/c", windows_path(CHECKOUT / "plugins/fn/mcp.cmd"), status=None)
    assert "it ran" not in result.stdout and "`mcp` extra" in result.stderr
    assert not os.path.exists(CHECKOUT / "plugins/fn/.fn")
