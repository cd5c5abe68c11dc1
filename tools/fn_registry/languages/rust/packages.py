"""What a Cargo.toml says: its crates' roots, its features and its dependencies. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.dependencies import is_app_or_tests, would_close_cycle
from fn_registry.languages.shared.neighbours import joined, strings, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator
    from typing import Any

    from fn_registry.languages.shared.neighbours import Neighbours

_NORMAL, _FOR_TESTS, _FOR_BUILD = "dependencies", "dev-dependencies", "build-dependencies"
# Each file in one of these folders, and each folder there with a main.rs, is a crate.
_OWN_CRATES = {"bin": "src/bin/", "test": "tests/", "bench": "benches/", "example": "examples/"}


class Link:
    """How a crate names a library. One that is not `is_sure` may be absent, or another release."""

    def __init__(self, name: str, features: set[str]) -> None:
        self.name, self.features = name, features
        self.is_sure = True
        self.first_step = ""


class Package:
    """The one that a file is in. With no files to read, `guess` is its folder if it holds it."""

    def __init__(self, files: Neighbours, path: str, guess: str = "") -> None:
        self._files = files
        self.manifest_path = files.nearest(path, "Cargo.toml")
        guessed = guess if path.startswith(f"{guess}/") else ""
        self.folder = posixpath.dirname(self.manifest_path) if self.manifest_path else guessed
        self._manifest = files.toml(self.manifest_path)
        self.name = str(table(self._manifest, "package").get("name", ""))
        library = table(self._manifest, "lib")
        self.library_name = str(library.get("name", self.name)).replace("-", "_")
        self.library_root = joined(self.folder, str(library.get("path", "src/lib.rs")))
        kinds = strings(library.get("crate-type")) or ["lib"]
        is_macro = library.get("proc-macro") or library.get("proc_macro")
        self.is_linkable = not (is_macro or {"lib", "rlib", "dylib"}.isdisjoint(kinds))
        script = table(self._manifest, "package").get("build")
        self._build_script = joined(self.folder, script if isinstance(script, str) else "build.rs")

    def _listed_roots(self, *kinds: str) -> list[str]:
        lists = (self._manifest.get(kind) for kind in kinds)
        targets = (table(target) for found in lists if isinstance(found, list) for target in found)
        return [joined(self.folder, str(target["path"])) for target in targets if "path" in target]

    def roots_for(self, path: str) -> list[str]:
        """The crates that may hold a file, the likeliest first. Not each of them exists."""
        usual = [self.library_root, joined(self.folder, "src/main.rs")]
        roots = [*usual, *self._listed_roots(*_OWN_CRATES), self._build_script]
        if path in roots:
            return [path]
        for start in (posixpath.join(self.folder, name) for name in _OWN_CRATES.values()):
            if path.startswith(start):
                first, slash, _ = path.removeprefix(start).partition("/")
                own = f"{start}{first}/main.rs" if slash else path
                return [own, *(root for root in roots if root.startswith(start))]
        return sorted(roots, key=lambda root: not path.startswith(posixpath.dirname(root)))

    def has_dev_dependencies(self, root: str) -> bool:
        kinds = ("test", "bench", "example")
        starts = tuple(posixpath.join(self.folder, _OWN_CRATES[kind]) for kind in kinds)
        return root.startswith(starts) or root in self._listed_roots(*kinds)

    def features(self, chosen: Iterable[str] = ("default",)) -> set[str]:
        """Those that are on with these, and what they turn on, such as `dep:x` or `x/feature`."""
        found = list(chosen)
        for feature in found:  # it grows
            implied = strings(table(self._manifest, "features").get(feature))
            found += [name for name in implied if name not in found]
        return set(found)

    def link_to(self, other: Package, root: str, conditions: Collection[str]) -> Link | None:
        """For code of the crate at `root` that is built under `conditions`; None for no way."""
        named = (re.fullmatch(r'feature="(.*)"', condition) for condition in conditions)
        features = self.features(["default", *(found[1] for found in named if found)])
        is_script = root == self._build_script
        if not other.manifest_path:
            return Link("", set())
        if other.folder == self.folder:
            return None if is_script else self._in_scope(Link(self.library_name, features), root)
        kinds = [_FOR_BUILD if is_script else _NORMAL]
        if "test" in conditions or self.has_dev_dependencies(root):
            kinds.append(_FOR_TESTS)
        links = [
            self._link(other, key, fields, features, target in ("", *conditions))
            for target, key, fields in self._dependencies(*kinds)
            if fields.get("package", key) == other.name
        ]
        if links:
            link = max(links, key=lambda link: link.is_sure)
            link.features = link.features.union(*(found.features for found in links))
            return self._in_scope(link, root)
        if not (self.name and self._may_add(other)):
            return None
        link = Link(other.library_name, other.features())
        has_it_elsewhere = other.name in self._names_of(_NORMAL, _FOR_TESTS, _FOR_BUILD)
        place = f"[{kinds[-1]}] in " if has_it_elsewhere or is_script else ""
        link.first_step = f"add {other.name} to {place}{self.manifest_path}"
        return self._in_scope(link, root)

    def _link(
        self, other: Package, key: str, fields: dict[str, Any], features: set[str], applies: bool
    ) -> Link:
        chosen = strings(fields.get("features"))
        passed_on = (feature.replace("?", "").partition("/") for feature in features)
        chosen += [feature for name, _, feature in passed_on if name == key]
        if fields.get("default-features", fields.get("default_features", True)):
            chosen.append("default")
        name = key.replace("-", "_") if key != other.name else other.library_name
        link = Link(name, other.features(chosen))
        is_on = any(f.removeprefix("dep:").partition("/")[0] == key for f in features)
        is_this_copy = fields.get("path") == other.folder or (
            "path" not in fields and self._is_patched(other)
        )
        link.is_sure = applies and is_this_copy and (is_on or not fields.get("optional"))
        return link

    def _in_scope(self, link: Link, root: str) -> Link:
        """In the edition of 2015, which is the default, the root must name each library."""
        edition = table(self._manifest, "package").get("edition", "2015")
        statement = f"extern crate {link.name};"
        if edition == "2015" and statement not in self._files.text(root):
            step = f"add `{statement}` to {root}"
            link.first_step = f"{link.first_step}, and {step}" if link.first_step else step
        return link

    def _workspace(self) -> tuple[str, dict[str, Any]]:
        """The folder and the manifest of its workspace's root, which may be itself."""
        path = self.manifest_path
        while path and "workspace" not in self._files.toml(path):
            path = self._files.nearest(posixpath.dirname(path), "Cargo.toml")
        path = path or self.manifest_path
        return posixpath.dirname(path), self._files.toml(path)

    def _is_patched(self, other: Package) -> bool:
        folder, manifest = self._workspace()
        patches = (table(source, other.name) for source in table(manifest, "patch").values())
        return any(joined(folder, str(patch.get("path"))) == other.folder for patch in patches)

    def _dependencies(self, *kinds: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Each one's `#[cfg]` condition, key and fields, with `path` from the root."""
        for target, tables in {"": self._manifest, **table(self._manifest, "target")}.items():
            condition = re.sub(r"^cfg\((.*)\)$", r"\1", "".join(target.split()))
            for key, value in (pair for kind in kinds for pair in table(tables, kind).items()):
                folder, fields = self.folder, dict(table(value))
                if fields.get("workspace"):
                    folder, root = self._workspace()
                    shared = table(root, "workspace", _NORMAL, key)
                    features = strings(shared.get("features")) + strings(fields.get("features"))
                    fields = {**fields, **shared, "features": features}
                if "path" in fields:
                    fields["path"] = joined(folder, str(fields["path"]))
                yield condition, key, fields

    def _names_of(self, *kinds: str) -> list[object]:
        return [fields.get("package", key) for _, key, fields in self._dependencies(*kinds)]

    def _may_add(self, other: Package) -> bool:
        def needs(folder: str) -> list[str]:
            """Cargo allows a cycle through dev-dependencies."""
            package = Package(self._files, posixpath.join(folder, "Cargo.toml"))
            found = package._dependencies(_NORMAL, _FOR_BUILD)
            return [fields["path"] for _, _, fields in found if "path" in fields]

        if is_app_or_tests(other.folder):
            return False
        return not would_close_cycle(self.folder, other.folder, needs)
