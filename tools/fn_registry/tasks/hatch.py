"""The scripts of Hatch's environments, in pyproject.toml or hatch.toml."""

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.tasks import manifests
from fn_registry.tasks.definition import Definition, functions


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    is_own_file = path.endswith("hatch.toml")
    if not is_own_file and "hatch.envs" not in text:
        return []
    keys = ("envs",) if is_own_file else ("tool", "hatch", "envs")
    environments = manifests.table(manifests.from_toml(path, text), *keys)
    definitions = []
    for environment, settings in list(environments.items())[:50]:
        scripts = manifests.table(settings, "scripts")
        prefix = "" if environment == "default" else f"{environment}:"
        lines = manifests.Lines(text, f"envs.{environment}")
        for name, value in scripts.items():
            # A leading dash ignores a failure; a first word that names a script runs that one.
            steps = [manifests.with_defaults(s.removeprefix("- ")) for s in manifests.texts(value)]
            others = scripts.keys() - {name}
            commands = [
                f"hatch run {prefix}{step}" if step.partition(" ")[0] in others else step
                for step in steps
            ]
            definitions.append(
                Definition(
                    name=prefix + name,
                    lines=lines.of(name),
                    commands=commands,
                    variables=list(manifests.table(settings, "env-vars")),
                    is_public=bool(commands) and not name.startswith("_"),
                )
            )
    return functions(definitions, path, lang="hatch", noun="script", private=private)
