"""The one reader of source files. It loses nothing, so a file can be written back. Hook path."""

from __future__ import annotations

import codecs
import re

MAX_SOURCE_BYTES = 2_000_000

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Python and Ruby take the encoding from a comment on one of the first two lines.
_DECLARATION = rb"(?:[^\r\n]*(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
_DECLARATION_BYTES = 400
_BINARY_PROBE_CHARS = 8000  # as far as git looks for a NUL


class Source:
    """A file's bytes, and the text that they spell.

    `exact` has the file's own line ends and undecodable bytes, and `encode` turns it, edited or
    not, back into bytes. `text` is for reading: the same for any way of saving the same code.
    """

    __slots__ = ("data", "encoding", "exact", "mark")

    def __init__(self, data: bytes) -> None:
        self.data = data
        marked = (pair for pair in _MARKS if data.startswith(pair[0]))
        try:
            self.mark, self.encoding = next(marked, None) or (b"", _declared_encoding(data))
            self.exact = data[len(self.mark) :].decode(self.encoding, self._errors)
        except (LookupError, ValueError):  # it is not in the encoding that it claims
            self.mark, self.encoding = b"", "utf-8"
            self.exact = data.decode(self.encoding, "surrogateescape")

    @classmethod
    def of_file(cls, path: str, limit: int = MAX_SOURCE_BYTES) -> Source:
        with open(path, "rb") as file:
            return cls(file.read(limit))

    @property
    def text(self) -> str:
        """With "\\n" line ends. A byte that its encoding does not have is read as Windows-1252."""
        text = self.exact
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        try:
            text.encode()  # much quicker than searching for such a byte
        except UnicodeEncodeError:
            return re.sub("[\ud800-\udfff]", _as_legacy, text)
        return text

    @property
    def is_binary(self) -> bool:
        return "\0" in self.exact[:_BINARY_PROBE_CHARS]

    def encode(self, exact: str) -> bytes:
        return self.mark + exact.encode(self.encoding, self._errors)

    @property
    def _errors(self) -> str:
        """The handler that gives back, when encoding, what it could not decode."""
        return (
            "surrogatepass" if self.encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
        )


def _declared_encoding(data: bytes) -> str:
    head = data[:_DECLARATION_BYTES]
    # ASCII reads the same in every encoding that such a comment can name.
    found = re.match(_DECLARATION, head) if b"coding" in head and not data.isascii() else None
    name = found[1].decode() if found else "utf-8"
    return name if "#".encode(name) == b"#" else "utf-8"


def _as_legacy(stray: re.Match[str]) -> str:
    return bytes([ord(stray[0]) & 0xFF]).decode("cp1252", "replace")
