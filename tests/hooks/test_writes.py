"""Hints for code, as the agent gets them before a Write or an Edit."""

import pytest

from tests.agent import Agent
from tests.check import samples
from tests.check.samples import RENAMED, SERVE, SETTINGS, SETTINGS_BLOCK, SIZES

TOKEN = samples.TS.format("", "readToken")


def _install(project):
    samples.shop(project)
    project.write({"fn.toml": "auto_index = false\n"}).fn("init")


@pytest.fixture
def agent(agent_in):
    return agent_in(_install)


def fields(hint):
    return dict(line.split(": ", 1) for line in hint.splitlines())


def test_each_rewrite_in_a_file_is_told_with_its_place(agent):
    copy = SETTINGS.replace("_read_settings", "load_config")
    hints = agent.write("cli/main.py", f"{RENAMED}\n\n{copy}").split("\n\n")
    private, public = sorted(map(fields, hints), key=lambda hint: hint["Source"])
    assert public["Import"] == "from shop.sizes import format_bytes"
    assert public["Repeated by"] == "`human_size` at cli/main.py:1"
    assert private["Repeated by"] == "`load_config` at cli/main.py:9"
    assert "Import" not in private
    assert "export it, or move it" in private["How"]


def test_an_edit_is_judged_where_it_lands(agent):
    anchor = "    listener = socket"
    hint = fields(agent.edit("shop/server.py", anchor, SETTINGS_BLOCK + anchor))
    assert hint["Source"] == "shop/settings.py:1"
    assert hint["Repeated by"] == "a block in `serve` at shop/server.py:4"


def test_the_edits_of_one_call_are_read_together(agent):
    anchor, (first, *rest) = "    listener = socket", SETTINGS_BLOCK.splitlines(keepends=True)
    edits = [{"old_string": anchor, "new_string": line + anchor} for line in (first, *rest)]
    call = {"file_path": str(agent.project.root / "shop/server.py"), "edits": edits}
    assert "read_settings" in agent.call("MultiEdit", call)["additionalContext"]


def test_an_edit_of_text_that_the_file_lacks_is_judged_alone(agent):
    assert "format_bytes" in agent.edit("shop/server.py", "no such text", RENAMED)


def test_mending_a_copy_that_stands_is_no_rewrite(agent):
    agent.project.write({"shop/report.py": RENAMED}).refresh()
    assert agent.edit("shop/report.py", RENAMED, RENAMED.replace("1024", "1000")) == ""
    assert agent.edit("shop/sizes.py", SIZES, SIZES.replace("size", "amount")) == ""


def test_an_edit_under_a_mark_is_silent(agent):
    agent.project.write({"shop/server.py": f"# fn:distinct\n{SERVE.format('')}"}).refresh()
    anchor = "    listener = socket"
    assert agent.edit("shop/server.py", anchor, SETTINGS_BLOCK + anchor) == ""


def test_making_a_private_function_shared_is_left_to_the_review(agent):
    assert agent.write("shop/config.py", SETTINGS.replace("_read_settings", "read_settings")) == ""
    assert "read_settings" in agent.write("shop/config.py", SETTINGS)
    shared, old = SETTINGS.replace("_read_settings", "read_settings"), "def format_bytes"
    assert "read_settings" in Agent(agent.project, "other").edit("shop/sizes.py", old, shared + old)


def test_taking_lines_out_of_a_long_function_is_left_to_the_review(agent):
    agent.project.write({"shop/server.py": SERVE.format(SETTINGS_BLOCK), "shop/settings.py": ""})
    agent.project.refresh()
    taken = f"def serve_settings(folder):\n{SETTINGS_BLOCK}"
    assert agent.write("shop/config.py", taken) == ""
    assert "serve" in agent.write("shop/config.py", taken.replace("def ", "def _"))


def test_splitting_a_file_is_left_to_the_review(agent):
    three = "\n\n".join([SIZES, SETTINGS, samples.UNRELATED])
    agent.project.write({"shop/sizes.py": three, "shop/settings.py": ""}).refresh()
    assert agent.write("shop/part.py", three) == ""
    own = "".join(f"\n\ndef step_{number}():\n    return {number}\n" for number in range(4))
    assert agent.write("shop/part.py", three + own).count("USE: ") == 3


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *((f"web/a.{suffix}", TOKEN) for suffix in ("ts", "tsx", "mts")),
        ("web/a.js", TOKEN.replace(": string | null", "")),
        ("web/A.vue", f'<script lang="ts">\n{TOKEN}</script>\n'),
        ("cart/a.go", samples.GO.format("cart", "tidyName")),
    ],
)
def test_every_kind_of_source_goes_to_the_code_matcher(agent, path, text):
    assert f" at {path}:" in fields(agent.write(path, text))["Repeated by"]


def test_markup_is_not_sent_to_a_pages_component(agent):
    icon = '<svg width="12" stroke="currentColor">\n<circle cx="12" cy="5" r="2" />\n</svg>\n'
    page = f"export function EmptyState() {{\n  return (\n{icon}  );\n}}\n"
    agent.project.write({"web/empty.tsx": page}).refresh()
    assert agent.edit("web/side.tsx", "<b />", icon) == ""
