"""PDM's scripts, in pyproject.toml."""

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.shell import quoting
from fn_registry.tasks import manifests
from fn_registry.tasks.definition import Definition, functions


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    if "pdm" not in text or "scripts" not in text:
        return []
    scripts = manifests.table(manifests.from_toml(path, text), "tool", "pdm", "scripts")
    scripts.pop("_", None)  # settings that all share
    lines, definitions = manifests.Lines(text, "tool.pdm.scripts"), []
    for name, value in scripts.items():
        fields = manifests.table(value) or {"cmd": value}
        given = manifests.texts(fields.get("cmd"))
        commands = [quoting.join(given)] if len(given) > 1 else given
        commands += manifests.texts(fields.get("shell"))
        commands += [f"pdm run {step}" for step in manifests.texts(fields.get("composite"))]
        definitions.append(
            Definition(
                name=name,
                lines=lines.of(name),
                doc=manifests.doc(fields.get("help")),
                commands=[manifests.with_defaults(each) for each in commands],
                needs=[f"pre_{name}"] if f"pre_{name}" in scripts else [],
                then=[f"post_{name}"] if f"post_{name}" in scripts else [],
                folder=manifests.text_of(fields.get("working_dir")),
                variables=list(manifests.table(fields, "env")),
                is_public=not name.startswith(("_", "pre_", "post_")),
            )
        )
    return functions(definitions, path, lang="pdm", noun="script", private=private)
