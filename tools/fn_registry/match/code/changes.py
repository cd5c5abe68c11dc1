"""Reads a change: which functions and blocks it adds, and which lines it takes away. Hook path."""

from __future__ import annotations

from functools import cached_property

from fn_registry import languages
from fn_registry.match.code.difference import difference
from fn_registry.match.code.sources import parse
from fn_registry.terms import code_shape, code_text, code_words, markup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from fn_registry.core.action import Change
    from fn_registry.languages.shared.parsed import Definition, Parsed
    from fn_registry.store.code import Stored

_MOSTLY = 0.7  # of a definition's lines: with its header, that makes it new
_MAX_GAP = 2  # old lines between added ones, within one block
_PART_LINES = 24
_SHARED_SKETCH = 3

# Parts of the names that grammars give to top-level nodes which do nothing.
_DECLARATIONS = (
    *("import", "use_", "using", "include", "package", "comment", "attribute"),
    *("type", "struct", "interface", "enum", "class", "trait"),
)


class Added:
    """A new function or, unless `is_whole`, new lines in which a block may be a rewrite."""

    def __init__(self, path: str, scope: str, first: int, lines: list[str]) -> None:
        self.path = path
        self.scope = scope
        self.first = first  # the number of the first of `lines`
        self.lines = lines  # without comments and indents; some are empty
        self.line, self.end_line = first, first + len(lines) - 1
        self.is_whole = False
        self.symbol = self.name = self.kind = ""  # of the function, or of the one around the lines
        self.overrides = self.is_public = self.is_distinct = False
        self.header: set[str] = set()
        self.opening = ""  # the first line of a whole function
        self.distinct_lines: set[int] = set()  # just below a mark, or with one
        self.kept = ""  # the lines of that function which were there before

    @classmethod
    def of(cls, stored: Stored) -> Added:
        """A function of the index, as if it were new."""
        added = cls(stored.path, stored.scope, stored.line, stored.body.split("\n"))
        added.is_whole, added.end_line = True, stored.end_line
        added.symbol, added.name, added.kind = stored.symbol, stored.name, stored.kind
        added.overrides, added.header, added.terms = stored.overrides, stored.header, stored.terms
        added.sketch = stored.sketch
        return added

    @property
    def in_test(self) -> bool:
        return self.scope.endswith(code_text.IN_TEST)

    def is_apart_from(self, stored: Stored) -> bool:
        return stored.path != self.path or not (
            stored.line <= self.end_line and self.line <= stored.end_line
        )

    @cached_property
    def body(self) -> str:
        return code_text.body(self.lines)

    @cached_property
    def terms(self) -> set[str]:
        return set().union(*self.terms_by_line)

    @cached_property
    def terms_by_line(self) -> list[set[str]]:
        return list(map(code_words.terms, self.lines))

    @cached_property
    def sketch(self) -> set[str]:
        return code_shape.sketch(self.body) if self.is_whole else set()

    def has_shape_of(self, stored: Stored) -> bool:
        return len(self.sketch & stored.sketch) >= _SHARED_SKETCH

    def parts(self) -> list[set[str]]:
        """The terms of overlapping stretches, in which a short block is not drowned."""
        lines = list(filter(None, self.terms_by_line))
        starts = range(0, max(len(lines) - _PART_LINES // 2, 1), _PART_LINES * 3 // 4)
        return [set().union(*lines[at : at + _PART_LINES]) for at in starts]


class Outlined:
    """A definition in a file's new text, without the parse tree that it would keep in memory."""

    def __init__(self, definition: Definition, is_new: bool, gains_mark: bool) -> None:
        self.line, self.end_line = definition.line, definition.end_line
        self.is_new = is_new
        self.gains_mark = gains_mark  # this change adds its `fn:distinct`


class ChangedFile:
    def __init__(self, change: Change, by_others: Iterable[int] = ()) -> None:
        """The lines `by_others` count as if they had been there before."""
        self.change = change
        self.path = change.path
        self.added_lines, self.removed = difference(change.old, change.new)
        self.by_others = self.added_lines.intersection(by_others)
        self.added_lines -= self.by_others
        self.is_generated = self.has_errors = False  # known once `additions` is

    @property
    def parsed(self) -> Parsed | None:
        return parse(self.path, self.change.new, not self.change.whole)

    @property
    def functions(self) -> list[Definition]:
        found = self.parsed.definitions if self.parsed else []
        return [each for each in found if each.kind != "class"]

    @property
    def markup_lines(self) -> set[int]:
        """Their numbers, in a component."""
        text = self.change.new
        is_script = languages.family(languages.of_path(self.path)) == "js"
        if not (is_script and markup.may_be_in(text, is_script)):
            return set()
        lines = [line.strip() for line in text.split("\n")]
        return {at + 1 for at in markup.rows(lines, is_excerpt=not self.change.whole)}

    def defining(self, stored: Stored) -> Outlined | None:
        """The definition in the new text that the index has as `stored`, if it is unchanged."""
        same = self._outline.get((stored.name, hash(stored.body)), [])
        return min(same, key=lambda each: abs(each.line - stored.line), default=None)

    @cached_property
    def _outline(self) -> dict[tuple[str, int], list[Outlined]]:
        outline: dict[tuple[str, int], list[Outlined]] = {}
        for each in self.functions:
            if not each.is_test_case:
                key = each.name.rpartition(".")[2], hash(code_text.body(code_text.split(each)[2]))
                outline.setdefault(key, []).append(
                    Outlined(each, self.is_new(each), self._gains_mark(each))
                )
        return outline

    def _gains_mark(self, definition: Definition) -> bool:
        if not code_text.is_distinct(definition):
            return False
        before = parse(self.path, self.change.old, False)
        namesakes = (
            (d for d in before.definitions if d.symbol == definition.symbol) if before else ()
        )
        return not any(map(code_text.is_distinct, namesakes))

    def is_new(self, definition: Definition) -> bool:
        if definition.line not in self.added_lines:
            return False
        lines = definition.file.lines
        numbers = range(definition.line + 1, min(definition.end_line, len(lines)) + 1)
        telling = [number for number in numbers if len(lines[number - 1].strip()) > 3]
        return len(self.added_lines.intersection(telling)) >= _MOSTLY * len(telling)

    @cached_property
    def additions(self) -> list[Added]:
        found = sorted(self._additions(), key=lambda added: added.line)
        if found and code_text.DISTINCT in self.change.new and (file := self.parsed):
            marked = code_text.distinct_lines(file)
            for added in found:
                added.distinct_lines = marked
        return found

    def _additions(self) -> Iterator[Added]:
        if not self.added_lines:
            return
        self.is_generated = languages.is_generated(self.path, self.change.new)
        if self.is_generated or not (file := self.parsed):
            return
        self.has_errors = file.is_too_costly or bool(file.errors)
        spoken_for: set[int] = set()  # by the innermost definition
        for definition in reversed(self.functions):
            own = self.added_lines.intersection(range(definition.line, definition.end_line + 1))
            if own and not definition.is_test_case:
                yield from self._in_function(definition, own - spoken_for)
            spoken_for |= own
        if not file.is_test:
            yield from self._outside_functions(file, spoken_for)

    def _in_function(self, definition: Definition, numbers: set[int]) -> Iterator[Added]:
        header, first, lines = code_text.split(definition)
        scope = code_text.scope_of(definition.file, definition.in_test)
        if self.is_new(definition):
            whole = Added(self.path, scope, first, lines)
            whole.is_whole, whole.line, whole.end_line = True, definition.line, definition.end_line
            whole.header = code_words.terms(f"{definition.name} {header}")
            whole.opening = definition.file.lines[definition.line - 1].strip()
            whole.is_public = definition.visibility == "public"
            found = [whole]
        else:
            found = list(self._runs(scope, first, lines, numbers))
        kept = "\n".join(line for at, line in enumerate(lines, first) if at not in self.added_lines)
        for each in found:
            each.kept, each.is_distinct = kept, code_text.is_distinct(definition)
            each.symbol, each.name = definition.symbol, definition.name
            each.kind, each.overrides = definition.kind, definition.overrides
            yield each

    def _outside_functions(self, file: Parsed, spoken_for: set[int]) -> Iterator[Added]:
        """A script's statements, a handler passed to a call, or an edit inside some function."""
        if self.change.whole:
            numbers = {
                row + 1
                for node in file.top
                if not any(word in node.type for word in _DECLARATIONS)
                for row in range(node.start_point[0], node.end_point[0] + 1)
            }
            for each in file.definitions:
                numbers.difference_update(range(each.first_line, each.end_line + 1))
        else:
            numbers = self.added_lines - spoken_for
        if numbers := numbers & self.added_lines:
            first = min(numbers)
            text = "\n".join(file.lines[first - 1 : max(numbers)])
            lines = code_text.cleaned(file, text, is_excerpt=not self.change.whole)
            yield from self._runs(code_text.scope_of(file, False), first, lines, numbers)

    def _runs(self, scope: str, first: int, lines: list[str], numbers: set[int]) -> Iterator[Added]:
        runs: list[list[int]] = []
        gap = _MAX_GAP + 1
        for at, line in enumerate(lines):
            if line and at + first in numbers:
                if gap > _MAX_GAP:
                    runs.append([at, at])
                runs[-1][1], gap = at, 0
            elif line:
                gap += 1
        for start, end in runs:
            yield Added(self.path, scope, first + start, lines[start : end + 1])
