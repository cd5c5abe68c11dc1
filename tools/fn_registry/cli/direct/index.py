"""`fn index`, which hooks also start after every change."""

import json
import os
from dataclasses import asdict

from fn_registry import hooks
from fn_registry.cli import direct
from fn_registry.core.problems import has_errors
from fn_registry.indexer.workspace import Workspace


def run_plain(arguments: list[str]) -> int | None:
    parsed = direct.parse(arguments, {"--rebuild": bool, "--format": str})
    if parsed is None or parsed[1]:
        return None
    return run(**parsed[0])


def run(rebuild: bool = False, format: str = "text") -> int:
    workspace = Workspace.find()
    if os.environ.get(hooks.UNASKED_VARIABLE):
        from fn_registry.install import unasked

        unasked.index(workspace)
        return 0
    for warning in workspace.config.warnings:
        direct.tell(warning)
    outcome = workspace.refresh(rebuild)
    for problem in outcome.problems:
        direct.tell(problem)
    if format == "json":
        print(json.dumps(asdict(outcome), indent=2, ensure_ascii=False))
    else:
        print(f"Functions indexed: {outcome.functions}. Files read: {outcome.files_read}.")
    return int(has_errors(outcome.problems))
