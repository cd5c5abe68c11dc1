"""Whether one module may import another."""

import posixpath
import re
import sys
from functools import cache

from fn_registry import languages
from fn_registry.languages.python import projects
from fn_registry.languages.shared import stand_alone
from fn_registry.refactor.python.graph import EVERYWHERE, INIT, Graph, Loaded, stem
from fn_registry.refactor.python.outline import IMPORTS, Import, imports_of
from fn_registry.refactor.python.reaches import Reaches
from fn_registry.refactor.python.spelling import Spelling, pytest_settings
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.shared.trees import walk

_RUN_BY_TOOLS = ("setup.py", "noxfile.py", "manage.py", "conf.py", "hatch_build.py")
_FROZEN_FOLDERS = frozenset(("migrations", "alembic"))
_DOC_FOLDERS = ("doc", "docs", "docs_src")  # their code is there to be read
_MOST_NEW_MODULES = 8  # one function is not worth a slower start


class Access:
    def __init__(self, graph: Graph, reaches: Reaches) -> None:
        self._graph, self._reaches, self._draft = graph, reaches, graph.draft
        self.spelling = Spelling(graph, reaches)
        self._imported_by = cache(self._read_imported)

    def require(self, user: str, home: str) -> str:
        """The source for `from ... import`. Refuses an import that could fail or do harm."""
        self._require_kinds(user, home)
        self.require_known_users(user)
        source = self.spelling.source(user, home)
        self._require_no_cycle(user, home)
        self._require_nothing_new(user, home)
        return source

    def uses(self, user: str) -> set[str]:
        return {e.target for e in self._graph.edges(user) if not e.is_passed and e.is_sure}

    def _require_kinds(self, user: str, home: str) -> None:
        for path in (user, home):
            *folders, name = path.split("/")
            is_frozen = not _FROZEN_FOLDERS.isdisjoint(folders)
            is_package = self._graph.exists("/".join([*folders, INIT]))
            is_shown = not is_package and path.partition("/")[0] in _DOC_FOLDERS
            if (
                is_frozen
                or is_shown
                or (name in _RUN_BY_TOOLS and not is_package)
                or not name.endswith(".py")
            ):
                raise RefusalError(Cause.SCRIPT, f"{path} has to stand alone")
        if languages.is_test(home) and not languages.is_test(user):
            raise RefusalError(Cause.TESTS, f"{user} must not import from the tests in {home}")
        if home in self.uses(user):
            return
        if languages.is_test(user) and not self._is_run_with_tests(user):
            raise RefusalError(Cause.TESTS, f"no test imports {user}, so it may be their input")
        if self._graph.is_suite(home) and not self._reaches.is_imported(home):
            raise RefusalError(
                Cause.TESTS, f"{home} is for the test runner, and nothing imports it"
            )
        is_sample = stand_alone.kind_of(home, lambda at: self._graph.exists(f"{at}/{INIT}"))[0]
        is_run = self._graph.outline(home).is_script and not self._reaches.is_imported(home)
        if is_sample or is_run or home.endswith("__main__.py"):
            raise RefusalError(Cause.SCRIPT, f"{home} is a script, and not made to be imported")
        self._require_no_boundary(user, home)
        ours, theirs = (projects.manifest_of(self._draft, path) for path in (user, home))
        is_declared = theirs and ours and not projects.missing_dependency(home, user, self._draft)
        is_apart = posixpath.dirname(ours) != posixpath.dirname(theirs) or bool(ours) != bool(
            theirs
        )
        if is_apart and not is_declared:
            raise RefusalError(Cause.DEPENDENCY, f"the project of {user} lacks that of {home}")

    def _require_no_boundary(self, user: str, home: str) -> None:
        """tach lists what each module may import, and import-linter has rules between packages."""
        if languages.is_test(user):
            return
        draft, folder = self._draft, posixpath.dirname(home)
        rules = draft.nearest(user, "tach.toml")
        if not rules and folder not in map(posixpath.dirname, (user, *self.uses(user))):
            manifest = projects.manifest_of(draft, user)
            has_rules = "importlinter" in draft.text(manifest)
            rules = manifest if has_rules else draft.nearest(user, ".importlinter")
        if rules:
            raise RefusalError(Cause.DEPENDENCY, f"{rules} may forbid {user} to import {home}")

    def _is_run_with_tests(self, path: str) -> bool:
        readers = self._reaches.readers(path) if self._reaches.is_imported(path) else []
        return any(map(self._graph.is_suite, (path, *readers)))

    def require_harmless(self, home: str, imported: Import) -> None:
        """A new import in a shared module is loaded for all who use that."""
        graph, top = self._graph, imported.source.partition(".")[0]
        target = graph.target(home, imported)
        if top in EVERYWHERE or target in self.uses(home):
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

    def require_no_library_hidden(self, new: str) -> None:
        """Outside a package, a new module is found before a library of its name."""
        folder, top = posixpath.split(stem(new))
        paths = [path for path in self._reaches.importers(top) if self._has_in_code(path, top)]
        if paths and not self._graph.exists(posixpath.join(folder, INIT)):
            raise RefusalError(Cause.NAME, f"{new} would hide the `{top}` that {paths[0]} imports")

    def _has_in_code(self, path: str, name: str) -> bool:
        """Tests often hold source code in strings."""
        imported = self._imported_by(path, self._draft.text(path))
        return imported is None or name in imported

    def _read_imported(self, path: str, _text: str) -> set[str] | None:
        file = self._draft.parsed(path)
        if not file or not file.root:
            return None
        nodes = (
            node for node in walk(file.root, but="expression_statement") if node.type in IMPORTS
        )
        return {one.source.partition(".")[0] for node in nodes for one in imports_of(node)}

    def require_known_users(self, path: str) -> None:
        """A script in a package finds its neighbours as if they were libraries."""
        below = stem(path)
        while "/" in below:
            below, top = posixpath.split(below)
            for other in self._reaches.importers(top) if top not in sys.stdlib_module_names else ():
                is_beside = other != path and posixpath.dirname(other) == below
                if is_beside and self._has_in_code(other, top):
                    reason = f"{other} imports `{top}`, and so may load {path} outside its package"
                    raise RefusalError(Cause.OUT_OF_REACH, reason)

    def _libraries(self, user: str, loaded: Loaded) -> set[str]:
        has_runner = self._graph.is_suite(user) and "pytest" in pytest_settings(self._draft, user)
        return {*loaded.libraries, *["pytest"] * has_runner}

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
            self._require_no_name_replaced(path)
        self._require_no_new_subclass(new, [*before.files, *new])
        lacking = loaded.libraries.keys() - self._libraries(user, before)
        for path in new:
            if library := next((e.target for e in graph.edges(path) if e.target in lacking), ""):
                reason = f"{path} imports `{library}`, which {user} does without"
                raise RefusalError(Cause.DEPENDENCY, reason)
        if len(new) > _MOST_NEW_MODULES and not languages.is_test(user):
            reason = f"{user} would load {len(new)} more modules with {home}"
            raise RefusalError(Cause.DEPENDENCY, reason)

    def _require_no_name_replaced(self, path: str) -> None:
        """Importing a module sets the name of it in its package."""
        folder, name = posixpath.split(stem(path))
        package = posixpath.join(folder, INIT)
        text = self._draft.text(package) if self._graph.exists(package) else ""
        if re.search(rf"(?m)^(?:def |class )?{re.escape(name)} *[(:=]", text):
            raise RefusalError(Cause.NAME, f"importing {path} would replace `{name}` of {package}")

    def _require_no_new_subclass(self, new: list[str], loaded: list[str]) -> None:
        outline = self._graph.outline
        watched = {name for path in loaded for name in outline(path).watched_classes} if new else ()
        for path in new:
            if bases := outline(path).bases.intersection(watched):
                reason = f"{path} adds a subclass to `{min(bases)}` on import"
                raise RefusalError(Cause.ACTS_ON_IMPORT, reason)
