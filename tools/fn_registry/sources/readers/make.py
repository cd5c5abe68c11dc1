"""The targets of a Makefile that people type. Make itself is never run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fn_registry.function import Function
from fn_registry.sources import comments
from fn_registry.sources.tasks import described, task
from fn_registry.sources.tree import Tree

_MODIFIERS = r"(?:(?:export|override|private)\s+)*+"
_ASSIGNMENT = re.compile(rf"{_MODIFIERS}([^\s:=?+!#]++)\s*+(:{{0,3}}=|[?+!]=)\s*(.*)", re.DOTALL)
_DEFINE = re.compile(rf"{_MODIFIERS}define\s")
_RULE = re.compile(r"((?:\$\([^()]*+\)|[^:=#])++)::?(?!=)(.*)", re.DOTALL)
_REFERENCE = re.compile(r"\$(?:([$@])|\(([\w.-]+)\)|\{([\w.-]+)\}|\(shell )")
_TYPED_NAME = re.compile(r"\w[\w.:/+@-]*")
_CONDITIONALS = ("ifeq", "ifneq", "ifdef", "ifndef", "else", "endif")
_DIRECTIVES = ("include", "-include", "sinclude", "vpath", "export", "unexport")
_BUILT_IN = {"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "g++", "CURDIR": "."}

# These keep expansion linear when variables feed on each other.
_MAX_VALUE = 500
_MAX_DEPTH = 6


@dataclass
class _Target:
    line: int
    end_line: int
    help: list[str] = field(default_factory=list)  # after `##`, which marks a command
    comment: list[str] = field(default_factory=list)
    prerequisites: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    makefile = _Makefile(text)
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
                comments.from_comment(target.help or target.comment),
                f"{name} target of {path}",
                [each for each in dict.fromkeys(target.prerequisites) if each in commands],
            ),
            lines=(target.line, target.end_line),
            body="\n".join(makefile.expand(line, name).lstrip("@+- \t") for line in target.recipe),
        )
        for name, target in (makefile.targets if private else commands).items()
    ]


class _Makefile:
    def __init__(self, text: str) -> None:
        self.targets: dict[str, _Target] = {}
        self.phony: set[str] = set()
        self._variables = dict(_BUILT_IN)
        self._values: dict[str, str] = {}
        self._parse(text)

    def is_command(self, name: str) -> bool:
        target = self.targets[name]
        if name.startswith("_") or name == "FORCE" or not (target.recipe or target.prerequisites):
            return False
        if name in self.phony or target.help:
            return True
        # What is left is a command whose author forgot .PHONY, unless it makes a file.
        makes_itself = re.compile(
            rf"\$@|\$\(@\)|(?:-o|>|touch|mkdir(?: -p)?) ?{re.escape(name)}(?!\S)"
        )
        return not ("." in name or "/" in name or any(map(makes_itself.search, target.recipe)))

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

    def _parse(self, text: str) -> None:
        current: list[_Target] = []
        comment: list[str] = []
        defines = 0
        prefix = "\t"
        for first, last, raw in _logical_lines(text):
            line = raw.strip()
            keyword = line.partition(" ")[0].partition("(")[0]
            if defines or (_DEFINE.match(line) and not (current and raw.startswith(prefix))):
                defines += bool(_DEFINE.match(line)) - (keyword == "endef")
            elif current and raw.startswith(prefix):
                line = raw[1:].strip()
                for target in current:
                    target.end_line = last
                    target.recipe += [line] if line.lstrip("@")[:1] not in ("", "#") else []
                comment = []
            elif line.startswith("#"):
                comment.append(line)
            elif not line:
                comment = []
            elif keyword in _CONDITIONALS:
                continue
            elif assignment := _ASSIGNMENT.match(line):
                self._assign(*assignment.groups())
                prefix = self._variables.get(".RECIPEPREFIX", "")[:1] or "\t"
                current, comment = [], []
            elif keyword not in _DIRECTIVES and (rule := _RULE.match(line)):
                current = self._rule(rule[1].split(), rule[2], comment, first, last)
                comment = comment if keyword.startswith(".PHONY") else []
            else:
                current, comment = [], []

    def _assign(self, name: str, operator: str, value: str) -> None:
        value = value.partition(" #")[0].strip()[: _MAX_VALUE + 1]
        if operator == "+=":
            self._variables[name] = f"{self._variables.get(name, '')} {value}".strip()[
                : _MAX_VALUE + 1
            ]
        elif operator != "?=" or name not in self._variables:
            self._variables[name] = f"$(shell {value})" if operator == "!=" else value

    def _rule(
        self, names: list[str], rest: str, comment: list[str], first: int, last: int
    ) -> list[_Target]:
        rest, _, after = rest.partition("#")
        needs, _, recipe = rest.partition(";")
        if names == [".PHONY"]:
            self.phony.update(self.expand(needs).split())
            self._values.clear()  # variables may still change
            return []
        above = [line for line in comment if line.startswith("## ")]
        helps = [after[1:]] if after.startswith("#") else [line[2:] for line in above]
        # A rule's text is kept once a name, so a cap keeps a huge list of names linear.
        typed = [
            name
            for name in names[:32]
            if _TYPED_NAME.fullmatch(name) and ":" not in needs.partition("=")[0][:-1]
        ]
        targets = [self.targets.setdefault(name, _Target(first, last)) for name in typed]
        for name, target in zip(typed, targets, strict=True):
            target.help = target.help or _untitled(helps, name)
            plain = [after] if after else [line.lstrip("#") for line in comment]
            target.comment = target.comment or _untitled(plain, name)
            if "=" not in needs:  # else it sets a variable for the target
                target.prerequisites += needs.split()
                target.recipe += [recipe.strip()] if recipe.strip() else []
        return targets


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
