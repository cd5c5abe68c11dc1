"""Every name that the release offered still works. Today's code may offer more."""

import asyncio
import importlib
import json
import os
import pkgutil

import pytest
import typer.main
from mcp import Client, StdioServerParameters
from ruamel.yaml import YAML

import fn_registry
from tests.release import archive, describe
from tests.release.pinned import DUMP, FOLDER, INLINE_DUMP, INTERFACE, STATE
from tests.support import CHECKOUT, FN


def old(name):
    return pkgutil.resolve_name(f"fn_registry.{name}")


def split_modules():
    """Those whose contents went to several places, so that no module can stand in for them."""
    if fn_registry.__version__ == FOLDER.name:
        return set()
    split = getattr(importlib.import_module("fn_registry.old_names"), "SPLIT", ())
    return {f"fn_registry.{name}" for name in split}


def test_commands_and_flags():
    today = describe.flags(typer.main.get_command(old("cli.app:build")()))
    for command, flags in INTERFACE["flags"].items():
        assert set(today[command]) >= set(flags), command


def test_json_keys(shop):
    for line, keys in INTERFACE["json"].items():
        printed = json.loads(shop.fn(*line.split(), "--format", "json", status=None).stdout)
        assert describe.keys(printed) >= set(keys), line


def test_settings(shop):
    config = old("workspace:Workspace").find(str(shop.root)).config
    assert [key for key in INTERFACE["settings"] if not hasattr(config, key)] == []
    assert (config.docs_dir, config.deadline_ms, config.log_days) == ("docs/functions", 5000, 60)


def test_pre_commit_hooks():
    manifest = YAML(typ="safe").load(CHECKOUT / ".pre-commit-hooks.yaml")
    assert {h["id"]: h["entry"] for h in manifest}.items() >= INTERFACE["pre_commit"].items()


def test_mcp_tools(shop):
    async def session():
        server = StdioServerParameters(command=FN, args=["mcp"], cwd=shop.root, env={**os.environ})
        async with Client(server) as client:
            today = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
            for name, was in INTERFACE["mcp"].items():
                assert set(today[name]["properties"]) >= set(was["arguments"])
                assert set(today[name].get("required", [])) <= set(was["required"])
                result = await client.call_tool(name, was["arguments"])
                assert describe.keys(result.structured_content) >= set(was["keys"]), name

    asyncio.run(session())


def test_copies_of_the_releases_templates_render_with_all_their_variables(shop):
    folder = shop.root / "our-templates"
    archive.unpack((FOLDER / "templates.txtar").read_text("utf-8"), folder)
    for name, variables in INTERFACE["templates"].items():
        text = (folder / name).read_text("utf-8") if (folder / name).exists() else ""
        if "function" in variables:
            variables = [*variables, *(f"function.{f}" for f in INTERFACE["function_fields"])]
        tests = "".join(f"{{% if {variable} %}}{{% endif %}}" for variable in variables)
        (folder / name).write_text(f"{text}{tests}\n# ours: {name}\n", "utf-8")

    shown = shop.fn("init").stderr
    shop.fn("capabilities")
    shop.fn("capabilities", "--check")
    shop.fn("card", "is_weekend")
    for lang in ("bash", "cpp", "go", "js", "py", "ts", "lua"):
        fields = ("--lang", lang, "--domain", "ops", "--description", "Frobs.", "--force")
        shop.fn("new", f"frob_{lang}_widget", *fields)
    shop.fn("report", "--out", "report.html")
    written = (text for path, text in shop.files().items() if not path.startswith(folder.name))
    shown += b"".join(written).decode(errors="replace")
    unused = [name for name in INTERFACE["templates"] if f"ours: {name}" not in shown]
    assert unused == ["fn.toml.j2"]  # written only where there is no fn.toml to name a folder


def test_modules_import_unless_they_were_split():
    promised = {name.partition(":")[0] for name in INTERFACE["calls"]}
    promised.add("fn_registry.hooks.launch")
    assert not promised & split_modules()
    for name in sorted(set(INTERFACE["modules"]) - split_modules()):
        importlib.import_module(name)


@pytest.mark.parametrize("name", INTERFACE["calls"])
def test_python_names_take_their_old_arguments(name):
    today, was = describe.arguments(name), INTERFACE["calls"][name]
    positional = [argument for argument in was if not argument.startswith("*")]
    assert [a.rstrip("=") for a in today[: len(positional)]] == [a.rstrip("=") for a in positional]
    optional_today = {a.strip("*=") for a in today if a.endswith("=")}
    assert {a.strip("*=") for a in today} >= {a.strip("*=") for a in was}
    assert {a.strip("*=") for a in today} - optional_today <= {a.strip("*") for a in was}


def test_python_properties():
    for name in INTERFACE["properties"]:
        pkgutil.resolve_name(name)


def test_a_script_that_searches(shop):
    workspace = old("workspace:Workspace").find(str(shop.root / "web"))
    assert workspace.repo.root == old("repo:Repo")(str(shop.root)).root
    assert workspace.refresh().functions >= len(STATE["functions"])
    with old("index.reader:Index")(workspace.repo.index_path) as index:
        result = old("match.matcher:match")(index, INLINE_DUMP, "Bash", "", folder="", top=1)
        assert result.confident
        assert [(hit.entry.id, hit.score) for hit in result.hits] == [(DUMP, 1.0)]
        [entry] = index.by_id(["round_price_py_shop"])
        assert entry.native == entry.usage == "from shop.money import round_price"
    with pytest.raises(old("errors:FnError")):
        old("index.reader:Index")(str(shop.root / "absent.db"))


@pytest.mark.parametrize(
    ("reader", "path", "symbols", "native"),
    [
        ("go", "stock/stock.go", ["CountItems"], "example.com/shop/stock"),
        ("javascript", "web/cart.ts", ["attachmentLabel"], "import { attachmentLabel } from"),
        ("just", "justfile", ["serve"], "just serve"),
        ("make", "Makefile", ["test"], "make test"),
        ("npm", "web/package.json", ["build", "lint:fix"], "build"),
        ("python", "shop/money.py", ["round_price", "Wallet"], "from shop.money import"),
        ("shell", "scripts/lib.sh", ["log_line"], "source scripts/lib.sh"),
    ],
)
def test_a_script_that_reads_a_file(shop, reader, path, symbols, native):
    tree = old("sources.tree:Tree")(old("repo:Repo")(str(shop.root)), list(shop.files()))
    found = old(f"sources.readers.{reader}:read")(tree, path, tree.text(path))
    assert [function.symbol for function in found][: len(symbols)] == symbols
    assert isinstance(found[0], old("function:Function"))
    assert native in found[0].native


def test_private_definitions_are_read_only_on_request(shop):
    tree = old("sources.tree:Tree")(old("repo:Repo")(str(shop.root)), list(shop.files()))
    read, path = old("sources.readers.python:read"), "shop/basket.py"
    assert read(tree, path, tree.text(path)) == []
    assert [f.symbol for f in read(tree, path, tree.text(path), private=True)] == ["_round_price"]
