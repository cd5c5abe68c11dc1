"""The projects in Python. Only the packages from PyPI are run; the others are only read."""

import ast
import json
import re
import subprocess
import sys
import tarfile
from functools import partial
from pathlib import Path

from benchmarks.merge.project import Problems, Project
from benchmarks.mirror import Clone
from fn_registry import languages

_RUFF = [sys.executable, "-m", "ruff"]
_PYTEST = "pytest==8.3.4"
_CLONES = {
    "openai/openai-agents-python": "7f7a44f8dc0650296bd5ab6c745c9bcbaa6ac3b7",
    "basicmachines-co/basic-memory": "4d1dfdb7e2cf9bfaff83c75daa8f02ce45ccc552",
    "vitali87/code-graph-rag": "fe3f5abdbe3fe123a664a2fdbd138a649e8ec486",
    "mindroom-ai/mindroom": "9f69327b497a8fdb4b696b3ba0f48158f2c3bd47",
    "oraios/serena": "7fcbca7e62555ec2287ddb2f083caee805848ea6",
    "rommapp/romm": "57badfd62664c8db211294761489f61470c74ce6",
}
# Each with the tests of the parts that have copies.
_PACKAGES = {
    "networkx==3.4.2": [
        "networkx/algorithms/approximation/tests/test_kcomponents.py",
        "networkx/algorithms/connectivity",
        "networkx/algorithms/shortest_paths",
    ],
}


def _printed(root: Path, *command: str) -> str:
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout


def _cloned(repo: str, mirror: Path, scratch: Path) -> Path:
    """Without the code of other families, which these tools could not judge."""
    clone, root = Clone(mirror, repo), scratch / "source"
    for path, blob in clone.blobs(_CLONES[repo]).items():
        if languages.family(languages.of_path(path)) not in ("js", "go"):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(clone.read(blob))
    return root


def _unpacked(package: str, _mirror: Path, scratch: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", scratch / "venv"], check=True)
    pip, name = [scratch / "venv/bin/pip", "-q"], package.partition("=")[0]
    subprocess.run([*pip, "install", _PYTEST], check=True)
    download = ["download", "--no-deps", "--no-binary", name, "-d", scratch, package]
    subprocess.run([*pip, *download], check=True)
    with tarfile.open(next(scratch.glob("*.tar.gz"))) as archive:
        archive.extractall(scratch, filter="data")
    return scratch / package.replace("==", "-")


def _missing_names(root: Path) -> set[str]:
    """Those that a `from` import asks of a module which does not even spell them."""
    listed = _printed(root, "git", "ls-files", "-co", "--exclude-standard", "*.py").splitlines()
    texts = {path: (root / path).read_text("utf-8", "replace") for path in listed}
    by_name: dict[str, list[str]] = {}
    for path in texts:
        steps = path.removesuffix(".py").split("/")
        for start in range(len(steps)):
            by_name.setdefault(".".join(steps[start:]), []).append(path)
    missing = set()
    for path, text in texts.items():
        try:
            found = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.ImportFrom)]
        except SyntaxError:
            missing.add(f"{path} does not parse")
            continue
        for node in found:
            package = path.split("/")[: -node.level] if node.level else []
            sources = by_name.get(".".join([*package, node.module or ""]), ())
            for name in (alias.name for alias in node.names if sources and alias.name != "*"):
                if not any(re.search(rf"\b{name}\b", texts[source]) for source in sources):
                    missing.add(f"{path}: {node.module}.{name}")
    return missing


def _read(root: Path) -> Problems:
    # ruff and isort disagree on which packages are a project's own.
    rules = (
        "F,E402" if "[tool.isort]" in (root / "pyproject.toml").read_text("utf-8") else "F,E402,I"
    )
    options = ["--no-cache", "--output-format"]
    lint = _printed(root, *_RUFF, "check", "--no-fix", "--select", rules, *options, "json")
    layout = _printed(root, *_RUFF, "format", "--check", *options, "concise")
    return {
        "ruff check": {
            re.sub(r"line \d+", "line", f"{one['filename']}: {one['code']} {one['message']}")
            for one in json.loads(lint)
        },
        "ruff format": set(re.findall(r"(?m)^(\S+\.py):\d", layout)),
        "imports": _missing_names(root),
    }


def _read_and_tested(tests: list[str], root: Path) -> Problems:
    pytest = [str(root.parent / "venv/bin/python"), "-B", "-m", "pytest", "-p", "no:cacheprovider"]
    printed = _printed(root, *pytest, "-q", *tests)
    assert " passed" in printed or " error" in printed, printed
    counts = re.findall(r"\d+ passed", printed)  # a test that is lost changes this
    failed = re.findall(r"(?m)^(?:FAILED|ERROR) (\S+)", printed)
    return {**_read(root), "pytest": {*failed, *counts}}


PROJECTS = [
    *(Project(repo.partition("/")[2], partial(_cloned, repo), _read) for repo in _CLONES),
    *(
        Project(
            package.partition("=")[0], partial(_unpacked, package), partial(_read_and_tested, tests)
        )
        for package, tests in _PACKAGES.items()
    ),
]
