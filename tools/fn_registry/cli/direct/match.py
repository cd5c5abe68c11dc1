"""`fn match`, light enough for a user's own hook."""

import json
import os
import sys

from fn_registry.api import TOO_LONG, TOOLS, Answer, Registry
from fn_registry.cli import direct
from fn_registry.core.errors import FnError, UsageError
from fn_registry.match.judge import MAX_TEXT_BYTES

_FLAGS = {
    "--top": int,
    "--min-score": float,
    "--explain": bool,
    "--jsonl": bool,
    "--format": str,
    "--tool": str,
    "--file-path": str,
}


class Options:
    text: str | None = None
    top = 3
    min_score = 0.3
    format = "json"
    tool = ""
    file_path = ""
    explain = False
    jsonl = False


def run_plain(arguments: list[str]) -> int | None:
    parsed = direct.parse(arguments, _FLAGS)
    if parsed is None or len(parsed[1]) > 1:
        return None
    options = Options()
    vars(options).update(parsed[0], text=next(iter(parsed[1]), None))
    in_range = options.top >= 1 and 0 <= options.min_score <= 1
    if not in_range or options.tool not in ("", *TOOLS):
        return None
    run(options)
    return 0


def run(options: Options) -> None:
    registry = Registry(on_problem=direct.tell)

    def search(text: str, tool: str = "", file_path: str = "") -> Answer:
        return registry.search(
            text,
            tool=tool or options.tool,
            file_path=file_path or options.file_path,
            top=options.top,
            min_score=options.min_score,
            explain=options.explain,
            refresh=not options.jsonl,
        )

    if options.jsonl:
        if options.text is not None:
            raise UsageError("--jsonl reads its queries from stdin; leave TEXT out")
        from fn_registry.cli.direct import match_lines

        registry.refresh()
        match_lines.run(search)
        return
    answer = search(_text(options.text))
    answer.require_words()
    if options.format == "json":
        print(json.dumps(answer.as_json(), indent=2, ensure_ascii=False))
    else:
        from fn_registry.cli.direct.match_text import as_text

        print(as_text(answer.as_json()))


def _text(given: str | None) -> str:
    if given is None and sys.stdin.isatty():
        raise UsageError("give TEXT, or pipe it in")
    raw = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if given is None else os.fsencode(given)
    if len(raw) > MAX_TEXT_BYTES:
        raise FnError(TOO_LONG)
    return raw.decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip("\n")
