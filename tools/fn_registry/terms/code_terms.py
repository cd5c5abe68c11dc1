"""The terms of source code, in any language, without parsing it. Hook path."""

import re
from functools import lru_cache
from itertools import pairwise

from fn_registry.languages.shared.code_lines import without_comments
from fn_registry.terms.passage import CALL, IMPORT, NUMBER, Passage
from fn_registry.terms.words import words

_TOKEN = re.compile(r"\w+\(?|[-+*/%<>=!&|^]{1,3}|\[")
_KEYWORDS = frozenset(
    """
    if else elif for while in not and or is return yield try except catch finally raise throw with
    break continue lambda await defer go range select switch case new
    """.split()  # noqa: SIM905
)
_DEFINERS = frozenset({"def", "func", "function", "class", "fn"})
_STARTS = (
    *("def ", "async ", "class ", "func ", "function ", "export ", "const ", "let ", "var "),
    *("type ", "interface ", "pub ", "fn "),
)
_TESTS = (
    *("def test", "async def test", "class Test", "func Test", "func Benchmark"),
    *("describe(", "test(", "it("),
)
_IMPORTS = ("import ", "from ", "use ", "#include", "require ")
_MAX_TOKEN = 40
_MAX_IMPORTS = 100


def of_code(text: str, lang: str) -> Passage:
    passage = Passage(lang)
    code, modules = _code_and_modules(text, lang)
    tokens = _TOKEN.findall(code)
    skeleton = [
        part
        for before, part in zip(["", *tokens], map(_structural, tokens), strict=False)
        if part and not (before in _DEFINERS and part[0] == CALL)
    ]
    passage.tools = words(" ".join(modules))
    passage.words = words(code) | passage.tools
    passage.actions = {token for token in skeleton if token[0] in (CALL, NUMBER)}
    passage.actions.update(IMPORT + module for module in modules)
    passage.sequence = set(map("".join, pairwise(skeleton)))
    return passage


@lru_cache(maxsize=100_000)
def _structural(token: str) -> str:
    """A call, keyword, operator or number as it stands in the skeleton; "" for any other token."""
    if len(token) > _MAX_TOKEN:
        return ""
    if token[-1] == "(":
        return token[:-1] if token[:-1] in _KEYWORDS else CALL + token[:-1].lower()
    if token in _KEYWORDS or not (token[0].isalnum() or token[0] == "_" or token == "="):
        return token
    return NUMBER + token.replace("_", "") if token[0].isdigit() else ""


def _code_and_modules(text: str, lang: str) -> tuple[str, list[str]]:
    """The text less comments, docstrings and imports; and the libraries that it imports."""
    if lang == "py" and '"""' in text:
        pieces = text.split('"""')
        docstrings = {at + 1 for at in range(0, len(pieces), 2) if pieces[at].rstrip()[-1:] in ":"}
        text = "\n".join(piece for at, piece in enumerate(pieces) if at not in docstrings)
    code, imported = [], []
    for line in ";".join(without_comments(text, lang)).split(";"):
        line = line.lstrip()
        if not line.startswith(("import ", "from ")):
            code.append(line)
        elif line[0] == "f" and " import " not in line:
            code.append(line)  # SQL
        elif line[0] == "f":
            imported += line.split()[1:2]
        else:
            quoted = line.replace("'", '"').split('"')[1:2]
            listed = line[len("import ") :].split(",")
            imported += quoted or [name for item in listed for name in item.split()[:1]]
    libraries = (module for module in imported if not module.startswith((".", "@/")))
    names = (module.rpartition("/")[2].partition(".")[0].lower() for module in libraries)
    return "\n".join(code), [name for name in names if name.isidentifier()]


def definitions(text: str) -> list[str]:
    """The text cut at each top-level definition and method, each with the imports it mentions.

    Tests are left out: they repeat the words of what they test.
    """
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
    bound = [(line, _bound_names(line)) for line in imports[:_MAX_IMPORTS]]
    texts = ("\n".join(lines).lstrip() for lines in pieces)
    return [
        "\n".join([*(line for line, names in bound if any(n in piece for n in names)), piece])
        for piece in texts
        if piece and not piece.startswith(_TESTS)
    ]


def _bound_names(line: str) -> list[str]:
    names = line.rpartition("import ")[2].partition(" from ")[0].split(",")[:20]
    return [name for item in names for name in item.strip('{}()"; ').split()[-1:]]
