"""The tasks of a Rakefile and of `*.rake` files, and those that Rails adds."""

import posixpath
import re
from collections.abc import Iterator

from fn_registry import tasks
from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.shared.comments import Doc
from fn_registry.tasks.definition import Definition, functions

_NAME = r"""[ (]\s*(?::?["']([\w:.-]+)["']|:?(\w+))"""
_NAMESPACE = re.compile(rf"( *)namespace{_NAME}")
_TASK = re.compile(rf"( *)(?:task|multitask|\w[\w:]*(?:Test|Rake)Task\.new){_NAME}")
_DESCRIPTION = re.compile(r""" *desc[ (]\s*(?:(["'])(.*)\1)?""")
# Each with a folder or file that it needs.
_OF_RAILS = (
    ("test", "test/test_helper.rb", "Runs the tests, or those of the given files."),
    ("test:system", "test/application_system_test_case.rb", "Runs the browser tests."),
    ("spec", "spec/rails_helper.rb", "Runs the specs."),
    ("db:migrate", "config/database.yml", "Applies the pending migrations."),
)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    def has(name: str) -> bool:
        return tree.exists(posixpath.join(tasks.home(path), name))

    is_rails = has("bin/rails") and has("config/application.rb")
    definitions = list(_described(text))
    if is_rails and not path.endswith(".rake"):
        usual = (Definition(name=n, doc=Doc(description=d)) for n, at, d in _OF_RAILS if has(at))
        definitions = [*usual, *definitions]
    return functions(
        definitions if has("Rakefile") else [],
        path,
        lang="rake",
        noun="task",
        private=private,
        runner="rails" if is_rails else "rake",
        module="bundle" if has("Gemfile") and not is_rails else "",
    )


def _described(text: str) -> Iterator[Definition]:
    """As `rake -T` lists them. A namespace is taken to end where its indent does."""
    spaces: list[tuple[int, str]] = []
    description: str | None = None
    for number, line in enumerate(text.expandtabs(2).split("\n"), 1):
        if found := _DESCRIPTION.match(line):
            description = found[2] or ""
        elif found := _NAMESPACE.match(line) or _TASK.match(line):
            depth, name = len(found[1]), found[2] or found[3]
            spaces = [space for space in spaces if space[0] < depth]
            if found.re is _NAMESPACE:
                spaces.append((depth, name))
                continue
            yield Definition(
                name=":".join([*(space for _, space in spaces), name]),
                lines=(number, number),
                doc=Doc(description="" if "#{" in (description or "") else description or ""),
                is_public=description is not None or "Task.new" in line,
            )
            description = None
