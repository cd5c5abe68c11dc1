"""Interrupts a hook that takes too long."""

from __future__ import annotations

import os
import time

from fn_registry.core import system

# For reading the payload, without which a late call could not even be counted.
_READING_MS = 3000


class PastDeadline(BaseException):
    """Not an `Exception`, so that no handler on the way can swallow it."""


class Deadline:
    """Counts from its creation. It works only in the main thread."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self.longest_ms: float = _READING_MS  # when the client stops listening
        self.passed = False
        system.on_alarm(self._interrupt)

    def restart(self) -> None:
        self._started = time.monotonic()

    def limit(self, milliseconds: float, times: int = 1) -> None:
        """FN_DEADLINE_MS stands in for the setting, and is allowed whatever the client's limit."""
        override = os.environ.get("FN_DEADLINE_MS", "")
        if override.isdecimal():
            self.allow(min(int(override) * times, max(int(override), self.longest_ms)))
        else:
            self.allow(min(milliseconds * times, self.longest_ms))

    def allow(self, milliseconds: float) -> None:
        left = self._started + milliseconds / 1000 - time.monotonic()
        if left <= 0:
            self._interrupt()
        system.set_alarm(left)

    def cancel(self) -> None:
        system.set_alarm(0)

    def _interrupt(self, *_: object) -> None:
        self.passed = True
        raise PastDeadline
