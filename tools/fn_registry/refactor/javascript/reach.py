"""Whether one file may import another, and by which specifier."""

import posixpath
import re
from functools import cached_property
from itertools import zip_longest

from fn_registry import languages
from fn_registry.core.function import Function
from fn_registry.languages.javascript import modules, packages
from fn_registry.languages.javascript.exports import DEFAULT
from fn_registry.languages.javascript.importers import TYPESCRIPT, Importer
from fn_registry.languages.javascript.settings import Settings
from fn_registry.languages.shared.invocation import relative
from fn_registry.languages.shared.neighbours import joined, table
from fn_registry.languages.shared.syntax import words
from fn_registry.refactor.javascript import roles
from fn_registry.refactor.javascript.graph import CONDITIONS, Graph, Loaded
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.javascript.survey import Survey
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.shell.quoting import dotted

# They run anywhere, and loading them does nothing.
_HARMLESS = words("clsx classnames tailwind-merge class-variance-authority date-fns zod")
_FOR_TESTS = words("vitest @jest/globals @playwright/test chai")
_LINKED = ("workspace:", "*", "file:", "link:")
_SAY_THEIR_FORMAT = (".mjs", ".mts", ".cjs", ".cts")
_PAGES = (".html", ".htm", ".ejs", ".hbs", ".njk", ".php")
_CLASSIC_TAG = re.compile(r"""<script(?![^>]*type=["']?module)[^>]*?([\w.-]+\.js)\b""")


class Reach:
    def __init__(self, draft: Draft) -> None:
        self._draft, self.graph = draft, Graph(draft)
        self._spelt: dict[tuple[str, str, str], str | None] = {}

    @cached_property
    def survey(self) -> Survey:
        return Survey(self._draft, self.graph)

    @cached_property
    def _in_script_tags(self) -> set[str]:
        """A browser does not ask package.json whether they are modules."""
        pages = (text for _, text in self._draft.texts(_PAGES))
        return {name for text in pages for name in _CLASSIC_TAG.findall(text)}

    def _is_module_to_node(self, path: str) -> bool:
        is_by_package = not path.endswith(_SAY_THEIR_FORMAT)
        return self.graph.package(path).type == "module" if is_by_package else path[-3] == "m"

    def keyword(self, module: Outline, usual: str = "import") -> str:
        """Also for a file that imports and exports nothing, if it must be a module."""
        if module.keyword or not module.statements:
            return module.keyword or Importer(self._draft, module.path, usual).keyword
        if module.path.endswith(".cjs"):
            return "require"
        is_typed = module.path.endswith((".js", ".ts")) and self.graph.package(module.path).type
        is_module = module.path.endswith((".mjs", ".mts")) or is_typed == "module"
        if is_module and posixpath.basename(module.path) not in self._in_script_tags:
            return "import"
        raise RefusalError(Cause.SCRIPT, f"{module.path} is a classic script, and no module")

    def require(self, ours: Outline, theirs: Outline) -> None:
        """Refuses if our module would behave otherwise for importing theirs."""
        path, home = ours.path, theirs.path
        roles.require_importable(self.graph, theirs)
        if languages.is_test(home) and not languages.is_test(path):
            raise RefusalError(Cause.TESTS, f"{path} is no test, and {home} is for tests")
        self.require_alike(ours, theirs)
        loaded = self.graph.loaded(path)
        if home not in loaded.importers:
            roles.require_neighbourly(self.graph, ours, home, loaded)
            self._require_same_project(path, home, loaded)
        if tests := self.survey.rewired.get(path):
            raise RefusalError(Cause.REFLECTION, f"{min(tests)} mocks what {path} imports")
        self._require_quiet(path, home, loaded)
        self.require_unmocked(home, path)

    def require_alike(self, ours: Outline, theirs: Outline, is_moved: bool = False) -> None:
        """Whether code means the same in both."""
        both = f"{ours.path} and {theirs.path}"
        imported = (
            self.graph.resolve(ours.path, i.specifier) for i in ours.imports if not i.is_type
        )
        is_new, paths = is_moved or theirs.path not in imported, (ours.path, theirs.path)
        is_said = is_new and any(path.endswith(_SAY_THEIR_FORMAT) for path in paths)
        formats = set(map(self._is_module_to_node, paths)) if is_said else ()
        if len(formats) > 1 or self.keyword(ours) != self.keyword(theirs, self.keyword(ours)):
            raise RefusalError(Cause.BUILD, f"only one of {both} is an ES module")
        if is_new and ours.path.endswith(TYPESCRIPT) != theirs.path.endswith(TYPESCRIPT):
            raise RefusalError(Cause.BUILD, f"only one of {both} is TypeScript")
        strict = {"use strict" in self.graph.loading(one.path).directives for one in (ours, theirs)}
        if self.keyword(ours) == "require" and len(strict) > 1 and theirs.statements:
            raise RefusalError(Cause.BUILD, f"only one of {both} is in strict mode")

    def _require_same_project(self, path: str, home: str, loaded: Loaded) -> None:
        own, other = self.graph.package(path), self.graph.package(home)
        if own.folder != other.folder:
            kinds = ["dependencies", *["devDependencies"] * languages.is_test(path)]
            versions = (str(table(own.manifest, kind).get(other.name)) for kind in kinds)
            if not any(version.startswith(_LINKED) for version in versions):
                reason = f"the package of {path} does not depend on that of {home}"
                raise RefusalError(Cause.DEPENDENCY, reason)
            return
        ours, theirs = Settings(self._draft, path), Settings(self._draft, home)
        configs = {self.graph.settings(file).path for file in loaded.importers}
        if theirs.path not in configs or (ours.apply and not theirs.apply):
            raise RefusalError(Cause.BUILD, f"{home} is outside the tsconfig project of {path}")

    def _require_quiet(self, path: str, home: str, loaded: Loaded) -> None:
        brought = self.graph.loaded(home)
        if path in brought.importers:
            raise RefusalError(Cause.CYCLE, f"{home} imports {path}, so they would form a cycle")
        for file in brought.importers:
            found, is_new = self.graph.loading(file), file not in loaded.importers
            if is_new or file == home:
                self._require_same_side(path, file)
            if is_new and found.first_action:
                reason = f"{file}:{found.first_action} runs on import, and {path} does not load it"
                raise RefusalError(Cause.ACTS_ON_IMPORT, reason)
        self._require_no_new_packages(path, loaded, brought)

    def _is_client(self, path: str) -> bool:
        return "use client" in self.graph.loading(path).directives

    def _require_same_side(self, path: str, file: str) -> None:
        if self._is_client(file) and not self._is_client(path):
            raise RefusalError(Cause.BUILD, f"{file} says 'use client', and {path} does not")

    def _require_no_new_packages(self, path: str, before: Loaded, after: Loaded) -> None:
        has_server_parts = self.graph.package(path).depends_on("next")
        allowed = {*_HARMLESS, *before.packages}
        if self._is_client(path) or (path.endswith("sx") and not has_server_parts):
            allowed.add("react")
        if languages.is_test(path):
            allowed |= _FOR_TESTS
        if self._draft.text(path).startswith("#!") or (
            languages.is_test(path) and not path.endswith("sx")
        ):
            allowed.add("node:")
        for name in sorted(after.packages.keys() - allowed):
            what = "Node's own modules" if name == "node:" else f"`{name}`"
            reason = f"{after.packages[name]} would bring {what} into {path}"
            raise RefusalError(Cause.BUILD, reason)

    def require_same_loading(self, path: str, before: Loaded) -> None:
        """After its imports were edited."""
        after = self.graph.loaded(path)
        for old, new in zip_longest(before.events, after.events):
            if old != new:
                file, target = new if new and new not in before.events else old or new
                if target:
                    reason = f"the import cycle of {file} and {target} would be entered otherwise"
                    raise RefusalError(Cause.CYCLE, reason)
                reason = f"{file} acts on import, and {path} would not load it as it does now"
                raise RefusalError(Cause.ACTS_ON_IMPORT, reason)
        self._require_no_new_packages(path, before, after)
        for file in sorted(after.importers.keys() - before.importers.keys()):
            self._require_same_side(path, file)
        for name in sorted(before.packages.keys() - after.packages.keys() - _HARMLESS - {"node:"}):
            reason = f"{path} would no longer load `{name}`, which may act on import"
            raise RefusalError(Cause.ACTS_ON_IMPORT, reason)

    def require_no_early_caller(self, path: str, is_exported: bool) -> None:
        """In a cycle, another module can call a hoisted function before this one has run."""
        for other in sorted(self.graph.loaded(path).leading_to(path) - {path}):
            if is_exported or self.graph.loading(other).first_action:
                reason = f"{other} is in an import cycle with {path}, and may use it too early"
                raise RefusalError(Cause.CYCLE, reason)

    def specifier(self, ours: Outline, home: str, name: str) -> str:
        """As the file, or else its neighbours, would write it."""
        path, resolve = ours.path, self.graph.resolve
        for found in ours.imports:
            if resolve(path, found.specifier) == home:
                return found.specifier
        is_foreign = self.graph.package(path).folder != self.graph.package(home).folder
        spelt = self._as_advised(path, home, name, self.keyword(ours))
        target = resolve(path, spelt) if spelt else ""
        if is_foreign:
            self.require_unmocked(target or home, path)
            return self._by_its_package(spelt or "", target, home, name)
        if spelt and target == home and self._works_when_run(ours, spelt):
            return self._from_the_base(ours, spelt, home)
        # The advice may name a barrel, which would load more than the keeper's module.
        importer = Importer(self._draft, path)
        style = modules.suffix_style([i.specifier for i in ours.imports if i.specifier[:1] == "."])
        file = packages.stem_of(home) + importer.suffix_for(home, style)
        direct = dotted(relative(file, importer.folder))
        if not spelt or resolve(path, direct) != home:
            raise RefusalError(Cause.BUILD, f"no import of {home} is sure to work in {path}")
        return direct

    def _works_when_run(self, ours: Outline, spelt: str) -> bool:
        """`tsc` leaves an alias as it is, and Node alone does not know it."""
        built = str(self.graph.settings(ours.path).options.get("module")).lower()
        if spelt.startswith((".", "#")) or not built.startswith(("node", "commonjs")):
            return True
        named = (i.specifier for i in ours.imports if not i.is_type)
        return any(s[:2] == spelt[:2] and self.graph.resolve(ours.path, s) for s in named)

    def _by_its_package(self, spelt: str, target: str, home: str, name: str) -> str:
        """A path into another package may not exist once that is built or published."""
        package = self.graph.package(home)
        is_entry = package.has_entry_points and packages.pattern_for(
            package.exports(CONDITIONS), spelt
        )
        if not (is_entry and packages.gives(self._draft, packages.stem_of(target), home, name)):
            raise RefusalError(Cause.OUT_OF_REACH, f"the package of {home} does not give `{name}`")
        return spelt

    def _from_the_base(self, ours: Outline, spelt: str, home: str) -> str:
        """In a file that names all others from `baseUrl`."""
        base, resolve = self.graph.settings(ours.path).options.get("baseUrl"), self.graph.resolve
        own = [found.specifier for found in ours.imports if resolve(ours.path, found.specifier)]
        if base is None or not spelt.startswith("../") or not own:
            return spelt
        whole = relative(joined(posixpath.dirname(ours.path), spelt), base)
        is_usual = all(specifier[0].isalpha() for specifier in own)
        return whole if is_usual and resolve(ours.path, whole) == home else spelt

    def require_unmocked(self, module: str, path: str) -> None:
        """By a test that can load the file at `path`, or by a set-up file, which serves all."""
        for test in sorted(self.survey.mocked.get(module, ())):
            is_suite = re.search(r"\.(?:test|spec)\.", test)
            if not is_suite or self.graph.can_load(test, path):
                raise RefusalError(Cause.REFLECTION, f"{test} mocks {module}")

    def _as_advised(self, path: str, home: str, name: str, keyword: str) -> str | None:
        if (key := (path, home, name)) not in self._spelt:
            entry = Function(
                name=name,
                symbol=name,
                path=home,
                lang=languages.of_path(home),
                module=f"./{posixpath.splitext(home)[0]}",
                package=self.graph.package(home).folder,
                form=keyword + f" {DEFAULT}" * (name == DEFAULT),
            )
            line = modules.import_line_in(entry, path, self._draft) or ""
            found = re.search(r'"([^"]+)"\)?$', line)
            self._spelt[key] = found[1] if found else None
        return self._spelt[key]
