"""Registries of any size with a real vocabulary: `python -m benchmarks.registry DIR SIZE`.

Each has this repository's own cards, a tenth of shell functions with cards, and Python functions
without. Those are the standard library's, renamed. Words are drawn as often as its docstrings use
them, so common words are common.
"""

import ast
import itertools
import keyword
import random
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))

_NOT_LIBRARY = {"site-packages", "test", "tests", "idle_test", "lib2to3", "__pycache__"}
_TOOLS = ("mypy", "rich", "jinja2", "hypothesis")
_PER_MODULE = 10
_VERBS = [
    "get",
    "set",
    "read",
    "write",
    "make",
    "build",
    "parse",
    "check",
    "load",
    "run",
    "find",
    "create",
    "update",
    "list",
    "sync",
]
# Most common first. {0} and {1} become words.
_SHELL_LINES = """\
echo "{0} {1}" >&2
mkdir -p "$1/{0}"
grep -rn "{0}" "$1" | sort -u
git log --oneline -- {0}/{1}
curl -fsS "$API_URL/{0}/{1}" | jq -r .{1}
cp -r "$1/{0}" "$2/{1}"
rm -f "$1/{0}.{1}"
sed -i "s/{0}/{1}/" "$1"
docker run --rm {0} {1}
find "$1" -name "*.{0}" -print
python3 -m {0}.{1} "$@"
ssh "$1" "systemctl status {0}"
kubectl get {0} -n {1}
tar -czf {0}.tgz {1}
psql -c "select {0} from {1}"
awk -F, '/{0}/ {{print $2}}' {1}.csv
rsync -a {0}/ "$1:{1}/"
aws s3 cp {0} s3://{1}/
{0}ctl {1} --{0} "$1"\
""".splitlines()


def library_files() -> list[Path]:
    paths = sorted(STANDARD_LIBRARY.rglob("*.py"))
    return [p for p in paths if _NOT_LIBRARY.isdisjoint(p.relative_to(STANDARD_LIBRARY).parts)]


@cache
def _corpus() -> tuple[list[tuple[str, str]], Counter[str]]:
    """The standard library's functions as parameters and body, and its docstrings' words."""
    functions, words = [], Counter[str]()
    for path in library_files():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(node, ast.FunctionDef):
                continue
            doc = ast.get_docstring(node) or ""
            words.update(
                w for w in re.findall(r"[a-z]{3,}", doc.lower()) if not keyword.iskeyword(w)
            )
            body = node.body[1:] if doc else node.body
            if body and 3 <= (node.end_lineno or 0) - body[0].lineno <= 40:
                code = "\n".join(map(ast.unparse, body))
                functions.append((ast.unparse(node.args), textwrap.indent(code, "    ")))
    return functions, words


class _Writer:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self._functions, counts = _corpus()
        self._vocabulary = list(counts)
        self._weights = list(itertools.accumulate(counts.values()))

    def words(self, count: int) -> list[str]:
        return self.random.choices(self._vocabulary, cum_weights=self._weights, k=count)

    def names(self) -> Iterator[str]:
        seen = set()
        while True:
            name = "_".join([self.random.choice(_VERBS), *self.words(2)])
            if name not in seen:
                seen.add(name)
                yield name

    def sentence(self) -> str:
        return " ".join(self.words(self.random.randint(6, 16))).capitalize() + "."

    def python(self, name: str) -> str:
        parameters, body = self.random.choice(self._functions)
        code = f'def {name}({parameters}):\n    """{self.sentence()}"""\n{body}\n'
        # Copies of one original get attribute names of their own, as different code would have.
        return re.sub(r"(?<=self\.)\w+", lambda _: "_".join(self.words(2)), code)

    def shell(self, name: str) -> str:
        weights = [1 / rank for rank in range(1, len(_SHELL_LINES) + 1)]
        lines = self.random.choices(_SHELL_LINES, weights, k=self.random.randint(3, 9))
        body = "".join(f"    {line.format(*self.words(2))}\n" for line in lines)
        return f"#!/usr/bin/env bash\n{name}() {{\n{body}}}\n"


def write(root: Path, size: int) -> None:
    """Lay out a git repository with exactly `size` functions, all committed."""
    shutil.copytree(
        CHECKOUT / "functions", root / "functions", ignore=shutil.ignore_patterns("__*")
    )
    writer = _Writer()
    names, own = writer.names(), len(list(root.glob("functions/*/*.md")))
    for number in range(size // 10):
        name, domain = next(names), f"area{number // 100}"
        stem = root / "functions" / domain / name
        stem.parent.mkdir(exist_ok=True)
        stem.with_suffix(".sh").write_text(writer.shell(name))
        stem.with_suffix(".md").write_text(
            f"---\nname: {name}\nlang: bash\ndomain: {domain}\n"
            f"description: {writer.sentence()}\ntags: [{', '.join(writer.words(3))}]\n---\n"
        )
    remaining = size - own - size // 10
    for number, start in enumerate(range(0, remaining, _PER_MODULE)):
        path = root / "app" / f"part{number // 50}" / f"module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        count = min(_PER_MODULE, remaining - start)
        path.write_text("\n\n".join(writer.python(next(names)) for _ in range(count)))
    commit_all(root)


def write_real_code(root: Path) -> None:
    """Real code of about 10,000 functions: the standard library, and some development tools."""
    packages = Path(sysconfig.get_path("purelib"))
    installed = (path for name in _TOOLS for path in (packages / name).rglob("*.py"))
    files = {path: path.relative_to(packages) for path in installed}
    files |= {path: "lib" / path.relative_to(STANDARD_LIBRARY) for path in library_files()}
    for path, relative in files.items():
        target = root / relative
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    commit_all(root)


def commit_all(root: Path) -> None:
    git = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Add the functions"]):
        subprocess.run([*git, *arguments], cwd=root, check=True)


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]))
