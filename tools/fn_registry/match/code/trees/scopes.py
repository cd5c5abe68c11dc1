"""Which declaration each name in a function refers to. Hook path."""

from __future__ import annotations

SHARED, CAPTURED = "shared", "captured"


class Local:
    def __init__(self, name: str, scope: Scope, declared_at: int, since: int) -> None:
        self.name = name
        self.scope = scope
        self.declared_at = declared_at
        self.since = since  # the offset from which it is known
        self.is_pinned = False  # whether its spelling counts
        self.is_receiver = False
        self.is_set_again = False  # by what could have declared it


class Scope:
    def __init__(self, parent: Scope | None, is_function: bool = False) -> None:
        self.parent = parent
        self.function: Scope = self if is_function or parent is None else parent.function
        self.locals: dict[str, list[Local]] = {}
        self.not_own: dict[str, str] = {}  # names that are declared SHARED or CAPTURED

    def declare(self, name: str, at: int, since: int, shadows: bool = False) -> Local:
        known = self.locals.setdefault(name, [])
        if not known or (shadows and known[-1].since != since):
            known.append(Local(name, self, at, since))
        else:
            known[-1].is_set_again = True
        return known[-1]

    def find(self, name: str, at: int) -> Local | None:
        scope: Scope | None = self
        while scope and scope.not_own.get(name) != SHARED:
            for local in reversed(scope.locals.get(name, ())):
                if local.since <= at:
                    return local
            scope = scope.parent
        return None
