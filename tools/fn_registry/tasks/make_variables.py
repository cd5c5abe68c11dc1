"""Make's variables and its commonest functions. What cannot be known stays as `${NAME}`."""

import posixpath
import re
from collections.abc import Callable

from fn_registry.tasks.manifests import MAX_VALUE, is_secret

_BUILT_IN = {"MAKE": "make", "RM": "rm -f", "CC": "cc", "CXX": "g++", "CURDIR": "."}
_BRACKETS = re.compile(r"[(){},]")
_ON_WORDS = (
    *("addprefix", "addsuffix", "filter", "filter-out", "firstword", "notdir", "patsubst", "sort"),
)
_MAX_DEPTH = 12
_MAX_LIST = 4 * MAX_VALUE
_MAX_REFERENCES = 2000  # for one line, however its variables feed on each other


class Variables:
    def __init__(self, matching: Callable[[str], list[str]]) -> None:
        self._texts = dict(_BUILT_IN)  # not yet expanded
        self._matching = matching
        self._local: dict[str, str] = {}
        self._open: set[str] = set()
        self._budget = 0

    def text_of(self, name: str) -> str:
        return self._texts.get(name, "")

    def assign(self, name: str, operator: str, value: str) -> None:
        value = value[: _MAX_LIST + 1]
        if operator == "!=":
            value = f"$(shell {value})"
        elif operator.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        elif operator == "+=":
            value = f"{self.text_of(name)} {value}".strip()[: _MAX_LIST + 1]
        if operator != "?=" or name not in self._texts:
            self._texts[name] = value

    def expand(self, text: str, local: dict[str, str] | None = None) -> str:
        """`local` holds what only one rule sets, such as `@`."""
        self._local, self._budget = dict(local or {}), _MAX_REFERENCES
        return self._expand(text, 0)

    def decided(self, text: str) -> str:
        """As a condition sees it: a variable that nothing sets is empty."""
        return re.sub(r"\$\{\w+\}", "", self.expand(text)).strip()

    def _expand(self, text: str, depth: int) -> str:
        pieces, at = [], 0
        while (start := text.find("$", at)) >= 0 and self._budget > 0:
            self._budget -= 1
            pieces.append(text[at:start])
            opener = text[start + 1 : start + 2]
            if opener and opener in "({":
                parts, at = _arguments(text, start + 2)
                pieces.append(self._reference(parts, depth + 1))
            else:
                at = start + 2
                pieces.append("$" if opener == "$" else self._local.get(opener, f"${opener}"))
        return "".join(pieces) + text[at:]

    def _reference(self, parts: list[str], depth: int) -> str:
        if depth > _MAX_DEPTH:
            return "${value}"
        function, space, first = parts[0].partition(" ")
        if space and "$" not in function and ":" not in function:
            value = self._function(function, [first.lstrip(), *parts[1:]], depth)
            return value if len(value) <= _MAX_LIST else "${value}"
        name, _, change = self._expand(",".join(parts), depth).partition(":")
        value = self._value(name, depth)
        old, equals, new = change.partition("=")
        if equals and "${" not in value:
            return _patsubst(*((old, new) if "%" in old else (f"%{old}", f"%{new}")), value)
        return value

    def _value(self, name: str, depth: int) -> str:
        text = self._local.get(name, self._texts.get(name))
        unknown = f"${{{name if name.isidentifier() else 'value'}}}"
        if text is None or name in self._open or is_secret(name):
            return unknown
        self._open.add(name)
        value = self._expand(text, depth)
        self._open.remove(name)
        return value if len(value) <= _MAX_LIST else unknown

    def _function(self, name: str, given: list[str], depth: int) -> str:
        if name == "shell":
            return f"$({self._expand(','.join(given), depth)})"
        if name == "foreach" and len(given) == 3:
            words = self._expand(given[1], depth).split()
            return " ".join(self._with({given[0]: word}, given[2], depth) for word in words)
        a, b, c = [self._expand(each, depth) for each in [*given, "", ""][:3]]
        if name == "call":
            values = {str(n): self._expand(each, depth) for n, each in enumerate(given)}
            return self._with(values, f"$({a.strip()})", depth)
        if name in _ON_WORDS and "$(" in a + b + c:  # they would cut up a `$(shell ...)`
            return "$()"
        is_set = [bool(re.sub(r"\$\{\w+\}", "", each).strip()) for each in (a, b)]
        functions: dict[str, Callable[[], str]] = {
            "addprefix": lambda: " ".join(a + word for word in b.split()),
            "addsuffix": lambda: " ".join(word + a for word in b.split()),
            "patsubst": lambda: _patsubst(a, b, c),
            "subst": lambda: c.replace(a, b) if a else c,
            "strip": lambda: " ".join(a.split()),
            "sort": lambda: " ".join(sorted(set(a.split()))),
            "firstword": lambda: "".join(a.split()[:1]),
            "notdir": lambda: " ".join(map(posixpath.basename, a.split())),
            "filter": lambda: " ".join(word for word in b.split() if _fits_any(a, word)),
            "filter-out": lambda: " ".join(word for word in b.split() if not _fits_any(a, word)),
            "wildcard": lambda: " ".join(p for word in a.split()[:8] for p in self._matching(word)),
            "if": lambda: b if is_set[0] else c,
            "or": lambda: a if is_set[0] else b if is_set[1] else c,
            **dict.fromkeys(("info", "warning", "error", "eval"), lambda: ""),
        }
        return functions[name]() if name in functions else "$()"

    def _with(self, values: dict[str, str], text: str, depth: int) -> str:
        outer = self._local
        self._local = outer | {name: value.replace("$", "$$") for name, value in values.items()}
        expanded = self._expand(text, depth)
        self._local = outer
        return expanded


def split_pair(text: str) -> list[str]:
    """The two sides of a condition, as `(a,b)` or `"a" "b"` gives them."""
    if text.startswith("("):
        return [*_arguments(text, 1)[0], ""][:2]
    return [*(each[1] for each in re.findall(r"""(["'])(.*?)\1""", text)), "", ""][:2]


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """What stands between commas up to the closing bracket, and the place after that."""
    opener = text[start - 1]
    closer, parts, depth, others = {"(": ")", "{": "}"}[opener], [], 0, 0
    for found in _BRACKETS.finditer(text, start):
        mark = found[0]
        if (mark == closer and not depth) or (mark == "," and not depth and others <= 0):
            parts.append(text[start : found.start()])
            start = found.end()
            if mark == closer:
                return parts, start
        elif mark in (opener, closer):
            depth += 1 if mark == opener else -1
        elif mark != ",":
            others += 1 if mark in "({" else -1
    return [*parts, text[start:]], len(text)


def stem(pattern: str, word: str) -> str | None:
    """What `%` stands for, if the pattern fits."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = word.startswith(before) and word[len(before) :].endswith(after)
    return word[len(before) : len(word) - len(after)] if fits else None


def _fits_any(patterns: str, word: str) -> bool:
    return any(stem(pattern, word) is not None for pattern in patterns.split())


def _patsubst(old: str, new: str, text: str) -> str:
    stems = ((word, stem(old.strip(), word)) for word in text.split())
    return " ".join(word if part is None else new.replace("%", part, 1) for word, part in stems)
