"""One word of a job as constant text, parameters, and what comes from the environment."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs import steps
from fn_registry.reports.jobs.script import VARIABLE, Word
from fn_registry.reports.masking import MASK

CONSTANT = 0.8  # the share of calls that must agree

_SEPARATORS = re.compile(r"([=:@,\s]+)")
_ADDRESS_SEPARATORS = re.compile(r"([=:@/?&]+)")
_PREFIX = re.compile(r"[\w.-]+(?:=|: )|\w+://[^/]+/?|")
_MASKED_DEFAULT = re.compile(rf"\$\{{(\w+):?[-=]{re.escape(MASK)}\}}")
_MOST_IN_A_WORD = 3  # parameters; with more, the word is one
_SHELL_WORDS = frozenset({"in", "do", "if", "for", "case", "time"})

Values = Mapping[int, str]  # by the number of the call


@dataclass(slots=True, eq=False)
class Parameter:
    name: str
    values: Values
    place: str  # in words, for the card


@dataclass(frozen=True, slots=True)
class Environment:
    name: str


Piece = str | Parameter | Environment


class Pieces:
    """Splits the words of one job, and names their parameters."""

    def __init__(self, taken: Iterable[str], known: Known | None) -> None:
        """With `known`, a name is taken from the recorded text only where that is harmless."""
        self.parameters: list[Parameter] = []
        self.secrets: list[str] = []  # the variables that stand for what was masked
        self.withheld_values: dict[str, Parameter] = {}
        self._taken, self._known = set(taken), known

    def of(self, word: Word, label: str, values: Values, is_address: bool) -> list[Piece] | None:
        """None if it stays as it was typed. `label` is its flag or key, if it has one."""
        is_url = is_address or bool(re.match(r"\w+://", word.text))
        if is_url and 2 * sum("?" in value for value in values.values()) < len(values):
            values = {call: value.partition("?")[0] for call, value in values.items()}
        usual = _usual(values)
        has_parts = is_address and "/" in word.text  # whose ids are parameters even if constant
        if usual is not None and not has_parts and not _is_computed(usual, word):
            if usual == word.text and word.raw and MASK not in usual and not _has_local(word):
                return None
            return self.literal(usual, label, word.expands, word.raw)
        return self._by_parts(word, label, values, is_url, is_address) or self._open_ended(
            word, label, values
        )

    def literal(self, text: str, label: str, expands: bool, raw: str = "") -> list[Piece]:
        """Constant text, but for its secrets and the variables that it names."""
        found: list[Piece] = []
        text = _MASKED_DEFAULT.sub(r"${\1}", text) if expands else text
        if raw.startswith("~/"):
            found, text = [Environment("HOME")], text[1:]
        pattern = f"{re.escape(MASK)}|{VARIABLE.pattern}" if expands else re.escape(MASK)
        at = 0
        for each in re.finditer(pattern, text):
            found.append(text[at : each.start()])
            if each[0] == MASK:
                found.append(self.secret(f"{label} {text[: each.start()]}"))
            elif (name := each[1] or each[2]).isupper():
                found.append(Environment(name))
            else:
                same = (p for p in self.parameters if p.place == f"`${name}`")
                found.append(next(same, None) or self.parameter(name, {}, f"`${name}`"))
            at = each.end()
        return [piece for piece in (*found, text[at:]) if piece != ""]

    def secret(self, before: str) -> Environment:
        assigned = re.search(r"\b([A-Z][A-Z0-9_]*)(?:=|:-)$", before)
        if assigned and assigned[1] != "PWD" and self._may_name(assigned[1]):
            name = assigned[1]
        else:
            is_password = re.search(r"(?i)pass|pwd|-[pu]\b|://[^/]*:$", before)
            name = _unused("PASSWORD" if is_password else "TOKEN", self.secrets)
        self.secrets += [name] * (name not in self.secrets)
        return Environment(name)

    def parameter(self, name: str, values: Values, place: str) -> Parameter:
        """Places that hold the same value in call after call are one parameter."""
        for known in self.parameters:
            shared = [known.values[call] == values[call] for call in values if call in known.values]
            if len(shared) > 1 and sum(shared) >= CONSTANT * len(shared):
                return known
        name = name if self._may_name(name) else ""
        name = "_".join(re.findall(r"[a-z][a-z0-9]*", name.lower()))[:30]
        if len(name) < 2 or name in _SHELL_WORDS:
            name = _kind(values)
        self._taken.add(name := _unused(name, self._taken))
        self.parameters.append(Parameter(name, values, place))
        return self.parameters[-1]

    def withheld(self, value: str, before: str, after: str) -> Parameter:
        """For constant text that may not be written. The others are the shell text around it."""
        if value not in self.withheld_values:
            before = " ".join(
                re.sub(r"""\\?["']""", "", before.rpartition("\n")[2]).split(" ")[-2:]
            )
            if before.endswith(("/", "=", ":", "@")):
                before = before.rpartition(" ")[2]
            values, option = {-1: value}, re.search(r"(?:^| )(--?[\w-]{3,}) $", before)
            name = option[1] if option else _name_after(before, values)
            name = "login" if after.startswith("@") else name
            tail = _tail(before)
            place = f"what follows `{tail}`" if re.search(r"\w", tail) else "an argument"
            self.withheld_values[value] = self.parameter(name, values, place)
        return self.withheld_values[value]

    def _may_name(self, name: str) -> bool:
        return not self._known or self._known.has_name(name.rstrip("=: "))

    def _by_parts(
        self, word: Word, label: str, values: Values, is_url: bool, is_address: bool
    ) -> list[Piece] | None:
        """Where nearly all values are built alike, as `host:80` and `host:81` are."""
        separators = _ADDRESS_SEPARATORS if is_url else _SEPARATORS
        split = {call: separators.split(value) for call, value in values.items()}
        frame = _usual({call: "\0".join(parts[1::2]) for call, parts in split.items()})
        alike = {call: parts for call, parts in split.items() if "\0".join(parts[1::2]) == frame}
        if not frame:
            return None
        first = next(iter(alike.values()))
        columns = [{call: parts[at] for call, parts in alike.items()} for at in range(len(first))]
        usual = [_usual(column) for column in columns]
        for at, text in enumerate(usual):
            is_computed = word.expands and "$(" in (text or "")
            if text and (is_computed or (is_address and steps.is_identifier(text))):
                usual[at] = None
        if usual.count(None) > _MOST_IN_A_WORD or not any(usual[::2]):
            return None
        found: list[Piece] = []
        before = ""
        for text, column in zip(usual, columns, strict=True):
            if text is None:
                found += self.literal(before, label, word.expands)
                place = f"what follows `{_tail(before)}`" if before else "the start of an argument"
                found.append(self.parameter(_name_after(before, column), column, place))
            before = "" if text is None else before + text
        return found + self.literal(before, label, word.expands)

    def _open_ended(self, word: Word, label: str, values: Values) -> list[Piece]:
        prefixes = {call: _prefix(value) for call, value in values.items()}
        prefix = _usual(prefixes) or ""
        rest = {call: v.removeprefix(prefix) for call, v in values.items() if v.startswith(prefix)}
        is_letters = bool(re.fullmatch(r"-[A-Za-z]{1,2}", label))  # `-rf` names nothing
        name = "page" if "://" in prefix else prefix or ("" if is_letters else label)
        where = " ".join(filter(None, [label, prefix]))
        place = f"what follows `{_tail(where)}`" if where else "an operand"
        place = "the rest of the URL" if "://" in prefix else place
        return [*self.literal(prefix, label, word.expands), self.parameter(name, rest, place)]


def _usual(values: Values) -> str | None:
    value, count = Counter(values.values()).most_common(1)[0]
    return value if count >= CONSTANT * len(values) else None


def _is_computed(usual: str, word: Word) -> bool:
    """`$(...)` that cannot be kept as typed: it holds a text of this one call, or a variable."""
    if not re.search(r"\$\(|\$\{\w+[^\w}]", usual) or not word.expands:
        return False
    is_one_off = "<<" in word.raw or MASK in word.raw or _has_local(word)
    return is_one_off or not word.raw or usual != word.text


def _has_local(word: Word) -> bool:
    return word.expands and bool(re.search(r"(?<!\\)\$\{?[a-z]", word.raw))


def _prefix(value: str) -> str:
    found = _PREFIX.match(value)
    return found[0] if found else ""


def _tail(text: str) -> str:
    return "/".join(" ".join(text.replace("`", "").split()).split("/")[-2:])[-30:]


def _name_after(before: str, values: Values) -> str:
    if before.endswith(":") and all(value.isdigit() for value in values.values()):
        return "port"
    if before.endswith(("://", "@")):
        return "host"
    last = re.search(r"(?<![\w.-])-*(?!v\d+/)([A-Za-z][\w-]*)(/|=|: )$", before)
    return (last[1].removesuffix("s") if last[2] == "/" else last[1]) if last else ""


def _kind(values: Values) -> str:
    kinds = (("url", r"\w+://.*"), ("number", r"\d+"), ("text", r"(?s).*\s.*"))
    for name, pattern in (*kinds, ("path", r".*/.*|.*\.\w{1,4}")):
        if 2 * sum(bool(re.fullmatch(pattern, value)) for value in values.values()) > len(values):
            return name
    return "value"


def _unused(name: str, taken: Iterable[str]) -> str:
    numbered = (f"{name}_{number}" for number in range(2, 10_000))
    return name if name not in taken else next(each for each in numbered if each not in taken)
