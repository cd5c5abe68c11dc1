"""The name under which a Python file is imported."""

import keyword
from collections.abc import Callable
from typing import NamedTuple

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class Module(NamedTuple):
    root: str  # the folder that has to be on sys.path, relative to the repository's root
    name: str  # dotted; "" when no import statement can name the file
    is_on_path: bool  # whether the project's own code can be expected to find `root`


def locate(path: str, exists: Callable[[str], bool]) -> Module:
    *folders, file_name = path.split("/")

    def has(depth: int, name: str) -> bool:
        return exists("/".join([*folders[:depth], name]))

    depths = range(1, len(folders) + 1)
    packages = [depth for depth in depths if has(depth, "__init__.py")]
    start = 0
    for depth in depths:
        if depth not in packages and (
            any(has(depth, name) for name in _PROJECT_FILES)
            or (folders[depth - 1] == "src" and not any(start < p < depth for p in packages))
        ):
            start = depth
    project = start
    # Under src/, a folder without __init__.py is a namespace package. Elsewhere it only holds one.
    inner_packages = [depth for depth in packages if depth > start]
    if inner_packages and folders[start - 1 : start] != ["src"]:
        start = inner_packages[0] - 1
    unspeakable = [
        depth for depth in depths if depth > project and not _is_name(folders[depth - 1])
    ]
    start = max([start, *unspeakable])

    stem = file_name.removesuffix(".py")
    parts = folders[start:] if stem == "__init__" else [*folders[start:], stem]
    is_importable = stem != file_name and _is_name(stem)
    name = ".".join(parts) if is_importable else ""
    return Module("/".join(folders[:start]), name, not unspeakable)


def import_line(module: Module, path: str, symbol: str) -> str:
    if not module.name:
        return f"import runpy; {symbol} = runpy.run_path({path!r})[{symbol!r}]"
    line = f"from {module.name} import {symbol}"
    return line if module.is_on_path else f"import sys; sys.path.append({module.root!r}); {line}"


def _is_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)
