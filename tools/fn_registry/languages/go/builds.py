"""Which builds take a Go file, by its name and its build constraint. Hook path."""

from __future__ import annotations

import itertools
import posixpath
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Build = frozenset[str]  # the tags that hold in it

_UNIX = frozenset(
    """
    aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris
    """.split()  # noqa: SIM905
)
_SYSTEMS = _UNIX | {"js", "nacl", "plan9", "wasip1", "windows", "zos"}
_PROCESSORS = frozenset(
    """
    386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc ppc64 ppc64le riscv riscv64 s390
    s390x sparc sparc64 wasm
    """.split()  # noqa: SIM905
)
_ALSO = {"android": "linux", "ios": "darwin", "illumos": "solaris"}
# Code with no constraint is taken to be built on these.
_USUAL_SYSTEMS = frozenset(("linux", "darwin", "windows"))
_USUAL_PROCESSORS = frozenset(("amd64", "arm64"))
_MAX_FREE_TAGS = 4  # each doubles the builds to try
HEAD_BYTES = 12_000


def constraint_of(path: str, text: str) -> str:
    """In the syntax of `//go:build`; "" for a file that every build takes."""
    stem = posixpath.basename(path).partition(".")[0].removesuffix("_test")
    *before, last = stem.split("_")[1:] or [""]
    terms = [last] if last in _SYSTEMS | _PROCESSORS else []
    if last in _PROCESSORS and before and before[-1] in _SYSTEMS:
        terms.append(before[-1])
    head = f"\n{text[:HEAD_BYTES]}".partition("\npackage ")[0]
    written = re.findall(r"\n//go:build[ \t](.{1,400})", head)[:1] or [
        "||".join(line.replace(",", "&&").split())
        for line in re.findall(r"\n// ?\+build (.{1,400})", head)
    ]
    return "&&".join(f"({term})" for term in (*terms, *written))


def is_built(text: str) -> bool:
    """Whether a plain `go build` takes the file, on some platform."""
    constraint = constraint_of("", text)
    return not constraint or bool(_builds(constraint, free={"cgo"}))


def cover(constraints: Iterable[str], caller: str) -> bool:
    """Whether each build that takes the `caller` takes one of the files with these constraints."""
    if "" in (constraints := list(constraints)):
        return True
    named = set(re.findall(r"[\w.]+", caller)) - _SYSTEMS - _PROCESSORS - {"unix"}
    builds = _builds(caller, free=set(sorted(named)[:_MAX_FREE_TAGS]))
    return bool(builds) and all(
        any(_holds(constraint, build) for constraint in constraints) for build in builds
    )


def _builds(constraint: str, free: set[str]) -> list[Build]:
    """Those that it allows, on the usual platforms and those that it names.

    A `free` tag is tried both on and off.
    """
    named = set(re.findall(r"(?<![!\w])\w+", constraint))
    builds = []
    for system, processor, *chosen in itertools.product(
        _USUAL_SYSTEMS | (named & _SYSTEMS),
        _USUAL_PROCESSORS | (named & _PROCESSORS),
        *((tag, "") for tag in free),
    ):
        implied = (_ALSO.get(system, ""), "unix" if system in _UNIX else "")
        builds.append(frozenset((system, processor, *implied, *chosen, *({"gc", "cgo"} - free))))
    return [build for build in builds if _holds(constraint, build)]


def _holds(constraint: str, build: Build) -> bool:
    def value(tag: re.Match[str]) -> str:
        return "1" if tag[0] in build or tag[0].startswith("go1") else "0"

    def without_brackets(text: str) -> str:
        text = text.replace("!!", "").replace("!0", "1").replace("!1", "0")
        return "1" if any("0" not in all_of for all_of in text.split("||")) else "0"

    text, count = re.sub(r"[\w.]+", value, constraint).replace(" ", ""), 1
    while count:
        text, count = re.subn(r"\(([^()]*)\)", lambda inner: without_brackets(inner[1]), text)
    return without_brackets(text) == "1"
