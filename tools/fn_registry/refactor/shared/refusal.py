"""Why a copy stays."""

from enum import StrEnum


class Cause(StrEnum):
    DIFFERS = "differs"
    LANGUAGE = "language"
    NOT_TOP_LEVEL = "not top-level"
    CARD = "card"
    FILE = "file"  # broken, generated, a link, or in an encoding that lacks a character
    TESTS = "tests"
    STATE = "state"  # of a module, or a cache
    ACTS_ON_IMPORT = "acts on import"
    CYCLE = "cycle"
    NAME = "name"  # taken, shadowed, or given for another purpose
    HOME = "home"  # no module is a fit place for it
    REFLECTION = "reflection"  # reached through a string, or its name or identity is looked at
    ORDER = "order"  # used before it would be defined
    BUILD = "build"  # tags, module systems, or client and server
    OUT_OF_REACH = "out of reach"  # `internal/`, `package main`, or a file that has no name
    DEPENDENCY = "dependency"  # a new one between packages
    SCRIPT = "script"
    CALLERS = "callers"  # that cannot be mended
    LAYOUT = "layout"  # code whose shape fn does not edit


class RefusalError(Exception):
    """Behaviour could change. `reason` is a clause without a full stop, and names the place."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause, self.reason = cause, reason
