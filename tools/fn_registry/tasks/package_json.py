"""The scripts of a package.json."""

import json
import posixpath
import re
from typing import Any

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages import comments
from fn_registry.tasks.common import described, task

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
_KEY = re.compile(r'"([^"\n]*)"\s*:')

# The package manager runs these by itself, and their `pre` and `post` forms.
_EVENTS = {"install", "uninstall", "prepare", "prepublishOnly", "dependencies"}
_HAS_HOOKS = {*_EVENTS, "pack", "publish", "version", "test", "start", "stop", "restart"}


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    try:
        manifest = json.loads(text)
    except json.JSONDecodeError as error:
        raise UnparsableError(f"does not parse: {error.msg}", path, error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise UnparsableError("does not parse: a value is too deep or too long", path, 1) from error
    scripts = _texts(manifest, "scripts")
    if not scripts:
        return []
    helps = _texts(manifest, "scripts-info") | _texts(manifest, "scriptsComments")
    runner = _runner(tree, path)
    lines = _key_lines(text)
    return [
        task(
            path,
            name,
            lang="npm",
            runner=runner,
            doc=described(
                comments.from_docstring(helps.get(name) or scripts.get(f"//{name}", "")),
                f"{name} script of {posixpath.dirname(path) or path}",
            ),
            lines=(lines.get(name, 1),) * 2,
            body=command,
        )
        for name, command in scripts.items()
        if name[:1] not in "-/#" and command and (private or _is_public(name, scripts))
    ]


def _texts(manifest: Any, key: str) -> dict[str, str]:
    table = manifest.get(key) if isinstance(manifest, dict) else None
    return {
        name: value.encode(errors="replace").decode()  # an escape may spell a lone surrogate
        for name, value in (table.items() if isinstance(table, dict) else ())
        if isinstance(value, str) and name.isprintable()
    }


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


def _key_lines(text: str) -> dict[str, int]:
    """The line of each key's first appearance after "scripts"."""
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for key in _KEY.findall(line):
            if lines or key == "scripts":
                lines.setdefault(key, number)
    return lines
