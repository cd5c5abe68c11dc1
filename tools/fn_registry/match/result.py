"""What the matcher is asked for, and what it answers. Hook path."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fn_registry.match.code.finding import Finding
    from fn_registry.store.reader import Entry


class Hit:
    def __init__(self, entry: Entry, score: float, confidence: float = 0.0) -> None:
        self.entry = entry
        self.score = score  # relative to the best
        self.confidence = confidence  # the chance that it is the same job
        self.adds = ""  # one line on what a task does beyond the typed command
        self.adds_nothing = False  # it runs just what was typed: worth a hint, but no violation


class Options:
    """How much of a ranking is wanted. They never change whether the gate opens."""

    def __init__(self, top: int = 1, min_score: float = 0.3, explain: bool = False) -> None:
        self.top, self.min_score, self.explain = top, min_score, explain


class Muted(frozenset[str]):
    """What `muted` in fn.toml names. Their rewrites are counted, and told to nobody."""

    def has(self, entry: Entry) -> bool:
        return entry.id in self or entry.name in self


class Result:
    def __init__(self, reason: str = "no function shares a term with the query") -> None:
        self.hits: list[Hit] = []
        self.confident = False
        self.reason = reason
        self.excused: Entry | None = None  # it fits, but the agent was told to type the command
        self.runs_the_program = False  # the best function starts the program that a command does
        self.is_move = False  # code that is taken for the first half of one was left out
        self.findings: list[Finding] = []  # in a file's new code, the surest first
        self.used: list[Entry] = []  # functions that the text already calls
        self.explanation: dict[str, Any] | None = None
