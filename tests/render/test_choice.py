"""Which commands and helpers the block and the pages show."""

import json
import os
import re
import time

import pytest

from fn_registry.api import Registry
from fn_registry.core.errors import FnError
from fn_registry.render.block import read_choice
from fn_registry.usage_log import log
from tests.support import carded, days_ago

PAGES = "docs/capabilities"


def section(project, title):
    """The names in one of the block's lists, in order."""
    text = project.read("CLAUDE.md").partition(f"### {title}")[2].partition("\n### ")[0]
    functions = {function.id: function for function in Registry(project.root).functions()}
    return [functions[one].name for one in read_choice(text.split("\n"), functions).top]


def on_pages(project):
    text = "".join(text.decode() for path, text in project.files().items() if PAGES in path)
    return set(re.findall(r"^- `(\w+?)_(?:py|ts|go|make|npm|bash)_\w+`", text, re.MULTILINE))


def many(count):
    """Functions of the program itself, which nothing would rewrite."""
    code = "".join(f"def step_{n}(order: Order): ...\n" for n in range(count))
    return {"app/steps.py": f"class Order: ...\n{code}"}


def callers(statement, count, suffix="py"):
    return {f"app/part{n}/use.{suffix}": statement for n in range(count)}


def scripts(*names):
    return json.dumps({"scripts": dict.fromkeys(names, "vitest run")})


def test_a_small_helper_comes_before_what_is_imported_most(project):
    project.write(many(30))
    project.write(
        {
            "app/core.py": "from app.steps import *\ndef create_engine(o: Order):\n  step_1(1)\n",
            "app/sizes.py": "def format_bytes(count: int) -> str:\n    return f'{count} B'\n",
            **callers("from app.core import create_engine\ncreate_engine(1)\n", 9),
            "app/a.py": "from app.sizes import format_bytes\nformat_bytes(1)\n",
        }
    ).generate()
    assert section(project, "Helpers")[0] == "format_bytes"
    assert "`app/sizes.py`" in project.read("CLAUDE.md")


def test_components_and_exceptions_are_no_helpers_however_much_they_are_used(project):
    project.write(
        {
            "app/logo.tsx": "export function Logo() { return <svg />; }\n",
            "app/errors.py": "class ShopError(Exception):\n    'Anything expected.'\n",
            "app/text.py": "def shorten(text): ...\n",
            **callers('import { Logo } from "../logo";\nLogo();\n', 5, "tsx"),
        }
    )
    for function_id in ("logo_ts_app", "shop_error_py_app"):
        log.record_run(project.repo, session="s", function_id=function_id)
    project.generate()
    assert section(project, "Helpers") == ["shorten"]
    assert {"logo", "shop_error"} <= on_pages(project)


def test_one_function_for_two_platforms_is_one_line(project):
    source = (
        "package fsx\n\n// SafeWrite writes.\nfunc SafeWrite(path string) error { return nil }\n"
    )
    project.write({"fsx/w_unix.go": source, "fsx/w_windows.go": source, **many(30)}).generate()
    assert section(project, "Helpers").count("safe_write") == 1


def test_a_monorepo_lists_the_roots_tasks_and_not_each_packages(project):
    packages = {f"apps/app{n}/package.json": scripts("build", "test") for n in range(13)}
    root = scripts("build", "pretest", "test", "prepare", "clean")
    makefile = ".PHONY: help lint\nhelp:\n\t@echo hi\nlint: ## Lint it\n\truff check .\n"
    project.write({**packages, "package.json": root, "Makefile": makefile, **many(30)}).generate()
    assert section(project, "Commands") == ["test", "lint", "build"]
    assert "apps/" not in project.read("CLAUDE.md").partition("### Helpers")[0]
    assert len(section(project, "Helpers")) == 17
    assert "apps/app5" not in "".join(p.read_text() for p in (project.root / PAGES).iterdir())
    assert not {"pretest", "prepare", "help"} & on_pages(project)


def test_static_methods_can_be_helpers(project):
    java = (
        "public class Text {\n  /** Pads. */\n  public static String pad(String s) { return s; }\n"
    )
    java += "  /** Mine. */\n  public String name(int n) { return null; }\n}\n"
    ruby = "module Sizes\n  # For people.\n  def self.humanize(bytes)\n    bytes.to_s\n  end\nend\n"
    project.write({"src/Text.java": java, "lib/sizes.rb": ruby}).generate()
    block = project.read("CLAUDE.md")
    assert "Text.pad(" in block and "Sizes.humanize(" in block and "Text.name(" not in block


def test_a_task_that_never_ends_gives_way(project):
    makefile = ".PHONY: test ci\ntest: ## Watch the tests\n\tptw\nci: ## Test once\n\tpytest\n"
    project.write({"Makefile": makefile}).generate()
    assert section(project, "Commands") == ["ci", "test"]


def test_small_areas_of_a_large_repository_share_a_page(project):
    small = {f"area{n}/utils.py": f"def format_{n}(text): ...\n" for n in range(3)}
    project.write({**many(200), **small}).generate()
    assert sorted(os.listdir(project.root / PAGES)) == ["README.md", "app.md", "other.md"]
    assert project.generate(keep_ranking=True) == []


def test_what_agents_rewrite_rises(project):
    project.write(many(30))
    log.append(project.repo, log.Event(time.time(), "Edit", match="step_29_py_app"))
    project.generate()
    assert section(project, "Helpers")[0] == "step_29"


def test_in_a_busy_week_only_new_helpers_are_listed_as_new(project):
    for number in range(20):
        project.write(carded(f"f{number:02}", created="2020-01-01"))
    project.commit(days_ago(30))
    helper = 'def format_size(count):\n    """For people."""\n'
    project.write({**many(15), "app/utils.py": helper}).generate()
    assert "format_size" in section(project, "Helpers") + section(project, "New")
    assert "step_" not in project.read("CLAUDE.md").partition("### More")[0]


def test_commands_keep_some_places_among_many_cards(project):
    for number in range(25):
        project.write(carded(f"f{number:02}"))
    project.write({"package.json": scripts("test", "lint")}).generate()
    assert section(project, "Commands") == ["test", "lint"]
    assert section(project, "Helpers") == [f"f{number:02}" for number in range(18)]
    assert project.generate(keep_ranking=True) == []


def test_a_command_is_shown_as_it_is_typed(project):
    script = "#!/bin/sh\n# Seeds the database.\n# Usage: seed.sh <size> [--force]\necho $1\n"
    project.write({"scripts/seed.sh": script})
    (project.root / "scripts/seed.sh").chmod(0o755)
    project.generate()
    assert "`./scripts/seed.sh <size> [--force]` — Seeds the" in project.read("CLAUDE.md")
    assert "fn run" not in project.read("CLAUDE.md")


def test_a_utility_module_is_whole_on_its_page_and_the_rest_is_left_to_search(project):
    utilities = "".join(f"def tool_{n}(value): ...\n" for n in range(40))
    project.write({**many(300), "app/utils.py": utilities}).generate()
    assert {f"tool_{n}" for n in range(40)} <= on_pages(project)
    assert sum(text.count(b"\n") for path, text in project.files().items() if PAGES in path) < 90
    assert project.generate(keep_ranking=True) == []


def test_a_deprecated_function_leaves_the_block_and_is_marked_elsewhere(project):
    project.write({**carded("a_a"), **carded("b_b")}).fn("memory", "add", "a_a")
    project.generate()
    project.write(carded("a_a", deprecated="true", replaced_by="b_b_py_text"))
    project.generate(keep_ranking=True)
    assert section(project, "Helpers") == ["b_b"]
    for path in ("MEMORY.md", f"{PAGES}/text.md"):
        assert re.search(r"Deprecated. use `b_b_py_text`", project.read(path))


def test_the_releases_block_and_pages_keep_their_choice(project):
    project.write({**many(200), "package.json": scripts("test", "lint")})
    lines = ("step_7_py_app", "lint_npm_root", "step_3_py_app", "test_npm_root")
    block = "### Most used\n\n" + "".join(f"- `{each}` `x` — y\n" for each in lines)
    block += "\n<!-- fn:new -->\n### New\n\n- `step_9_py_app` `x`\n"
    project.write(
        {
            "CLAUDE.md": f"<!-- fn:capabilities:begin -->\n{block}<!-- fn:capabilities:end -->\n",
            f"{PAGES}/old.md": "<!-- fn:generated old.md: -->\n\n# old\n\n## `step_150_py_app`\n",
        }
    ).generate(keep_ranking=True)
    assert section(project, "Commands") == ["lint", "test"]
    assert section(project, "Helpers") == ["step_7", "step_3"]
    assert section(project, "New") == ["step_9"]
    assert "step_150_py_app" in project.read(f"{PAGES}/old.md")


class TestPinned:
    @pytest.fixture
    def shop(self, project):
        project.write(many(200)).generate()
        return project

    def test_a_pin_needs_no_new_ranking_and_outlasts_one(self, shop):
        before = section(shop, "Helpers")
        shop.write({"fn.toml": f'pinned = ["step_199_py_app", "order", "{before[-1]}"]'})
        shop.fn("capabilities", "--check", status=1)
        shop.generate(keep_ranking=True)
        assert section(shop, "Helpers") == ["step_199", "order", *before[:17], before[-1]]
        assert "step_199" in on_pages(shop)
        assert shop.generate(keep_ranking=True) == shop.generate() == []

    def test_a_pin_is_not_dropped_to_fit(self, project):
        for number in range(20):
            project.write(carded(f"{'n' * 140}{number:02}", domain="d" * 100))
        project.write({"fn.toml": f'pinned = ["{"n" * 140}19"]'}).generate()
        listed = section(project, "Helpers")
        assert len(listed) < 20 and listed[-1].endswith("19")

    def test_an_unknown_one_is_a_warning_with_the_nearest_id(self, shop):
        shop.write({"fn.toml": 'pinned = ["step_199_py_ap"]'})
        assert "step_199_py_app" in shop.fn("capabilities", "--check").stderr

    def test_more_than_the_block_holds_is_refused(self, shop):
        shop.write({"fn.toml": f"pinned = {json.dumps([f'step_{n}' for n in range(21)])}"})
        with pytest.raises(FnError, match="21 functions"):
            shop.generate()
