"""How many published agent commands get a hint from a registry that was not made for them.

    python -m benchmarks.everyday --mirror DIR [--hints] OWNER/NAME...

Each repository has its conversations on the branch entire/checkpoints/v1. No command is run.
"""

import argparse
import hashlib
import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks import folds
from benchmarks.mirror import Clone

_BRANCH = "entire/checkpoints/v1"
_SAMPLE = 2000
_STRING = rb'("(?:[^"\\]++|\\.)*+")'
_CLAUDE_CALL = re.compile(rb'"name": ?"Bash", ?"input": ?\{"command": ?' + _STRING)
_CODEX_CALL = re.compile(rb'"name":"exec_command","arguments":' + _STRING)


def published_commands(clone: Clone) -> list[str]:
    """Distinct ones, sampled by checksum so that every run has the same."""
    records = {blob for path, blob in clone.blobs(_BRANCH).items() if path.endswith("/full.jsonl")}
    found = {command for blob in records for command in _commands_in(clone.read(blob))}
    return sorted(found, key=lambda text: hashlib.sha256(ascii(text).encode()).digest())[:_SAMPLE]


def _commands_in(record: bytes) -> Iterator[str]:
    yield from map(json.loads, _CLAUDE_CALL.findall(record))
    for arguments in _CODEX_CALL.findall(record):
        with suppress(ValueError, KeyError):  # the publisher's redaction may have broken them
            yield json.loads(json.loads(arguments))["cmd"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mirror", type=Path, required=True)
    parser.add_argument("--hints", action="store_true", help="list the commands that get one")
    parser.add_argument("repositories", nargs="+")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        registries = {
            label: folds.registry(Path(folder, label), folds.FITTED_SETS[0], bare)
            for label, bare in (("cards", False), ("no cards", True))
        }
        for repository in arguments.repositories:
            typed = published_commands(Clone(arguments.mirror, repository))
            for label, (index, jobs) in registries.items():
                answers = {t: folds.answer(index, jobs, {"text": t, "tool": "Bash"}) for t in typed}
                hinted = [text for text in typed if answers[text].confident]
                share = len(hinted) / max(len(typed), 1)
                print(f"{repository}, {label}: {len(hinted)} of {len(typed)}, {share:.2%}")
                for text in hinted if arguments.hints else ():
                    print(f"  {answers[text].jobs[0]} {text[:300]!r}")


if __name__ == "__main__":
    main()
