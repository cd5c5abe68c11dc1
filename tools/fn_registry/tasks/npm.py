"""The scripts of a package.json."""

import posixpath
import re

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import manifests
from fn_registry.tasks.definition import Definition, functions

_LOCK_FILES = {
    "pnpm-lock.yaml": "pnpm",
    "pnpm-workspace.yaml": "pnpm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "yarn.lock": "yarn",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
}
_PACKAGE_MANAGER = re.compile(r'"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)\b')

# The package manager runs these by itself, and their `pre` and `post` forms.
_EVENTS = {"install", "uninstall", "prepare", "prepublishOnly", "dependencies"}
_HAS_HOOKS = {*_EVENTS, "pack", "publish", "version", "test", "start", "stop", "restart"}


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    manifest = manifests.from_json(path, text)
    given = manifests.table(manifest, "scripts").items()
    scripts = {name: command for name, command in given if isinstance(command, str)}
    if not scripts:
        return []
    helps = manifests.table(manifest, "scripts-info") | manifests.table(manifest, "scriptsComments")
    lines = manifests.Lines(text, '"scripts"')
    definitions = [
        Definition(
            name=name,
            lines=lines.of(name),
            doc=manifests.doc(helps.get(name) or scripts.get(f"//{name}")),
            commands=[command],
            needs=[f"pre{name}"] if scripts.get(f"pre{name}") else [],
            then=[f"post{name}"] if scripts.get(f"post{name}") else [],
            is_public=_is_public(name, scripts),
        )
        for name, command in scripts.items()
        if name and command
    ]
    return functions(
        definitions,
        path,
        lang="npm",
        noun="script",
        private=private,
        runner=_runner(tree, path),
        module=name if (name := manifests.text_of(manifest.get("name"))).isprintable() else "",
    )


def _is_public(name: str, scripts: dict[str, str]) -> bool:
    hooked = [name.removeprefix(when) for when in ("pre", "post") if name.startswith(when)]
    is_hook = any(each in scripts or each in _HAS_HOOKS for each in hooked)
    return name[0].isalnum() and name not in _EVENTS and not is_hook


def _runner(tree: Tree, path: str) -> str:
    folder = path
    while folder:
        folder = posixpath.dirname(folder)
        manifest = posixpath.join(folder, "package.json")
        if tree.exists(manifest) and (declared := _PACKAGE_MANAGER.search(tree.text(manifest))):
            return declared[1]
        for lock_file, runner in _LOCK_FILES.items():
            if tree.exists(posixpath.join(folder, lock_file)):
                return runner
    return "npm"
