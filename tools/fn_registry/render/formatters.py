"""Keeps prettier away from generated text.

No layout would do: prettier also rewraps prose if asked to, respells escapes, and formats the code
of an example, and a user's template may write anything.
"""

_START, _END = "<!-- prettier-ignore-start -->", "<!-- prettier-ignore-end -->"


def shielded(text: str) -> str:
    """The blank lines keep the comments out of a list, where prettier would not heed them."""
    body = text.strip("\n")
    return f"{_START}\n\n{body}\n\n{_END}\n" if body else ""


def unshielded(lines: list[str]) -> list[str]:
    kept = "\n".join(line for line in lines if line.strip() not in (_START, _END)).strip("\n")
    return kept.split("\n") if kept else []
