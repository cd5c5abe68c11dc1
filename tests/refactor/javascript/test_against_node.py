"""Generated programs with planted copies print the same after a merge, and still compile."""

import json
import random

import pytest

from tests.refactor.merging import merge_all

pytestmark = pytest.mark.tools

PROGRAMS, MODULES, KINDS = 8, 5, 4
OPTIONS = {"strict": True, "noUnusedLocals": True, "module": "node16", "target": "es2022"}


class Program:
    """Modules that import one another, each with some of the same few functions."""

    def __init__(self, number, dialect, chance):
        self.folder, self.dialect, self.chance = f"p{number}", dialect, chance
        self.salt, self.copies = 100 * number, 0
        self.suffix = ".ts" if dialect == "ts" else ".js"
        self.text = ": string" * (dialect == "ts")

    def files(self):
        order = self.chance.sample(range(MODULES), MODULES)
        main = [self._import(at) for at in order]
        main += [f'console.log(run{at}("Some words here"));' for at in order * 2]
        texts = {f"m{at}": self._module(at) for at in range(MODULES)} | {"main": "\n".join(main)}
        return {f"{self.folder}/{name}{self.suffix}": f"{text}\n" for name, text in texts.items()}

    def _import(self, at, is_back=False):
        if self.dialect != "cjs":
            return (
                f'import "./m{at}.js";' if is_back else f'import {{ run{at} }} from "./m{at}.js";'
            )
        return f'{"" if is_back else f"const {{ run{at} }} = "}require("./m{at}.js");'

    def _function(self, kind, name, helper, has_state):
        """The second kind calls the first, and the third has a constant."""
        word, salt = self.chance.choice(["text", "value"]), self.salt + kind
        steps = [
            f'const parts = {word}.split(" ").map((part) => part.length * {salt});\n'
            f"  const total = parts.reduce((sum, part) => sum + part, {salt});\n"
            f'  const shown = total.toString(16).padStart(6, "{salt}");',
            f'let shown = {helper}({word} + "{salt}");\n'
            f"  for (let turn = 0; turn < 3; turn++) {{\n    shown += turn * {salt};\n  }}",
            f"const letters = [...{word}].reverse().slice(0, LIMIT);\n"
            f'  if (letters.length > {salt}) throw new Error("long {salt}");\n'
            f'  const shown = letters.join("{salt}").toUpperCase();',
            f'const seen = new Set({word}.toLowerCase() + "{salt}");\n'
            f'  seen.delete("{salt}");\n  const shown = JSON.stringify([...seen].sort());',
        ][kind]
        result = "shown + calls++" if has_state else "shown"
        head, body = f"({word}{self.text}){self.text}", f"{{\n  {steps}\n  return {result};\n}}"
        if self.chance.random() < 0.3:
            return f"const {name} = {head} => {body};", False
        return f"function {name}{head} {body}", True

    def _module(self, at):
        def maybe(odds):
            return self.chance.random() < odds

        used = [other for other in range(at) if maybe(0.3)]
        is_cyclic = at < MODULES - 1 and maybe(0.1)
        top = [*map(self._import, used), *[self._import(at + 1, is_back=True)] * is_cyclic]
        kinds = [kind for kind in range(KINDS) if maybe(0.6)]
        kinds = sorted({*kinds, *[0] * (1 in kinds)})
        names = {kind: f"{self.chance.choice(['make', 'build'])}{kind}" for kind in kinds}
        has_state = 3 in kinds and maybe(0.3)
        top += ["let calls = 0;"] * has_state
        top += [f"const LIMIT = {self.chance.choice([5, 5, 5, 7])};"] * (2 in kinds)
        top += [f'console.log("loading {at}");'] * maybe(0.15)
        functions, exported = [], [f"run{at}"]
        for kind, name in names.items():
            text, is_hoisted = self._function(kind, name, names.get(0), has_state and kind == 3)
            if is_hoisted and kind != 1 and maybe(0.15):
                at_line = len(top) if kind == 2 or has_state else self.chance.randint(0, len(top))
                top.insert(at_line, f'console.log({name}("early"));')
            if maybe(0.2):
                exported.append(name)
            functions.append(self._export() * (name in exported) + text)
        self.copies += len(kinds)
        hiding = [n for kind in kinds for n in (f"make{kind}", f"build{kind}") if n != names[kind]]
        parameter = self.chance.choice(hiding) if hiding and maybe(0.3) else "input"
        calls = [f"{name}({parameter})" for name in names.values()]
        calls += [f"typeof run{other}" for other in used]
        body = f"{{\n  return [{', '.join([parameter, *calls])}].join();\n}}"
        functions.append(f"{self._export()}function run{at}({parameter}{self.text}) {body}")
        end = [f"module.exports = {{ {', '.join(exported)} }};"] * (self.dialect == "cjs")
        return "\n\n".join(filter(None, ["\n".join(top), *functions, *end]))

    def _export(self):
        return "export " * (self.dialect != "cjs")


def _printed(project, dialect, programs):
    if dialect == "ts":
        project.run("tsc", "-p", ".")
    folder = "out/" * (dialect == "ts")
    return [
        project.run("node", "--no-warnings", f"{folder}{p.folder}/main.js").stdout for p in programs
    ]


@pytest.mark.parametrize(("dialect", "seed"), [("esm", 0), ("cjs", 0), ("ts", 0), ("ts", 1)])
def test_programs_print_the_same(project, dialect, seed):
    chance = random.Random(f"{dialect} {seed}")
    programs = [Program(number, dialect, chance) for number in range(1, PROGRAMS + 1)]
    is_common = dialect == "cjs" or (dialect == "ts" and seed % 2)
    tree = {
        ".gitignore": "out\n",
        "package.json": json.dumps({"type": "commonjs" if is_common else "module"}),
        **{path: text for program in programs for path, text in program.files().items()},
    }
    if dialect == "ts":
        options = OPTIONS | {"outDir": "out", "rootDir": ".", "types": []}
        tree["tsconfig.json"] = json.dumps({"compilerOptions": options})
    before = _printed(project.write(tree), dialect, programs)
    result = merge_all(project, tree)
    assert _printed(project, dialect, programs) == before
    removed = sum(len(merged["removed"]) for merged in result["merged"])
    assert removed >= sum(program.copies - KINDS for program in programs) / 3
