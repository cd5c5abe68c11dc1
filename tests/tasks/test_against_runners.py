"""The tasks found are those that the runner itself lists. Asking it takes `make test-tools`."""

import json
import re

import pytest

from fn_registry import api

JUST = {
    "justfile": '''\
import 'just/common.just'
import? 'absent.just'
mod web
mod? absent
alias b := build

[doc("""
Builds it.
fake: not a recipe
""")]
build out=x'~/out':
  echo {{ out }}

[windows]
open:
  start .

[linux]
[macos]
open:
  xdg-open .

[windows]
sign:
  signtool sign

[arg('env', long)]
deploy env="dev":
  echo {{ env }}

[private]
hidden:
  true
''',
    "just/common.just": "import 'more.just'\n\nlint:\n  ruff check\n\n_helper:\n  true\n",
    "just/more.just": "fmt *files:\n  ruff format {{ files }}\n",
    "web/mod.just": "serve port='80':\n  echo {{ port }}\n",
}
RECIPES = {"build", "open", "deploy", "lint", "fmt", "web::serve"}

MAKE = {
    "GNUmakefile": """\
include dev-env.mk
include mk/*.mk
SERVICES := api
SERVICES := $(SERVICES) web
.PHONY: $(SERVICES) up lint open

$(SERVICES): %:
\tdocker build $@

ifeq ($(OS),Windows_NT)
open:
\tstart .
else
open:
\txdg-open .
endif
""",
    "dev-env.mk": "up:\n\tdocker compose up\n",
    "mk/lint.mk": "lint:\n\truff check\n",
    "Makefile": ".PHONY: unused\nunused:\n\techo make prefers the other file\n",
}
TARGETS = {"api", "web", "up", "lint", "open"}


def test_recipes(read):
    found = read("justfile", JUST["justfile"], JUST)
    assert set(found) == RECIPES
    assert found["build"].description.startswith("Builds it.")
    assert found["open"].body == "xdg-open ."
    assert found["deploy"].signature == "just deploy [--env <env>]"


def test_targets(read):
    found = read("GNUmakefile", MAKE["GNUmakefile"], MAKE)
    assert set(found) == TARGETS
    assert found["web"].body == "docker build web"
    assert found["open"].body == "xdg-open ."
    assert read("Makefile", MAKE["Makefile"], MAKE)["unused"].native == "make -f Makefile unused"


def test_an_alias_and_other_spellings_are_uses(project):
    files = {
        "justfile": "alias b := build\nbuild:\n  cc\n",
        "package.json": '{"scripts": {"check": "tsc"}}',
        "web/package.json": '{"scripts": {"bundle": "vite build"}}',
    }
    registry = api.Registry(project.write(files).root)
    calls = {"just b": "build", "node --run check": "check", "pnpm -r run bundle": "bundle"}
    for command, task in calls.items():
        assert [each.symbol for each in registry.judge(api.Action(command)).used] == [task]


@pytest.mark.tools
def test_just_lists_the_same(project):
    def public(module):
        own = {each["namepath"] for each in module["recipes"].values() if not each["private"]}
        return own.union(*map(public, module["modules"].values()))

    dump = project.write(JUST).run("just", "--dump", "--dump-format", "json").stdout
    assert public(json.loads(dump)) == RECIPES


@pytest.mark.tools
def test_make_lists_the_same(project):
    database = project.write(MAKE).run("make", "-qpr", status=1, env={"LC_ALL": "C"}).stdout
    assert set(re.findall(r"(?m)^([\w-]+):.*\n#  Phony target", database)) == TARGETS
