"""The usual tasks of a Gradle build that has its wrapper, and those of its plugins."""

import posixpath

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.shared.comments import Doc
from fn_registry.tasks.definition import Definition, functions

_BUILD_FILES = ("build.gradle", "build.gradle.kts", "gradle/libs.versions.toml")
# Each with a word that the build must have. From the manuals of Gradle and of the plugins.
_TASKS = (
    ("test", "", "Runs the unit tests."),
    ("check", "", "Runs the tests and the other checks."),
    ("build", "", "Assembles and tests everything."),
    ("spotlessApply", "spotless", "Formats the code."),
    ("ktlintFormat", "jlleitschuh", "Formats the Kotlin code."),
    ("assembleDebug", "com.android.application", "Builds the debug app."),
)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    folder = posixpath.dirname(path)
    if not tree.exists(posixpath.join(folder, "gradlew")):
        return []
    build = "".join(tree.text_if_any(posixpath.join(folder, name)) for name in _BUILD_FILES)
    found = [Definition(name=n, doc=Doc(description=d)) for n, word, d in _TASKS if word in build]
    return functions(found, path, lang="gradle", noun="task", private=private, runner="gradlew")
