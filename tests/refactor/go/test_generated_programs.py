"""Programs with planted copies print the same after a merge, by real Go (make test-tools)."""

import random

import pytest

from tests.languages.workspaces import OFFLINE_GO
from tests.refactor.go.sources import GO_MOD, source
from tests.refactor.merging import merge_all

pytestmark = pytest.mark.tools

PACKAGES = ("util", "store", "cart", "user", "web")  # each may import the earlier ones
VERBS = ("fold", "mix", "pack", "rank", "scan", "tally", "weigh", "wrap")
STEPS = (
    "{total} += len(strings.Fields({text})) * {n}",
    "{total} ^= strings.Count({text}, `a`) + {n}",
    "if {total}%{n} == 0 {{\n{text} = strings.ToUpper({text})\n}}",
    "for _, r := range {text} {{\n{total} += int(r) % {n}\n}}",
    "{text} = strings.Repeat({text}[:1], {n}%3) + {text}",
    "switch {{\ncase {total} > {n}:\n{total} -= {n}\ndefault:\n{total}++\n}}",
)
SIGNATURE = (
    "func {name}({text} string) int {{\n{total} := len(strings.TrimSpace({text}))\n"
    "{steps}\nreturn {total} + len({text})\n}}"
)


class Shape:
    """A function, of which each copy has names of its own."""

    def __init__(self, dice, verb):
        self.verb, self.kind = verb, dice.choice(("plain",) * 4 + ("helper", "constant", "state"))
        steps = [s.replace("{n}", str(dice.randrange(2, 90))) for s in dice.sample(STEPS, 4)]
        self.helper = "\n".join(reversed(steps[:3]))
        extra = {"helper": f"{verb}Part({{text}})", "constant": f"{verb}Base"}.get(self.kind)
        steps += [f"{{total}} += {extra}"] if extra else []
        steps += ["calls++\n{total} += calls"] * (self.kind == "state")
        self.steps = "\n".join(steps)

    def spelt(self, dice, name):
        names = {"text": dice.choice(("s", "text")), "total": dice.choice(("n", "sum"))}
        found = [SIGNATURE.format(name=name, steps=self.steps.format(**names), **names)]
        if self.kind == "helper":
            steps = self.helper.format(**names)
            found.append(SIGNATURE.format(name=f"{self.verb}Part", steps=steps, **names))
        return found + [f"const {self.verb}Base = 7"] * (self.kind == "constant")


def package(dice, name, shapes):
    """Its files. `Run` prints what each of its functions gives."""
    files, calls = {}, []
    for shape in dice.sample(shapes, 5):
        function = dice.choice((shape.verb, f"{shape.verb}Text", f"{shape.verb.title()}Up"))
        hidden = dice.choice(("x",) * 9 + ("util", "store", shape.verb + "Text"))
        hidden = "x" if hidden == function else hidden
        user = (
            f"func use{shape.verb.title()}({hidden} string) int {{\n"
            f"a := {function}({hidden}) // once\na += 1 // more\nreturn a + {function}(`b a`)\n}}"
        )
        above = dice.choice(("",) * 9 + ("//go:build !lean",))
        pieces = [*shape.spelt(dice, function), user]
        dice.shuffle(pieces)
        files[f"{shape.verb}.go"] = source(name, "strings", *pieces, above=above)
        if above:
            lean = f"func use{shape.verb.title()}(string) int {{ return 0 }}"
            files[f"{shape.verb}_lean.go"] = source(name, "", lean, above="//go:build lean")
        calls.append(f"println(`{name}`, use{shape.verb.title()}(`a {name} ba`), calls)")
    earlier = [other for other in PACKAGES[: PACKAGES.index(name)] if dice.random() < 0.5]
    calls += [f"println({other}.Name)" for other in earlier]
    pieces = [
        f"const Name = `{name}`",
        "var calls int",
        "func Run() {\n" + "\n".join(calls) + "\n}",
    ]
    pieces += [f"func init() {{ println(`init {name}`) }}"] * (dice.random() < 0.25)
    files["run.go"] = source(name, " ".join(f"./internal/{one}" for one in earlier), *pieces)
    return {f"internal/{name}/{file}": text for file, text in files.items()}


def program(seed):
    dice = random.Random(seed)
    shapes, tree = [Shape(dice, verb) for verb in VERBS], dict(GO_MOD)
    for name in PACKAGES:
        tree |= package(dice, name, shapes)
        main = f"func main() {{\n{name}.Run()\n}}"
        tree[f"cmd/{name}/main.go"] = source("main", f"./internal/{name}", main)
    return tree


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    """With one cache, so that the standard library is compiled once."""
    return OFFLINE_GO | {"GOCACHE": str(tmp_path_factory.mktemp("go-cache"))}


def printed(project, binaries, offline):
    """By a program for each package, so that a package that is newly loaded shows."""
    project.run("go", "build", "-o", f"{binaries}/", "./cmd/...", env=offline)
    for tags in ("", "lean"):
        project.run("go", "vet", f"-tags={tags}", "./internal/...", env=offline)
    assert not project.run("gofmt", "-l", ".").stdout
    return [project.run(binaries / name).stderr for name in PACKAGES]


@pytest.mark.parametrize("seed", range(4))
def test_programs_print_the_same(project, tmp_path, offline, seed):
    project.write(program(seed)).run("gofmt", "-w", ".")
    before = printed(project, tmp_path / "before", offline)
    result = merge_all(project, {})
    assert printed(project, tmp_path / "after", offline) == before
    planted = len(PACKAGES) * 5 - len(VERBS)
    assert sum(len(merged["removed"]) for merged in result["merged"]) >= planted // 3
