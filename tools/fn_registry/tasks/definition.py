"""A task as any runner's file defines it, and the `Function` that it becomes."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fn_registry import tasks
from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree
from fn_registry.languages.shared.comments import Doc
from fn_registry.shell import quoting
from fn_registry.tasks import description

_MAX_BODY_CHARS = 20_000
_MAX_INLINED = 30


@dataclass(kw_only=True)
class Definition:
    name: str
    lines: tuple[int, int] = (1, 1)
    doc: Doc = field(default_factory=Doc)
    commands: list[str] = field(default_factory=list)  # each gets a shell of its own
    needs: list[str] = field(default_factory=list)  # the tasks that run first
    then: list[str] = field(default_factory=list)  # and those that run afterwards
    folder: str = ""  # where it runs, from its file's home
    variables: list[str] = field(default_factory=list)  # names only: values may be secrets
    parameters: str = ""
    aliases: list[str] = field(default_factory=list)
    is_public: bool = True


def functions(
    definitions: Sequence[Definition],
    path: str,
    *,
    lang: str,
    noun: str,
    private: bool,
    runner: str = "",
    module: str = "",
) -> list[Function]:
    """`noun` is the runner's word for a task."""
    by_name = {each.name: each for each in definitions if is_typeable(each.name)}
    template = Function(name="", lang=lang, path=path, kind="task", runner=runner or lang)
    template = replace(template, module=module)
    place = (posixpath.dirname(path) if lang == "npm" else "") or path
    found = []
    for each in by_name.values():
        if each.is_public or private:
            body = "\n".join(_shell(each, by_name, template, {each.name}))[:_MAX_BODY_CHARS]
            native = tasks.command(replace(template, symbol=each.name))
            said = each.doc.description or description.of_shell(body, each.name)
            function = replace(
                template,
                name=snake_case(each.name),
                symbol=each.name,
                description=said or f"The {each.name} {noun} of {place}.",
                notes=each.doc.notes,
                signature=f"{native} {each.parameters}".strip(),
                line=each.lines[0],
                end_line=each.lines[1],
                native=native,
                form=" ".join(filter(is_typeable, each.aliases)),
                body=body.encode(errors="replace").decode(),  # JSON can spell a lone surrogate
            )
            found.append(function)
    return found


def hidden_name(tree: Tree, path: str, lang: str) -> str:
    """The file's name if its runner would not read it unasked, else ""."""
    folder, name = posixpath.split(path)
    usual = (
        each for each in tasks.RUNNERS[lang].files if tree.exists(posixpath.join(folder, each))
    )
    return "" if name == next(usual, name) and name in tasks.RUNNERS[lang].files else name


def is_typeable(name: str) -> bool:
    """No runner would take it for an option or a comment."""
    return name.isprintable() and name[:1] not in "-/#+"


def _shell(
    task: Definition, by_name: Mapping[str, Definition], template: Function, seen: set[str]
) -> Iterator[str]:
    """Shell that does what the task does. A private task, which no index has, is written out."""

    def others(names: list[str]) -> Iterator[str]:
        for name in filter(is_typeable, names):
            other = by_name.get(name)
            if other is None or other.is_public:
                yield tasks.command(replace(template, symbol=name), tasks.home(template.path))
            elif name not in seen and len(seen) < _MAX_INLINED:
                seen.add(name)
                yield from _shell(other, by_name, template, seen)

    yield from others(task.needs)
    if variables := [name for name in task.variables if name.isidentifier()]:
        yield f"export {' '.join(f'{name}=$_' for name in variables)}"
    enter = f"cd {quoting.quote(task.folder)}\n" if task.folder not in ("", ".") else ""
    for command in task.commands:
        is_script = command.startswith("#!") and not description.is_shell_script(command)
        if is_script:  # its lines are no commands
            yield f"{description.interpreter_of(command)} <<'END OF TASK'\n{command}\nEND OF TASK"
        else:
            yield f"(\n{enter}{command}\n)" if enter or "cd " in command else command
    yield from others(task.then)
