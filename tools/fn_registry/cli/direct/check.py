"""`fn check`."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace

from fn_registry.api import Registry
from fn_registry.check import formats
from fn_registry.check.results import Duplicates, Findings
from fn_registry.cli import direct
from fn_registry.core.config import FAIL_ON
from fn_registry.core.errors import UsageError

_FLAGS = {
    "--base": str,
    "--staged": bool,
    "--all": bool,
    "--format": str,
    "--fail-on": str,
    "--top": int,
}
_FORMATS = ("text", "json", "github", "sarif", "markdown", "gitlab")


def run_plain(arguments: list[str]) -> int | None:
    parsed = direct.parse(arguments, _FLAGS, _FORMATS)
    is_plain = parsed and parsed[0].get("fail_on", "error") in FAIL_ON
    return run(parsed[1], **parsed[0]) if parsed and is_plain else None


def run(
    paths: Sequence[str],
    base: str | None = None,
    staged: bool = False,
    all: bool = False,
    format: str = "text",
    fail_on: str | None = None,
    top: int | None = None,
) -> int:
    if base is not None and not base.strip():
        raise UsageError("--base is empty; name a branch or a commit, or leave it out")
    if all and (base or staged):
        raise UsageError("--all ignores the change; leave out --base and --staged")
    if all and fail_on:
        raise UsageError("--all never fails; leave out --fail-on")
    if top is not None and (not all or top < 1):
        raise UsageError("--top goes with --all, and takes a number from 1")
    if staged and not base and (commits := _range_of_pre_commit()):
        base, staged = commits, False
    registry = Registry(on_problem=direct.tell)
    result: Findings | Duplicates
    if all:
        result = registry.duplicates(paths)
        result = result.top(top) if top else result
    else:
        result = registry.check(
            paths, base=base or "", staged=staged, for_review=format == "markdown"
        )
        result = replace(result, fail_on=fail_on or result.fail_on)
    if text := _printed(result, format):
        print(text)
    return int(isinstance(result, Findings) and bool(result.failing))


def _printed(result: Findings | Duplicates, format: str) -> str:
    if format == "markdown":
        from fn_registry.check import summary

        return summary.as_markdown(result)
    if format in ("text", "github"):
        return (formats.as_text if format == "text" else formats.as_github)(result)
    writer = {"sarif": formats.as_sarif, "gitlab": formats.as_gitlab}.get(format)
    return json.dumps(writer(result) if writer else result.as_json(), indent=2, ensure_ascii=False)


def _range_of_pre_commit() -> str:
    """Before a push, or with `--from-ref`, pre-commit asks about commits: nothing is staged."""
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    return f"{start}...{end}" if start and end else ""
