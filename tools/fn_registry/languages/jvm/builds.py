"""Which Gradle and Maven projects depend on which, and which may. Hook path."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property

from fn_registry.languages.shared.dependencies import comes_with, would_close_cycle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

_BUILD_FILES = ("pom.xml", "build.gradle.kts", "build.gradle")
_COMMENT = r"(?m)<!--(?s:.*?)(?:-->|\Z)|(?:^|(?<=\s))(?://.*|/\*(?s:.*?)(?:\*/|\Z))"
_GRADLE_DEPENDENCY = (
    r"""\b(\w++)["']?[ (]*+(?:testFixtures\()?"""
    r"""(?:project\(\s*(?:path\s*[=:]\s*)?["']([\w:.-]+)["']|projects\.([\w.]+))"""
)
_NOT_ITS_OWN = (
    r"<(parent|dependencyManagement|build|profiles|reporting|exclusions)>(?s:.*?)(?:</\1>|\Z)"
)
_GRADLE_PROGRAM = (
    r"""(?m)^(?!.*apply\W+false).*(?:android\.?(?:[aA]pplication|test)\b"""
    r"""|plugins\.spring\.?[bB]oot"""
    r"""|(?:\bid|plugin:|plugin =)[ (]*["']"""
    r"""(?:[\w.-]*\bapplication\b|war\b|org\.springframework\.boot)"""
    r"""|(?:^|[{;])[ \t]*`?(?:application|war)`?[ \t]*(?:$|[{};]))"""
)
_MAVEN_PROGRAM = r"<packaging>\s*(?:war|ear|pom)\b|spring-boot-maven-plugin|<mainClass>"
_FOR_TESTS = r"(?i)(?:.*[-_.])?(?:tests|e2e|its?|benchmarks?|(?:integration|smoke)[-_]?tests?)|test"
_MAX_PROJECTS = 200


def build_file(path: str, files: Neighbours) -> str:
    return files.nearest(path, *_BUILD_FILES)


def build_text(path: str, files: Neighbours) -> str:
    return re.sub(_COMMENT, "", files.text(path))


class Builds:
    """The projects around a pair. Each goes by the path of its build file."""

    def __init__(self, own: str, theirs: str, files: Neighbours) -> None:
        self._own, self._theirs, self._files = own, theirs, files

    def is_declared(self, in_test: bool) -> bool:
        """Whether `own` compiles against `theirs`: directly, or as another passes it on."""
        usable = ("passed on", "own", "test") if in_test else ("passed on", "own")
        names = self._names(self._own, usable)
        if any(self._is_named(self._theirs, name) for name in names):
            return True
        direct = self._needed(self._own, usable)
        return comes_with(self._theirs, direct, lambda step: self._needed(step, ("passed on",)))

    def would_be_circular(self) -> bool:
        """Gradle builds a project's tests apart from the rest of it, and Maven does not."""
        kinds = ("passed on", "own", "run", *(("test",) if self._own.endswith(".xml") else ()))
        return would_close_cycle(self._own, self._theirs, lambda step: self._needed(step, kinds))

    def is_a_library(self) -> bool:
        """Whether `theirs` is one, and so neither a program nor a project of tests."""
        text = build_text(self._theirs, self._files)
        text = re.sub(r"<pluginManagement>(?s:.*?)(?:</pluginManagement>|\Z)", "", text)
        program = _MAVEN_PROGRAM if self._theirs.endswith(".xml") else _GRADLE_PROGRAM
        return not (re.search(program, text) or re.fullmatch(_FOR_TESTS, self.name(self._theirs)))

    def name(self, project: str) -> str:
        if project.endswith(".xml"):
            text = re.sub(r"<dependencies>(?s:.*?)(?:</dependencies>|\Z)", "", self._pom(project))
            if found := _element("artifactId", text):
                return found
        return posixpath.basename(posixpath.dirname(project))

    def _needed(self, project: str, kinds: tuple[str, ...]) -> list[str]:
        return [
            found
            for name in self._names(project, kinds)
            for found in self._at(name) or [p for p in self._near if self._is_named(p, name)]
        ]

    def _at(self, name: str) -> list[str]:
        """Where a project of that name usually is, which spares a search."""
        if known := [path for path in (self._own, self._theirs) if self._is_named(path, name)]:
            return known
        folder = name.strip(":").replace(":", "/")
        found = self._files.nearest(self._own, *(f"{folder}/{file}" for file in _BUILD_FILES))
        return [found] if found and self._is_named(found, name) else []

    @cached_property
    def _near(self) -> list[str]:
        return [path for path, _ in self._files.nearby(self._own, "", _BUILD_FILES, _MAX_PROJECTS)]

    def _is_named(self, project: str, name: str) -> bool:
        """As `project(":a:b-c")`, `projects.a.bC` or `<artifactId>b-c<`."""
        if project.endswith(".xml"):
            return name == self.name(project)
        if name == ":":
            folder = posixpath.dirname(project)
            return bool(self._files.beside(folder, ("settings.gradle", "settings.gradle.kts")))
        return _plain(posixpath.dirname(project)).endswith(_plain(name))

    def _names(self, project: str, kinds: tuple[str, ...]) -> list[str]:
        if not project.endswith(".xml"):
            found = re.findall(_GRADLE_DEPENDENCY, build_text(project, self._files))
            return [path or typed for use, path, typed in found if _gradle_kind(use) in kinds]
        text = self._pom(project)
        while "<parent>" in self._files.text(project) and project != "pom.xml":  # it inherits
            project = self._files.nearest(posixpath.dirname(project), "pom.xml")
            text += self._pom(project)
        found = re.findall(r"<dependency>(?s:.*?)(?:</dependency>|\Z)", text)
        return [_element("artifactId", block) for block in found if _maven_kind(block) in kinds]

    def _pom(self, project: str) -> str:
        return re.sub(_NOT_ITS_OWN, "", build_text(project, self._files))


def _gradle_kind(configuration: str) -> str:
    lowered = configuration.lower()
    if "test" in lowered:
        return "test"
    if lowered.endswith(("api", "compile")):
        return "passed on"
    return "own" if lowered.endswith(("implementation", "compileonly")) else "run"


def _maven_kind(dependency: str) -> str:
    kinds = {"test": "test", "runtime": "run", "provided": "own"}
    is_optional = _element("optional", dependency) == "true"
    return kinds.get(_element("scope", dependency), "own" if is_optional else "passed on")


def _element(name: str, xml: str) -> str:
    found = re.search(rf"<{name}>\s*([^<\s]+)", xml)
    return found[1] if found else ""


def _plain(name: str) -> str:
    return "/" + re.sub(r"[:.]", "/", re.sub(r"[-_]", "", name)).strip("/").lower()
