"""The manual keeps up with the product."""

import re
from collections import defaultdict
from urllib.parse import unquote

import pytest
import typer.main
from markdown_it import MarkdownIt

from fn_registry.cli import app
from fn_registry.core import config
from tests.support import CHECKOUT

DOCS = CHECKOUT / "docs"
PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", CHECKOUT / "DEVELOPERS.md"]
PAGES += sorted(DOCS.glob("*.md"))
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
VARIABLE = re.compile(
    r"""(?:environ(?:\.get\(|\[)|(?i:_VARIABLE) = )["']([A-Z_]+)["']|\b(FN_[A-Z_]+)"""
)


def commands(command, name="fn"):
    """Every command and group, by what is typed to reach it."""
    found = {name: command}
    for word, child in getattr(command, "commands", {}).items():
        found |= commands(child, f"{name} {word}")
    return found


COMMANDS = commands(typer.main.get_command(app.build()))
RUNNABLE = [name for name, c in COMMANDS.items() if getattr(c, "invoke_without_command", True)]


def read(name):
    return (DOCS / name).read_text("utf-8")


def documented_flags():
    """Each command's flags, from the list items that open with its usage."""
    found = defaultdict(set)
    for usage in re.findall(r"^- `(fn [^`]+)`", read("commands.md"), re.MULTILINE):
        found[re.match(r"fn(?: [a-z]+)+", usage)[0]].update(FLAG.findall(usage))
    return found


def flags(command):
    return {flag for parameter in command.params for flag in parameter.opts if FLAG.match(flag)}


def listed_keys(text):
    """The names before the colon of each list item, less their defaults."""
    heads = re.findall(r"^- (`[^`]+`(?:,\s+`[^`]+`)*):", text, re.MULTILINE)
    return {key for head in heads for key in re.findall(r"`(\w+)[^`]*`", head)}


def inline_tokens(page):
    """Each run of text outside code blocks, after the token that opens it."""
    tokens = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [(tokens[at - 1], token) for at, token in enumerate(tokens) if token.type == "inline"]


def links(page):
    children = (child for _, token in inline_tokens(page) for child in token.children)
    addresses = (child.attrs.get("href") or child.attrs.get("src") for child in children)
    return [unquote(address) for address in addresses if address and ":" not in address]


def anchors(page):
    titles = (token.content for opener, token in inline_tokens(page) if opener.tag[:1] == "h")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_parameter_has_help(name):
    assert COMMANDS[name].help
    assert [parameter.name for parameter in COMMANDS[name].params if not parameter.help] == []


def test_the_manual_has_exactly_the_commands():
    assert set(documented_flags()) == set(RUNNABLE) - {"fn"}


@pytest.mark.parametrize("name", [name for name in RUNNABLE if name != "fn"])
def test_a_commands_usage_has_exactly_its_flags(name):
    assert documented_flags()[name] == flags(COMMANDS[name]) - {"--format"}


def test_the_flags_of_fn_itself_are_in_the_manual():
    opening = read("commands.md").partition("\n## ")[0]
    assert flags(COMMANDS["fn"]) | {"--format"} <= set(FLAG.findall(opening))


def test_the_manual_stays_short():
    manual = [CHECKOUT / "README.md", *DOCS.glob("*.md")]
    assert sum(len(page.read_text("utf-8").split()) for page in manual) < 18_000


def test_the_manual_has_exactly_the_settings():
    assert {key for key in listed_keys(read("configuration.md")) if key.islower()} == {*config.KEYS}


def test_the_manual_has_exactly_the_environment_variables():
    source = "".join(path.read_text("utf-8") for path in (CHECKOUT / "tools").rglob("*.py"))
    used = {read_or_named[0] or read_or_named[1] for read_or_named in VARIABLE.findall(source)}
    documented = {key for key in listed_keys(read("configuration.md")) if key.isupper()}
    assert documented == used - {"PATH"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not resolves(link)] == []
