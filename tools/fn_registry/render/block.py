"""The block in CLAUDE.md and AGENTS.md."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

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


def read_lists(lines: list[str]) -> tuple[list[str], list[str]]:
    """The top and the fresh ids of an existing block."""
    top, fresh = record.from_comments("top", lines), record.from_comments("new", lines)
    if top is not None:
        return top, fresh or []
    split = next((n for n, line in enumerate(lines) if line.strip() == _FRESH_MARKER), len(lines))
    return record.visible("[-*]", lines[:split]), record.visible("[-*]", lines[split:])


@dataclass(frozen=True)
class Block:
    env: templates.Environment
    functions: Mapping[str, Function]
    groups: list[Group]
    docs_dir: str
    has_memory: bool
    pinned: list[str]

    def inside(self, choice: Choice, targets: list[str]) -> list[str]:
        """The text between the markers for each target. All of them list the same functions."""
        top = pinned.among(self._current(choice.top), self.pinned)
        fresh = [i for i in self._current(choice.fresh) if i not in top]
        del fresh[ranking.FRESH :]
        while True:
            # Fitting starts afresh after each drop, so that reading the result back as the
            # choice gives the same text.
            texts = [self._fitted(top, fresh, target) for target in targets]
            if None not in texts:
                return [text or "" for text in texts]
            if not (last := self._last(top, fresh)):
                listed = "only the pinned functions" if top else "no function"
                message = f"gives over {MAX_CHARS:,} characters with {listed} listed; shorten it"
                raise FnError(message, _TEMPLATE)
            (top if last in top else fresh).remove(last)

    def _current(self, ids: Sequence[str]) -> list[str]:
        known = (self.functions[i] for i in dict.fromkeys(ids) if i in self.functions)
        return [f.id for f in known if not f.deprecated or f.id in self.pinned]

    def _last(self, top: list[str], fresh: list[str]) -> str:
        """The line to drop: the last of the longest list."""
        free = [self.functions[i] for i in top if i not in self.pinned]
        commands = [function.id for function in free if ranking.is_typed(function)]
        helpers = [function.id for function in free if not ranking.is_typed(function)]
        return "".join(max(fresh, helpers, commands, key=len)[-1:])

    def _fitted(self, top: list[str], fresh: list[str], target: str) -> str | None:
        folder = posixpath.dirname(target) or "."
        docs = quote(posixpath.relpath(self.docs_dir, folder))
        listed = [self.functions[function_id] for function_id in top]
        for widths, list_groups in [*((w, True) for w in _WIDTHS), (_WIDTHS[-1], False)]:
            text = templates.render(
                self.env,
                _TEMPLATE,
                top=listed,
                commands=[function for function in listed if ranking.is_typed(function)],
                helpers=[function for function in listed if not ranking.is_typed(function)],
                fresh=[self.functions[function_id] for function_id in fresh],
                groups=self.groups if list_groups else [],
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
            if len(whole) + whole.count("\n") <= MAX_CHARS:
                return text
        return None
