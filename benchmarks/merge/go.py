"""The projects in this family.

Those from the mirror lack their modules, and none of their code is run: `go vet` reaches only some
packages there, and `go_types.go` checks the types of all. Only Go's own commands run their tests.
"""

import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.merge.project import Problems, Project
from benchmarks.mirror import Clone

_PINNED = {
    "entireio/cli": "f446dcfc09fda981a5c373a5f47c54363761fa6e",
    "marcus/sidecar": "b657a3ceb5ac1456cc3bd1a64ae0315b07ceb886",
    "sipeed/picoclaw": "cf67dd3851e7926bf04ea9016c2e61248f9f614e",
    "steveyegge/beads": "fbcee6c6246c874ed98a129d9c1ac22127d8c585",
    "wesm/msgvault": "31098c3fdbd85ad3a43e88705fedff6eaf2261a2",
}
_OFFLINE = {
    "CGO_ENABLED": "0",
    "GOTOOLCHAIN": "local",
    "GOPROXY": "off",
    "GOFLAGS": "-mod=readonly",
}
_OTHER_FAMILIES = (".py", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx")
_TYPE_CHECKER = Path(__file__).with_name("go_types.go")
_GO_VERSION = "go1.26"
_TREES = ("go", "internal/pkgpattern")  # of `cmd`: nothing else can import from the first
_TESTED = ("./go/internal/imports", "./go/internal/modindex", "./internal/pkgpattern")
_VETTED = (*_TESTED, "./go/internal/modfetch")  # all that a merge changes


def _lines(root: Path, *command: str | Path) -> list[str]:
    ran = subprocess.run(
        command, cwd=root, env=os.environ | _OFFLINE, capture_output=True, text=True
    )
    return [
        re.sub(r"(:\d+)+|\s\(?[\d.]+s\)?$", "", line)
        for line in (ran.stdout + ran.stderr).splitlines()
    ]


def _check_out(repo: str, mirror: Path, scratch: Path) -> Path:
    clone, root = Clone(mirror, repo), scratch / "project"
    for path, blob in clone.blobs(_PINNED[repo]).items():
        if not path.endswith(_OTHER_FAMILIES):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(clone.read(blob))
    subprocess.run(
        ["go", "build", "-o", scratch / "types", _TYPE_CHECKER],
        env=os.environ | _OFFLINE,
        check=True,
    )
    return root


def _without_modules(root: Path) -> Problems:
    is_whole = "{{if not (or .Incomplete .DepsErrors)}}ok {{.ImportPath}}{{end}}"
    listed = _lines(root, "go", "list", "-e", "-test", "-f", is_whole, "./...")
    whole = [line[3:-5] for line in listed if line.startswith("ok ") and line.endswith(".test")]
    return {
        "gofmt": set(_lines(root, "gofmt", "-l", ".")),
        "types": set(_lines(root, root.parent / "types")),
        "go vet": set(_lines(root, "go", "vet", *whole) if whole else ()),
    }


def _copy_go(_mirror: Path, scratch: Path) -> Path:
    home, version = _lines(scratch, "go", "env", "GOROOT", "GOVERSION")
    assert version.startswith(_GO_VERSION), f"the benchmark is pinned to {_GO_VERSION}"
    root = shutil.copytree(home, scratch / "go") / "src/cmd"
    kept = "".join(f"!/{name}\n" for name in ("go.mod", *_TREES))
    (root / ".gitignore").write_text(f"/*\n!/internal\n/internal/*\n{kept}testdata\n", "utf-8")
    return root


def _with_tests(root: Path) -> Problems:
    go = root.parents[1] / "bin/go"
    tested = _lines(root, go, "test", "-short", "-vet=off", *_TESTED)
    assert any(line.startswith("ok") for line in tested), tested
    unformatted = _lines(root, "gofmt", "-l", *_TREES)
    return {
        "gofmt": {line for line in unformatted if "testdata" not in line},
        "go vet": set(_lines(root, go, "vet", *_VETTED)),
        "go test": {line for line in tested if line.lstrip().startswith(("--- FAIL", "FAIL"))},
    }


PROJECTS = [
    *(
        Project(repo.partition("/")[2], partial(_check_out, repo), _without_modules)
        for repo in _PINNED
    ),
    Project("go-cmd", _copy_go, _with_tests),
]
