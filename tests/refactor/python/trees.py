"""Sources for the tests of merging Python."""

from tests.refactor.merging import tidy

_BODY = """\
    parts = []
    for word in {text}.split():
        if len(word) > {limit}:
            parts.append(word[:{limit}].lower())
        else:
            parts.append(word.upper())
    return "-".join(parts)"""


def function(name="slug", text="text", limit="limit", doc="", default="3"):
    doc = f'    """{doc}"""\n' if doc else ""
    body = _BODY.format(text=text, limit=limit)
    return f"def {name}({text}, {limit}={default}):\n{doc}{body}"


def filled(tree):
    """`<name>` stands for the function under that name, and `<name a b>` has other parameters."""

    def fill(line):
        is_a_mark = line.startswith("<") and line.endswith(">")
        return function(*line[1:-1].split(" ", 3)) if is_a_mark else line

    return {path: "\n".join(map(fill, text.split("\n"))) for path, text in tidy(tree).items()}


USE = "\n\n\ndef title(name):\n    return {}(name)\n"
KEEPER = {"app/__init__.py": "", "app/text.py": "<slug>\n"}
COPY = {"app/pages.py": "<_slug>" + USE.format("_slug")}
MERGED = "from app.text import slug" + USE.format("slug")
LIBRARY = {"pyproject.toml": '[project]\nname = "app"\n'}
