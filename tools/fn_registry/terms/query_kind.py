"""Tells what a query is when nobody says which tool it is for."""

_CODE_STARTS = {
    "py": ("def ", "async def ", "import ", "from ", "class "),
    "go": ("func ", "package "),
    "js": ("export function ", "export const ", "export async ", "const ", "async function "),
}
_SHELL_MARKS = frozenset("|&;<>$`=\n\\")


def code_language(text: str) -> str:
    """Empty unless the text opens as code does."""
    lines = (
        line for line in text.split("\n", 20) if line.strip() and not line.startswith(("#", "//"))
    )
    first = next(lines, "").lstrip()
    if "(" not in text and "\n" not in text:
        return ""
    if first.startswith("import ") and first.rstrip(";").endswith(("'", '"')):
        return "js"
    return next((lang for lang, starts in _CODE_STARTS.items() if first.startswith(starts)), "")


def is_description(text: str) -> bool:
    """No operators and no flags: `resize the images`, `find duplicate files`."""
    return _SHELL_MARKS.isdisjoint(text) and " -" not in text


def may_be_command(text: str) -> bool:
    """Two words, or words with a path among them, read as well as a command."""
    return len(text.split()) < 3 or "/" in text
