"""Cards: Markdown files whose front-matter describes a function."""

import codecs
import posixpath
import re
import unicodedata
from dataclasses import dataclass, replace

from fn_registry import languages
from fn_registry.core import markdown
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function, make_id
from fn_registry.core.problems import Problem
from fn_registry.core.tree import Tree
from fn_registry.sources import definitions, frontmatter
from fn_registry.sources.card_fields import CardFields

CARDS_DIR = "functions"

_MARKS_OF_A_CARD = (b"name", b"lang", b"domain")
_EXAMPLE_TITLES = ("example", "examples", "ejemplo", "ejemplos")


@dataclass(frozen=True)
class Card:
    function: Function  # as the card alone describes it
    fields: CardFields
    warnings: tuple[Problem, ...]


def may_be_card(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def read(tree: Tree, path: str) -> Card | None:
    """The card at `path`, or None for any other Markdown file. Raises `FnError` with a line."""
    head = tree.head(path, 4096)
    if frontmatter.header_of(head) is None:
        if path.startswith(f"{CARDS_DIR}/") and _lacks_only_opening(head):
            raise FnError("the front-matter is never opened; add a first line of `---`", line=1)
        return None
    raw = tree.head(path, frontmatter.MAX_BYTES + 1)
    if not path.startswith(f"{CARDS_DIR}/") and not _has_card_fields(raw):
        return None
    matter = frontmatter.parse(raw)
    fields = CardFields(matter)
    name = fields.word("name", fields.text("name"))
    lang = fields.word(
        "lang", languages.canonical(unicodedata.normalize("NFKC", fields.text("lang")))
    )
    domain = fields.domain()
    deprecated, replaced_by = fields.deprecation()
    function = Function(
        id=make_id(name, lang, domain),
        name=name,
        lang=lang,
        domain=domain,
        card=path,
        path=_source(tree, path, lang, fields) or path,
        symbol=fields.text("symbol") or name,
        description=fields.text("description"),
        signature=fields.text("signature"),
        groups=fields.groups() or (domain,),
        tags=fields.items("tags"),
        params=fields.params(),
        output=fields.text("output"),
        version=fields.text("version"),
        created=fields.created(),
        uses_functions=fields.items("uses_functions"),
        replaces=fields.items("replaces", "\n"),
        deprecated=deprecated,
        replaced_by=replaced_by,
        notes=matter.body,
        example=markdown.section(matter.body, _EXAMPLE_TITLES),
        extra=fields.extra(),
    )
    return Card(function, fields, _cut_by_comment(path, raw, fields))


def with_source(tree: Tree, card: Card) -> Function:
    """Add what only the source can tell. Raises as `definitions.find` does."""
    described = card.function
    found = definitions.find(
        tree,
        described.path,
        described.lang,
        described.symbol,
        names_symbol=bool(card.fields.text("symbol")),
        card=described.card,
    )
    # A bare name would hide the signature that the card's `params` give.
    yields_to_params = bool(described.params) and found.signature == found.symbol
    return replace(
        described,
        kind=found.kind,
        symbol=found.symbol or described.symbol,
        signature=described.signature or ("" if yields_to_params else found.signature),
        line=found.line,
        end_line=found.end_line,
        native=found.native,
        runner=found.runner,
        body=found.body,
        owner=found.owner,
        visibility=found.visibility,
        overrides=found.overrides,
        deprecated=described.deprecated or found.deprecated,
        replaced_by=described.replaced_by or found.replaced_by,
        module=found.module,
        package=found.package,
        form=found.form,
        definition=found.definition,
    )


def unused_symbol(card: Card, function: Function) -> list[Problem]:
    symbol = card.fields.text("symbol")
    if function.kind != "script" or symbol in ("", function.symbol, function.name):
        return []
    message = (
        f"{function.path} is a script, so all of it runs and not just `{symbol}`;"
        " remove `symbol`, or move that function to a library"
    )
    return [Problem(function.card, card.fields.line("symbol"), "warning", message)]


def entry_points(card: str, fields: CardFields, root: str = "") -> list[str]:
    """The paths that `entry_point` may mean, in the order they are tried."""
    entry_point = fields.text("entry_point").replace("\\", "/")
    named = posixpath.join(root, fields.text("dir_path").replace("\\", "/"))
    folders = (named, root, posixpath.dirname(card))
    return [posixpath.normpath(posixpath.join(f, entry_point)) for f in folders if entry_point]


def _has_card_fields(raw: bytes) -> bool:
    header = frontmatter.header_of(raw) or b""
    keys = re.findall(rb"""[\r\n]( *)["']?(\w+)["']? *:""", header.lower())
    # The first key's indent is the top level: `name` under `author` does not count.
    return {key for indent, key in keys if indent == keys[0][0]}.issuperset(_MARKS_OF_A_CARD)


def _lacks_only_opening(head: bytes) -> bool:
    fields = head.removeprefix(codecs.BOM_UTF8).lstrip()
    return bool(re.match(rb"\w+:", fields)) and _has_card_fields(b"---\n" + fields)


def _source(tree: Tree, card: str, lang: str, fields: CardFields) -> str:
    candidates = entry_points(card, fields, tree.inventory.submodule_of(card))
    if not candidates:
        beside = [p for p in tree.with_stem(posixpath.splitext(card)[0]) if not may_be_card(p)]
        suffixes = languages.SUFFIXES.get(lang, (f".{lang}",))
        rank = {suffix: place for place, suffix in enumerate((*suffixes, ""))}
        candidates = sorted(beside, key=lambda p: rank.get(posixpath.splitext(p)[1], len(rank)))

    resolved = [tree.repo.inside(candidate) for candidate in candidates]
    for candidate, path in zip(candidates, resolved, strict=True):
        if path is not None and tree.exists(path):
            if path != candidate and not posixpath.isabs(candidate):
                tree.consulted.add(candidate)  # a link, which may be pointed elsewhere
            return path
    if None in resolved:
        outside = candidates[resolved.index(None)]
        message = f"the source `{outside}` is outside the repository; move it inside"
        raise FnError(message, line=fields.line("entry_point"))
    return ""


def _cut_by_comment(path: str, raw: bytes, fields: CardFields) -> tuple[Problem, ...]:
    """`description: Closes ticket #12` is valid YAML, but loses what its writer meant."""
    number = fields.line("description")
    value = raw.splitlines()[number - 1].partition(b":")[2].strip()
    if value.startswith((b'"', b"'")) or not re.search(rb"\s#\S", value):
        return ()
    message = "YAML drops the description from ` #` on; put the value in double quotes"
    return (Problem(path, number, "warning", message),)
