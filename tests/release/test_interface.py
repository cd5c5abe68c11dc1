"""Every name that the release offered still works. Today's code may offer more."""

import asyncio
import json
import os

import typer.main
from mcp import Client, StdioServerParameters
from ruamel.yaml import YAML

from fn_registry import api
from fn_registry.cli import app
from tests.release import archive, describe
from tests.release.pinned import DUMP, INLINE_DUMP, each_with
from tests.support import CHECKOUT, FN, days_ago


def repeated_calls(shop):
    """A transcript with a gap in it."""
    lines = []
    for number in range(6):
        command = {"command": f"gh api repos/a/b/releases/{100 + number}"}
        call = {"type": "tool_use", "id": str(number), "name": "Bash", "input": command}
        where = {"cwd": str(shop.root), "sessionId": str(number), "timestamp": days_ago(0)}
        lines.append(json.dumps({"type": "assistant", "message": {"content": [call]}, **where}))
    (path := shop.root.parent / "calls.jsonl").write_text("\n".join(lines))
    return str(path)


def test_commands_and_flags(release):
    today = describe.flags(typer.main.get_command(app.build()))
    for command, flags in release.interface["flags"].items():
        assert set(today[command]) >= set(flags), command


def test_json_keys(release, shop):
    archive.unpack(describe.A_COPY, shop.root)
    for line, keys in release.interface["json"].items():
        printed = json.loads(shop.fn(*line.split(), "--format", "json", status=None).stdout)
        assert describe.keys(printed) >= set(keys), line


def test_settings(release, shop):
    config = shop.workspace.config
    assert [key for key in release.interface["settings"] if not hasattr(config, key)] == []
    assert (config.docs_dir, config.deadline_ms, config.log_days) == ("docs/functions", 5000, 60)


def test_pre_commit_hooks(release):
    manifest = YAML(typ="safe").load(CHECKOUT / ".pre-commit-hooks.yaml")
    assert {h["id"]: h["entry"] for h in manifest}.items() >= release.interface[
        "pre_commit"
    ].items()


def test_mcp_tools(release, shop):
    archive.unpack(describe.A_COPY, shop.root)

    async def session():
        server = StdioServerParameters(command=FN, args=["mcp"], cwd=shop.root, env={**os.environ})
        async with Client(server) as client:
            today = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
            for name, was in release.interface["mcp"].items():
                assert set(today[name]["properties"]) >= set(was["arguments"])
                assert set(today[name].get("required", [])) <= set(was["required"])
                result = await client.call_tool(name, was["arguments"])
                assert describe.keys(result.structured_content) >= set(was["keys"]), name

    asyncio.run(session())


def test_copies_of_the_releases_templates_render_with_all_their_variables(release, shop):
    folder = shop.root / "our-templates"
    archive.unpack(release.read("templates.txtar"), folder)
    for name, variables in release.interface["templates"].items():
        text = (folder / name).read_text("utf-8") if (folder / name).exists() else ""
        if "function" in variables:
            variables = [
                *variables,
                *(f"function.{f}" for f in release.interface["function_fields"]),
            ]
        tests = "".join(f"{{% if {variable} %}}{{% endif %}}" for variable in variables)
        mark = f"{tests}\n# ours: {name}\n"
        is_draft = name == "draft/function.sh.j2"  # nothing may follow a draft's function
        (folder / name).write_text(mark + text if is_draft else text + mark, "utf-8")

    shown = shop.fn("init").stderr
    shop.fn("capabilities")
    shop.fn("capabilities", "--check")
    shop.fn("card", "is_weekend")
    for lang in ("bash", "cpp", "go", "js", "py", "ts", "lua"):
        fields = ("--lang", lang, "--domain", "ops", "--description", "Frobs.", "--force")
        shop.fn("new", f"frob_{lang}_widget", *fields)
    from_gap = ("--from-gap", "1", "--transcripts", repeated_calls(shop))
    shop.fn("new", "frob_release", "--domain", "ops", *from_gap, "--force")
    shop.fn("report", "--out", "report.html")
    written = (text for path, text in shop.files().items() if not path.startswith(folder.name))
    shown += b"".join(written).decode(errors="replace")
    unused = [name for name in release.interface["templates"] if f"ours: {name}" not in shown]
    assert unused == ["fn.toml.j2"]  # written only where there is no fn.toml to name a folder


@each_with(lambda release: "calls" in release.interface)
def test_the_api_takes_its_old_arguments(release):
    for name, was in release.interface["calls"].items():
        today = describe.arguments(name)
        positional = [argument.rstrip("=") for argument in was if not argument.startswith("*")]
        assert [a.rstrip("=") for a in today[: len(positional)]] == positional
        optional_today = {a.strip("*=") for a in today if a.endswith("=")}
        assert {a.strip("*=") for a in today} >= {a.strip("*=") for a in was}
        assert {a.strip("*=") for a in today} - optional_today <= {a.strip("*") for a in was}


@each_with(lambda release: "calls" in release.interface)
def test_the_apis_results_have_their_documented_fields(shop):
    archive.unpack(describe.A_COPY, shop.root)
    registry = api.Registry(shop.root)
    answer = registry.search(INLINE_DUMP, tool="Bash", file_path="", top=1, min_score=0.3)
    [hit] = answer.hits
    assert (hit.entry.id, hit.score, answer.high_confidence) == (DUMP, 1.0, True)
    fields = ("name", "lang", "symbol", "signature", "description", "path", "line", "usage")
    assert hit.confidence > 0.5 and all(getattr(hit.entry, field) for field in fields)
    verdict = registry.judge(api.Action(INLINE_DUMP))
    assert ([rewrite.hit.entry.id for rewrite in verdict.rewrites], verdict.used) == ([DUMP], [])
    assert len(registry.check().findings) == len(registry.check().as_json()["findings"]) == 1
    assert len(registry.duplicates().groups) == len(registry.duplicates().as_json()["groups"]) > 0
    assert registry.function(DUMP) in registry.functions(group="db", unlisted=False)
