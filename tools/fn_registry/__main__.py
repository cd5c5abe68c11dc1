"""The `fn` command. Hooks, and the verbs of `cli.direct`, are answered without importing Typer."""

from __future__ import annotations

import gc
import os
import sys

from fn_registry.core import system
from fn_registry.core.errors import FnError, located

# At the default of 700, the collector walks each syntax tree many times while it is being built.
_OBJECTS_PER_COLLECTION = 100_000
# These answer for as long as they are asked, or hand their streams to another program.
_ENDS_WITH_ITS_READER = ("match", "mcp", "run")


def main() -> int:
    verb, *arguments = sys.argv[1:] or [""]
    if verb in ("hook", "match"):
        from fn_registry.core import quick_import

        quick_import.install()
    if verb == "hook" and "--help" not in arguments:
        from fn_registry.hooks import process

        process.main()
    from fn_registry.store import sqlite

    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")  # type: ignore[union-attr]
    if verb not in _ENDS_WITH_ITS_READER:
        from fn_registry.cli import streams

        streams.outlive_their_readers()
    # To `fn check`, 1 is a finding.
    least_status = 2 if verb == "check" else 1
    try:
        try:
            _dispatch(verb, arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except FnError as error:
        return _fail(error.message, error.path, error.line, max(error.status, least_status))
    except OSError as error:
        return _fail(
            error.strerror or str(error),
            system.slashed(str(error.filename or "")),
            status=least_status,
        )
    except sqlite.Error as error:
        message = (
            f"the index cannot be used ({error}); free some space, or run `fn index --rebuild`"
        )
        return _fail(message, status=least_status)
    except Exception:
        sys.excepthook(*sys.exc_info())
        return least_status
    return 0


def _dispatch(verb: str, arguments: list[str]) -> None:
    from fn_registry.cli import direct

    if verb in direct.VERBS:
        module = __import__(f"{direct.__name__}.{verb}", fromlist=["run_plain"])
        if (status := module.run_plain(arguments)) is not None:
            sys.stdout.flush()
            os._exit(status)  # Python's own shutdown would add a tenth to the time
    from fn_registry.cli import app

    app.build(verb)(prog_name="fn")


def _fail(message: str, path: str = "", line: int = 0, status: int = 1) -> int:
    print(located(f"error: {message}", path, line), file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
