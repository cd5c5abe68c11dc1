"""Which comments belong to a declaration, and the better of two."""

import re

from tree_sitter import Node

from fn_registry.languages.shared.syntax_trees import text_of
from fn_registry.refactor.javascript.outline import Outline
from fn_registry.refactor.shared import splices
from fn_registry.refactor.shared.splices import Splice

_OF_THE_FILE = re.compile(
    r"""@(?:file|fileoverview|module|license|preserve|typedef|callback|import|flow|jsx\w*)\b
    |@(?:ts-(?:no)?check|packageDocumentation|\w+-environment)|copyright|SPDX-|licen[sc]ed\ under
    |^/\*!|^///\s*<|eslint-(?:disable|enable|env)(?!-next-line)|^/\*\s*(?:globals?|eslint)\s
    |biome-ignore-(?:all|start|end)|\#\s*(?:end)?region|\bMARK:|\bthis\ (?:file|module|script)\b
    |\busage:\s+(?:node|npx|tsx)\b|^//\s*[\w./-]+\.[cm]?[jt]sx?(?:$|:|\ [-\u2013\u2014])""",
    re.VERBOSE | re.IGNORECASE,
)
_RUNS_ON = re.compile(r"copyright|SPDX|licen|this |usage:|\.[cm]?[jt]sx?\b", re.IGNORECASE)
_HEADING = re.compile(
    r"""^/[/*]\s*(?:[-=*#~_─━═]{3,}|[─━═]{2}|--\ .*\ --$)|^/{4}|^/\*\*\s+(?:\*\s+)?[-=]{4}
    |^/[/*]+[\s*]*(?:\w+\ ){0,2}(?:helpers|utils|utilities|functions|constants|types)[\s*/]*$""",
    re.VERBOSE | re.IGNORECASE,
)
_FOR_A_TOOL = re.compile(r"eslint-|biome-|prettier-|@ts-|istanbul|[cv]8 ignore|__\w+__|@internal")
# It would not be true of the keeper, or not in its file.
_ABOUT_ITS_PLACE = re.compile(
    r"duplicat|\bcop(?:y of|ied)\b|mirror|\bsync with|\bsame as\b|inlined|\babove\b|\bbelow\b"
    r"|\{@link|@see|TODO|FIXME|exported",
    re.IGNORECASE,
)


def is_heading(comment: Node) -> bool:
    text = text_of(comment)
    return bool(_HEADING.search(text)) and not _OF_THE_FILE.search(text)


def own(module: Outline, statement: Node) -> list[Node]:
    """Those that go where the statement goes: no heading, licence or file-wide pragma."""
    found: list[Node] = []
    for comment in reversed(splices.comments_above(module.file, statement)):
        if _OF_THE_FILE.search(text := text_of(comment)) or is_heading(comment):
            # The lines of a licence run on, and only the first says what it is.
            runs_on = text.startswith("//") and _RUNS_ON.search(text)
            return [c for c in found if not (runs_on and text_of(c).startswith("//"))]
        found.insert(0, comment)
    return found


def start_of(module: Outline, statement: Node) -> int:
    return splices.line_start(module.file, [*own(module, statement), statement][0].start_byte)


def text_above(module: Outline, statement: Node) -> str:
    return "".join(f"{text_of(comment)}\n" for comment in own(module, statement))


def deletion(module: Outline, statement: Node) -> Splice:
    return splices.deletion(module.file, [*own(module, statement), statement][0], statement)


def better(theirs: Outline, keeper: Node, comment: str, renamed: dict[str, str]) -> list[Splice]:
    """Puts a copy's comment on the keeper if it says much more, with the keeper's names."""
    current = text_above(theirs, keeper)
    has_types = re.search(r"@(?:param|returns?|type|template) *\{", current)
    is_bound = _FOR_A_TOOL.search(comment + current) or _ABOUT_ITS_PLACE.search(comment)
    if has_types or is_bound or not splices.says_more(comment, current):
        return []
    tagged = r"(@param +(?:\{.*?\} +)?\[?|`|\b(?=[\w$]+\()|\b(?=[a-z]+[A-Z]))([\w$]+)"
    text = re.sub(tagged, lambda found: found[1] + renamed.get(found[2], found[2]), comment)
    end = splices.line_start(theirs.file, keeper.start_byte)
    return [Splice(start_of(theirs, keeper), end, text)]
