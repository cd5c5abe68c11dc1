"""Keeps a repository's text from steering a terminal or hiding from a reader. Hook path."""

# C0 and C1 controls, line separators, and the marks that reorder what follows them.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_TO_SPACES = {code: " " for code in _CONTROLS if chr(code) not in "\t\n"}


def without_controls(text: str) -> str:
    """`text` with a space for each control character but tabs and line feeds."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_TO_SPACES)


def is_nameable(path: str) -> bool:
    """Whether a path can stand in a page or a command: UTF-8, with no control character."""
    return path.isprintable() or not any(
        ord(char) in _CONTROLS or "\ud800" <= char <= "\udfff" for char in path
    )


def spelt_out(path: str) -> str:
    """A path for a message, with escapes if it is not nameable."""
    return path if is_nameable(path) else repr(path.encode(errors="surrogateescape"))[2:-1]
