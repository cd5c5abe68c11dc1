"""Findings that are reported together, where an `FnError` would stop at the first."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from fn_registry.core.errors import FnError, located

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, order=True)
class Problem:
    path: str
    line: int
    severity: Severity
    message: str

    @classmethod
    def of(cls, error: FnError, path: str = "", severity: Severity = "error") -> Self:
        return cls(error.path or path, error.line, severity, error.message)

    def __str__(self) -> str:
        return located(f"{self.severity}: {self.message}", self.path, self.line)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)
