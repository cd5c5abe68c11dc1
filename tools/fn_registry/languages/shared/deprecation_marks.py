"""Reads a mark of deprecation from a doc comment or from attributes, and what follows it."""

import re
from collections.abc import Collection, Sequence

C_FAMILY = ("c", "cpp")

_IN_C = (
    r"\[\[[^\]]*?\bdeprecated\b|\(\([^()]*\b(?:__)?deprecated|__declspec\(deprecated"
    r"|\b(?!\w*(?:NO|NOT|ALLOW|IGNORE|DISABLE|SUPPRESS)_DEPR)\w*DEPRECATED\w*"
)
_ATTRIBUTES = {
    **dict.fromkeys(C_FAMILY, _IN_C),
    "csharp": r"[\[,] *(?:System\.)?Obsolete(?:Attribute)?\b",
    "php": r"#\[\\?Deprecated\b",
    "rust": r"#\[deprecated\b",
}
_ANNOTATION = r"@(?:\w+\.)*[dD]eprecated(?![\w.])"

_TAG = re.compile(r"(?:^|(?<=[.!] )|^[@\\]\w+ (?:[\w.]+ )?)[@\\][dD]eprecated\b")
_HEADING = re.compile(
    r"\.\. deprecated::|[*\[]*(?:Deprecated|DEPRECATED)[*\]]*"
    r"(?=[:.,!;]|$| [-–—(]| (?:since|as of|from|in|use|by)\b)"
)
# What opens the description of parameters, fields or the result, in each style of doc.
_PART = re.compile(
    r"[@\\](?:t?param|arg|argument|option|prop|property|returns?|throws|method)\b|<(?:type)?param "
    r"|:(?:param|arg|key|keyword|type|ivar)\b|(?:Args|Arguments|Parameters|Attributes):"
)
_SUBJECT_ENDS = re.compile(r"(?i)\b(?:use|prefer|call|see|replaced|because|favou?r)\b|[.;] |\n\n")
_NAMES_A_PART = re.compile(
    r"(?i)\b(?:parameters?|params?|arguments?|args?|kwargs?|keywords?|options?|passing)\b"
)
_NAMES_THE_WHOLE = re.compile(r"(?i)\b(?:this (?:function|method|class|module)|ignores|takes)\b")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_MAX_LINE = 400
_MAX_ATTRIBUTE_LINES = 12


def in_attributes(text: str, lang: str) -> str | None:
    code = re.sub(r"//.*|/\*.*?\*/|^\s*#(?!\[).*", _blanked, _unquoted(text), flags=re.MULTILINE)
    mark = re.search(_ATTRIBUTES.get(lang, _ANNOTATION), code)
    return text[mark.end() :] if mark else None


def in_doc(lines: Sequence[str], parameters: Collection[str] = ()) -> str | None:
    """A mark that is indented, or stands in a parameter's description, is that parameter's."""
    margin = min((_indent(line) for line in lines if line.strip()), default=0)
    part_at: int | None = None  # the indent of the part that is being described
    for row, line in enumerate(lines):
        text, indent = line.strip(), _indent(line)
        if _PART.match(text):
            part_at = None if "</" in text else indent
            continue
        if tag := _TAG.search(text):
            if part_at is None or (indent <= part_at and not tag.start()):
                return "\n".join([text[tag.end() :], *lines[row + 1 :]])
        elif part_at is None and indent <= margin + 1 and (heading := _HEADING.match(text)):
            said = "\n".join([text[heading.end() :], *lines[row + 1 :]])
            if not _is_about_a_part(said, parameters):
                return said
        if not text or "</" in text:
            part_at = None
    return None


def around(line: str, name: str) -> str:
    """A declaration's line, less its name, parameters and body, and what came before it."""
    line = line[:_MAX_LINE]
    code, word = _unquoted(line), re.escape(name)
    named = re.search(rf"(?<![\w@]){word}(?= ?[(<])", code) or re.search(rf"\b{word}\b", code)
    if not (name and named):
        return line.partition("{")[0]
    start = max(code.rfind(end, 0, named.start()) for end in ("{ ", "} ", "; ")) + 1
    rest, depth = code[named.end() :].partition("{")[0], 0
    for at, char in enumerate(rest):
        depth += (char == "(") - (char == ")")
        if char == ")" and not depth:  # in C, attributes may follow
            after = line[named.end() + at + 1 : named.end() + len(rest)]
            return line[start : named.start()] + after.partition("=")[0]
    return line[start : named.start()]


def first_attribute(lines: Sequence[str], row: int) -> int:
    """The row of the first attribute above a declaration, where one may run over several lines."""
    first, unclosed = row, 0
    for above in reversed(range(max(row - _MAX_ATTRIBUTE_LINES, 0), row)):
        code = _unquoted(lines[above]).strip()
        unclosed += code.count(")") - code.count("(")
        if unclosed <= 0:
            if not code.startswith(("@", "#[", "[")) or code.endswith((";", "}")):
                break
            first = above
    return first


def _is_about_a_part(said: str, parameters: Collection[str]) -> bool:
    """As in `.. deprecated:: 2.0` followed by "The `axis` argument is ignored"."""
    subject = _SUBJECT_ENDS.split(said.lstrip(":.,!; \n"), maxsplit=1)[0]
    if _NAMES_THE_WHOLE.search(subject):
        return False
    first = re.search(r"([^\W\d]\w*)[`*'\"]*(?::| is\b| \(| will\b)", subject)
    return bool(_NAMES_A_PART.search(subject) or (first and first[1] in parameters))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _unquoted(text: str) -> str:
    return _STRING.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0])
