"""How a file is laid out, by its own text and the settings of prettier or biome."""

import re
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import pairwise

from tree_sitter import Node

from fn_registry.languages.javascript.packages import without_comments
from fn_registry.languages.shared.syntax_trees import ancestors, text_of
from fn_registry.refactor.javascript import outline
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.splices import Splice

_CONFIGS = (
    *(f".prettierrc{end}" for end in ("", ".json", ".json5", ".yaml", ".yml", ".toml")),
    *(
        f"{n}.{end}"
        for n in (".prettierrc", "prettier.config")
        for end in ("js", "cjs", "mjs", "ts")
    ),
    *("biome.json", "biome.jsonc", ".oxfmtrc.json"),
)
_FORMATTERS_WIDTH = 80
_FREE_WIDTH = 120  # where no formatter sets one
_ENDED = (*outline.VARIABLES, "import_statement", "expression_statement", "return_statement")


@dataclass(frozen=True)
class Style:
    quote: str
    semicolon: str
    indent: str
    padding: str  # inside braces
    last_comma: str  # after the last item of a list in braces that has a line for each
    last_argument_comma: str
    width: int
    tab_width: int
    is_formatted: bool

    def fits(self, line: str) -> bool:
        return len(line.expandtabs(self.tab_width)) <= self.width

    def quoted(self, text: str) -> str:
        return f"{self.quote}{text}{self.quote}"

    def braced(self, before: str, items: list[str], after: str, is_broken: bool = False) -> str:
        """On one line if it fits. A formatter never breaks the import of one plain name."""
        line = f"{before}{{{self.padding}{', '.join(items)}{self.padding}}}{after}"
        is_single = len(items) == 1 and before in ("import ", "import type ", "export ")
        if not is_broken and (self.fits(line) or (is_single and " as " not in items[0])):
            return line
        lines = ",\n".join(self.indent + item for item in items)
        comma = "" if items[-1].startswith("...") else self.last_comma
        return f"{before}{{\n{lines}{comma}\n}}{after}"

    def called(self, before: str, items: list[str], after: str, margin: str = "") -> str:
        """Parameters or arguments, each on a line of its own."""
        lines = ",\n".join(margin + self.indent + item for item in items)
        is_rest = items[-1].startswith("...") and not margin
        return f"{before}(\n{lines}{'' if is_rest else self.last_argument_comma}\n{margin}){after}"


def of(draft: Draft, module: Outline) -> Style:
    config, text = _config(draft, module.path), without_comments(module.file.text)

    def option(names: str) -> str:
        found = re.search(rf"""\b(?:{names})["']?\s*[:=]\s*["']?(\w+)""", config or "")
        return found[1] if found else ""

    quote = re.search(r"""(?:from |require\(|^import |^(?=.use ))(["'])""", text, re.MULTILINE)
    is_single = option("singleQuote|quoteStyle") in ("true", "single")
    by_count = "'" if is_single or text.count("'") > text.count('"') else '"'
    indent = re.search(r"[{(]\n(\t| +)\S", text)
    width, tab_width = option("printWidth|lineWidth"), option("tabWidth|indentWidth")
    width = width or _editor_width(draft, module.path)
    commas = option("trailingCommas?") or ("all" if config is not None else "")
    has_commas = commas != "none" if commas else bool(re.search(r",\n\s*[}\]]", text))
    is_tight = re.search(r"(?m)^(?:import|const|export) \{[\w$]", text)
    return Style(
        quote=quote[1] if quote else by_count,
        semicolon=";" * _has_semicolons(module, option("semi|semicolons")),
        indent=indent[1] if indent else "  ",
        padding="" if is_tight or option("bracketSpacing") == "false" else " ",
        last_comma="," * has_commas,
        last_argument_comma="," * (commas == "all"),
        width=_FREE_WIDTH
        if config is None
        else int(width if width.isdigit() else _FORMATTERS_WIDTH),
        tab_width=int(tab_width) if tab_width.isdigit() else 2,
        is_formatted=config is not None,
    )


def _config(draft: Draft, path: str) -> str | None:
    """The text of the formatter's settings; None without a formatter."""
    if found := draft.nearest(path, *_CONFIGS):
        return re.split(r"""\n\s*["']?overrides\b""", draft.text(found))[0]
    while path := draft.nearest(path, "package.json"):
        if settings := draft.json(path).get("prettier"):
            return str(settings).replace("True", "true").replace("False", "false")
        if '"prettier"' in draft.text(path):
            return ""
        path = path.rpartition("/")[0]
    return None


def _editor_width(draft: Draft, path: str) -> str:
    width, applies = "", False
    for line in draft.text(draft.nearest(path, ".editorconfig")).split("\n"):
        if line.startswith("["):
            suffix, pattern = path.rpartition(".")[2], line.strip("[] ")
            applies = fnmatch(path, pattern) or bool(re.search(rf"[{{,]{suffix}[,}}]", pattern))
        elif applies and line.startswith("max_line_length"):
            width = line.partition("=")[2].strip()
    return width


def _has_semicolons(module: Outline, option: str) -> bool:
    statements = [outline.inner(node) for node in module.statements]
    bodies = (node.child_by_field_name("body") for node in statements)
    statements += [node for body in bodies if body for node in body.named_children]
    ends = [text_of(node).endswith(";") for node in statements if node.type in _ENDED]
    return 2 * sum(ends) >= len(ends) if ends else option not in ("false", "asNeeded")


def lines_around(module: Outline, node: Node) -> tuple[str, str]:
    """The text before a node on its first line, and after it on its last."""
    start = splices.line_start(module.file, node.start_byte)
    end = splices.line_end(module.file, node.end_byte) - 1
    return module.source[start : node.start_byte].decode(), module.source[
        node.end_byte : end
    ].decode()


def with_item(module: Outline, style: Style, braces: Node, item: str) -> list[Splice]:
    """In its place if the list is sorted, else last."""
    nodes = outline.items(braces)
    texts = [text_of(node) for node in nodes]
    keys = [text.removeprefix("type ").lower() for text in texts]
    is_sorted = keys == sorted(keys) and (len(keys) > 1 or braces.type != "object")
    at = sum(key < item.removeprefix("type ").lower() for key in keys) if is_sorted else len(keys)
    if not (nodes and _has_a_line_for_each(braces)):
        return [_relisted(module, style, braces, [*texts[:at], item, *texts[at:]])]
    margin = lines_around(module, nodes[0])[0]
    if at < len(nodes):
        first = [*splices.comments_above(module.file, nodes[at]), nodes[at]][0]
        return [Splice.at(splices.line_start(module.file, first.start_byte), f"{margin}{item},\n")]
    end = nodes[-1].end_byte
    has_comma = module.source.startswith(b",", end)
    line = Splice.at(splices.line_end(module.file, end), f"{margin}{item}{',' * has_comma}\n")
    return [line] if has_comma else [Splice.at(end, ","), line]


def without_item(module: Outline, style: Style, braces: Node, item: Node) -> Splice:
    texts = [text_of(node) for node in outline.items(braces) if node != item]
    has_comments = len(texts) + 1 < braces.named_child_count
    is_by_hand = has_comments or not style.is_formatted
    if not (is_by_hand and _has_a_line_for_each(braces)):
        return _relisted(module, style, braces, texts)
    start = splices.line_start(module.file, item.start_byte)
    return Splice(start, splices.line_end(module.file, item.end_byte))


def _has_a_line_for_each(braces: Node) -> bool:
    parts = [braces.children[0], *outline.items(braces), braces.children[-1]]
    return all(a.end_point[0] < b.start_point[0] for a, b in pairwise(parts))


def _relisted(module: Outline, style: Style, braces: Node, texts: list[str]) -> Splice:
    before, after = lines_around(module, braces)
    code = re.sub(r"\s+//.*", "", after)
    comments = [text_of(node) for node in braces.named_children if node.type == "comment"]
    whole = style.braced(before, texts, code)
    kept = "".join(f" {c}\n" if c.startswith("//") else f" {c}" for c in comments)
    return Splice.over(braces, "{" + kept + whole[len(before) + 1 : len(whole) - len(code)])


def is_verbatim(node: Node) -> bool:
    """A string of several lines, whose layout is part of its value."""
    return node.type.endswith("string") and node.start_point[0] < node.end_point[0]


def survives_renaming(module: Outline, style: Style, uses: list[Node], growth: int) -> bool:
    """Whether a formatter would break and join the lines as they are."""
    if not (style.is_formatted and growth):
        return True
    for use in uses:
        around = [use, *ancestors(use)]
        for node in () if any(map(is_verbatim, around)) else around:
            if node.type in ("statement_block", "program", "class_body"):
                break
            before, after = lines_around(module, node)
            inside = sum(node.start_point[0] <= u.start_point[0] <= node.end_point[0] for u in uses)
            rest = re.sub(r",?\n\s*(?=[)\]])|(?<=[(\[])\n\s*|\n\s*(?=\??\.)", "", text_of(node))
            line = before + re.sub(r",?\n\s*(?=\})|\n\s*", " ", rest) + after
            length, slack = len(line.expandtabs(style.tab_width)), 4 * (b"\n" in (node.text or b""))
            low, high = sorted((length, length + growth * inside))
            if low - slack <= style.width < high + slack:
                return False
    return True
