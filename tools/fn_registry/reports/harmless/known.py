"""Finds the parts of a text that are not known to be harmless."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from fn_registry.reports.harmless import names, vocabulary
from fn_registry.reports.harmless.published import Published
from fn_registry.reports.jobs.script import Script
from fn_registry.reports.masking import MASK
from fn_registry.shell import programs
from fn_registry.terms import tokeniser

Span = tuple[int, int]

_LETTER = r"[\w\x80-\U0010ffff]"
# A term must be known as a whole, since a password can be made of common words.
_TERM = re.compile(
    rf"""{re.escape(MASK)} | (?P<escape>\\+(?:[nrt]|033\[[\d;]{{0,7}}m))
    | (?P<dates>(?:%[A-Za-z][-_.T]?){{2,}})(?!\w) | \$\{{?[\#!]?(?P<variable>[A-Za-z_]\w*)
    | (?P<phrase>(?:^|(?<=['"]))[A-Za-z]+(?:\ [A-Za-z]+)+(?=\\?['"]|$))
    | (?P<groups>\w{{2,3}}(?:[:;&/=?]\w{{2,3}}){{3,}})(?![\w.-])
    | (?P<symbols>[!@\#$%^&*~]{{5,}}) | {_LETTER}+(?:[-.@!\#%^*+~]+{_LETTER}+)*""",
    re.VERBOSE,
)
_OPERATORS = re.compile(r"[-.@!#%^*+~]+")
_DASHES = re.compile(r"(?<![\w:-])--?$")
_BEFORE_PORT = re.compile(r"(?i)(?:\bport[ =]|(?:localhost|127\.0\.0\.1|0\.0\.0\.0)[: ])$")
_AFTER_KEY = re.compile(r"""\\?["']?(?:=|: |\()|\\?["']:""")
_ROUND_NUMBER = re.compile(r"[1-9]000+|1024|3600|86400")
_SQL_VERBS = ("select", "insert", "update", "delete", "create", "alter", "drop", "show")
_MOST_FLAGS_IN_A_ROW = 3  # as in `-xzf`
_MOST_SYMBOLS_IN_A_RULE = 2  # as in `#####`
_LOOK_BACK = 20  # characters


class _Verdict(Enum):
    KNOWN = auto()
    SHORT = auto()  # too short to be a secret, but not to be a piece of the one beside it
    UNKNOWN = auto()


_Judged = tuple[int, int, _Verdict]


@dataclass(frozen=True, slots=True)
class Known:
    published: Published
    names: frozenset[str] = frozenset()

    def with_names(self, more: Iterable[str]) -> "Known":
        return replace(self, names=self.names | set(more))

    def within(self, script: Script) -> "Known":
        """With what one command names."""
        steps = (step for pipeline in script.pipelines for step in pipeline)
        code = " ".join(names.without_values(step.code.text) for step in steps if step.code)
        in_code = filter(self._is_made_of_words, re.findall(r"[A-Za-z_]\w*", code))
        return self.with_names({*names.of(script), *in_code})

    def has(self, text: str) -> bool:
        return not self.unknown(text)

    def has_name(self, name: str) -> bool:
        """Of an option, a key or a variable."""
        return self.has(name if name.startswith("-") else f"{name}=")

    def without_unknown(self, text: str, stand_in: str) -> str:
        for start, end in reversed(self.unknown(text)):
            text = text[:start] + stand_in + text[end:]
        return text

    def unknown(self, text: str, ends_value: str = "") -> list[Span]:
        """Terms that belong together are one span. None runs over a character of `ends_value`."""
        runs: list[_Judged] = []
        for start, end, verdict in self._judged(text, 0, len(text), " " not in ends_value):
            if verdict is _Verdict.KNOWN:
                continue
            while runs and _belong_together(
                text[runs[-1][1] : start], runs[-1][2], verdict, ends_value
            ):
                start, verdict = runs.pop()[0], _Verdict.UNKNOWN
            runs.append((start, end, verdict))
        return [(start, end) for start, end, verdict in runs if verdict is _Verdict.UNKNOWN]

    def _judged(self, text: str, start: int, end: int, has_phrases: bool) -> Iterator[_Judged]:
        for found in _TERM.finditer(text, start, end):
            term, before = found[0], text[max(found.start() - _LOOK_BACK, 0) : found.start()]
            if found["escape"] or found["dates"]:
                continue
            if found["symbols"]:
                yield *found.span(), _verdict(len(set(term)) <= _MOST_SYMBOLS_IN_A_RULE)
            elif found["groups"]:  # each too short to be a secret, but not all together
                is_common = all(map(vocabulary.has, re.findall(r"\w+", term)))
                yield *found.span(), _verdict(is_common or self.published.has(term))
            elif found["variable"]:
                yield *found.span("variable"), _verdict(self._is_made_of_words(found["variable"]))
            elif found["phrase"] and (not has_phrases or self._is_statement(term)):
                for word in re.finditer(r"\w+", term):
                    at = found.start()
                    yield from self._judged(text, at + word.start(), at + word.end(), False)
            elif found["phrase"]:
                is_common = all(map(vocabulary.has, term.split()))
                yield *found.span(), _verdict(is_common or self.published.has(term))
            else:
                is_key = bool(_AFTER_KEY.match(text, found.end()))
                yield from self._term(term, found.start(), before, is_key)

    def _term(self, term: str, at: int, before: str, is_key: bool) -> Iterator[_Judged]:
        user, _, host = term.rpartition("@")
        if (dashes := _DASHES.search(before)) and term[0].isalpha():
            is_known = self._is_flag(dashes[0], term) or (
                is_key and self._is_made_of_words(term[1:])
            )
            # After one dash the first letter is the flag, and the rest may be its value.
            yield at + (dashes[0] == "-"), at + len(term), _verdict(is_known)
        elif user and ("." in host or before.endswith((":", "/"))):
            yield at, at + len(user), self._value(user, before, False)
            yield at + len(user) + 1, at + len(term), self._value(host, "@", False)
        else:
            yield at, at + len(term), self._value(term, before, is_key or before.endswith("."))

    def _value(self, term: str, before: str, is_name: bool) -> _Verdict:
        if term == MASK:
            return _Verdict.UNKNOWN
        if vocabulary.has(term) or term in self.names:
            return _Verdict.KNOWN
        if _is_short(term):
            return _Verdict.SHORT
        if term.isdigit():  # any large repository has most PINs somewhere
            is_port = _BEFORE_PORT.search(before) and self.published.has(term)
            return _verdict(bool(is_port or _ROUND_NUMBER.fullmatch(term)))
        is_known = self._is_expression(term) or (is_name and self._is_made_of_words(term))
        return _verdict(is_known or self.published.has(term))

    def _is_statement(self, phrase: str) -> bool:
        """A command or a query, whose words are judged one by one."""
        first = phrase.partition(" ")[0]
        return first in self.names or programs.is_known(first) or first.lower() in _SQL_VERBS

    def _is_flag(self, dashes: str, name: str) -> bool:
        if dashes + name in self.names or self.published.has(dashes + name):
            return True
        if dashes == "--":
            return self._is_made_of_words(name)
        is_row = name.isalpha() and len(name) <= _MOST_FLAGS_IN_A_ROW
        return is_row or vocabulary.has(name) or _is_short(name[1:])

    def _is_expression(self, term: str) -> bool:
        """Such as `out.json`, or `row.size+1` where the code names those."""
        operands = [part for part in _OPERATORS.split(term) if not _is_short(part)]
        if operands and self.names.issuperset(operands):
            return True
        *stems, suffix = term.split(".")
        is_file = vocabulary.has(suffix) and not suffix.isdigit()
        return is_file and all(vocabulary.has(stem) or _is_short(stem) for stem in stems)

    def _is_made_of_words(self, name: str) -> bool:
        """The name of a key, a field or a variable may be put together from common words."""
        return all(map(self._is_name, name.split(".")))

    def _is_name(self, name: str) -> bool:
        if name in self.names or vocabulary.has(name) or _is_short(name):
            return True
        # The tokeniser drops accents and symbols, which may be all that makes a secret.
        is_compound = name.isascii() and all(map(vocabulary.has, tokeniser.split(name)))
        return is_compound or (not name.isdigit() and self.published.has(name))


def _verdict(is_known: bool) -> _Verdict:
    return _Verdict.KNOWN if is_known else _Verdict.UNKNOWN


def _is_short(term: str) -> bool:
    if re.fullmatch(r"\d{1,3}[A-Za-z]{1,2}", term):  # an amount and its unit
        return True
    letters = sum(char.isalpha() for char in term)
    return letters <= 2 and len(_OPERATORS.sub("", term)) <= 3


def _belong_together(between: str, first: _Verdict, second: _Verdict, ends_value: str) -> bool:
    if _Verdict.UNKNOWN not in (first, second) or set(between) & {*ends_value, *"'\"\n"}:
        return False
    is_prose = first is second and bool(re.fullmatch(r"[\w ,.-]* [\w ,.-]*", between))
    return is_prose or not re.search(r"[\w\s]", between)
