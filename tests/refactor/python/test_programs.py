"""Generated programs print the same after a merge."""

import random
import subprocess
import sys

import pytest

from tests.refactor.merging import merge_all

PROGRAMS, MODULES, FUNCTIONS = 14, 4, 3
NAMES = ["value", "count", "total", "item", "size", "step", "seen", "left"]
# Each family of copies has a shape of its own, so that no two are taken for one another.
STEPS = [
    "{t} += {i} * {k}",
    "{t} = ({t} * {k} + {i}) % 9973",
    "{t} ^= {i} << {k} % 5",
    "{t} = max({t}, {i}) + {k}",
    "{t} -= math.gcd({i}, {k})",
    "{t} += len(str({t} + {k}))",
    "{t} = abs({t} - {k}) // 2 + {i}",
    "{t} += _LIMIT % ({i} + {k})",
]


def _family(rng, number):
    steps = [rng.choice(STEPS).replace("{k}", str(rng.randrange(2, 999))) for _ in range(4)]
    extra = rng.choice(["", "", "", "helper", "helper", "state", "cache"])
    if extra == "helper" and number:
        steps.append("{t} += {helper}({i}, 1)")
    if extra == "state":
        steps.append("_calls.append({i}); {t} += len(_calls)")
    body = "".join(f"        {step}\n" for step in steps)
    head = "@functools.cache\n" * (extra == "cache") + "def {name}({a}, {b}=2):\n"
    return head + "    {t} = {b}\n    for {i} in range({a}):\n" + body + "    return {t}\n"


def _module(rng, package, number, families):
    others = [n for n in range(MODULES) if n != number and rng.random() < 0.25]
    lines = ["import functools", "import math", ""]
    lines += [f"import {package}.m{n}" for n in others]  # some of them close a cycle
    lines += ["", f"_LIMIT = {rng.choice([50, 50, 50, 60])}", "_calls = []"]
    lines += [f"print('loading {package}.m{number}')"] * (rng.random() < 0.2)
    calls, names = [], []
    for at, family in enumerate(families):
        name = rng.choice(["_", "_", ""]) + rng.choice(["mix", "fold"]) + f"_{package}_{at}"
        a, b, t, i = rng.sample(NAMES, 4)
        lines += ["", "", family.format(name=name, a=a, b=b, t=t, i=i, helper=(names or [""])[-1])]
        names.append(name)
        calls.append(rng.choice([f"{name}(4)", f"{name}({b}=3, {a}=5)", f"{name}(3, {b}=7)"]))
        calls += rng.choice([[]] * 12 + [[f"{name}.__name__"], [f"{name}(**{{'{a}': 2}})"]])
    shadow = f"{rng.choice(['mix', 'fold'])}_{package}_0"
    lines += [f"EARLY = {rng.choice([calls[0], 0])}", "", ""]
    lines += [f"def run({'unused' if shadow in names else shadow}=0):"]
    lines += [f"    return EARLY, {', '.join(calls)}", ""]
    return "\n".join(lines), names


def _program(rng, package):
    families = [_family(rng, number) for number in range(FUNCTIONS)]
    tree, main = {f"{package}/__init__.py": ""}, []
    for number in rng.sample(range(MODULES), MODULES):
        tree[f"{package}/m{number}.py"], names = _module(rng, package, number, families)
        module, name = f"{package}.m{number}", rng.choice(names)
        main += [f"import {module}", f"print({module}.run())"]
        imported = [f"from {module} import {name} as f{number}", f"print(f{number}(6))"]
        main += rng.choice([[], [], imported, [f"print({module}.{name}(6))"]])
    return {**tree, f"{package}/main.py": "\n".join(main) + "\n"}


def _printed(project, packages):
    code = "".join(f"import {package}.main\n" for package in packages)
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert not done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0])
def test_they_print_the_same(project, seed):
    rng, packages = random.Random(seed), [f"p{number}" for number in range(PROGRAMS)]
    tree = {path: text for name in packages for path, text in _program(rng, name).items()}
    before = _printed(project.write(tree), packages)
    result = merge_all(project, tree)
    assert _printed(project, packages) == before
    removed = sum(len(merged["removed"]) for merged in result["merged"])
    assert removed >= PROGRAMS * FUNCTIONS * (MODULES - 1) // 5
