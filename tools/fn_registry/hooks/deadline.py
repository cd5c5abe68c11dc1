"""Interrupts a hook that takes too long."""

from __future__ import annotations

import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # `signal` only adds enums, and nothing else here loads `enum`: 4 ms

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
        signal.signal(signal.SIGALRM, self._interrupt)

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
        signal.setitimer(signal.ITIMER_REAL, left)

    def cancel(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def _interrupt(self, *_: object) -> None:
        self.passed = True
        raise PastDeadline
