"""The scripts of composer.json."""

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import manifests
from fn_registry.tasks.definition import Definition, functions

_EVENTS = ("pre-", "post-", "init", "command")  # Composer runs these by itself


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    manifest, lines = manifests.from_json(path, text), manifests.Lines(text, '"scripts"')
    definitions = [
        Definition(
            name=name,
            lines=lines.of(name),
            doc=manifests.doc(manifests.table(manifest, "scripts-descriptions").get(name)),
            commands=list(filter(None, map(_shell, manifests.texts(value)))),
            aliases=manifests.texts(manifests.table(manifest, "scripts-aliases").get(name)),
            is_public=not name.startswith(_EVENTS[:2]) and name not in _EVENTS,
        )
        for name, value in manifests.table(manifest, "scripts").items()
        if manifests.texts(value)
    ]
    return functions(definitions, path, lang="composer", noun="script", private=private)


def _shell(step: str) -> str:
    first, _, rest = step.replace(" @additional_args", "").partition(" ")
    if first == "@putenv":
        return f"export {rest.partition('=')[0]}=$_"
    if first in ("@php", "@composer"):
        return f"{first[1:]} {rest}"
    if first.startswith("@"):
        return f"composer run {first[1:]} {rest}".strip()
    return "" if "::" in first else f"{first} {rest}".strip()  # that is a PHP callback
