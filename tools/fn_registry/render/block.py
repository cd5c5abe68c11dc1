"""The block in CLAUDE.md and AGENTS.md."""

import posixpath
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from fn_registry.core import escaping
from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.render import formatters, memory, pinned, ranking, record, templates
from fn_registry.render.markers import BLOCK
from fn_registry.render.pages import INDEX_PAGE, Group
from fn_registry.render.ranking import Choice

MAX_CHARS = 6000

_TEMPLATE = "block.md.j2"
_FRESH_MARKER = "<!-- fn:new -->"
# The longest purpose and signature, from roomy to terse.
_WIDTHS = ((600, 400), (200, 160), (140, 110), (110, 80), (80, 60), (60, 44), (40, 30))
_WIDTHS_BESIDE_A_MAP = _WIDTHS[:-1]  # a bare name is not worth a line that says nothing


def read_choice(lines: list[str], functions: Mapping[str, Function]) -> Choice:
    """What an existing block lists."""
    known = record.Lines(functions)
    top, fresh = record.from_comments("top", lines), record.from_comments("new", lines)
    if top is None:
        marks = (n for n, line in enumerate(lines) if line.strip() == _FRESH_MARKER)
        split = next(marks, len(lines))
        top, fresh = known.listed(lines[:split]), known.listed(lines[split:])
    return Choice(top, fresh or [], list(known.mapped(lines)))


@dataclass(frozen=True)
class Block:
    env: templates.Environment
    functions: Mapping[str, Function]
    groups: list[Group]
    docs_dir: str  # "" without pages
    has_memory: bool
    pinned: list[str]

    def inside(self, choice: Choice, targets: list[str]) -> list[str]:
        """The text between the markers for each target. All of them list the same functions."""
        top = pinned.among(self._current(choice.top), self.pinned)
        fresh = [i for i in self._current(choice.fresh) if i not in top]
        del fresh[ranking.FRESH :]
        # One that a pin has pushed out keeps its name.
        further = (self.functions[i] for i in self._current([*choice.top, *choice.mapped]))
        mapped = [f for f in further if f.id not in (*top, *fresh) and self._lines.can_map(f)]
        del mapped[self._room(top, fresh, mapped, targets) :]
        while True:
            # Fitting starts afresh after each drop, so that reading the result back as the
            # choice gives the same text.
            texts = [self._fitted(top, fresh, mapped, target) for target in targets]
            if None not in texts:
                return [text or "" for text in texts]
            if not (last := self._last(top, fresh)):
                listed = "only the pinned functions" if top else "no function"
                message = f"gives over {MAX_CHARS:,} characters with {listed} listed; shorten it"
                raise FnError(message, _TEMPLATE)
            (top if last in top else fresh).remove(last)

    @cached_property
    def _lines(self) -> record.Lines:
        return record.Lines(self.functions)

    def _current(self, ids: Sequence[str]) -> list[str]:
        known = (self.functions[i] for i in dict.fromkeys(ids) if i in self.functions)
        return [f.id for f in known if not f.deprecated or f.id in self.pinned]

    def _room(
        self, top: list[str], fresh: list[str], mapped: list[Function], targets: list[str]
    ) -> int:
        """For how many names of the map."""

        def is_too_many(count: int) -> bool:
            tersest = (_WIDTHS_BESIDE_A_MAP[-1], False)
            return not all(self._text(top, fresh, mapped[:count], t, *tersest) for t in targets)

        return bisect_left(range(1, len(mapped) + 1), True, key=is_too_many)

    def _last(self, top: list[str], fresh: list[str]) -> str:
        """The line to drop: the last of the longest list."""
        free = [self.functions[i] for i in top if i not in self.pinned]
        commands = [function.id for function in free if ranking.is_typed(function)]
        helpers = [function.id for function in free if not ranking.is_typed(function)]
        return "".join(max(fresh, helpers, commands, key=len)[-1:])

    def _fitted(
        self, top: list[str], fresh: list[str], mapped: list[Function], target: str
    ) -> str | None:
        widths = _WIDTHS_BESIDE_A_MAP if mapped else _WIDTHS
        layouts = [*((each, True) for each in widths), (widths[-1], False)]
        return next(
            filter(None, (self._text(top, fresh, mapped, target, *lay) for lay in layouts)), None
        )

    def _text(
        self,
        top: list[str],
        fresh: list[str],
        mapped: list[Function],
        target: str,
        widths: tuple[int, int],
        lists_groups: bool,
    ) -> str | None:
        """None if it is too long."""
        folder = posixpath.dirname(target) or "."
        docs = self.docs_dir and quote(posixpath.relpath(self.docs_dir, folder))
        listed = [self.functions[function_id] for function_id in top]
        text = templates.render(
            self.env,
            _TEMPLATE,
            top=listed,
            commands=[function for function in listed if ranking.is_typed(function)],
            helpers=[function for function in listed if not ranking.is_typed(function)],
            fresh=[self.functions[function_id] for function_id in fresh],
            map_lines=_map_lines(mapped),
            needs_id=self._lines.needs_id,
            groups=self.groups if lists_groups else [],
            docs=docs,
            index_page=f"{docs}/{INDEX_PAGE}",
            memory=posixpath.relpath(memory.FILE, folder) if self.has_memory else "",
            purpose_width=widths[0],
            signature_width=widths[1],
            fresh_marker=_FRESH_MARKER,
        )
        text = text.rstrip("\n") + "\n"
        if templates.is_overridden(self.env, _TEMPLATE):
            text += record.comment("top", top) + record.comment("new", fresh)
        text = formatters.shielded(text)
        whole = BLOCK.around(text)
        # Counted as with CRLF, so that a Windows checkout gets the same lines.
        return text if len(whole) + whole.count("\n") <= MAX_CHARS else None


def _map_lines(mapped: list[Function]) -> list[str]:
    """The files in the order of their best names, which reading them back keeps."""
    names: dict[str, list[str]] = {}
    for function in mapped:
        names.setdefault(function.path, []).append(record.bare_name(function))
    return [f"- {escaping.code(path)}: {escaping.code(' '.join(n))}" for path, n in names.items()]
