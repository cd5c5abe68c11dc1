"""`fn run` on Python functions: arguments in, results and failures out."""

import re

import pytest

from fn_registry.core.tree import Tree
from fn_registry.running import plan
from fn_registry.sources import definitions

PRELUDE = """\
import dataclasses, datetime, decimal, enum
from pathlib import Path
from typing import Literal, Optional

class Size(enum.Enum):
    BIG = "big"

@dataclasses.dataclass
class Point:
    x: int

"""


def call(project, source, *arguments, path="m.py", status=0):
    project.write({path: source})
    function = definitions.find(Tree(project.repo, [path]), path, "py", "f")
    return project.run(*plan.command(project.repo, function, arguments, {}), status=status)


@pytest.mark.parametrize(
    ("parameters", "arguments", "received"),
    [
        ("a", ["007"], "'007'"),
        ("a=1.5", ["2"], "2.0"),
        ("a: int", ["-3"], "-3"),
        ("a: 'int | None'", ["None"], "None"),
        ("a: Optional[str]", ["None"], "'None'"),
        ("a: bool", ["No"], "False"),
        ("*, a: bool = True", ["--no-a"], "False"),
        ("a: Path", ["x y"], "PosixPath('x y')"),
        ("a: Size", ["big"], "<Size.BIG: 'big'>"),
        ("a: Literal[1, 2]", ["2"], "2"),
        ("a: datetime.date", ["2026-01-02"], "datetime.date(2026, 1, 2)"),
        ("a: decimal.Decimal", ["1.10"], "Decimal('1.10')"),
        ("a: tuple[int, str]", ["1,2"], "(1, '2')"),
        ("a: list[str]", ['["x,y"]'], "['x,y']"),
        ("a: dict", ['{"k": 1}'], "{'k': 1}"),
        ("a: Point", ['{"x": 1}'], "Point(x=1)"),
        ("*a: int", ["1", "2"], "(1, 2)"),
        ("**a: int", ["--max-depth=2"], "{'max_depth': 2}"),
        ("a", ["--", "--flag"], "'--flag'"),
    ],
)
def test_arguments_are_converted_by_their_annotations(project, parameters, arguments, received):
    source = f"{PRELUDE}def f({parameters}): return repr(a)\n"
    assert call(project, source, *arguments).stdout == f"{received}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "a is missing"),
        (["x"], "'x' does not fit `a: int`"),
        (["1", "2"], "'2' is one argument too many"),
        (["1", "--b", "2"], "there is no option --b"),
    ],
)
def test_wrong_arguments_get_the_cause_and_the_signature(project, arguments, cause):
    message = call(project, "def f(a: int): ...\n", *arguments, status=2).stderr
    assert cause in message and message.endswith("f(a: int)\n")


@pytest.mark.parametrize(
    ("result", "printed"),
    [
        ("None", ""),
        ("{(1, 2): {'ñ', 'a'}}", '{"(1, 2)": ["a", "ñ"]}\n'),
        ("(Point(n) for n in (1, 2))", '[{"x": 1}, {"x": 2}]\n'),
        ("[Size.BIG, Path('a'), datetime.date(2026, 1, 2)]", '["big", "a", "2026-01-02"]\n'),
    ],
)
def test_the_result_is_printed_as_json(project, result, printed):
    assert call(project, f"{PRELUDE}def f(): return {result}\n").stdout == printed


@pytest.mark.parametrize("path", ["m.py", "my-lib/email.py"])
@pytest.mark.parametrize(
    ("source", "frames"),
    [
        ("def f(): g()\ndef g(): 1 / 0\n", ["f", "g"]),
        ("async def f(): 1 / 0\n", ["f"]),
        ("def f(): yield 1 / 0\n", ["f"]),
        ("1 / 0\ndef f(): ...\n", ["<module>"]),
    ],
)
def test_a_traceback_has_only_the_functions_frames(project, path, source, frames):
    message = call(project, source, path=path, status=1).stderr
    assert re.findall(r"line \d+, in (\S+)", message) == frames
    assert message.endswith("ZeroDivisionError: division by zero\n")
