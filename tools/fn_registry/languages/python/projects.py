"""Whether one Python project of a repository depends on another, or could. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.dependencies import is_app_or_tests, would_close_cycle
from fn_registry.languages.shared.neighbours import strings, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_STARTERS = ("manage.py", "main.py", "app.py", "wsgi.py", "asgi.py")
_NAME_IN_SETUP = r"""(?:^name *= *|\bname *= *["'])([\w.-]+)"""


def manifest_of(files: Neighbours, path: str) -> str:
    """Of the project that a file is in. A `setup.py` inside a package is one of its modules."""
    found = files.nearest(path, *PROJECT_FILES)
    while found.endswith("/setup.py") and files.exists(found.replace("/setup.py", "/__init__.py")):
        found = files.nearest(posixpath.dirname(found), *PROJECT_FILES)
    return found


def missing_dependency(path: str, file_path: str, files: Neighbours) -> str:
    """What to tell a file whose project lacks that of `path`; "" if it has it."""
    own, theirs = (manifest_of(files, source) for source in (file_path, path))
    name = _name(files, theirs) if own not in ("", theirs) else ""
    if not name or _normal(name) in _requirements(files, own, with_extras=True):
        return ""
    return f"  # first add {name} to {own}"


def may_depend(path: str, file_path: str, files: Neighbours) -> bool:
    """Whether the file's project has that of `path`, or could add it."""
    if not missing_dependency(path, file_path, files):
        return True
    own, theirs = (manifest_of(files, source) for source in (file_path, path))
    if _is_app_or_tests(files, theirs):
        return False
    others = (manifest for name in PROJECT_FILES for manifest in files.manifests(name))
    by_name = {_normal(_name(files, manifest)): manifest for manifest in (*others, own, theirs)}
    return not would_close_cycle(
        _normal(_name(files, own)),
        _normal(_name(files, theirs)),
        lambda name: _requirements(files, by_name[name]) if name in by_name else (),
    )


def _is_app_or_tests(files: Neighbours, manifest: str) -> bool:
    folder, settings = posixpath.dirname(manifest), _settings(files, manifest)
    poetry = table(settings, "tool", "poetry")
    if False in (table(settings, "tool", "uv").get("package"), poetry.get("package-mode")):
        return True
    has_command = table(settings, "project", "scripts") or table(poetry, "scripts")
    has_starter = any(files.exists(posixpath.join(folder, name)) for name in _STARTERS)
    return is_app_or_tests(folder, can_be_started=bool(has_command) or has_starter)


def _settings(files: Neighbours, manifest: str) -> dict[str, object]:
    return files.toml(posixpath.join(posixpath.dirname(manifest), "pyproject.toml"))


def _beside(files: Neighbours, manifest: str, *names: str) -> str:
    folder = posixpath.dirname(manifest)
    return "\n".join(files.text(posixpath.join(folder, name)) for name in names)


def _name(files: Neighbours, manifest: str) -> str:
    if not manifest:
        return ""
    settings = _settings(files, manifest)
    name = table(settings, "project").get("name") or table(settings, "tool", "poetry").get("name")
    in_setup = re.search(_NAME_IN_SETUP, _beside(files, manifest, "setup.cfg", "setup.py"), re.M)
    return str(name or (in_setup[1] if in_setup else ""))


def _requirements(files: Neighbours, manifest: str, with_extras: bool = False) -> set[str]:
    """In a setup or requirements file, which may be code, any word is taken for one."""
    settings = _settings(files, manifest)
    poetry = table(settings, "tool", "poetry")
    lists = [table(settings, "project").get("dependencies"), [*table(poetry, "dependencies")]]
    if with_extras:
        lists += table(settings, "project", "optional-dependencies").values()
        lists += table(settings, "dependency-groups").values()
        lists.append(table(settings, "tool", "uv").get("dev-dependencies"))
        lists += ([*table(group, "dependencies")] for group in table(poetry, "group").values())
    names = [re.split(r"[^\w.-]", line.strip())[0] for lines in lists for line in strings(lines)]
    others = _beside(files, manifest, "setup.cfg", "setup.py", "requirements.txt")
    return set(map(_normal, names + re.findall(r"\w[\w.-]*", re.sub("#.*", "", others))))


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
