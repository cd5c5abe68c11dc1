"""Times `fn merge --all` on ten times the copies: `python -m benchmarks.merge.scaling`.

Each function has one copy, in a file of its own. All of Go's lie in one package.
"""

import json
import random
import string
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import timing

_FEW, _MANY = 30, 300
_PYTHON = """def {0}(text):
    {1} = [word for word in text.split("{2}") if word != "{3}"]
    if len({1}) > {4}:
        {1}.append("{2} {3}")
    return "{1}".join({1})


RUN = lambda: {0}("")
"""
_JAVASCRIPT = """export function {0}(text) {{
  const {1} = text.split("{2}").filter((word) => word !== "{3}");
  if ({1}.length > {4}) {{
    {1}.push("{2} {3}");
  }}
  return {1}.join("{1}");
}}

export const run = () => {0}("");
"""
_GO = """package app

import "strings"

func {0}(text string) string {{
\t{1} := strings.Split(strings.Trim(text, "{3}"), "{2}")
\tif len({1}) > {4} {{
\t\t{1} = append({1}, "{2} {3}")
\t}}
\treturn strings.Join({1}, "{1}")
}}

func run{0}() string {{ return {0}("") }}
"""
_FAMILIES = {
    "py": (_PYTHON, "app/__init__.py", ""),
    "js": (_JAVASCRIPT, "package.json", '{"type": "module"}'),
    "go": (_GO, "go.mod", "module example.com/app\n"),
}


def _write(root: Path, suffix: str, copies: int) -> None:
    template, manifest, content = _FAMILIES[suffix]
    draw = random.Random(1)
    (root / "app").mkdir(parents=True)
    (root / manifest).write_text(content, "utf-8")
    for number in range(copies):
        words = ["".join(draw.choices(string.ascii_lowercase, k=9)) for _ in range(5)]
        for name in words[:2]:
            text = template.format(name, *words[2:], number)
            (root / f"app/{name}.{suffix}").write_text(text, "utf-8")
    timing.run(["git", "init", "-q"], root)
    timing.run([timing.FN, "index"], root)


def _merge(root: Path, copies: int) -> None:
    printed = timing.run([timing.FN, "merge", "--all", "--dry-run", "--format", "json"], root)
    merged = len(json.loads(printed)["merged"])
    assert merged == copies, f"{merged} of {copies} were merged in {root.name}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        timing.use_scratch_home(scratch)
        for suffix in _FAMILIES:
            roots = {copies: Path(scratch, f"{suffix}-{copies}") for copies in (_FEW, _MANY)}
            for copies, root in roots.items():
                _write(root, suffix, copies)
            few, many = (timing.seconds(partial(_merge, roots[n], n)) for n in (_FEW, _MANY))
            print(f"{suffix}: {_MANY} copies take {many / few:.1f} times as long as {_FEW}")


if __name__ == "__main__":
    main()
