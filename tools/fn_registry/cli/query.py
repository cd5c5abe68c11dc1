"""`fn match`, light enough for a user's own hook: it leaves Typer the odd command lines."""

from __future__ import annotations

import json
import os
import sys

from fn_registry.api import TOO_LONG, TOOLS, Answer, Registry
from fn_registry.core.errors import FnError, UsageError
from fn_registry.match.judge import MAX_TEXT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Options:
    text: str | None = None
    top = 3
    min_score = 0.3
    format = "json"
    tool = ""
    file_path = ""
    explain = False
    jsonl = False

    @classmethod
    def parse(cls, arguments: list[str]) -> Options | None:
        """None for anything but a correct, plain command line."""
        options, rest = cls(), iter(arguments)
        types = {
            "--top": int,
            "--min-score": float,
            "--format": str,
            "--tool": str,
            "--file-path": str,
        }
        try:
            for argument in rest:
                flag, equals, value = argument.partition("=")
                if argument in ("--explain", "--jsonl"):
                    setattr(options, argument[2:], True)
                elif flag in types:
                    typed = types[flag](value if equals else next(rest))
                    setattr(options, flag[2:].replace("-", "_"), typed)
                elif argument.startswith("-") or options.text is not None:
                    return None
                else:
                    options.text = argument
        except (ValueError, StopIteration):
            return None
        in_range = options.top >= 1 and 0 <= options.min_score <= 1
        known = options.format in ("json", "text") and options.tool in ("", *TOOLS)
        return options if in_range and known else None


def run(options: Options) -> None:
    registry = Registry(on_problem=lambda problem: print(problem, file=sys.stderr))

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
        from fn_registry.cli import query_lines

        registry.refresh()
        query_lines.run(search)
        return
    answer = search(_text(options.text))
    answer.require_words()
    reply, is_json = answer.as_json(), options.format == "json"
    print(json.dumps(reply, indent=2, ensure_ascii=False) if is_json else _as_text(reply))


def _text(given: str | None) -> str:
    if given is None and sys.stdin.isatty():
        raise UsageError("give TEXT, or pipe it in")
    raw = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if given is None else os.fsencode(given)
    if len(raw) > MAX_TEXT_BYTES:
        raise FnError(TOO_LONG)
    return raw.decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip("\n")


def _as_text(reply: dict[str, Any]) -> str:
    lines = []
    for hit in reply["top"]:
        details = dict.fromkeys(filter(None, (hit["snippet"], hit["signature"], hit["usage"])))
        lines += [f"{hit['confidence']:.3f}  {hit['id']}", *(f"       {line}" for line in details)]
    lines.append(
        f"High confidence: {'yes' if reply['high_confidence'] else 'no'}" if lines else "No match."
    )
    if "explain" in reply:
        from fn_registry.match import explain

        lines += ["", explain.as_text(reply["explain"])]
    return "\n".join(lines)
