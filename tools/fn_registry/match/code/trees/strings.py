"""What a string says, whichever quotes it has. Hook path."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

_OPENING = re.compile(rb"""([\w@$#]*)(\"\"\"|'''|["'`])""")
_TEXT = (
    "content",
    "fragment",
    "escape_sequence",
    "_start",
    "_end",
    "_quote",
    "escape_interpolation",
)
_ONLY_ABOUT_ESCAPES = str.maketrans("", "", "rf#$@")


class Quoted:
    def __init__(self, node: Node, source: bytes, has_quotes: bool) -> None:
        self.start, self.end = node.start_byte, node.end_byte
        self.holes = [part for part in node.named_children if not part.type.endswith(_TEXT)]
        self._prefix = self._quote = ""
        self._is_markup = node.type == "jsx_text"
        opening = _OPENING.match(source, self.start, self.end)
        if has_quotes and opening and node.type.endswith(("string", "literal", "expression")):
            closing = source.rfind(opening[2], opening.end(), self.end)
            if closing >= 0 and not source[closing + len(opening[2]) : self.end].strip(b"#"):
                self.start, self.end = opening.end(), closing
                self._prefix, self._quote = opening[1].decode(), opening[2].decode()
        if node.type == "template_string" and node.parent and "call" in node.parent.type:
            self._prefix = "r"  # its tag sees the escapes

    def meaning(self, text: str, quotes_differ: bool) -> str:
        """A stretch of its text, with as much of its quoting as bears on that."""
        if self._is_markup:
            return re.sub(r"\s*\n\s*", " ", re.sub(r"\A\s*\n\s*|\s*\n\s*\Z", "", text))
        prefix, quote = self._prefix, self._quote if quotes_differ else ""
        prefix = prefix if quotes_differ else prefix.lower().replace("u", "")
        if "\\" in text and not quotes_differ and "r" not in prefix:
            text = re.sub(r"""\\(["'`])|(\\.)""", r"\1\2", text)
        if "\\" in text or "\n" in text or (quote and quote[0] in text):
            return f"{prefix}{quote}'{text}"
        if "{" not in text and "}" not in text:
            prefix = prefix.translate(_ONLY_ABOUT_ESCAPES)
        return f"{prefix}'{text}"
