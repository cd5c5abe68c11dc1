"""The usual phases of a Maven build that has its wrapper."""

import posixpath

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.shared.comments import Doc
from fn_registry.tasks.definition import Definition, functions

# Each with a word that the build must have. From the manuals of Maven and of the plugin.
_GOALS = (
    ("test", "", "Runs the unit tests."),
    ("verify", "", "Builds, and runs all tests and checks."),
    ("spotless:apply", "spotless-maven-plugin", "Formats the code."),
)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    if not tree.exists(posixpath.join(posixpath.dirname(path), "mvnw")):
        return []
    found = [Definition(name=n, doc=Doc(description=d)) for n, word, d in _GOALS if word in text]
    return functions(found, path, lang="maven", noun="goal", private=private, runner="mvnw")
