"""Doc comments: finding them, and telling the description from the rest."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile
from typing import NamedTuple

MAX_DESCRIPTION = 200
MAX_NOTES = 4000
_MAX_HEADER = 100

_DIRECTIVE = re.compile(
    r"!|-\*-|<reference|\+build|go:\w|\.PHONY|(?:end)?region\b|(?:TODO|FIXME|XXX|HACK)\b"
    r"|(?:shellcheck|eslint|biome-ignore|prettier-ignore|@ts-|tslint|jshint|oxlint|deno-lint"
    r"|istanbul|[cv]8 ignore|nolint|lint:|#?nosec|noqa|pylint:|ruff:|mypy:|type: ignore|fmt:"
    r"|vim?:|(?:en)?coding[:=]|@flow|globals? \w+,|SBATCH)"
)
_LICENCE = re.compile(
    r"copyright (?:\(c\)|©|\d{4}|the )|^copyright|\(c\) \d{4}|spdx-|all rights reserved|@license"
    r"|licen[sc]ed (?:under|to)|under the terms of|governed by an? |is free software"
    r"|hereby granted|without (?:any )?warrant|this file is part of|obtain a copy of the licen"
    r"|apache\.org/licenses|^(?:the )?mit licen|this permission notice|^licen[sc]e:",
    re.IGNORECASE,
)
_LICENCE_WORDS = (
    *("copyright", "(c)", "spdx", "reserved", "licen", "terms of", "governed", "free software"),
    *("hereby", "warrant", "is part of", "permission notice"),
)
_SECTION = re.compile(
    r"@\w|:\w[^:]*:(?: |$)|>>>|```|[-*] |\$ "
    r"|(?i:usage|uso|args|arguments|parameters|params|returns|raises|examples?|author):"
)
_USAGE = re.compile(r"(?:usage|uso):\s*(.*)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?](?= )")
_TAGGED = re.compile(
    r"(?:@(?:description|brief|file(?:overview)?)|(?i:description|purpose):)\s*"
    r'|MISE description="(.*)"'
)
_MARKUP = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\{@(?:code|link|linkplain|literal)\s+#?([^{}]*)\}", r"`\1`"),
        (r'<(?:see|paramref|typeparamref) \w+="(?:\w:)?([^"]*)" ?/?>', r"`\1`"),
        (r"</?(?:c|code|tt)>", "`"),
        (r'<(?:type)?param name="(\w+)">', r"\n@param \1 "),
        (r"<(returns|exception|example)\b[^<>]*>", r"\n@\1 "),
        (r"</summary>|<(?:p|para|remarks|pre|ul)>", "\n\n"),
        (
            r"\{@inheritDoc\}|</?(?:summary|[abip]|br|em|strong|li|ul|pre|see|inheritdoc)\b[^<>]*>",
            "",
        ),
        (r"</(?:(?:type)?param|para|remarks|returns|exception|example)>", ""),
    )
]
_WRAP_WIDTH = 72
_NEVER_LAST = frozenset("a an the of to in on for by with from and or de".split())  # noqa: SIM905
_RULE = "-=#*~_/+─━═ \t"


class Doc(NamedTuple):
    description: str = ""
    notes: str = ""


def from_docstring(text: str) -> Doc:
    """The first paragraph, or as many of its sentences as are short, and then the rest."""
    lines = text.strip().split("\n")
    end = 0
    while end < len(lines) and (line := lines[end].strip()) and not _SECTION.match(line):
        end += 1
    paragraph = " ".join(" ".join(map(_closed, lines[:end], [*lines[1:end], ""])).split())
    cut = _cut(paragraph)
    rest = "\n".join([paragraph[cut:], *_dedented(lines[end:])]).strip()
    description = paragraph[:cut]
    if cut < len(paragraph) and not description.endswith((".", "!", "?")):
        description += "…"
    return Doc(description, rest[:MAX_NOTES])


def from_comment(lines: Iterable[str]) -> Doc:
    """Like `from_docstring`, less licences, rulers and directives. Markers are already gone."""
    if not (lines := list(lines)):
        return Doc()
    kept = []
    for line in lines:
        bare = line.strip(_RULE)
        if tagged := _TAGGED.match(bare):
            kept += ["", tagged[1] or bare[tagged.end() :]]
        elif not _DIRECTIVE.match(bare):
            is_banner = line.lstrip().startswith(("--- ", "##", "==", "──", "***", "━━"))
            kept.append(bare if is_banner or not bare else line.rstrip())
    paragraphs = [part for part in "\n".join(kept).split("\n\n") if not _is_licence(part.strip())]
    text = "\n\n".join(paragraphs).split("\n")
    # A line in capitals is a heading, such as DESCRIPTION or CONFIGURATION.
    return from_docstring(
        "\n".join(dropwhile(lambda line: line.isupper() or not line.strip(), text))
    )


def without_markup(lines: Iterable[str]) -> list[str]:
    """Javadoc's and C#'s tags as plain text. What follows the summary starts a paragraph."""
    text = "\n".join(lines)
    if "<" in text or "{@" in text:
        for pattern, plain in _MARKUP:
            text = pattern.sub(plain, text)
    return html.unescape(text).split("\n") if text else []


def header(lines: Iterable[str]) -> list[str]:
    """The `#` comments that open a file. A shell's options may come before them."""
    found: list[str] = []
    for line in lines:
        if line.startswith("#") or not line.strip():
            found.append(line.lstrip("#").rstrip())
        elif (
            not line.startswith("set -")
            or len(found) > _MAX_HEADER
            or from_comment(found).description
        ):
            is_label = found[-2:-1] == [""] and len(found[-1].split()) < 3  # such as "# Colours"
            return found[:-1] if is_label else found
        else:
            found.append("")
    return found


def usage_arguments(comment: Sequence[str], command: str) -> str | None:
    """What follows `command` in the comment's "Usage:" line, if it has one."""
    for line, following in zip(comment, [*comment[1:], ""], strict=False):
        if usage := _USAGE.match(line.strip()):
            words = (usage[1] or following).split(" #")[0].split()
            for position, word in enumerate(words):
                if word == "$0" or word.rpartition("/")[2] == command:
                    arguments = " ".join(words[position + 1 :])
                    return "" if arguments.startswith("|") else arguments[:MAX_DESCRIPTION]
    return None


def _is_licence(paragraph: str) -> bool:
    lowered = paragraph.lower()  # the pattern is slow, and every comment passes through here
    return any(word in lowered for word in _LICENCE_WORDS) and bool(_LICENCE.search(paragraph))


def _closed(line: str, following: str) -> str:
    """Comments often put a sentence on each line and leave the full stops out."""
    line, word = line.strip(), following.strip().partition(" ")[0]
    last = line.rpartition(" ")[2]
    was_wrapped = len(line) + len(word) >= _WRAP_WIDTH or last.lower() in _NEVER_LAST
    is_open = last[-1:].isalnum() or last.endswith(")")
    return (
        f"{line}." if word.istitle() and word[0].isalpha() and is_open and not was_wrapped else line
    )


def _cut(paragraph: str) -> int:
    if len(paragraph) <= MAX_DESCRIPTION:
        return len(paragraph)
    ends = [end.end() for end in _SENTENCE_END.finditer(paragraph, 0, MAX_DESCRIPTION + 1)]
    space = paragraph.rfind(" ", 0, MAX_DESCRIPTION)
    return ends[-1] if ends else space if space > 0 else MAX_DESCRIPTION


def _dedented(lines: list[str]) -> list[str]:
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]
