"""The tasks of deno.json."""

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import manifests
from fn_registry.tasks.definition import Definition, functions


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    manifest = manifests.from_json(path, text, allows_comments=True)
    lines, definitions = manifests.Lines(text, '"tasks"'), []
    for name, value in manifests.table(manifest, "tasks").items():
        fields = manifests.table(value) or {"command": value}
        task = Definition(
            name=name,
            lines=lines.of(name),
            doc=manifests.doc(fields.get("description")),
            commands=manifests.texts(fields.get("command")),
            needs=manifests.texts(fields.get("dependencies")),
        )
        definitions += [task] if task.commands or task.needs else []
    return functions(definitions, path, lang="deno", noun="task", private=private)
