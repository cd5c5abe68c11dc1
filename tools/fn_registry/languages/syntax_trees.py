"""What the readers built on tree-sitter share."""

import re

from tree_sitter import Node

from fn_registry.core.tree import UnparsableError

MAX_SIGNATURE = 400

_CLOSERS = (")", "]", "}", '"', "'", "`")
# A line break that separates two members of a type, where semicolons are left out.
_IMPLIED_SEMICOLON = re.compile(r"""(?<=[\w\]>}'"])(?<!=>)\n(?=(?:readonly )?\w+\??[:(])""")


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    return node.end_point[0] + 1


def one_line(header: str) -> str:
    """A declaration's header, however a formatter has wrapped it."""
    lines = (line.partition(" // ")[0].strip() for line in header.split("\n"))
    text = "\n".join(line for line in lines if not f"{line} ".startswith(("//", "/*", "* ", "*/")))
    text = " ".join(_IMPLIED_SEMICOLON.sub("; ", text).split())
    for wrapped, plain in (("( ", "("), (", )", ")"), (" )", ")"), (", }", " }"), ("; }", " }")):
        text = text.replace(wrapped, plain)
    return text if len(text) <= MAX_SIGNATURE else text[: MAX_SIGNATURE - 1] + "…"


def comment_above(siblings: list[Node], index: int) -> list[str]:
    """The comments that end just above `siblings[index]`, less their markers."""
    start = index
    while start and siblings[start - 1].type == "comment":
        comment = siblings[start - 1]
        is_trailing = start > 1 and last_line(siblings[start - 2]) == first_line(comment)
        if is_trailing or last_line(comment) < first_line(siblings[start]) - 1:
            break
        start -= 1
    return [line for comment in siblings[start:index] for line in comment_lines(comment)]


def comment_lines(comment: Node) -> list[str]:
    text = text_of(comment)
    if text.startswith("//"):
        return [text.lstrip("/")]
    return [line.strip().lstrip("*") for line in text[2:-2].split("\n")]


def check_syntax(root: Node, path: str) -> None:
    """Raise for a half-written file, but not for what a grammar is merely too old to know.

    Such a gap shows as a small error inside one statement, with its brackets in order.
    """
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_missing and node.type in _CLOSERS:
            raise UnparsableError(
                f"does not parse: a {node.type} is missing", path, first_line(node)
            )
        if node.is_error and not _is_contained(node, root):
            raise UnparsableError("does not parse: invalid syntax", path, first_line(node))
        pending += [child for child in reversed(node.children) if child.has_error]


def _is_contained(error: Node, root: Node) -> bool:
    text = text_of(error)
    is_balanced = all(
        text.count(opener) == text.count(closer) for opener, closer in ("()", "[]", "{}")
    )
    return is_balanced and "\n" not in text and root not in (error, error.parent)
