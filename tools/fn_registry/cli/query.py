"""`fn match`, light enough for a user's own hook: it leaves Typer the odd command lines."""

from __future__ import annotations

import json
import os
import sys

from fn_registry.core.errors import FnError, UsageError
from fn_registry.core.repo import Repo
from fn_registry.match import matcher
from fn_registry.store import sqlite, staleness
from fn_registry.store.reader import Index, NoIndexError
from fn_registry.terms.words import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MAX_QUERY_BYTES = 1_000_000
TOOLS = ("Bash", "Write", "Edit", "prompt")

# How many files and folders are checked for changes before a query. In a larger repository, an
# edit in place shows once the function is among the answers, or any other command has run.
_STAT_LIMIT = 400
_WAIT_SECONDS = 60.0
_MAX_LINE_BYTES = 7 * MAX_QUERY_BYTES  # JSON may spell one byte with six
_SNIPPET_CHARS = 200


class Options:
    text: str | None = None
    top = 3
    min_score = 0.3
    format = "json"
    tool = ""
    file_path = ""
    explain = False
    jsonl = False
    cwd = os.curdir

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
    repo = Repo.find(options.cwd)
    if options.jsonl:
        if options.text is not None:
            raise UsageError("--jsonl reads its queries from stdin; leave TEXT out")
        _run_lines(repo, options)
        return
    if options.text is None and sys.stdin.isatty():
        raise UsageError("give TEXT, or pipe it in")
    raw = (
        sys.stdin.buffer.read(MAX_QUERY_BYTES + 1)
        if options.text is None
        else os.fsencode(options.text)
    )
    reply = answer(repo, raw, options)
    is_json = options.format == "json"
    print(json.dumps(reply, indent=2, ensure_ascii=False) if is_json else _as_text(reply))


def answer(repo: Repo, raw: bytes, options: Options) -> dict[str, Any]:
    """One query's result, from an index that is brought up to date first if need be."""
    _check_size(raw)
    text = raw.decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip("\n")
    result = _match_if_current(repo, text, options)
    if result is None:
        _refresh(repo)
        with Index.of(repo, _WAIT_SECONDS) as index:
            result = _match(index, repo, text, options.tool, options.file_path, options)
    if not result.hits and not words(text):
        raise FnError("no significant tokens: the query has only stopwords; name a program or job")
    return _as_json(text, result)


def _as_json(text: str, result: matcher.Result) -> dict[str, Any]:
    top = [
        {
            "id": hit.entry.id,
            "score": round(hit.score, 3),
            "signature": hit.entry.signature,
            "snippet": _shortened(hit.entry.description),
            "path": hit.entry.path,
            "usage": hit.entry.usage,
        }
        for hit in result.hits
    ]
    reply = {"query": text, "top": top, "high_confidence": result.confident}
    return reply if result.explanation is None else {**reply, "explain": result.explanation}


def _check_size(raw: bytes, limit: int = MAX_QUERY_BYTES) -> None:
    if len(raw) > limit:
        raise FnError("the query is over 1 MB; give the part that does the job")


def _match(
    index: Index, repo: Repo, text: str, tool: str, file_path: str, options: Options
) -> matcher.Result:
    if file_path:
        file_path = repo.relative(os.path.abspath(file_path)) or file_path
    return matcher.match(
        index,
        text,
        tool,
        file_path,
        folder=repo.relative(os.path.abspath(options.cwd)) or "",
        top=options.top,
        min_score=options.min_score,
        explain=options.explain,
    )


def _match_if_current(repo: Repo, text: str, options: Options) -> matcher.Result | None:
    if not staleness.is_sealed(repo):
        return None
    try:
        with Index.of(repo, _WAIT_SECONDS) as index:
            if (
                staleness.signals_changed(index, repo)
                or staleness.folders_changed(index, repo, _STAT_LIMIT)
                or staleness.files_changed(index, repo, _STAT_LIMIT)
            ):
                return None
            result = _match(index, repo, text, options.tool, options.file_path, options)
            paths = [path for hit in result.hits for path in (hit.entry.path, hit.entry.card)]
            return None if staleness.paths_changed(index, repo, paths) else result
    except (NoIndexError, sqlite.DatabaseError):
        return None


def _refresh(repo: Repo) -> None:
    from fn_registry.indexer.workspace import Workspace

    workspace = Workspace.find(repo.root)
    for problem in (*workspace.config.warnings, *workspace.refresh_for_reading()):
        print(problem, file=sys.stderr)


def _run_lines(repo: Repo, options: Options) -> None:
    """A bad line still gets its line of output, so that answers stay in step with queries."""
    _refresh(repo)
    failures = 0
    for number, line in enumerate(_input_lines(), 1):
        if not line.strip():
            continue
        try:
            text, tool, file_path = _request(line, options)
            with Index.of(repo, _WAIT_SECONDS) as index:
                reply = _as_json(text, _match(index, repo, text, tool, file_path, options))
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


def _request(line: bytes, options: Options) -> tuple[str, str, str]:
    _check_size(line, _MAX_LINE_BYTES)
    try:
        request = json.loads(line)
        raw = request["text"].encode(errors="replace")
        tool, file_path = (
            request.get("tool") or options.tool,
            request.get("file_path") or options.file_path,
        )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise FnError('not a JSON object with a "text"; write {"text": "..."}') from error
    _check_size(raw)
    if tool not in ("", *TOOLS):
        raise FnError(f'"tool" must be one of {", ".join(TOOLS)}')
    if not isinstance(file_path, str) or not file_path.isprintable():
        raise FnError('"file_path" must be a path')
    return raw.decode(), tool, file_path


def _shortened(text: str) -> str:
    return text if len(text) <= _SNIPPET_CHARS else f"{text[: _SNIPPET_CHARS - 1]}…"


def _as_text(reply: dict[str, Any]) -> str:
    lines = []
    for hit in reply["top"]:
        details = dict.fromkeys(filter(None, (hit["snippet"], hit["signature"], hit["usage"])))
        lines += [f"{hit['score']:.3f}  {hit['id']}", *(f"       {line}" for line in details)]
    lines.append(
        f"High confidence: {'yes' if reply['high_confidence'] else 'no'}" if lines else "No match."
    )
    if "explain" in reply:
        from fn_registry.match import explain

        lines += ["", explain.as_text(reply["explain"])]
    return "\n".join(lines)
