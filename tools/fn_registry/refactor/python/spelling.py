"""How one module names another in an import: in its own style, and so that Python finds it."""

import posixpath
import re

from fn_registry import languages
from fn_registry.languages.python import projects
from fn_registry.refactor.python.graph import INIT, Graph, stem
from fn_registry.refactor.python.outline import When
from fn_registry.refactor.python.reaches import Reaches
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_PYTEST_SETTINGS = ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
_ENTRY_POINTS = ("main.py", "app.py", "cli.py", "server.py")


def pytest_settings(draft: Draft, path: str) -> str:
    nearest = (draft.nearest(path, name) for name in _PYTEST_SETTINGS)
    return "\n".join(map(draft.text, filter(None, nearest)))


class Spelling:
    def __init__(self, graph: Graph, reaches: Reaches) -> None:
        self._graph, self._reaches, self._draft = graph, reaches, graph.draft

    def source(self, user: str, home: str) -> str:
        graph = self._graph
        if not graph.module(home).name:
            raise RefusalError(Cause.OUT_OF_REACH, f"no import can name {home}")
        for imported, when in graph.outline(user).imports:
            if when is not When.MAYBE and graph.resolve(user, imported.source) == home:
                return imported.source
        relative, absolute = self._relative(user, home), self._absolute(user, home)
        if relative and self._is_usual(user, home, _dots(relative)):
            return relative
        may_be_relative = graph.is_suite(user) or any(self._climbs(user))
        if absolute or (relative and may_be_relative):
            return absolute or relative
        if self._stands_alone(user):
            raise RefusalError(Cause.SCRIPT, f"{user} is a script that stands alone")
        raise RefusalError(Cause.OUT_OF_REACH, f"nothing shows that {user} can import {home}")

    def _climbs(self, path: str) -> list[int]:
        """The dots of each import of the repository's own modules."""
        imports = self._graph.outline(path).imports
        return [_dots(one.source) for one, _ in imports if self._graph.target(path, one)]

    def _is_usual(self, user: str, home: str, dots: int) -> bool:
        """A file with no such imports follows its neighbours."""
        climbs = self._climbs(user)
        if not climbs and not self._stands_alone(user):
            neighbours = (home, *reversed(self._graph.packages(user)))
            climbs = next(filter(None, map(self._climbs, neighbours)), [])
        is_mostly_relative = sum(map(bool, climbs)) * 2 > len(climbs)
        return is_mostly_relative and (dots <= max(climbs) or all(climbs))

    def _stands_alone(self, path: str) -> bool:
        """Whether it may be run or loaded by its path, with its package nowhere in sight."""
        outline, is_test = self._graph.outline(path), self._graph.is_suite(path)
        is_a_start = outline.gives_orders and not path.endswith(INIT) and not is_test
        if outline.is_script or (is_a_start and not self._reaches.is_imported(path)):
            return True
        texts = (self._draft.text(reader) for reader in self._reaches.readers(path))
        loaders = (text for text in texts if "spec_from_file" in text or "run_path" in text)
        return any(posixpath.basename(path) in text for text in loaders)

    def _starts_its_folder(self, path: str) -> bool:
        """The `main.py` of the code beside it, which Python finds from there."""
        folder, name = posixpath.split(path)
        text, is_in_a_package = (
            self._draft.text(path),
            self._graph.exists(posixpath.join(folder, INIT)),
        )
        is_carried_around = text.startswith("#!") or "# /// script" in text
        return name in _ENTRY_POINTS and not is_in_a_package and not is_carried_around

    def _relative(self, user: str, home: str) -> str:
        folder = posixpath.dirname(user)
        common = posixpath.commonpath([folder, posixpath.dirname(home)])
        steps = stem(home).removeprefix(common).strip("/").split("/")
        climb = folder.removeprefix(common).count("/") + 1
        is_climbed = max(self._climbs(user), default=0) >= climb
        is_inside = common and (is_climbed or self._graph.exists(f"{common}/{INIT}"))
        is_spelt = all(step.isidentifier() or not step for step in steps)
        return "." * climb + ".".join(steps) if is_inside and is_spelt else ""

    def _absolute(self, user: str, home: str) -> str:
        usual = self._graph.module(home).root
        for root, top in sorted(self._on_path(user, home), key=lambda at: (at[0] != usual, at)):
            steps = stem(home).removeprefix(f"{root}/").split("/")
            is_spelt = steps[0] == top and all(map(str.isidentifier, steps))
            if is_spelt and self._graph.resolve(user, ".".join(steps)) == home:
                return ".".join(steps)
        return self._by_pytest(user, home)

    def _on_path(self, user: str, home: str) -> set[tuple[str, str]]:
        """Top names that the user is known to find, each with its folder."""
        graph, known = self._graph, set()
        for imported, when in graph.outline(user).imports:
            if when is When.ALWAYS:
                known |= graph.start_of(user, imported)
        ours, theirs = graph.module(user), graph.module(home)
        package = ours.root, ours.name.partition(".")[0]
        is_a_package = graph.exists(posixpath.join(*package, INIT))
        if languages.is_test(user):
            is_in_it = is_a_package and (graph.is_suite(user) or not self._stands_alone(user))
            return known | self._reaches.roots_of_tests | ({package} if is_in_it else set())
        folder, own_name = posixpath.split(stem(user))
        below = posixpath.relpath(stem(home), folder or ".").partition("/")[0]
        is_regular = graph.exists(posixpath.join(folder, below, INIT))
        sibling = folder, below if is_regular else posixpath.basename(stem(home))
        if any(root == folder for root, _ in known):
            return known | {sibling}
        # Others may import it from another folder than its layout suggests, or from two.
        ways = {at for at in self._reaches.roots if user.startswith(f"{posixpath.join(*at)}/")}
        if self._starts_its_folder(user) and not ways and below != "..":
            return known | {(folder, below)}
        if self._stands_alone(user):
            return known
        is_loose = (folder, own_name) in self._reaches.roots or "." not in theirs.name + ours.name
        if is_loose and not is_a_package:
            return known | {sibling}
        if len(ways) > 1:
            return known
        root, top = ways.pop() if ways else package
        beside = root, posixpath.basename(stem(home))
        is_beside = beside in self._reaches.roots and home == posixpath.join(*beside) + ".py"
        is_installed = bool(projects.manifest_of(self._draft, user))
        return known | {beside if is_beside and not is_installed else (root, top)}

    def _by_pytest(self, user: str, home: str) -> str:
        """It puts on the path the folder above a test's package, and that of a conftest.py."""
        graph, settings = self._graph, pytest_settings(self._draft, user)
        if not graph.is_suite(user) or re.search(r"import-mode\W+importlib", settings):
            return ""
        root = graph.top_package(home)[0]
        has_conftest = graph.exists(f"{root}/conftest.py") and user.startswith(f"{root}/")
        name = stem(home).removeprefix(f"{root}/").replace("/", ".")
        our_root, package = graph.top_package(user)
        # `python -m unittest tests.test_a` puts no folder of tests on the path.
        is_for_unittest = "TestCase" in self._draft.text(user) and "pytest" not in settings
        is_on_path = has_conftest or (root == our_root and (package or not is_for_unittest))
        is_unique = not graph.has_namesake(root, name.partition(".")[0])
        return name if is_on_path and is_unique and graph.resolve(user, name) == home else ""


def _dots(source: str) -> int:
    return len(source) - len(source.lstrip("."))
