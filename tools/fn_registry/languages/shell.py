"""Shell scripts, and the functions of shell libraries."""

import bisect
import itertools
import re

from fn_registry.core.function import Function
from fn_registry.core.names import snake_case
from fn_registry.core.tree import Tree, UnparsableError
from fn_registry.languages import comments
from fn_registry.languages.invocation import path_word, quote
from fn_registry.languages.preamble import Preamble
from fn_registry.languages.scripts import script
from fn_registry.shell import outline as outlines

# A file that runs nothing else is a library.
_DECLARATIONS = {
    *("export", "readonly", "declare", "typeset", "local", "unset", "alias", "source", "."),
    *("set", "shopt", "setopt", "unsetopt", "emulate", "umask"),
}
_INCLUDE_GUARD = {"[[", "[", "test", "case", "return", ":", "true"}
_PARAMETER = re.compile(r"""\b(\w+)="?\$\{?([1-9])(:?[-=])?""")
_OPENING_LINES = 12


def read(tree: Tree, path: str, text: str, private: bool = False) -> list[Function]:
    try:
        outline = outlines.outline(text)
    except outlines.ShellSyntaxError as error:
        line = text.count("\n", 0, error.offset) + 1
        raise UnparsableError(f"does not parse: {error}", path, line) from error
    lines = text.split("\n")
    if set(outline.commands) - _DECLARATIONS - (_INCLUDE_GUARD if outline.functions else set()):
        runner = "zsh" if path.endswith(".zsh") else "bash"
        comment = comments.header(lines)
        return [script(tree, path, text, lang="bash", runner=runner, comment=comment, body=text)]

    preamble = Preamble()
    for variable, start, end in outline.assignments:
        preamble.add_constant(variable, text[start:end])
    starts = list(itertools.accumulate((len(line) + 1 for line in lines), initial=0))
    functions = {}
    previous_line = 0
    for symbol, start, end in outline.functions:
        if not private and symbol.rpartition("::")[2].startswith(("_", ".")):
            continue
        line = bisect.bisect_right(starts, start)
        comment = comments.hashes_above(lines, line - 1) if line != previous_line else []
        previous_line = line
        doc = comments.from_comment(comment)
        arguments = comments.usage_arguments(comment, symbol) or _parameters(text[start:end])
        functions[symbol] = Function(
            name=snake_case(symbol),
            lang="bash",
            path=path,
            symbol=symbol,
            description=doc.description,
            notes=doc.notes,
            signature=f"{symbol} {arguments}".strip(),
            line=line,
            end_line=bisect.bisect_right(starts, end - 1),
            # Without a slash, `source` would search PATH first.
            native=f"source {path_word(path if '/' in path else './' + path)} && {quote(symbol)}",
            body=preamble.before(text[start:end]),
        )
    return list(functions.values())


def _parameters(definition: str) -> str:
    """Shell has no parameter list: the opening `local name="$1"` lines stand for one."""
    named: dict[int, str] = {}
    for line in definition.split("\n", _OPENING_LINES)[:_OPENING_LINES]:
        if line.lstrip().startswith(("local ", "declare ", "typeset ")):
            for name, position, default in _PARAMETER.findall(line):
                named.setdefault(int(position), f"[{name}]" if default else f"<{name}>")
    return " ".join(named.get(n, f"<arg{n}>") for n in range(1, max(named, default=0) + 1))
