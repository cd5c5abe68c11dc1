"""One page a group under docs/capabilities/, and the page that lists them."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

from fn_registry.core import files, system
from fn_registry.core.errors import FnError
from fn_registry.core.files import Edit
from fn_registry.core.function import Function
from fn_registry.render import formatters, record, templates
from fn_registry.render.checkout import Checkout

INDEX_PAGE = "README.md"

# How fn knows its own pages. Only this start of the line is fixed. It names the page, so that a
# copy under another name is the user's.
_MARK = "<!-- fn:generated {page}:"
_HEADER = f"{_MARK} `fn capabilities` rewrites this page; edit the cards and sources. -->\n"
_TEMPLATE = "group.md.j2"
# As file names, these would be the index page on macOS or in MkDocs.
_RESERVED = ("readme", "index")
_SAYS_NOTHING = ("src", "lib")
_MANY_FOLDERS = 4


@dataclass(frozen=True)
class Group:
    name: str
    functions: list[Function]

    @property
    def page(self) -> str:
        is_reserved = self.name in _RESERVED or system.is_device_name(self.name)
        return f"{self.name}~.md" if is_reserved else f"{self.name}.md"

    @cached_property
    def cards(self) -> list[Function]:
        return [function for function in self.functions if function.card]

    @cached_property
    def files(self) -> list[tuple[str, list[Function]]]:
        """The found functions by source, those with commands first."""
        by_path = defaultdict(list)
        for function in self.functions:
            if not function.card:
                by_path[function.path].append(function)
        return sorted(by_path.items(), key=lambda item: (not item[1][0].is_command, item[0]))

    @cached_property
    def topics(self) -> list[str]:
        """Its cards and files, or their folders, which tell a reader whether to open the page."""
        paths = [path for path, _ in sorted(self.files, key=lambda item: -len(item[1]))]
        folders = list(dict.fromkeys(map(_folder_name, paths)))
        if len(folders) >= _MANY_FOLDERS:
            names = folders
        else:
            names = list(map(self._file_name if len(folders) > 1 else posixpath.basename, paths))
        return list(dict.fromkeys((*(card.name for card in self.cards), *names)))

    def _file_name(self, path: str) -> str:
        folder, name = _folder_name(path), posixpath.basename(path)
        return name if folder == name or folder.lower() == f"{self.name}/" else f"{folder}{name}"


def _folder_name(path: str) -> str:
    """The nearest folder that says something; for a file at the root, its own name."""
    *folders, file_name = path.split("/")
    telling = [each for each in folders if each not in _SAYS_NOTHING] or folders
    return f"{telling[-1]}/" if telling else file_name


def group(functions: Iterable[Function], found: Mapping[str, str]) -> list[Group]:
    """Every card, and the found functions that were chosen."""
    members = defaultdict(list)
    for function in functions:
        if function.card:
            for name in function.groups:
                members[name].append(function)
        elif function.id in found:
            members[found[function.id]].append(function)
    return [
        Group(name, sorted(members[name], key=lambda f: (not f.card, not f.is_command, f.id)))
        for name in sorted(members)
    ]


def existing(checkout: Checkout, docs_dir: str) -> dict[str, str]:
    """The text of each page that fn wrote, by file name."""
    names = [name for name in checkout.names_in(docs_dir) if name.endswith(".md")]
    texts = {name: checkout.peek(f"{docs_dir}/{name}") or "" for name in names}
    return {name: text for name, text in texts.items() if _is_ours(name, text)}


def read_choice(pages: Mapping[str, str]) -> dict[str, str]:
    """The group of each id on the pages, and of each path that heads a list."""
    chosen = {}
    for name, text in pages.items():
        lines = text.splitlines()
        ids = record.from_comments("page", lines) or record.visible("(?:##|[-*])", lines)
        chosen.update(dict.fromkeys(ids, name.removesuffix(".md").removesuffix("~")))
    return chosen


def edits(
    checkout: Checkout,
    env: templates.Environment,
    docs_dir: str,
    groups: list[Group],
    old: Mapping[str, str],
) -> list[Edit]:
    texts = {group.page: _page(env, group) for group in groups}
    texts[INDEX_PAGE] = templates.render(env, "groups.md.j2", groups=groups)
    planned = []
    for name, text in texts.items():
        path = f"{docs_dir}/{name}"
        if name not in old and checkout.exists(path):
            message = "fn did not write this file, and will not overwrite it with a page"
            raise FnError(f"{message}; move it, or set `docs_dir` in fn.toml", path)
        whole = _HEADER.format(page=name) + formatters.shielded(text.strip())
        whole = whole.replace("\n", files.newline_of(old.get(name)))
        planned.append(Edit(path, old.get(name), whole))
    return planned + [
        Edit(f"{docs_dir}/{name}", old[name], None) for name in old if name not in texts
    ]


def _page(env: templates.Environment, group: Group) -> str:
    text = templates.render(env, _TEMPLATE, group=group)
    if templates.is_overridden(env, _TEMPLATE):
        text += "\n" + record.comment("page", (function.id for function in group.functions))
    return text


def _is_ours(name: str, text: str) -> bool:
    lines = text.lstrip("\ufeff").split("\n", 2)
    first = lines[1 if lines[0].startswith("<<<<<<<") and lines[1:] else 0]
    # Some file systems give names back decomposed.
    return normalize("NFC", first).startswith(normalize("NFC", _MARK.format(page=name)))
