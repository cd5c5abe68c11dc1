"""The targets of a Makefile that people type. Make itself is never run."""

import itertools
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fn_registry.core.function import Function
from fn_registry.core.tree import Tree
from fn_registry.languages import comments
from fn_registry.tasks.common import described, task

_MODIFIERS = r"(?:(?:export|override|private)\s+)*+"
_ASSIGNMENT = re.compile(rf"{_MODIFIERS}([^\s:=?+!#]++)\s*+(:{{0,3}}=|[?+!]=)\s*(.*)", re.DOTALL)
_DEFINE = re.compile(rf"{_MODIFIERS}define\s")
_RULE = re.compile(r"((?:\$\([^()]*+\)|\\:|[^:=#])++)::?(?!=)(.*)", re.DOTALL)
_REFERENCE = re.compile(r"\$(?:([$@])|\(([\w.-]+)\)|\{([\w.-]+)\}|\(shell )")
# In a quote, a "#" is mostly inside a function call, where Make too leaves it alone.
_COMMENT = re.compile(r"""(?<![\\'"^$])#""")
_TYPED_NAME = re.compile(r"\w[\w.:/+@-]*")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
_INCLUDES = ("include", "-include", "sinclude")
_DIRECTIVES = ("vpath", "export", "unexport")
_MESSAGES = ("#", "$(info ", "$(warning ", "$(error ")
_KNOWN_PRODUCTS = ("node_modules", "vendor", "FORCE")
_BUILT_IN = {"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "g++", "CURDIR": "."}

# These keep expansion linear when variables feed on each other.
_MAX_VALUE = 500
_MAX_DEPTH = 6
_MAX_NAMES = 32  # of one rule, whose text is kept once for each


@dataclass
class _Target:
    line: int
    end_line: int
    help: list[str] = field(default_factory=list)  # after `##`, which marks a command
    comment: list[str] = field(default_factory=list)
    prerequisites: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    makefile = _Makefile(tree, path, text)
    commands = {
        name: target for name, target in makefile.targets.items() if makefile.is_command(name)
    }
    return [
        task(
            path,
            name,
            lang="make",
            runner="make",
            doc=described(
                comments.from_comment(
                    target.help or makefile.phony.get(name, "").splitlines() or target.comment
                ),
                f"{name} target of {path}",
                [each for each in dict.fromkeys(target.prerequisites) if each in commands],
            ),
            lines=(target.line, target.end_line),
            body="\n".join(makefile.expand(line, name).lstrip("@+- \t") for line in target.recipe),
        )
        for name, target in (makefile.targets if private else commands).items()
    ]


class _Makefile:
    def __init__(self, tree: Tree, path: str, text: str) -> None:
        self.targets: dict[str, _Target] = {}
        self.phony: dict[str, str] = {}  # name -> the help on its .PHONY line
        self._tree = tree
        self._folder = posixpath.dirname(path)
        self._read = {path}
        self._variables = dict(_BUILT_IN)
        self._values: dict[str, str] = {}
        self._parse(_logical_lines(text))

    def is_command(self, name: str) -> bool:
        target = self.targets[name]
        if name.startswith("_") or not (target.recipe or target.prerequisites):
            return False
        # A rule that makes no file is a command whose author forgot .PHONY.
        return name in self.phony or bool(target.help) or not _makes_a_file(name, target)

    def expand(self, text: str, target: str = "$@", depth: int = 0) -> str:
        def replacement(found: re.Match[str]) -> str:
            if found[1]:
                return target if found[1] == "@" else "$"
            name = found[2] or found[3]
            return self._value(name, depth) if name else "$("

        return _REFERENCE.sub(replacement, text)

    def _value(self, name: str, depth: int) -> str:
        unknown = f"${{{name}}}"
        if name not in self._variables or depth > _MAX_DEPTH:
            return unknown
        if name not in self._values:
            self._values[name] = unknown  # what it is to itself
            value = self.expand(self._variables[name], depth=depth + 1)
            self._values[name] = value if len(value) <= _MAX_VALUE else unknown
        return self._values[name]

    def _parse(self, lines: Iterable[tuple[int, int, str]]) -> None:
        current: list[_Target] = []
        comment: list[str] = []
        defines = 0
        prefix = "\t"
        for first, last, raw in lines:
            line = raw.strip()
            keyword = line.partition(" ")[0].partition("(")[0]
            if defines or (_DEFINE.match(line) and not (current and raw.startswith(prefix))):
                defines += bool(_DEFINE.match(line)) - (keyword == "endef")
            elif current and raw.startswith(prefix):
                line = raw[1:].strip()
                for target in current:
                    target.end_line = max(last, target.line)
                    if line and not line.lstrip("@").startswith(_MESSAGES):
                        target.recipe.append(line)
                comment = []
            elif not line or line.startswith("##@"):  # the title of a section of the help
                comment = []
            elif line.startswith("#"):
                comment.append(line)
            elif keyword in _INCLUDES:
                self._include(self.expand(line).split()[1:], first)
                current, comment = [], []
            elif keyword in _CONDITIONALS:
                continue
            elif assignment := _ASSIGNMENT.match(line):
                self._assign(*assignment.groups())
                prefix = self._variables.get(".RECIPEPREFIX", "")[:1] or "\t"
                current, comment = [], []
            elif keyword not in _DIRECTIVES and (rule := _RULE.match(line)):
                current = self._rule(rule[1], rule[2], comment, first, last)
                comment = comment if keyword.startswith(".PHONY") else []
            else:
                current, comment = [], []

    def _include(self, names: list[str], line: int) -> None:
        """An included file's targets are run through this Makefile, so they are placed in it."""
        for name in names:
            path = posixpath.normpath(posixpath.join(self._folder, name))
            is_wanted = path not in self._read and len(self._read) < _MAX_NAMES
            # An included .env holds secrets, which must not be expanded into the index.
            if is_wanted and "env" not in posixpath.basename(path) and self._tree.exists(path):
                self._read.add(path)
                included = _logical_lines(self._tree.text(path))
                self._parse((line, line, text) for _, _, text in included)

    def _assign(self, name: str, operator: str, value: str) -> None:
        self._values.clear()
        value = _COMMENT.split(value, 1)[0].replace("\\#", "#").strip()[: _MAX_VALUE + 1]
        if operator == "+=":
            joined = f"{self._variables.get(name, '')} {value}".strip()
            self._variables[name] = joined[: _MAX_VALUE + 1]
        elif operator != "?=" or name not in self._variables:
            self._variables[name] = f"$(shell {value})" if operator == "!=" else value

    def _rule(
        self, head: str, rest: str, comment: list[str], first: int, last: int
    ) -> list[_Target]:
        needs, _, after = rest.partition("#")
        if ";" in needs:  # a recipe on the rule's line, in which only `##` is no shell text
            rest, marks, after = rest.partition(" ##")
            after = marks[2:] + after
            needs, _, recipe = rest.partition(";")
        else:
            recipe = ""
        names = self.expand(head).replace("\\:", ":").split()
        inline_help = after[1:] if after.startswith("#") else ""
        if names == [".PHONY"]:
            self.phony |= dict.fromkeys(self.expand(needs).replace("\\:", ":").split(), inline_help)
            return []
        is_static_pattern = "%" in needs and ":" in needs
        if is_static_pattern or "(" in "".join(names):
            return []
        helps = (
            [inline_help]
            if inline_help
            else [line[2:] for line in comment if line.startswith("## ")]
        )
        remarks = [after] if after else [line.lstrip("#") for line in comment]
        targets = []
        for name in filter(_TYPED_NAME.fullmatch, names[:_MAX_NAMES]):
            targets.append(target := self.targets.setdefault(name, _Target(first, last)))
            target.help = target.help or _untitled(helps, name)
            target.comment = target.comment or _untitled(remarks, name)
            if "=" not in needs:  # else it sets a variable for the target
                target.prerequisites += needs.split()
                target.recipe += [recipe.strip()] if recipe.strip() else []
        return targets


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
