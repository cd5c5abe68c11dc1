"""The terms of source code, in any language, without parsing it. Hook path."""

from __future__ import annotations

import re
from itertools import pairwise

from fn_registry.match.passage import CALL, IMPORT, NUMBER, Passage
from fn_registry.match.words import words

_TOKEN = re.compile(r"\w+\(?|[-+*/%<>=!&|^]{1,3}|\[")
_KEYWORDS = frozenset(
    """
    if else elif for while in not and or is return yield try except catch finally raise throw with
    break continue lambda await defer go range select switch case new
    """.split()  # noqa: SIM905
)
_DEFINERS = ("def", "func", "function", "class", "fn")
_STARTS = (
    *("def ", "async ", "class ", "func ", "function ", "export ", "const ", "let ", "var "),
    *("type ", "interface ", "pub ", "fn "),
)
_IMPORTS = ("import ", "from ", "use ", "#include", "require ")
_MAX_TOKEN = 40


def of_code(text: str, lang: str) -> Passage:
    passage = Passage(lang)
    passage.words = words(text)
    skeleton = []
    previous = ""
    for token in _TOKEN.findall(text):
        if token[-1] == "(":
            if previous not in _DEFINERS and len(token) < _MAX_TOKEN:
                skeleton.append(
                    token[:-1] if token[:-1] in _KEYWORDS else CALL + token[:-1].lower()
                )
        elif token in _KEYWORDS or not (token[0].isalnum() or token[0] == "_" or token == "="):
            skeleton.append(token)
        elif token[0].isdigit() and len(token) < _MAX_TOKEN:
            skeleton.append(NUMBER + token.replace("_", ""))
        previous = token
    passage.actions = {token for token in skeleton if token[0] in (CALL, NUMBER)}
    if modules := _modules(text):
        passage.actions.update(IMPORT + module for module in modules)
        passage.tools = words(" ".join(modules))
    passage.shape = set(map("".join, pairwise(skeleton)))
    return passage


def _modules(text: str) -> list[str]:
    found = []
    for line in text.replace(";", "\n").split("\n") if "import " in text else ():
        line = line.lstrip()
        if line.startswith("from "):
            found += line.split()[1:2]
        elif line.startswith("import "):
            quoted = line.replace("'", '"').split('"')[1:2]
            listed = line[len("import ") :].split(",")
            found += quoted or [name for each in listed for name in each.split()[:1]]
    names = (module.rpartition("/")[2].partition(".")[0].lower() for module in found)
    return [name for name in names if name.isidentifier()]


def definitions(text: str) -> list[str]:
    """The text cut at each top-level definition and method, each with the imports it mentions."""
    pieces: list[list[str]] = [[]]
    imports: list[str] = []
    in_definition = False
    for line in text.split("\n"):
        if line.startswith(_IMPORTS) and not line.partition(";")[2].strip():
            imports.append(line)
            continue
        starts = line.startswith(_STARTS) or line.startswith(("    def ", "    async def "))
        is_nested = line[:1] == " " and not (pieces[-1] or [""])[0].startswith(("class ", " "))
        if (starts and not is_nested) or (in_definition and line[:1].isalpha()):
            pieces.append([])
            in_definition = starts
        pieces[-1].append(line)
    bound = [(line, _bound_names(line)) for line in imports[:100]]
    texts = ("\n".join(lines) for lines in pieces)
    return [
        "\n".join([*(line for line, names in bound if any(n in piece for n in names)), piece])
        for piece in texts
        if piece.strip()
    ]


def _bound_names(line: str) -> list[str]:
    names = line.rpartition("import ")[2].partition(" from ")[0].split(",")[:20]
    return [name for each in names for name in each.strip('{}()"; ').split()[-1:]]
