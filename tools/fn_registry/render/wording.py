"""Template filters that say a function in few words."""

import re

from fn_registry.core.escaping import shorten
from fn_registry.core.function import Function

_SENTENCE_END = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\bvs)(?<!\betc)(?<![\d.:])[.!?](?= )")
_MODIFIERS = re.compile(r"^(?:(?:public|pub|export|final|inline|static|function) )+")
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
    """Drops the modifiers, then the last parameters, then what it returns, but never the name."""
    if len(signature) <= limit:
        return signature
    signature = _MODIFIERS.sub("", signature)
    depth, stops = 0, []
    for at, char in enumerate(signature if len(signature) > limit else ""):
        is_arrow = signature[at - 1 : at + 1] in ("=>", "->")
        depth += (char in "([{<") - (char in ")]}>" and not is_arrow)
        if depth == 1 and char == "(" and not signature.endswith("func ", 0, at):
            stops = [f"{signature[:at]}("]
        elif depth == 1 and char == "," and stops:
            stops.append(f"{signature[:at]}, ")
        elif depth == 0 and char == ")" and stops:
            more = "…" * (signature[at - 1] != "(")
            cuts = (f"{stop}{more}{end}" for end in (signature[at:], ")") for stop in stops[::-1])
            return next((cut for cut in cuts if len(cut) <= limit), f"{stops[0]}{more})")
    return shorten(signature, limit)


def says_nothing(command: Function) -> bool:
    """As "Runs build.ts." does, or "The lint task of Makefile."."""
    only_a_file = re.fullmatch(r"Runs [\w.-]+\.(?:[cm]?[jt]s|py|rb|sh|php)\.", command.description)
    starts = (f"Runs {command.symbol}.", f"The {command.symbol} ")
    return not command.description or bool(only_a_file) or command.description.startswith(starts)
