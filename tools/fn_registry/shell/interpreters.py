"""What an interpreter is given to run: a file, or code as text. Hook path."""

from fn_registry.shell.programs import INTERPRETERS


def script_in(program: str, words: list[str]) -> str:
    """The path of the file that a command runs, as typed, or "" if it runs none."""
    if program not in INTERPRETERS:
        return words[0] if "/" in words[0] else ""
    operands = [word for word in words[1:] if not word.startswith("-") and word != "run"]
    if not operands or words[1] in ("-n", "--check"):
        return ""
    return operands[0].replace(".", "/") + ".py" if words[1] == "-m" else operands[0]


def inline_code(program: str, words: list[str], stdin: str) -> tuple[str, str]:
    """The code that an interpreter is given as text, and its language."""
    if program not in ("python", "node", "bun", "tsx"):
        return "", ""
    option, lang = ("-c", "py") if program == "python" else ("-e", "js")
    return (words[words.index(option) + 1] if option in words[:-1] else stdin), lang
