"""The recipes of a justfile, with its imports and modules. just itself is never run."""

import posixpath
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.shared import comments
from fn_registry.tasks import RUNNERS
from fn_registry.tasks.definition import Definition, functions
from fn_registry.tasks.manifests import MAX_VALUE, is_secret

_STRING = (
    r"""(?s:"{3}(?:\\.|[^\\])*?"{3}|`{3}.*?`{3}|'{3}.*?'{3}"""
    r"""|"(?:\\.|[^"\\])*+"|'[^']*+'|`[^`]*+`)"""
)
_GROUP = rf"""\((?:{_STRING}|[^()"'`]|\((?:{_STRING}|[^()"'`]|\([^()]*+\))*+\))*+\)"""
_VALUE = rf"[xf]?{_STRING}|[\w-]*+{_GROUP}|[\w-]++"
_PARAMETER = rf"([+*]?)\$?([\w-]++)(?:\s*=\s*({_VALUE}))?"
_HEADING = re.compile(
    rf"(?s)@?(?P<name>[A-Za-z_][\w-]*+)(?P<parameters>(?:\s+{_PARAMETER})*+)\s*:(?!=)(?P<after>.*)"
)
# A line of the top level goes on through strings, brackets and backslashes.
_LINE_PARTS = re.compile(rf"{_STRING}|#[^\n]*|\\\n|[()\[\]{{}}\n]")
_ATTRIBUTE = re.compile(rf"([\w-]++)\s*(?:({_GROUP})|:\s*({_STRING}))?")
_ASSIGNMENT = re.compile(r"(?s)(?:(export|alias|set)\s+)?([\w-]++)\s*:=\s*(.*)")
_INCLUSION = re.compile(rf"(?:import\??|mod\??\s+([\w-]++))\s*(?:x?({_STRING}))?\s*(?:#|$)")
_TERM = re.compile(rf"{_VALUE}|/|#.*")
_INTERPOLATION = re.compile(r"\{\{(?!\{)((?:[^{}]|\{[^{}]*+\})*+)\}\}")
_UNQUOTED_INTERPOLATION = re.compile(r"\{\{(?!\s*quote\(\s*[\w-]+\s*\)\s*\}\})")
# Pages must be the same on every machine, so a recipe for Linux comes before one for macOS.
_PLATFORMS = {"linux": 2, "unix": 2, "macos": 1, "windows": 0, "openbsd": 0, "freebsd": 0}
_MAX_FILES = 32


@dataclass
class Recipe:
    definition: Definition
    parameters: list[str]  # "<required>", "[optional]", either with "..." for any number
    defaults: dict[str, str]
    after: str  # its dependencies, as written
    platform: int
    is_script: bool
    lines: list[str] = field(default_factory=list)

    @property
    def pastes_arguments(self) -> bool:
        return "(" in self.after or any(map(_UNQUOTED_INTERPOLATION.search, self.lines))


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    definitions = [recipe.definition for recipe in Justfile(tree, path, text).recipes.values()]
    return functions(definitions, path, lang="just", noun="recipe", private=private)


class Justfile:
    def __init__(self, tree: Tree, path: str, text: str, read: set[str] | None = None) -> None:
        self.recipes: dict[str, Recipe] = {}
        self._tree = tree
        self._read = {path} if read is None else read
        self._home = posixpath.dirname(path)
        self._variables: dict[str, str] = {}  # and settings, as written
        self._aliases: dict[str, str] = {}
        self._in_modules: dict[str, Recipe] = {}
        self._parse(path, text)
        for recipe in self.recipes.values():
            self._finish(recipe)
        self.recipes |= self._in_modules
        for alias, name in self._aliases.items():
            if name in self.recipes:
                self.recipes[name].definition.aliases.append(alias)

    def _parse(self, path: str, text: str, placed_at: int = 0) -> None:
        """An imported recipe is run through this justfile, so it is placed at the import's line."""
        current: Recipe | None = None
        comment: list[str] = []
        attributes: list[tuple[str, str]] = []
        for number, line in _logical_lines(text):
            if not line.strip() or line[0] in " \t":
                comment = []
                if current:
                    current.lines.append(line.rstrip())
                    if line.strip() and not placed_at:
                        current.definition.lines = (current.definition.lines[0], number)
                continue
            current, number = None, placed_at or number
            if line.startswith("#"):
                comment.append(line.lstrip("#"))
                continue
            if line.startswith("["):
                inside = _ATTRIBUTE.findall(line[: line.rfind("]")])
                attributes += [(name, group or string) for name, group, string in inside]
                continue
            if heading := _HEADING.match(line.replace("\\\n", " ")):
                current = _recipe(heading, comment, attributes, number)
                self._add(current, replaces=not placed_at)
            elif assignment := _ASSIGNMENT.match(line):
                table = self._aliases if assignment[1] == "alias" else self._variables
                table[assignment[2]] = assignment[3].strip()
            elif inclusion := _INCLUSION.match(line):
                self._include(path, inclusion[1] or "", _text(inclusion[2] or ""), number)
            comment, attributes = [], []

    def _add(self, recipe: Recipe, replaces: bool) -> None:
        earlier = self.recipes.get(recipe.definition.name)
        if (recipe.platform, replaces) > (earlier.platform if earlier else 0, not earlier):
            self.recipes[recipe.definition.name] = recipe

    def _include(self, path: str, module: str, given: str, line: int) -> None:
        place = posixpath.normpath(posixpath.join(posixpath.dirname(path), given or module))
        inside = (f"{place}/{name}" for name in ("mod.just", *RUNNERS["just"].files))
        file = next(filter(self._tree.exists, (place if given else f"{place}.just", *inside)), "")
        if not file or file in self._read or len(self._read) >= _MAX_FILES:
            return
        self._read.add(file)
        if not module:
            self._parse(file, self._tree.text(file), line)
            return
        folder = posixpath.relpath(f"/{posixpath.dirname(file)}", f"/{self._home}")
        inner = Justfile(self._tree, file, self._tree.text(file), self._read)
        for name, recipe in inner.recipes.items():
            task = recipe.definition
            recipe.definition = replace(
                task,
                name=f"{module}::{name}",
                lines=(line, line),
                needs=[f"{module}::{each}" for each in task.needs],
                then=[f"{module}::{each}" for each in task.then],
                aliases=[f"{module}::{each}" for each in task.aliases],
                folder=posixpath.normpath(posixpath.join(folder, task.folder)),
            )
            self._in_modules[recipe.definition.name] = recipe

    def _finish(self, recipe: Recipe) -> None:
        task, variables = recipe.definition, self._variables | recipe.defaults
        text = textwrap.dedent("\n".join(recipe.lines)).strip()
        text = _INTERPOLATION.sub(lambda found: _evaluated(found[1], variables), text)
        if recipe.is_script or text.startswith("#!"):
            task.commands = [text]
        elif text:
            task.commands = [line.lstrip("@-") for line in re.split(r"(?<!\\)\n", text)]
        task.folder = task.folder or _text(self._variables.get("working-directory", ""))


def _recipe(
    heading: re.Match[str], comment: list[str], attributes: list[tuple[str, str]], line: int
) -> Recipe:
    given = dict(attributes)
    options = {_text(text): text for name, text in attributes if name == "arg"}
    parameters, defaults = [], {}
    for repeat, name, default in re.findall(_PARAMETER, heading["parameters"]):
        spelt = f"{name}..." if repeat else name
        if option := _option(name, options.get(name, "")):
            parameters.append(f"[{option}]" if default else option)
        else:
            parameters.append(f"[{spelt}]" if default or repeat == "*" else f"<{spelt}>")
        defaults[name] = default
    after = re.sub(rf"{_STRING}|#.*", "", heading["after"])
    first, _, last = re.sub(r"\(\s*([\w:-]+)[^()]*+\)", r" \1 ", after).partition("&&")
    doc = textwrap.dedent(_text(given["doc"])).split("\n") if "doc" in given else comment
    definition = Definition(
        name=heading["name"],
        lines=(line, line),
        doc=comments.from_comment(doc),
        needs=re.findall(r"[\w:-]+", first),
        then=re.findall(r"[\w:-]+", last),
        folder=_text(given.get("working-directory", "")),
        parameters=" ".join(parameters),
        is_public="private" not in given and not heading["name"].startswith("_"),
    )
    platform = max((_PLATFORMS[name] for name in given if name in _PLATFORMS), default=2)
    return Recipe(definition, parameters, defaults, heading["after"], platform, "script" in given)


def _option(name: str, attribute: str) -> str:
    """How a parameter is typed that `[arg]` makes an option, or "" if it is none."""
    keys = {
        key: _text(value) for _, key, value in re.findall(_PARAMETER, attribute.partition(",")[2])
    }
    if "long" not in keys and "short" not in keys:
        return ""
    flag = f"--{keys['long'] or name}" if "long" in keys else f"-{keys['short'] or name[0]}"
    return flag if "value" in keys or "flag" in keys else f"{flag} <{name}>"


def _text(source: str) -> str:
    """What the first string in it says."""
    found = re.search(_STRING, source)
    quotes = 3 if found and found[0][:3] in ('"""', "'''") else 1
    return found[0][quotes:-quotes] if found else ""


def _evaluated(expression: str, variables: dict[str, str], depth: int = 0) -> str:
    """Strings, variables and defaults, joined; `${name}` for what only just can work out."""
    terms = [term for term in _TERM.findall(expression[:MAX_VALUE]) if term[0] != "#"]
    if "if" in terms or len(terms) > 8 or depth > 3:
        return "${value}"
    pieces = []
    for term in terms:
        name, bracket, inside = term.partition("(")
        if term == "/" or term[-1] in "'\"":
            pieces.append(_text(term) if term != "/" else term)
        elif term[-1] == "`":
            pieces.append(f"$({term.strip('`')})")
        elif name in ("justfile_directory", "justfile_dir", "source_directory"):
            pieces.append(".")
        elif bracket and name in ("", "quote", "env", "env_var_or_default"):
            last = inside[:-1].partition(",")[2] if name.startswith("env") else inside[:-1]
            pieces.append(_evaluated(last, variables, depth + 1) if last else "${value}")
        elif variables.get(term) and not is_secret(term):
            pieces.append(_evaluated(variables[term], variables, depth + 1))
        else:
            pieces.append(f"${{{name.replace('-', '_')}}}")
    value = "".join(pieces)
    return value if len(value) <= MAX_VALUE else "${value}"


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    at, number = 0, 1
    while at < len(text):
        end = text.find("\n", at) % (len(text) + 1)
        if text[at] not in " \t\n#":
            depth = 0
            for found in _LINE_PARTS.finditer(text, at, at + 20 * MAX_VALUE):
                depth += (found[0] in "([{") - (found[0] in ")]}")
                if found[0] == "\n" and depth <= 0:
                    end = found.start()
                    break
        yield number, text[at:end]
        number += text.count("\n", at, end) + 1
        at = end + 1
