"""The block in CLAUDE.md and AGENTS.md."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

import jinja2

from fn_registry.core.errors import FnError
from fn_registry.core.function import Function
from fn_registry.render import formatters, memory, ranking, record, templates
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
    env: jinja2.Environment
    functions: Mapping[str, Function]
    groups: list[Group]
    docs_dir: str
    has_memory: bool

    def inside(self, choice: Choice, targets: list[str]) -> list[str]:
        """The text between the markers for each target. All of them list the same functions."""
        top = [i for i in dict.fromkeys(choice.top) if i in self.functions][: ranking.TOP]
        fresh = [i for i in dict.fromkeys(choice.fresh) if i in self.functions and i not in top]
        del fresh[ranking.FRESH :]
        while True:
            # Fitting starts afresh after each drop, so that reading the result back as the
            # choice gives the same text.
            texts = [self._fitted(top, fresh, target) for target in targets]
            if None not in texts:
                return [text or "" for text in texts]
            if not top and not fresh:
                message = f"gives over {MAX_CHARS:,} characters with no function listed; shorten it"
                raise FnError(message, _TEMPLATE)
            (top if len(top) > len(fresh) else fresh).pop()

    def _fitted(self, top: list[str], fresh: list[str], target: str) -> str | None:
        folder = posixpath.dirname(target) or "."
        docs = quote(posixpath.relpath(self.docs_dir, folder))
        for widths, list_groups in [*((w, True) for w in _WIDTHS), (_WIDTHS[-1], False)]:
            text = templates.render(
                self.env,
                _TEMPLATE,
                top=[self.functions[function_id] for function_id in top],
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
