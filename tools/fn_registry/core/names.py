"""Names from source code and folders, respelt to be fit for an id."""

import re
import unicodedata
import zlib

# parseURL, URLParser and parseURLs each have one boundary; IPv6 has none.
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\b|s[A-Z_]|v\d)[a-z])")
_OTHER = re.compile(r"[^a-z0-9]+")


def snake_case(symbol: str) -> str:
    return slug(symbol if symbol.islower() else _WORD_START.sub("_", symbol))


def slug(text: str) -> str:
    """`text` in [a-z0-9_], never empty."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    words = _OTHER.sub("_", plain.lower()).strip("_")
    # A name with no Latin letter still needs a spelling that is the same on every machine.
    return words or f"u{zlib.crc32(ascii(text).encode()):08x}"
