"""What Composer's autoloader loads, and which packages a file may use. Hook path."""

from __future__ import annotations

import posixpath
import re
from fnmatch import fnmatchcase

from fn_registry.languages.shared.dependencies import comes_with, would_close_cycle
from fn_registry.languages.shared.neighbours import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.languages.shared.neighbours import Neighbours

MANIFEST = "composer.json"

_MAX_PACKAGES = 100


class Package:
    """A composer.json, which may be missing or hold anything."""

    def __init__(self, path: str, files: Neighbours) -> None:
        self.path, self._files, self._json = path, files, files.json(path)
        name = self._json.get("name")
        self.name = name if isinstance(name, str) else ""

    @property
    def is_a_library(self) -> bool:
        folder = posixpath.dirname(self.path)
        programs = (posixpath.join(folder, name) for name in ("artisan", "public/index.php"))
        is_an_app = self._json.get("type") == "project" or any(map(self._files.exists, programs))
        return bool(self.name) and not is_an_app

    def requires(self, dev: bool = False) -> list[str]:
        return [*table(self._json, "require"), *(table(self._json, "require-dev") if dev else ())]

    def is_for_development(self, path: str) -> bool:
        rules = table(self._json, "autoload-dev")
        places = (*table(rules, "psr-4").values(), rules.get("classmap"), rules.get("files"))
        return any(self._covers(place, path) for place in places)

    def loads(self, path: str, class_name: str, section: str = "autoload") -> bool:
        """Whether it loads that class from `path`, or with no `class_name` a function there."""
        rules = table(self._json, section)
        if class_name and self._finds_class(rules, path, class_name):
            return True
        return any(self._runs(start, path) for start in self._paths(rules.get("files")))

    def _finds_class(self, rules: dict[str, Any], path: str, class_name: str) -> bool:
        if self._covers(rules.get("classmap"), path):
            return not self._covers(rules.get("exclude-from-classmap"), path)
        namespace, mark, name = class_name.rpartition("\\")
        for standard in ("psr-4", "psr-0"):
            for prefix, folders in table(rules, standard).items():
                psr_0 = namespace + mark + name.replace("_", "/")
                inside = class_name[len(prefix) :] if standard == "psr-4" else psr_0
                expected = self._paths(folders, inside.replace("\\", "/") + ".php")
                if class_name.startswith(prefix) and path in expected:
                    return True
        return False

    def _runs(self, start: str, path: str) -> bool:
        """A file under `files` often only requires the one that has the functions."""
        required = re.findall(
            r"""^[ \t]*(?:require|include)(?:_once)?[ (]*__DIR__ *\. *["']/([^"']+)""",
            self._files.text(start) if start != path else "",
            re.MULTILINE,
        )
        return path in (start, *(posixpath.normpath(f"{start}/../{name}") for name in required))

    def _covers(self, patterns: Any, path: str) -> bool:
        starts = self._paths(patterns)
        return any(start == "." or fnmatchcase(f"{path}/", f"{start}/*") for start in starts)

    def _paths(self, value: Any, inside: str = "") -> list[str]:
        folder = posixpath.dirname(self.path)
        return [
            posixpath.normpath(posixpath.join(folder, path.lstrip("/"), inside))
            for path in (value if isinstance(value, list) else [value])
            if isinstance(path, str)
        ]


def above(path: str, files: Neighbours) -> list[Package]:
    """The packages that hold `path`, the nearest first."""
    found = []
    while path:
        path = posixpath.dirname(path)
        if files.exists(manifest := posixpath.join(path, MANIFEST)):
            found.append(Package(manifest, files))
    return found


# fn:distinct: each build system has its own rules around the same two questions
def missing_step(own: Package, theirs: Package, in_test: bool, files: Neighbours) -> str | None:
    """What must be done before `own` can use `theirs`; None if nothing may be."""
    if theirs.name in own.requires(dev=in_test):
        return ""
    near = files.nearby(theirs.path, "", (MANIFEST,), _MAX_PACKAGES)
    packages = (*(Package(path, files) for path, _ in near), theirs)
    required = {package.name: package.requires() for package in packages if package.name}

    def requires(name: str) -> list[str]:
        return required.get(name, [])

    if comes_with(theirs.name, own.requires(dev=in_test), requires):
        return ""
    if not theirs.is_a_library or would_close_cycle(own.name, theirs.name, requires):
        return None
    return f"first add {theirs.name} to {own.path}"
