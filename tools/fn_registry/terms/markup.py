"""Which lines of code are markup, by which components resemble each other. Hook path.

Lines are given without their indents.
"""

import re

_STARTS = ("<", "return <", "return (<")
_CLOSING_BRACKETS = (")", ");", "};", "}")
_CLOSING_QUOTES = ("`", "`;", '"""')
_COMPONENT_SCRIPTS = ("<script setup", "<script lang", "<script>")  # of Vue and Svelte
# An attribute, a tag's end, or an expression between tags: no statement is written like that.
_ONLY_INSIDE = r"""[:@]?[\w:.-]+=["'{]|/?>$|</|\{/\*|\)+\}$|\{[\w!(].*(?:&&|\?|\.map\()"""
_OPENING_TAG = r"(?<![\w<])<[A-Za-z>]"


def may_be_in(text: str, is_script: bool) -> bool:
    """`is_script` is for JavaScript and its kin, where an edit may hold no tag's end."""
    return "</" in text or "/>" in text or (is_script and ("={" in text or '="' in text))


def rows(lines: list[str], is_excerpt: bool = False) -> set[int]:
    """Their places in the list. An excerpt of a script may begin in the middle of a tag."""
    first = _rest_of_element(lines) if is_excerpt else 0
    found, in_markup, depth = set(range(first)), False, 0
    for at, line in enumerate(lines[first:], first):
        if not in_markup and line.startswith(_STARTS) and line[1:2] not in "-=< ":
            in_markup, depth, line = True, 0, line[line.index("<") :]
        if not in_markup:
            continue
        # A bracket that a handler or a condition opened inside the markup does not end it.
        depth += line.count("(") + line.count("{") - line.count(")") - line.count("}")
        is_closed = line in _CLOSING_QUOTES or (depth < 0 and line in _CLOSING_BRACKETS)
        if not is_closed:
            found.add(at)
        is_last = depth <= 0 and line.endswith((">;", ">);"))
        in_markup = not (is_closed or is_last or line.startswith(_COMPONENT_SCRIPTS))
    return found


def _rest_of_element(lines: list[str]) -> int:
    """How many lines at the start belong to markup that was opened before them."""
    for line in lines:
        if re.match(_ONLY_INSIDE, line):
            break
        if "<" in line and re.search(_OPENING_TAG, line):
            return 0
    else:
        return 0
    for at, line in enumerate(lines[1:], 1):
        is_returned = line in (")", ");") and lines[at - 1].endswith(">")
        if is_returned and lines[at + 1 : at + 2] in (["}"], ["};"]):
            return at
    return len(lines)
