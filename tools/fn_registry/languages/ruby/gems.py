"""Which folders `require` searches, and which gems a file may use. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.dependencies import would_close_cycle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

_DEPENDENCY = r"""^[^#\n]*\.add_(?:runtime_)?dependency[ (]*(?:["']|%q.)([\w.-]+)"""
_MAX_GEMS = 100


def loads_lib(gemspec: str) -> bool:
    """Whether that text leaves `lib` on the load path."""
    paths = re.search(r"^[^#\n]*\.require_paths? *=(.*)", gemspec, re.MULTILINE)
    return paths is None or re.search(r"(?<![\w/])lib(?![\w/])", paths[1]) is not None


def gemspec_of(path: str, files: Neighbours) -> str:
    """That of the gem which holds `path`; "" for none, or where a nearer Gemfile starts an app."""
    while path:
        path = posixpath.dirname(path)
        if found := files.beside(path, (".gemspec",)):
            return found[0]
        if files.exists(posixpath.join(path, "Gemfile")):
            break
    return ""


def name_of(gemspec: str, files: Neighbours) -> str:
    found = re.search(r"""\.name *= *["']([\w.-]+)["']""", files.text(gemspec))
    return found[1] if found else posixpath.basename(gemspec).removesuffix(".gemspec")


def missing_step(gemspec: str, file_path: str, files: Neighbours) -> str | None:
    """What must be done before a file outside the gem can require it; None if nothing may be."""
    gem, own_spec = name_of(gemspec, files), gemspec_of(file_path, files)
    gemfile = files.nearest(file_path, "Gemfile")
    is_named = rf"""^[^#\n]*["'/]{re.escape(gem)}["']"""
    if any(re.search(is_named, files.text(path), re.MULTILINE) for path in (gemfile, own_spec)):
        return ""
    if _takes_gemspec(gemfile, gemspec, files):
        return ""
    if own_spec:
        near = files.nearby(gemspec, "", (".gemspec",), _MAX_GEMS)
        specs = {name_of(path, files): path for path in (*dict(near), gemspec, own_spec)}

        def dependencies_of(name: str) -> list[str]:
            return re.findall(_DEPENDENCY, files.text(specs.get(name, "")), re.MULTILINE)

        if would_close_cycle(name_of(own_spec, files), gem, dependencies_of):
            return None
    return f"first add {gem} to {gemfile or own_spec}"


def _takes_gemspec(gemfile: str, gemspec: str, files: Neighbours) -> bool:
    """By `gemspec` or `gem`, with the path of its folder."""
    lines = re.findall(r"^[ \t]*(gemspec\b.*|gem\b.*\bpath\b.*)", files.text(gemfile), re.MULTILINE)
    for line in lines:
        stated = re.search(r"""\bpath\W+?["']([^"']+)""", line)
        folder = posixpath.join(posixpath.dirname(gemfile), stated[1] if stated else "")
        if posixpath.normpath(folder) == posixpath.normpath(posixpath.dirname(gemspec)):
            return True
    return False
