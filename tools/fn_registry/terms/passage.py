"""What one stretch of shell, code or prose is made of. Hook path.

A term is a word's stem, or an action. An action starts with a mark that says what it is.
"""

from __future__ import annotations

PROGRAM = "$"  # $docker, and with a subcommand $docker:prune
FLAG = "-"  # -tar:z
PATH = "/"  # two neighbouring parts of a path: /build/windows
CALL = "("  # (mkstemp
IMPORT = "@"  # @hashlib
NUMBER = "#"  # #86400
MARKS = PROGRAM + FLAG + PATH + CALL + IMPORT + NUMBER
POLLING = f"{PROGRAM}sleep:loop"

PROSE = "prose"

# A term seen less often than this is as rare as one never seen.
RAREST_SHARE = 1 / 2000


class Passage:
    __slots__ = ("actions", "cues", "lang", "sequence", "steps", "tools", "words")

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.words: set[str] = set()
        self.tools: set[str] = set()  # the words that only name a program or a library
        self.actions: set[str] = set()
        self.sequence: set[str] = set()  # neighbouring programs, or keywords, calls and operators
        # The actions of each shell command that does something, and a single-purpose one's words.
        self.steps: list[set[str]] = []
        self.cues = (0.0, 0.0, 0.0)  # of a prompt: see `intent`

    def absorb(self, other: Passage) -> None:
        self.words |= other.words
        self.tools |= other.tools
        self.actions |= other.actions
        self.sequence |= other.sequence
        self.steps += other.steps

    @property
    def terms(self) -> set[str]:
        return self.words | self.actions
