import pytest

from fn_registry.core.errors import UsageError
from fn_registry.core.tree import Tree
from fn_registry.running import plan
from fn_registry.sources import definitions

PYTHON = "async def f(n: 'int', xs: list[int], *, up: bool = False): return [n, xs, up]\n"


def planned(project, path, text, arguments):
    project.write({path: text, "sub/keep": ""})
    function = definitions.find(Tree(project.repo, [path]), path, "", "f")
    return plan.command(project.repo, function, arguments, {})


@pytest.mark.parametrize(
    ("path", "text", "arguments", "output", "status"),
    [
        ("a b/l.sh", 'f() { echo "$1" *; return 3; }\n', ["$(x);"], "$(x); keep\n", 3),
        ("l.sh", 'f() {\r\necho "$1"\r\n}\r\n', ["a"], "a\n", 0),
        ("s.sh", 'echo "$1"; exit 4\n', ["a b"], "a b\n", 4),
        ("my-lib/m.py", PYTHON, ["1", "2,3", "--up"], "[1, [2, 3], true]\n", 0),
        ("p/m.py", PYTHON, ["x", "2"], "", 2),
        ("go/Makefile", "f:\n\t@echo $(A)\n", ["A=1"], "1\n", 0),
    ],
)
def test_a_plan_runs(project, path, text, arguments, output, status):
    argv = planned(project, path, text, arguments)
    assert project.run(*argv, cwd="sub", status=status).stdout == output


@pytest.mark.parametrize(
    ("path", "text", "argument"),
    [
        ("Makefile", "f:\n\techo $(A)\n", "A=1;ls"),
        ("Makefile", "f:\n\techo\n", "clean"),
        ("justfile", "f a:\n  echo {{a}}\n", "$(ls)"),
        ("justfile", "f:\n  echo\n", "clean"),
    ],
)
def test_an_argument_that_a_runner_would_interpret_is_refused(project, path, text, argument):
    with pytest.raises(UsageError):
        planned(project, path, text, [argument])
