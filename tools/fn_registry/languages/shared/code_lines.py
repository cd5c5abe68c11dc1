"""Strips comments from code without parsing it, as formatters lay them out. Hook path."""

from fn_registry import languages

_OF_ANY_LANGUAGE = ("//", "#")


def without_comments(text: str, lang: str) -> list[str]:
    """The lines of `text`, each without its indent and its comment."""
    language = languages.get(lang)
    marks = language.line_comments if language else _OF_ANY_LANGUAGE
    has_blocks = language is None or language.block_comment is not None
    starts = (*marks, "/*", "* ", "*/") if has_blocks else marks
    # One space may be inside a string: "a # b". Formatters put two before a `#`.
    trailing = "  # " if marks[0] == "#" else f" {marks[0]} "
    lines = (line.strip() for line in text.split("\n"))
    return [
        "" if line.startswith(starts) or line == "*" else line.partition(trailing)[0].rstrip()
        for line in lines
    ]
