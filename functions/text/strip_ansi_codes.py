import re

_ESCAPE = re.compile(
    r"""
    \x1b (?:
        \[ [0-?]* [ -/]* [@-~]                        # colours and cursor movement
      | [\]PX^_] [^\x07\x1b\n]* (?: \x07 | \x1b\\ )   # window titles and hyperlinks
      | [ -/]* [0-~]                                  # character sets and other short escapes
    )
    """,
    re.VERBOSE,
)


def strip_ansi_codes(text: str) -> str:
    """Remove colours and other terminal escape sequences from text."""
    return _ESCAPE.sub("", text)
