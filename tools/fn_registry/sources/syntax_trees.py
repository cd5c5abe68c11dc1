"""What the readers built on tree-sitter share."""

from tree_sitter import Node

from fn_registry.sources.tree import UnparsableError

MAX_SIGNATURE = 400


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
    lines = (line.partition(" //")[0].strip() for line in header.split("\n"))
    text = " ".join(line for line in lines if not line.startswith(("//", "/*", "*  ", "* ", "*/")))
    text = " ".join(text.split()).replace("( ", "(").replace(", )", ")").replace(" )", ")")
    text = text.replace(", }", " }").replace("; }", " }")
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


def syntax_error(root: Node, path: str) -> UnparsableError:
    node = root
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    problem = f"{node.type} is missing" if node.is_missing else "invalid syntax"
    return UnparsableError(f"does not parse: {problem}", path, first_line(node))
