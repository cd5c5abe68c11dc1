import os

import pytest

from tests.support import CHECKOUT


@pytest.fixture(params=["", "set -euo pipefail"], ids=["plain", "strict"])
def call(request, project):
    """Source a shell function and call it in `project`, with and without bash's strict mode."""

    def call(name, *arguments, prelude="", **options):
        (source,) = CHECKOUT.glob(f"functions/*/{name}.sh")
        script = f'{request.param}\n{prelude}\nsource "$1"\nshift\n{name} "$@"'
        return project.run("bash", "-c", script, "bash", source, *arguments, timeout=60, **options)

    return call


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Put a shell script first on PATH under a program's name."""
    folder = tmp_path / "stand-ins"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def stand_in(program, script):
        (folder / program).write_text(f"#!/bin/sh\n{script}\n")
        (folder / program).chmod(0o755)

    return stand_in
