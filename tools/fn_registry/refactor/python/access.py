"""Whether one module may import another, and how it would spell that."""

import posixpath
import re
import sys

from fn_registry import languages
from fn_registry.languages.python import projects
from fn_registry.languages.python.language import LANGUAGE
from fn_registry.languages.shared import stand_alone
from fn_registry.refactor.python.graph import INIT, Graph, Loaded, stem
from fn_registry.refactor.python.outline import Import, When
from fn_registry.refactor.python.reaches import Reaches
from fn_registry.refactor.shared.refusal import Cause, RefusalError

_RUN_BY_TOOLS = ("setup.py", "noxfile.py", "manage.py", "conf.py", "hatch_build.py")
_PYTEST_SETTINGS = ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini")
_FROZEN_FOLDERS = frozenset(("migrations", "alembic"))
_MOST_NEW_MODULES = 8  # one function is not worth a slower start


class Access:
    def __init__(self, graph: Graph, reaches: Reaches) -> None:
        self._graph, self._reaches, self._draft = graph, reaches, graph.draft

    def require(self, user: str, home: str) -> str:
        """The source for `from ... import`. Refuses an import that could fail or do harm."""
        self._require_kinds(user, home)
        source = self.source(user, home)
        self._require_no_cycle(user, home)
        self._require_nothing_new(user, home)
        return source

    def uses(self, user: str) -> set[str]:
        return {e.target for e in self._graph.edges(user) if not e.is_passed and e.is_sure}

    def is_suite(self, path: str) -> bool:
        return path.endswith("conftest.py") or LANGUAGE.is_suite(path, self._draft.text(path))

    def _require_kinds(self, user: str, home: str) -> None:
        for path in (user, home):
            *folders, name = path.split("/")
            is_frozen = not _FROZEN_FOLDERS.isdisjoint(folders)
            is_package = self._graph.exists("/".join([*folders, INIT]))
            if is_frozen or (name in _RUN_BY_TOOLS and not is_package) or not name.endswith(".py"):
                raise RefusalError(Cause.SCRIPT, f"{path} has to stand alone")
        if languages.is_test(home) and not languages.is_test(user):
            raise RefusalError(Cause.TESTS, f"{user} must not import from the tests in {home}")
        if home in self.uses(user):
            return
        if languages.is_test(user) and not self._is_run_with_tests(user):
            raise RefusalError(Cause.TESTS, f"no test imports {user}, so it may be their input")
        if self.is_suite(home) and not self._reaches.is_imported(home):
            raise RefusalError(
                Cause.TESTS, f"{home} is for the test runner, and nothing imports it"
            )
        is_sample = stand_alone.kind_of(home, lambda at: self._graph.exists(f"{at}/{INIT}"))[0]
        is_run = self._graph.outline(home).is_script and not self._reaches.is_imported(home)
        if is_sample or is_run or home.endswith("__main__.py"):
            raise RefusalError(Cause.SCRIPT, f"{home} is a script, and not made to be imported")
        ours, theirs = (projects.manifest_of(self._draft, path) for path in (user, home))
        is_declared = theirs and ours and not projects.missing_dependency(home, user, self._draft)
        is_apart = posixpath.dirname(ours) != posixpath.dirname(theirs) or bool(ours) != bool(
            theirs
        )
        if is_apart and not is_declared:
            raise RefusalError(Cause.DEPENDENCY, f"the project of {user} lacks that of {home}")

    def _is_run_with_tests(self, path: str) -> bool:
        readers = self._reaches.readers(path) if self._reaches.is_imported(path) else []
        return any(map(self.is_suite, (path, *readers)))

    def source(self, user: str, home: str) -> str:
        graph = self._graph
        if not graph.module(home).name:
            raise RefusalError(Cause.OUT_OF_REACH, f"no import can name {home}")
        spelt = [(one.source, graph.target(user, one)) for one, _ in graph.outline(user).imports]
        for source, _ in spelt:
            if graph.resolve(user, source) == home:
                return source
        relative, absolute = self._relative(user, home), self._absolute(user, home)
        dots = [len(source) - len(source.lstrip(".")) for source, target in spelt if target]
        if not dots and not graph.outline(user).is_script and not self._is_loaded_by_path(user):
            others = graph.outline(home).imports or graph.outline(self._package(user)).imports
            dots = [int(one.source[0] == ".") for one, _ in others if graph.target(home, one)]
        climb = len(relative) - len(relative.lstrip("."))
        is_usual = sum(map(bool, dots)) * 2 > len(dots) or (
            climb == 1 and 1 in dots and not absolute
        )
        if relative and is_usual and (climb <= max(dots) or 0 not in dots):
            return relative
        if absolute:
            return absolute
        if relative and self.is_suite(user) and self._package(user) != user:
            return relative
        if graph.outline(user).is_script or self._is_loaded_by_path(user):
            raise RefusalError(Cause.SCRIPT, f"{user} is a script that stands alone")
        raise RefusalError(Cause.OUT_OF_REACH, f"nothing shows that {user} can import {home}")

    def _package(self, path: str) -> str:
        return next(reversed(self._graph.packages(path)), path)

    def _is_loaded_by_path(self, path: str) -> bool:
        texts = (self._draft.text(reader) for reader in self._reaches.readers(path))
        named = rf"""\b{re.escape(posixpath.basename(path))}["']"""
        return any(re.search("spec_from_file|run_path", t) and re.search(named, t) for t in texts)

    def _relative(self, user: str, home: str) -> str:
        folder = posixpath.dirname(user)
        common = posixpath.commonpath([folder, posixpath.dirname(home)])
        steps = stem(home).removeprefix(common).strip("/").split("/")
        climb = folder.removeprefix(common).count("/") + 1
        imports = self._graph.outline(user).imports
        is_climbed = any(one.source.startswith("." * climb) for one, _ in imports)
        is_inside = common and (is_climbed or self._graph.exists(f"{common}/{INIT}"))
        is_spelt = all(step.isidentifier() or not step for step in steps)
        return "." * climb + ".".join(steps) if is_inside and is_spelt else ""

    def _absolute(self, user: str, home: str) -> str:
        """Only from a folder that is known to be on the user's path."""
        graph, known = self._graph, set()
        for imported, when in graph.outline(user).imports:
            if when is When.ALWAYS and not imported.source.startswith("."):
                target, root = graph.resolve_with_root(user, imported.source)
                known |= {(root, imported.source.partition(".")[0])} if target else set()
        ours, theirs = graph.module(user), graph.module(home)
        top = theirs.name.partition(".")[0]
        is_alone = graph.outline(user).is_script or self._is_loaded_by_path(user)
        is_beside = "." not in theirs.name and theirs.root == posixpath.dirname(user)
        if (
            is_beside
            and not languages.is_test(user)
            and (not is_alone or any(root == theirs.root for root, _ in known))
        ):
            known.add((theirs.root, top))
        if languages.is_test(user):
            known |= self._reaches.roots_of_tests
        is_a_package = graph.exists(posixpath.join(ours.root, top, INIT))
        is_together = (ours.root, ours.name.partition(".")[0]) == (theirs.root, top)
        is_imported = is_a_package or not languages.is_test(user)
        if is_together and is_imported and (not is_alone or self.is_suite(user)):
            known.add((theirs.root, top))
        for root, first in sorted(known, key=lambda found: (found[0] != theirs.root, found)):
            steps = stem(home).removeprefix(f"{root}/").split("/")
            name = ".".join(steps)
            is_spelt = steps[0] == first and all(map(str.isidentifier, steps))
            if is_spelt and graph.resolve(user, name) == home:
                return name
        return self._by_pytest(user, home)

    def _by_pytest(self, user: str, home: str) -> str:
        """It puts on the path the folder above a test's package, and that of a conftest.py."""
        graph = self._graph
        if not self.is_suite(user) or re.search(r"import-mode\W+importlib", self._settings(user)):
            return ""
        root = graph.top_package(home)[0]
        has_conftest = graph.exists(f"{root}/conftest.py") and user.startswith(f"{root}/")
        name = stem(home).removeprefix(f"{root}/").replace("/", ".")
        is_on_path = has_conftest or root == graph.top_package(user)[0]
        is_unique = not graph.has_namesake(root, name.partition(".")[0])
        return name if is_on_path and is_unique and graph.resolve(user, name) == home else ""

    def require_harmless(self, home: str, imported: Import) -> None:
        """A new import in a shared module is loaded for all who use that."""
        graph, top = self._graph, imported.source.partition(".")[0]
        target = graph.target(home, imported)
        if top in sys.stdlib_module_names or target in self.uses(home):
            return
        if target and home in graph.loaded(target, started=graph.packages(home)).files:
            raise RefusalError(Cause.CYCLE, f"importing {target} loads {home}")
        # Only tests can be told apart: other modules may have users that are not here.
        users = self._reaches.readers(home) if languages.is_test(home) else [home]
        for user in users if self._reaches.is_imported(home) or home.endswith(INIT) else ():
            if target:
                self._require_nothing_new(user, target)
            elif top not in self._libraries(user, graph.at_hand(user)):
                raise RefusalError(Cause.DEPENDENCY, f"{user} does without `{top}`")

    def _libraries(self, user: str, loaded: Loaded) -> set[str]:
        has_runner = self.is_suite(user) and "pytest" in self._settings(user)
        return {*loaded.libraries, *["pytest"] * has_runner}

    def _settings(self, path: str) -> str:
        nearest = (self._draft.nearest(path, name) for name in _PYTEST_SETTINGS)
        return "\n".join(map(self._draft.text, filter(None, nearest)))

    def _require_no_cycle(self, user: str, home: str) -> None:
        graph, packages = self._graph, self._graph.packages(home)
        shared = [package for package in packages if package in graph.packages(user)]
        if user in graph.loaded(home, started=[*shared, user]).files:
            raise RefusalError(Cause.CYCLE, f"importing {home} loads {user}")
        # A cycle that works may do so only when it is entered at the usual place.
        is_entered_there = packages and not shared and home in graph.loaded(packages[0]).files
        if not is_entered_there and home not in self.uses(user):
            for path in graph.loaded(home, started=packages).files:
                if path not in packages and (home, True, False) in graph.edges(path):
                    raise RefusalError(Cause.CYCLE, f"{home} is in an import cycle with {path}")

    def _require_nothing_new(self, user: str, home: str) -> None:
        graph = self._graph
        loaded, before = graph.loaded(home, started=graph.packages(user)), graph.at_hand(user)
        new = sorted(set(loaded.files).difference(before.files))
        for path in new:
            if line := graph.outline(path).acts_at:
                raise RefusalError(Cause.ACTS_ON_IMPORT, f"{path}:{line} runs on import")
        self._require_no_new_subclass(new, [*before.files, *new])
        lacking = loaded.libraries.keys() - self._libraries(user, before)
        for path in new:
            if library := next((e.target for e in graph.edges(path) if e.target in lacking), ""):
                reason = f"{path} imports `{library}`, which {user} does without"
                raise RefusalError(Cause.DEPENDENCY, reason)
        if len(new) > _MOST_NEW_MODULES and not languages.is_test(user):
            reason = f"{user} would load {len(new)} more modules with {home}"
            raise RefusalError(Cause.DEPENDENCY, reason)

    def _require_no_new_subclass(self, new: list[str], loaded: list[str]) -> None:
        outline = self._graph.outline
        watched = {name for path in loaded for name in outline(path).watched_classes} if new else ()
        for path in new:
            if bases := outline(path).bases.intersection(watched):
                reason = f"{path} adds a subclass to `{min(bases)}` on import"
                raise RefusalError(Cause.ACTS_ON_IMPORT, reason)
