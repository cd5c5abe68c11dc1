"""The imports and small constants of a file, which give a definition's text its meaning."""

import string

MAX_CONSTANT = 400
MAX_PREAMBLE = 4000  # keeps the bodies of a file linear in its size

_SEPARATORS = string.punctuation.replace("_", "").encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


class Preamble:
    def __init__(self) -> None:
        self._statements: dict[bytes, tuple[int, str]] = {}
        self._constants: set[bytes] = set()

    def add_import(self, name: str, statement: str) -> None:
        self._statements.setdefault(name.encode(), (len(self._statements), statement))

    def add_constant(self, name: str, statement: str) -> None:
        if len(statement) <= MAX_CONSTANT:
            self.add_import(name, statement)
            self._constants.add(name.encode())

    def before(self, definition: str) -> str:
        """`definition`, preceded by the statements that it uses."""
        used = self._names_in(definition)
        for constant in used & self._constants:
            used |= self._names_in(self._statements[constant][1])
        if not used:
            return definition
        statements = dict.fromkeys(
            text for _, text in sorted(map(self._statements.__getitem__, used))
        )
        text = "\n".join(statements)
        if len(text) > MAX_PREAMBLE:
            text = text[:MAX_PREAMBLE].rpartition("\n")[0]
        return f"{text}\n\n{definition}"

    def _names_in(self, text: str) -> set[bytes]:
        # Several times faster than a regular expression, and every body passes through here.
        return self._statements.keys() & text.encode().translate(_TO_SPACES).split()
