"""Template filters that say a function in few words."""

import re

from fn_registry.core.function import Function
from fn_registry.render.escaping import shorten

_SENTENCE_END = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\bvs)(?<!\betc)(?<![\d.:])[.!?](?= )")
_MIN_SENTENCE = 25  # a shorter one is mostly a title


def purpose(function: Function) -> str:
    """The description's first sentence, less the name that a Go comment starts with."""
    text, name = function.description, function.symbol.rpartition(".")[2]
    rest = re.match(rf"(?i:{re.escape(name)}) ([a-z]+(?:s|ly) .*)", text)
    if function.lang == "go" and rest:
        text = rest[1].removeprefix("is ")
        text = text[:1].upper() + text[1:]
    text = text.replace("`", "")  # escaped, they are only noise
    end = _SENTENCE_END.search(text, _MIN_SENTENCE)
    return text[: end.end()] if end else text


def call(function: Function, limit: int) -> str:
    """A command as it is typed, or a signature. Only parameters give way to the limit."""
    if not function.is_command:
        return _short_signature(function.signature, limit)
    parameters = function.signature.removeprefix(function.usage)
    if parameters == function.signature:  # a script's, which starts with its bare name
        parameters = "".join(re.findall(r"^\S+( [\[<].*)", function.signature))
    return function.usage + shorten(parameters, max(limit - len(function.usage), 12))


def _short_signature(signature: str, limit: int) -> str:
    """Drops the last parameters, and keeps what it returns."""
    depth, commas = 0, []
    for at, char in enumerate(signature if len(signature) > limit else ""):
        is_arrow = signature[at - 1 : at + 1] in ("=>", "->")
        depth += (char in "([{<") - (char in ")]}>" and not is_arrow)
        if char == "," and depth == 1 and "(" in signature[:at]:
            commas.append(at)
        elif char == ")" and depth == 0 and commas:
            cuts = (f"{signature[:comma]}, …{signature[at:]}" for comma in reversed(commas))
            return next((cut for cut in cuts if len(cut) <= limit), shorten(signature, limit))
    return shorten(signature, limit)
