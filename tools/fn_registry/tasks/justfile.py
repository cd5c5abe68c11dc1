"""The recipes of a justfile."""

import re
import textwrap
from dataclasses import dataclass, field

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages import comments
from fn_registry.tasks.common import described, task

_QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'[^']*+'|`[^`]*+`)"""
_PARAMETER = (
    rf"""([+*]?)\$?([\w-]++)(\s*=\s*(?:{_QUOTED}|[\w-]*+\((?:[^()]|\([^()]*+\))*+\)|[\w-]++))?"""
)
_HEADING = re.compile(
    rf"@?(?P<name>[A-Za-z_][\w-]*+)(?P<parameters>(?:\s+{_PARAMETER})*+)\s*:(?!=)(?P<after>.*)"
)
_CONSTANT = re.compile(rf"(?:export\s+)?([\w-]++)\s*:=\s*({_QUOTED})\s*(?:#|$)")
_DOC = re.compile(rf"\bdoc\s*[(:]\s*({_QUOTED})")
_INTERPOLATION = re.compile(r"\{\{\s*+([\w-]++)\s*+\}\}")
_UNQUOTED_INTERPOLATION = re.compile(r"\{\{(?!\s*quote\(\s*[\w-]+\s*\)\s*\}\})")
_MAX_VALUE = 500


@dataclass
class Recipe:
    name: str
    parameters: list[str]  # "<required>", "[optional]", either with "..." for any number
    after: str  # its dependencies, as written
    comment: list[str]
    is_private: bool
    line: int
    lines: list[str] = field(default_factory=list)

    @property
    def pastes_arguments(self) -> bool:
        return "(" in self.after or any(map(_UNQUOTED_INTERPOLATION.search, self.lines))


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    found, constants = parse(text)
    return [
        task(
            path,
            recipe.name,
            lang="just",
            runner="just",
            doc=described(
                comments.from_comment(recipe.comment),
                f"{recipe.name} recipe of {path}",
                [word for word in re.findall(r"[\w-]+", recipe.after) if word in found],
            ),
            lines=(
                recipe.line,
                recipe.line
                + "\n".join(recipe.lines).rstrip().count("\n")
                + bool(any(recipe.lines)),
            ),
            body=_shell(recipe, constants),
            parameters=" ".join(recipe.parameters),
        )
        for recipe in found.values()
        if private or not recipe.is_private
    ]


def parse(text: str) -> tuple[dict[str, Recipe], dict[str, str]]:
    """The recipes, and the variables that are plain text."""
    recipes: dict[str, Recipe] = {}
    constants = {}
    current: Recipe | None = None
    comment: list[str] = []
    attributes: list[str] = []
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if not line.strip() or line[0] in " \t":
            comment = []
            if current:
                current.lines.append(line.rstrip())
            continue
        current = None
        if line.startswith("#"):
            comment.append(line.lstrip("#"))
        elif line.startswith("["):
            attributes.append(line)
        else:
            parts = [line]
            while parts[-1].endswith("\\"):
                parts[-1:] = parts[-1][:-1], next(lines, (0, ""))[1]
            line = " ".join(parts)
            if heading := _HEADING.match(line):
                current = _recipe(heading, comment, " ".join(attributes), number)
                recipes.setdefault(current.name, current)  # one a platform is common
            elif fence := next((f for f in ("'''", '"""', "```") if line.count(f) == 1), None):
                next((each for _, each in lines if fence in each), None)
            elif (constant := _CONSTANT.match(line)) and len(constant[2]) < _MAX_VALUE:
                value = constant[2][1:-1]
                constants[constant[1]] = f"$({value})" if constant[2][0] == "`" else value
            comment, attributes = [], []
    return recipes, constants


def _recipe(heading: re.Match[str], comment: list[str], attributes: str, line: int) -> Recipe:
    parameters = []
    for repeat, name, default in re.findall(_PARAMETER, heading["parameters"]):
        spelt = f"{name}..." if repeat else name
        parameters.append(f"[{spelt}]" if default or repeat == "*" else f"<{spelt}>")
    doc = _DOC.search(attributes)
    is_marked = re.search(r"\bprivate\b", re.sub(_QUOTED, "", attributes)) is not None
    return Recipe(
        name=heading["name"],
        parameters=parameters,
        after=heading["after"].partition("#")[0],
        comment=[doc[1][1:-1]] if doc else comment,
        is_private=is_marked or heading["name"].startswith("_"),
        line=line,
    )


def _shell(recipe: Recipe, constants: dict[str, str]) -> str:
    text = textwrap.dedent("\n".join(recipe.lines)).strip()
    if not text.startswith("#!"):
        text = re.sub(r"(?m)(?<!\\\n)^[@-]+", "", text)
    return _INTERPOLATION.sub(lambda found: constants.get(found[1], f"${{{found[1]}}}"), text)
