"""Folders of samples and migrations, which repeat code so as to depend on none. Hook path."""

from __future__ import annotations

import re

from fn_registry import languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

EXAMPLES = "examples"
MIGRATIONS = "migrations"

_ANYWHERE = {
    **dict.fromkeys(("example", "examples", "_example", "_examples", "samples"), EXAMPLES),
    "migrations": MIGRATIONS,
}
# A product may have a feature of these names, so they count only outside its sources.
_COLLECTIONS = ("examples", "samples", "demos", "tutorials", "quickstarts", "cookbook")
_SOURCE_ROOTS = frozenset(("src", "lib", "app", "internal", "pkg", "cmd", "components"))
# And these only at the top of a repository, of its docs or of a package in its workspace.
_SINGLE = frozenset(
    """
    example sample demo tutorial quickstart playground playgrounds showcase snippets howto
    """.split()  # noqa: SIM905
)
_COMPOUND = r"(?:example|sample|demo)[-_](?:app|project|code|script|site)s?|docs?[-_]src"
_DOCS = frozenset(("doc", "docs", "documentation"))
_WORKSPACES = ("packages", "crates", "libs")

_HOLDS_STEPS = ("migrat", "versions", "revisions", "upgrade", "alembic")
# Numbered, dated or named by a hash, as Flyway, Doctrine, SeaORM, goose and Alembic do it.
_STEP = r"(?:m|version|_)?\d{3}|\d+[-_]|\d[\da-f]{3,}_|[\da-f]{12}_|[vu]\d[\d_.]*__"
_STEPS_BY_DEFAULT = r"(?:^|/)alembic/versions$|(?:^|/(?:java|kotlin)/)db/(?:post_)?migrat(?:e|ion)$"


def kind_of(path: str, is_package: Callable[[str], bool]) -> tuple[str, str]:
    """`EXAMPLES` or `MIGRATIONS`, and the folder that says so. Both are empty for other code.

    A Python package is the product's own, where its name leaves any doubt.
    """
    folder = path.rpartition("/")[0]
    language = languages.for_path(path)
    own = (language.own_folders(folder) if language else folder).split("/")
    for depth, name in enumerate(own):
        parent, here = "/".join(own[:depth]), "/".join(own[: depth + 1])
        if kind := _ANYWHERE.get(name.lower()):
            return kind, here
        if _suggests_samples(parent.lower(), name.lower()) and not (
            path.endswith(".py") and (is_package(here) or (parent and is_package(parent)))
        ):
            return EXAMPLES, here
    steps = _folder_of_steps(path)
    return (MIGRATIONS, steps) if steps else ("", "")


def _suggests_samples(parent: str, name: str) -> bool:
    above = parent.split("/") if parent else []
    if name in _COLLECTIONS:
        return _SOURCE_ROOTS.isdisjoint(above)
    is_in_workspace = len(above) == 2 and above[0] in _WORKSPACES
    if above and not (above[0] in _DOCS or is_in_workspace):
        return False
    last = name.replace("-", "_").rpartition("_")[2]
    is_compound = last != name and re.fullmatch(_COMPOUND, name) is not None
    return is_compound or last in _SINGLE or last in _COLLECTIONS


def _folder_of_steps(path: str) -> str:
    """By the file's name too: a package that runs migrations, or knows of versions, is none."""
    lowered = path.lower()
    if not any(word in lowered for word in _HOLDS_STEPS):
        return ""
    parts = path.split("/")
    for depth in range(1, len(parts)):
        folder, name = "/".join(parts[:depth]), parts[depth - 1].lower()
        if re.search(_STEPS_BY_DEFAULT, folder):
            return folder
        # A step may be a folder of its own, or be sorted into one.
        is_near = len(parts) - depth <= (2 if "migrat" in name else 1)
        is_step = is_near and any(re.match(_STEP, below.lower()) for below in parts[depth:])
        if is_step and any(word in name for word in _HOLDS_STEPS):
            return folder
    return ""
