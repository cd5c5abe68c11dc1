"""Whether a prompt asks for a job to be done, apart from what it is about. Hook path."""

from itertools import pairwise

_TO_SPACES = str.maketrans('¿?¡!,;:()"áéíóú’', "          aeiou'")

# Asking for an explanation or an opinion, or going back over the conversation.
_DISCUSSION = """
why, explain, understand, difference, should, think, opinion, recommend, better, best, worth, idea,
ideas, approach, pros, tradeoff, tradeoffs, mean, means, plan, review, you, your, wrong, thanks,
por que, explica, explicame, entiendo, diferencia, deberia, deberiamos, crees, opinas, mejor,
recomiendas, conviene, enfoque, revisa, gracias
"""
# Work on the project's own code, which no ready-made function does.
_PROGRAMMING = """
refactor, fix, bug, test, tests, failing, fails, broken, crash, crashes, lint, linter, readme, docs,
docstring, docstrings, comment, comments, type, types, class, method, variable, module, package,
component, endpoint, handler, feature, code, codebase, page, button, form, implement, rewrite,
refactoriza, arregla, falla, fallan, clase, metodo, modulo, componente, codigo, pagina, boton,
formulario, implementa, comentarios
"""


def cues(text: str) -> tuple[float, float, float]:
    """Does it ask for a job and not a discussion; a job and not programming; and on what?"""
    tokens = [token.rstrip(".") for token in text.lower().translate(_TO_SPACES).split()]
    said = {*tokens, *map(" ".join, pairwise(tokens))}
    discusses, programs = (
        not said.isdisjoint(map(str.strip, table.split(",")))
        for table in (_DISCUSSION, _PROGRAMMING)
    )
    return -float(discusses), -float(programs), float(any(map(_is_operand, tokens)))


def _is_operand(token: str) -> bool:
    """A number, file, folder or host."""
    return "." in token or "/" in token or token[:1].isdigit()
