"""Pins a release: uses it on seed.txtar, and stores what it left and what it offers.

Run it from the checkout's root with the release's own Python, once:

    RELEASE/.venv/bin/python -m tests.release.record
"""

import asyncio
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import fields
from pathlib import Path

import jinja2.meta
import typer.main
from mcp import Client, StdioServerParameters

import fn_registry
from fn_registry import api
from fn_registry.cli import app
from fn_registry.core import config
from fn_registry.core.function import Function
from fn_registry.indexer.workspace import Workspace
from fn_registry.render import templates
from tests.release import archive, describe

HERE = Path(__file__).parent
FN = str(Path(sys.executable).with_name("fn"))
PACKAGE = Path(fn_registry.__file__).parent
DUMP = "pg_dump --no-owner shop | gzip > shop.sql.gz"
GAP = "ffmpeg -i a.mov a.mp4 && exiftool -all= a.mp4 && rsync -a a.mp4 media/"
OTHER_CLIENTS = "codex,gemini,opencode,copilot,cursor"
JSON_COMMANDS = (
    *("index", "list", "show dump_database", "match postgres", "lint", "stats", "gaps"),
    *("audit transcripts", "capabilities --keep-ranking", "capabilities --check", "doctor"),
    *("doctor capabilities --emit-claude-md", "memory add slugify_title", "report"),
    "new purge_cache --lang bash --domain ops --description Purges.",
    *("check", "check --all", "list --all", "mute slugify_title", "library list"),
    *("card is_weekend", "init --dry-run", "init", "uninstall"),
)
MCP_CALLS = {
    "fn_search": {"query": "postgres", "top": 2, "cwd": ""},
    "fn_show": {"id": "dump_database", "cwd": ""},
    "fn_list": {"group": "db", "offset": 0, "limit": 5, "cwd": ""},
    "fn_check": {"base": "", "paths": [], "cwd": ""},
    "fn_create_function": {
        "name": "frob_widget",
        "lang": "py",
        "domain": "ops",
        "description": "Frobs.",
        "tags": ["widget"],
        "force": True,
        "cwd": "",
    },
}


def run(*command, stdin=""):
    return subprocess.run(command, input=stdin, capture_output=True, text=True).stdout


def fn_json(line):
    return json.loads(run(FN, *line.split(), "--format", "json"))


def bash(session, command):
    payload = {"hook_event_name": "PreToolUse", "session_id": session, "cwd": os.getcwd()}
    payload |= {"tool_name": "Bash", "tool_input": {"command": command}}
    run(FN, "hook", stdin=json.dumps(payload))


def work(session):
    for command in ("ls", DUMP, "fn run dump_database_bash_db shop", GAP, GAP, GAP):
        bash(session, command)
    os.environ["CLAUDE_CODE_SESSION_ID"] = session
    run(FN, "run", "slugify_title", "A title")
    bash(session, "./scripts/greet.sh Ana")
    bash(session, ". functions/db/dump_database.sh && dump_database shop")


def commit():
    run("git", "add", "-A")
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "work")


def use(root):
    archive.unpack((HERE / "seed.txtar").read_text("utf-8"), root)
    run("git", "init", "-b", "main")
    commit()
    run(FN, "init")
    run(FN, "card", "send_receipt")
    work("earlier")
    archive.shift_log(root, -10 * archive.DAY)
    work("first")
    work("second")
    run(FN, "memory", "add", "dump_database", "format_bytes", "round_price_py_shop__tax")
    run(FN, "capabilities")
    run(FN, "init", "--resident")
    commit()
    run(FN, "index")


def store(root, out):
    paths = {str(path.relative_to(root)) for path in root.rglob("*") if path.is_file()}
    kept = {p for p in paths if not re.match(r"\.git/(?!fn/|info/exclude)|.*__pycache__", p)}
    text = archive.pack(root, kept - {".fn/registry.db"})
    places = {"FN": FN, "PYTHON": sys.executable, "PACKAGE": PACKAGE, "ROOT": root}
    for name, place in places.items():
        text = text.replace(str(place), f"@{name}@")
    (out / "repository.txtar").write_text(text, "utf-8")
    (out / "registry.db.gz").write_bytes(gzip.compress((root / ".fn/registry.db").read_bytes()))


def store_other_clients(root, out):
    """Their hook files, and the user's list of libraries."""
    run(FN, "init", "--client", OTHER_CLIENTS)
    added = run("git", "ls-files", "--others", "--exclude-standard").split()
    hook_files = [path for path in added if ": fn-registry;" in (root / path).read_text("utf-8")]
    (out / "clients.txtar").write_text(archive.pack(root, hook_files), "utf-8")
    (library := root.parent / "library").mkdir()
    run(FN, "library", "add", "shared", str(library))
    listed = (root.parent / ".config/fn/libraries.toml").read_text("utf-8")
    (out / "libraries.toml").write_text(listed.replace(str(library), "@LIBRARY@"), "utf-8")


def api_calls():
    owners = (name for name in api.__all__ if isinstance(getattr(api, name), type))
    methods = (f"Registry.{name}" for name in vars(api.Registry) if not name.startswith("_"))
    names = (f"fn_registry.api:{name}" for name in (*owners, *methods) if name != "Registry.root")
    made_by_fn = ("Answer", "Verdict")
    return {name: describe.arguments(name) for name in names if not name.endswith(made_by_fn)}


def template_variables():
    workspace = Workspace.find()
    env = templates.environment(workspace.repo, workspace.config)
    files = (path for path in sorted(templates.SHIPPED.rglob("*")) if path.is_file())
    return {
        str(path.relative_to(templates.SHIPPED)): sorted(
            jinja2.meta.find_undeclared_variables(env.parse(path.read_text("utf-8")))
        )
        for path in files
    }


async def mcp_tools():
    server = StdioServerParameters(command=FN, args=["mcp"], env=dict(os.environ))
    async with Client(server) as client:
        results = {name: await client.call_tool(name, given) for name, given in MCP_CALLS.items()}
        return {
            tool.name: {
                "required": tool.input_schema.get("required", []),
                "arguments": MCP_CALLS[tool.name],
                "keys": sorted(describe.keys(results[tool.name].structured_content)),
            }
            for tool in (await client.list_tools()).tools
        }


def interface():
    archive.unpack(describe.A_COPY, Path.cwd())
    manifest = (templates.SHIPPED.parent / ".pre-commit-hooks.yaml").read_text()
    return {
        "flags": describe.flags(typer.main.get_command(app.build())),
        "settings": config.KEYS,
        "pre_commit": dict(re.findall(r"- id: (\S+)\n(?:.*\n)*?  entry: (.*)", manifest)),
        "templates": template_variables(),
        "function_fields": [field.name for field in fields(Function)],
        "calls": api_calls(),
        "json": {line: sorted(describe.keys(fn_json(line))) for line in JSON_COMMANDS},
        "mcp": asyncio.run(mcp_tools()),
    }


def main():
    out = HERE / fn_registry.__version__
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "shop").resolve()
        root.mkdir()
        os.chdir(root)
        os.environ.pop("XDG_CONFIG_HOME", None)
        os.environ.update(HOME=scratch, FN_DEADLINE_MS="20000")
        use(root)
        store(root, out)
        state = {"time": int(time.time()), "stats": fn_json("stats"), **fn_json("gaps")}
        state["functions"] = {
            f["id"]: {key: f[key] for key in ("path", "symbol", "card")} for f in fn_json("list")
        }
        state["card"] = fn_json("show dump_database")
        for name, data in (("state", state), ("interface", interface())):
            (out / f"{name}.json").write_text(json.dumps(data, indent=1) + "\n")
        store_other_clients(root, out)
    files = (path for path in templates.SHIPPED.rglob("*") if path.is_file())
    shipped = (path.relative_to(templates.SHIPPED) for path in files)
    (out / "templates.txtar").write_text(archive.pack(templates.SHIPPED, shipped), "utf-8")


if __name__ == "__main__":
    main()
