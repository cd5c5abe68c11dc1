"""`fn match --jsonl`: one query a line, and one answer a line."""

from __future__ import annotations

import json
import sys

from fn_registry.api import TOO_LONG
from fn_registry.core.errors import FnError
from fn_registry.core.text import is_nameable
from fn_registry.match.judge import MAX_TEXT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from fn_registry.api import Answer

_MAX_LINE_BYTES = 7 * MAX_TEXT_BYTES  # JSON may spell one byte with six


def run(search: Callable[[str, str, str], Answer]) -> None:
    """A bad line still gets its line of output, so that answers stay in step with queries."""
    failures = 0
    for number, line in enumerate(_input_lines(), 1):
        if not line.strip():
            continue
        try:
            reply = search(*_request(line)).as_json()
        except FnError as error:
            failures += 1
            print(f"stdin:{number}: error: {error}", file=sys.stderr)
            reply = {"query": "", "top": [], "high_confidence": False, "error": str(error)}
        print(json.dumps(reply), flush=True)
    if failures:
        raise FnError(f"{failures} of the lines could not be answered")


def _input_lines() -> Iterator[bytes]:
    """An overlong line is cut just past the limit, so that it never has to fit in memory."""
    while line := sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > _MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_MAX_LINE_BYTES + 1)
        yield line


def _request(line: bytes) -> tuple[str, str, str]:
    """The text, the tool and the file's path."""
    if len(line) > _MAX_LINE_BYTES:
        raise FnError(TOO_LONG)
    try:
        request = json.loads(line)
        text = request["text"].encode(errors="replace").decode()
        tool, file_path = request.get("tool") or "", request.get("file_path") or ""
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise FnError('not a JSON object with a "text"; write {"text": "..."}') from error
    if not isinstance(file_path, str) or not is_nameable(file_path):
        raise FnError('"file_path" must be a path')
    return text, tool, file_path
