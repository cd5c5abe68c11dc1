"""The targets of a Makefile that people type. Make itself is never run."""

import itertools
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages.shared import comments
from fn_registry.tasks.definition import Definition, functions, hidden_name
from fn_registry.tasks.make_variables import Variables, split_pair, stem

_MODIFIERS = r"(?:(?:export|override|private)\s+)*+"
_ASSIGNMENT = re.compile(rf"{_MODIFIERS}([^\s:=?+!#]++)\s*+(:{{0,3}}=|[?+!]=)\s*(.*)", re.DOTALL)
_DEFINE = re.compile(rf"{_MODIFIERS}define\s+([^\s:=]*)")
_REFERENCE = r"\$\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)|\$\{[^{}]*+\}"
_RULE = re.compile(rf"((?:{_REFERENCE}|\\:|[^:=#])++)(::?)(?!=)(.*)", re.DOTALL)
# In a quote, a "#" is mostly inside a function call, where Make too leaves it alone.
_COMMENT = re.compile(r"""(?<![\\'"^$])#""")
_TYPED_NAME = re.compile(r"\w[\w.:/+@-]*")
# Such a file holds secrets, which must not be expanded into the index.
_DOTENV = re.compile(r"(?!.*\.mk$)(?:.*[._-])?env(?:rc|[._-].*)?")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
_INCLUDES = ("include", "-include", "sinclude")
_DIRECTIVES = ("vpath", "export", "unexport")
_KNOWN_PRODUCTS = ("node_modules", "vendor", "FORCE")

_MAX_NAMES = 100  # of one rule, whose text is kept once for each
_MAX_FILES = 32

# How the lines under a condition count. One that asks the machine may go either way, so its other
# arm still adds the targets that only it has.
_READ, _NEW_TARGETS_ONLY, _SKIPPED = range(3)


@dataclass
class _Target:
    line: int
    end_line: int
    help: list[str] = field(default_factory=list)  # after `##`, which marks a command
    comment: list[str] = field(default_factory=list)
    prerequisites: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    exported: list[str] = field(default_factory=list)
    is_guessed: bool = False  # from the less likely arm of a condition
    is_overridden: bool = False  # the next line of a recipe starts a new one


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    makefile = _Makefile(tree, path, text)
    definitions = [makefile.definition(name) for name in makefile.targets]
    module = hidden_name(tree, path, "make")
    return functions(definitions, path, lang="make", noun="target", private=private, module=module)


class _Makefile:
    def __init__(self, tree: Tree, path: str, text: str) -> None:
        self.targets: dict[str, _Target] = {}
        self._phony: dict[str, str] = {}  # name -> the help on its .PHONY line
        self._tree = tree
        self._folder = posixpath.dirname(path)
        self._read = {path}
        self._variables = Variables(self._matching)
        self._conditions: list[tuple[int, int]] = []  # how this arm counts, and how the next may
        self._has_one_shell = False
        self._parse(_logical_lines(text))

    def definition(self, name: str) -> Definition:
        target = self.targets[name]
        local = {"@": name, **target.variables}
        expanded = (self._variables.expand(line, local) for line in target.recipe)
        lines = (line.lstrip("@+- \t") for each in expanded for line in each.split("\n"))
        commands = [line for line in lines if line and not line.startswith("#")]
        comment = target.help or self._phony.get(name, "").splitlines() or target.comment
        # A rule that makes no file is a command whose author forgot .PHONY.
        is_command = name in self._phony or bool(target.help) or not _makes_a_file(name, target)
        return Definition(
            name=name,
            lines=(target.line, target.end_line),
            doc=comments.from_comment(comment),
            commands=["\n".join(commands)] if self._has_one_shell else commands,
            needs=[each for each in dict.fromkeys(target.prerequisites) if each in self.targets],
            variables=target.exported,
            is_public=is_command and name[0] != "_" and bool(target.recipe or target.prerequisites),
        )

    def _parse(self, lines: Iterable[tuple[int, int, str]]) -> None:
        current: list[_Target] = []
        comment: list[str] = []
        in_rule = False
        lines = iter(lines)
        for first, last, raw in lines:
            line = raw.strip()
            keyword = line.partition(" ")[0].partition("(")[0]
            counts = self._conditions[-1][0] if self._conditions else _READ
            if in_rule and raw.startswith(self._variables.text_of(".RECIPEPREFIX")[:1] or "\t"):
                _extend(current, counts, raw[1:].strip(), last)
                comment = []
            elif define := _DEFINE.match(line):
                self._assign(counts, define[1], "=", _defined(lines))
            elif not line or line.startswith("##@"):  # the title of a section of the help
                comment = []
            elif line.startswith("#"):
                comment.append(line)
            elif keyword in _CONDITIONALS:
                self._condition(_COMMENT.split(line, 1)[0].strip())
            elif counts == _SKIPPED:
                continue
            elif assignment := _ASSIGNMENT.match(line):
                name, operator, value = assignment.groups()
                value = _COMMENT.split(value, 1)[0].replace("\\#", "#").strip()
                self._assign(counts, name, operator, value)
                in_rule, comment = False, []
            elif keyword not in _DIRECTIVES + _INCLUDES and (rule := _RULE.match(line)):
                current, in_rule = self._rule(rule, comment, (first, last), counts), True
                comment = comment if keyword.startswith(".PHONY") else []
            else:
                self._directive(keyword, line, first)
                in_rule, comment = False, []

    def _directive(self, keyword: str, line: str, number: int) -> None:
        """Of all other lines, only an `include` adds targets."""
        if keyword in _INCLUDES:
            self._include(self._variables.expand(line).split()[1:], number)

    def _assign(self, counts: int, name: str, operator: str, value: str) -> None:
        if counts != _SKIPPED:
            self._variables.assign(name, operator if counts == _READ else "?=", value)

    def _condition(self, line: str) -> None:
        conditions = self._conditions
        allowed = _READ
        if line.startswith(("else", "endif")):
            allowed = conditions.pop()[1] if conditions else _READ
            if line.startswith("endif"):
                return
            line = line.removeprefix("else").strip()
        allowed = max(allowed, conditions[-1][0] if conditions else _READ)
        holds, is_certain = self._holds(line) if line else (True, True)
        other = max(allowed, _SKIPPED if is_certain else _NEW_TARGETS_ONLY)
        conditions.append((allowed, other) if holds else (other, allowed))

    def _holds(self, condition: str) -> tuple[bool, bool]:
        """Whether it holds, and whether that is certain. The machine is taken to run Linux."""
        keyword, rest = re.split(r"\s+|(?=\()|$", condition, maxsplit=1)
        if keyword.endswith("def"):
            return bool(self._variables.text_of(rest.strip())) == (keyword == "ifdef"), True
        one, other = map(self._variables.decided, split_pair(rest.strip()))
        is_certain = "$(" not in one + other
        is_equal = one == other if is_certain else "linux" in (one.lower(), other.lower())
        return is_equal == (keyword == "ifeq"), is_certain

    def _matching(self, pattern: str) -> list[str]:
        path = posixpath.normpath(posixpath.join(self._folder, pattern))
        is_pattern = not set("*?[").isdisjoint(pattern)
        found = self._tree.matching(path) if is_pattern else [path] * self._tree.exists(path)
        return [posixpath.relpath(f"/{each}", f"/{self._folder}") for each in found]

    def _include(self, patterns: list[str], line: int) -> None:
        """An included file's targets are run through this Makefile, so they are placed in it."""
        for name in (name for each in patterns[:_MAX_FILES] for name in self._matching(each)):
            path = posixpath.normpath(posixpath.join(self._folder, name))
            is_wanted = path not in self._read and len(self._read) < _MAX_FILES
            if is_wanted and not _DOTENV.fullmatch(posixpath.basename(path)):
                self._read.add(path)
                included = _logical_lines(self._tree.text(path))
                self._parse((line, line, text) for _, _, text in included)

    def _rule(
        self, rule: re.Match[str], comment: list[str], lines: tuple[int, int], counts: int
    ) -> list[_Target]:
        head, colons, rest = rule.groups()
        needs, _, after = rest.partition("#")
        recipe = ""
        if ";" in needs:  # a recipe on the rule's line, in which only `##` is no shell text
            rest, marks, after = rest.partition(" ##")
            after = marks[2:] + after
            needs, _, recipe = rest.partition(";")
        names = self._words(head)
        inline_help = after[1:] if after.startswith("#") else ""
        if names == [".PHONY"]:
            self._phony |= dict.fromkeys(self._words(needs), inline_help)
        self._has_one_shell |= names == [".ONESHELL"]
        helps = [inline_help] if inline_help else [c[2:] for c in comment if c.startswith("## ")]
        remarks = [after] if after else [line.lstrip("#") for line in comment]
        setting = _ASSIGNMENT.match(needs.strip())
        pattern, colon, sources = " ".join(self._words(needs)).partition(":")
        is_static_pattern = bool(colon) and "%" in pattern
        targets = []
        for name in filter(_TYPED_NAME.fullmatch, names[:_MAX_NAMES]):
            is_guessed = counts != _READ
            target = self.targets.setdefault(name, _Target(*lines, is_guessed=is_guessed))
            if is_guessed and not target.is_guessed:
                continue
            targets.append(target)
            target.is_guessed, target.is_overridden = is_guessed, colons == ":"
            target.help = target.help or _untitled(helps, name)
            target.comment = target.comment or _untitled(remarks, name)
            if setting:
                earlier = self._variables.text_of(setting[1]) if setting[2] == "+=" else ""
                target.variables[setting[1]] = f"{earlier} {setting[3]}".strip()
                target.exported += [setting[1]] if needs.lstrip().startswith("export") else []
            elif is_static_pattern:
                target.variables["*"] = stem(pattern.strip(), name) or ""
                target.prerequisites += sources.replace("%", target.variables["*"]).split()
            else:
                target.prerequisites += f"{pattern}{colon}{sources}".split()
            if recipe.strip():
                _add_to_recipe(target, recipe.strip(), lines[1])
        return targets

    def _words(self, text: str) -> list[str]:
        """Less any that come from a command, and so are not known."""
        expanded = re.sub(_REFERENCE, "$", self._variables.expand(text))
        return expanded.replace("\\:", ":").split()


def _extend(targets: list[_Target], counts: int, line: str, last: int) -> None:
    """A rule's next line, for those of its targets that this arm of a conditional counts for."""
    for target in targets:
        if counts == _READ or (counts == _NEW_TARGETS_ONLY and target.is_guessed):
            _add_to_recipe(target, line, last)


def _add_to_recipe(target: _Target, line: str, last: int) -> None:
    if target.is_overridden:
        target.recipe, target.is_overridden = [], False
    target.end_line = max(last, target.line)
    if line and not line.lstrip("@").startswith(("#", "$(info ", "$(warning ", "$(error ")):
        target.recipe.append(line)


def _defined(lines: Iterator[tuple[int, int, str]]) -> str:
    """The lines up to the `endef` that closes a `define`."""
    depth, text = 1, []
    for _, _, raw in lines:
        depth += bool(_DEFINE.match(raw.strip())) - (raw.split()[:1] == ["endef"])
        if not depth:
            break
        text.append(raw)
    return "\n".join(text)


def _makes_a_file(name: str, target: _Target) -> bool:
    if "." in name or "/" in name or name in _KNOWN_PRODUCTS:
        return True
    if any(each.endswith((".o", ".c", ".cpp")) for each in target.prerequisites):
        return True
    words = " ".join(target.recipe).replace(">", " > ").lstrip("@").split()
    if words in (["mkdir", "-p", "$@"], ["mkdir", "-p", name], ["mkdir", "$@"], ["mkdir", name]):
        return True
    written = {
        word
        for before, word in itertools.pairwise(words)
        if before.lstrip("@") in ("-o", ">", "touch")
    }
    return bool(written & {"$@", "$(@)", name} or {"$<", "$^"} & set(words))


def _untitled(comment: list[str], name: str) -> list[str]:
    """Help is often written `## name: what it does`."""
    return [line.strip().removeprefix(f"{name}:").removeprefix(f"{name} - ") for line in comment]


def _logical_lines(text: str) -> Iterator[tuple[int, int, str]]:
    """Each line with its continuations, and the numbers of the first and last."""
    parts: list[str] = []
    for number, line in enumerate(f"{text}\n".split("\n"), 1):
        part = line.lstrip() if parts else line
        parts.append(part.removesuffix("\\").rstrip(" ") if line.endswith("\\") else part)
        if not line.endswith("\\"):
            yield number - len(parts) + 1, number, " ".join(parts)
            parts = []
