"""The scripts of Hatch's environments, in pyproject.toml or hatch.toml. Hook path."""

from __future__ import annotations

from fn_registry.tasks import home, refuse_shell_syntax
from fn_registry.tasks.call import one_task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fn_registry.core.function import Function
    from fn_registry.core.tree import Tree
    from fn_registry.tasks import Task
    from fn_registry.tasks.call import Call

_IN_FOLDER = 'cd "$1" && shift && exec "$@"'


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    from fn_registry.tasks import manifests
    from fn_registry.tasks.definition import Definition, functions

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


def words(task: Task, folder: str) -> list[str]:
    return ["hatch", "run", task.symbol]


def called(program: str, arguments: list[str]) -> Call | None:
    if "run" not in arguments[:3]:
        return None
    at = arguments.index("run")
    call = one_task([word for word in arguments[at + 1 :] if not word.startswith("+")], ())
    if call and call.names:
        environment = f"{arguments[1]}:" if arguments[0] in ("-e", "--env") else ""
        call.names = [(environment + call.names[0]).removeprefix("default:")]
    return call


def run_words(tree: Tree, task: Function, arguments: Sequence[str]) -> list[str]:
    refuse_shell_syntax(task, arguments)
    folder = tree.repo.path(home(task.path))
    return ["sh", "-c", _IN_FOLDER, task.id, folder, *words(task, ""), *arguments]
