"""What Java and Kotlin share: packages, and the way from one file to another. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.jvm import builds as jvm_builds
from fn_registry.languages.jvm import modules, source_sets
from fn_registry.languages.jvm.source_sets import SOURCE_SET
from fn_registry.languages.shared.class_based import ClassBased, Member
from fn_registry.languages.shared.syntax_trees import without_c_comments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.core.function import Record
    from fn_registry.languages.shared.neighbours import Neighbours

_SUFFIXES = (".java", ".kt")
_NEARBY_FILES = 40


class OnTheJvm(ClassBased):
    """`module` is the package."""

    test_annotations = (
        "Test",
        "TestFactory",
        "BeforeEach",
        "AfterEach",
        "Before",
        "After",
        "Rule",
        "Benchmark",
        "Preview",
    )

    def own_folders(self, folder: str) -> str:
        """`com/example/` holds no examples, and `jvmTest/` holds tests."""
        if found := re.match(SOURCE_SET, folder):
            return found[1] + ("test" if "test" in found[2].lower() else found[2])
        return re.split(r"(?:^|/)(?:com|org|net|io)(?:/|$)", folder)[0]

    def is_test(self, path: str) -> bool:
        """Under a source set, `ABTest.java` is whatever that set is."""
        folder = posixpath.dirname(path)
        return super().is_test(f"{folder}/a" if re.match(SOURCE_SET, folder) else path)

    def refine(self, member: Member) -> None:
        """JUnit 3 has no annotation, and runs each public `test…()`."""
        if member.file.is_test and member.kind == "method" and member.name.startswith("test"):
            takes_nothing = member.file.source.startswith(b"()", member.name_node.end_byte)
            member.is_test_case |= takes_nothing and member.visibility == "public"

    def import_of(self, entry: Record) -> str:
        """The statement that brings in its outermost name; "" where there can be none."""
        raise NotImplementedError

    def is_visible(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        """As far as its modifiers and its package decide that."""
        raise NotImplementedError

    def spell(self, entry: Record, folder: str) -> str:
        is_offered = entry.visibility in self.listed_visibilities and entry.module
        return self.import_of(entry) if is_offered else ""

    def route(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        if not (entry.card or self.is_visible(entry, file_path, files)):
            return None
        steps = self._missing_steps(entry, file_path, files)
        if steps is None:
            return None
        name = self.name_in(entry, file_path, files)
        can_import = entry.visibility in self.listed_visibilities and self.import_of(entry)
        # An import does no harm in its own package, and a file not yet written may declare any.
        is_sure = files.exists(file_path) or not can_import
        if is_sure and self.is_in_package(entry, file_path, files):
            line = f"// same package: call {entry.symbol}, with no import"
        elif name != entry.symbol:
            line = f"// its short name is taken: call {name}, with no import"
        else:
            line = can_import or ""
        return f"{line} // first {', and '.join(steps)}" if line and steps else line

    def name_in(self, entry: Record, file_path: str, files: Neighbours) -> str:
        is_taken = self.has_namesake(entry, file_path, files, ".")
        return f"{entry.module}.{entry.symbol}" if entry.module and is_taken else entry.symbol

    def is_in_package(self, entry: Record, file_path: str, files: Neighbours) -> bool:
        """By what the file declares. Until it is written, by its folder."""
        if text := files.text(file_path):
            return _package_of(text).replace("`", "") == entry.module.replace("`", "")
        folder = posixpath.dirname(file_path)
        is_named_so = entry.module and f"/{folder}".endswith("/" + entry.module.replace(".", "/"))
        return bool(is_named_so) or folder == posixpath.dirname(entry.path)

    def _missing_steps(self, entry: Record, file_path: str, files: Neighbours) -> list[str] | None:
        """What the builds and modules lack for this call; None if they cannot be given it."""
        steps = [self._build_step(entry, file_path, files)]
        own, theirs = modules.of(file_path, files), modules.of(entry.path, files)
        if theirs.name not in ("", own.name):
            is_split = own.name and self.is_in_package(entry, file_path, files)
            if is_split or not theirs.exports(entry.module, own):
                return None
            steps += [modules.missing_step(own, theirs, files)] if own.name else []
        elif own.name != theirs.name and not self.is_test(file_path):
            # A module reads plain code only by a name that its jar is given.
            is_own_project = source_sets.of(file_path)[0] == source_sets.of(entry.path)[0]
            is_own_project &= bool(source_sets.of(file_path)[0])
            steps += [] if is_own_project or _is_used_nearby(entry, file_path, files) else [None]
        return None if None in steps else list(filter(None, steps))

    def _build_step(self, entry: Record, file_path: str, files: Neighbours) -> str | None:
        own, theirs = (jvm_builds.build_file(path, files) for path in (file_path, entry.path))
        (own_folder, own_set), (folder, source_set) = map(source_sets.of, (file_path, entry.path))
        is_one_project = own == theirs and (own_folder == folder or not (own_folder and folder))
        if not source_sets.sees(
            own_set, source_set, jvm_builds.build_text(own, files), is_one_project
        ):  # unless a plugin joins the two sets
            return "" if _is_used_nearby(entry, file_path, files, by_name=True) else None
        if is_one_project or not own or not theirs:
            return ""
        if own == theirs:  # one file sets up both projects, or theirs have other names
            is_used = _is_used_nearby(entry, file_path, files)
            return "" if is_used else f"make sure that {own_folder} is built against {folder}"
        builds = jvm_builds.Builds(own, theirs, files)
        if builds.is_declared(in_test=self.is_test(file_path)):
            return ""
        if builds.would_be_circular():
            return None
        if _is_used_nearby(entry, file_path, files):  # so a plugin or a catalogue adds it
            return ""
        name = builds.name(theirs) or "the root project"
        return f"add {name} to {own}" if builds.is_a_library() else None


def _package_of(text: str) -> str:
    found = re.search(r"^[ \t]*package\s+([\w.`]+)", without_c_comments(text), re.MULTILINE)
    return found[1] if found else ""


def _is_used_nearby(
    entry: Record, file_path: str, files: Neighbours, by_name: bool = False
) -> bool:
    """Whether the file's own source set already imports the entry, or else from its package."""
    source_set = re.match(SOURCE_SET, file_path)
    own = jvm_builds.build_file(file_path, files)
    top = source_set[0].rstrip("/") if source_set else posixpath.dirname(own)
    has_that_package = files.beside(f"{top}/{entry.module.replace('.', '/')}", _SUFFIXES)
    name = re.escape(entry.symbol.partition(".")[0])
    name = rf"{name}\b" if by_name or has_that_package else r"(?:[A-Z*]|\w+\s*$)"
    imported = rf"(?m)^import +(?:static +)?{re.escape(entry.module)}\.{name}"
    near = files.nearby(file_path, top, _SUFFIXES, _NEARBY_FILES)
    return any(re.search(imported, text) for _, text in near)
