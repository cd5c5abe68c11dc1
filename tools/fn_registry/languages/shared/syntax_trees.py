"""Small questions about nodes and the lines around them. Hook path."""

from __future__ import annotations

import re

from fn_registry.languages.shared.code_lines import without_comments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tree_sitter import Node

    from fn_registry.languages.shared.language import Language

MAX_SIGNATURE = 400

_CLOSERS = (")", "]", "}", '"', "'", "`")
# A line break that separates two members of a type, where semicolons are left out.
_IMPLIED_SEMICOLON = r"""(?<=[\w\]>}'"])(?<!=>)\n(?=(?:readonly )?\w+\??[:(])"""
_MAX_COMMENT_LINES = 300


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def child(node: Node, *types: str) -> Node | None:
    """The first child of one of these types, named or not."""
    return next((each for each in node.children if each.type in types), None)


def ancestors(node: Node) -> list[Node]:
    """From its parent out to the root."""
    found = []
    while parent := node.parent:
        found.append(node := parent)
    return found


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def one_line(header: str, lang: str = "js") -> str:
    """A declaration's header, however a formatter has wrapped it."""
    text = "\n".join(filter(None, without_comments(header, lang)))
    if lang == "js" and "\n" in text:
        text = re.sub(_IMPLIED_SEMICOLON, "; ", text)
    text = " ".join(text.split())
    for wrapped, plain in (("( ", "("), (", )", ")"), (" )", ")"), (", }", " }"), ("; }", " }")):
        text = text.replace(wrapped, plain)
    return text if len(text) <= MAX_SIGNATURE else text[: MAX_SIGNATURE - 1] + "…"


def comment_above(lines: list[str], index: int, language: Language) -> list[str]:
    """The comments that end just above `lines[index]`, less their markers."""
    found: list[str] = []
    opener, closer = language.block_comment or ("", "")
    lowest = max(0, index - _MAX_COMMENT_LINES)
    while index > lowest:
        line = lines[index - 1].lstrip()
        if line.startswith(language.line_comments):
            index -= 1
            found.append(line.lstrip(line[0]))
        elif closer and line.rstrip().endswith(closer):
            start = index - 1
            while start > lowest and opener not in _outside_text(lines[start]):
                start -= 1
            if not lines[start].lstrip().startswith(opener):  # it trails some code
                break
            found += reversed(comment_lines("\n".join(lines[start:index]).strip()))
            index = start
        else:
            break
    return found[::-1]


def _outside_text(line: str) -> str:
    """A line that goes on with ` * ` opens no comment, even if it says `src/*`."""
    return "" if line.lstrip().startswith("*") else line


def comment_lines(comment: str) -> list[str]:
    if not comment.startswith("/*"):
        return [comment.lstrip(comment[0])]
    return [line.strip().lstrip("*") for line in comment[2:-2].split("\n")]


def opening_comment(top: list[Node]) -> list[str]:
    """The comments that follow a shebang, less their markers."""
    lines = []
    for node in top[1:]:
        if node.type == "comment":
            lines += comment_lines(text_of(node))
        elif node.type != "php_tag":
            break
    return lines


def breaks(root: Node) -> list[Node]:
    """The errors that can hide a definition, unlike what a grammar is merely too old to know.

    Such a gap shows as a small error inside one statement, with its brackets in order.
    """
    found, pending = [], [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if (node.is_missing and node.type in _CLOSERS) or (node.is_error and not _is_small(node)):
            found.append(node)
        else:
            pending += [each for each in reversed(node.children) if each.has_error]
    return found


def _is_small(error: Node) -> bool:
    if first_line(error) != last_line(error):
        return False
    text, above = text_of(error), error.parent
    is_balanced = all(text.count(a) == text.count(b) for a, b in ("()", "[]", "{}"))
    return is_balanced and above is not None and above.parent is not None


def without_c_comments(text: str) -> str:
    """For the declarations at the top of a file, where no string holds the marks."""
    return re.sub(r"//.*|/\*(?s:.*?)(?:\*/|\Z)", " ", text)
