"""Each veto's own examples."""

import re
import textwrap

import pytest

from fn_registry.api import Registry
from fn_registry.match.code import gate, vetoes
from tests.check.samples import SIZES

BODY = textwrap.dedent(SIZES.split("\n", 2)[2])
NUMBERS = str([code + step for code in range(1000, 1400, 10) for step in (0, 7)])


def spelt_out(tree):
    def indented(found):
        line = found[1]
        is_header = line.lstrip().startswith("def ")
        indent = re.match(" *", line)[0] + "  " * is_header
        return f"{line}{':' * is_header}\n{textwrap.indent(BODY, indent)}"

    filled = {path: text.replace("NUMBERS", NUMBERS) for path, text in tree.items()}
    return {path: re.sub(r"(.*):BODY", indented, text) + "\n" for path, text in filled.items()}


def examples(kind):
    rows = [(veto, example) for veto in vetoes.VETOES for example in getattr(veto, kind)]
    return pytest.mark.parametrize(("veto", "example"), rows, ids=[veto.name for veto, _ in rows])


def changed(project, example):
    before, written = map(spelt_out, example)
    project.write(before).commit()
    return Registry(project.write(written).root)


@examples("stops")
def test_it_alone_stops_its_example(project, monkeypatch, veto, example):
    registry = changed(project, example)
    monkeypatch.setattr(gate, "WORTH_TELLING", 0.0)
    assert registry.check().findings == []
    monkeypatch.setattr(vetoes, "VETOES", [other for other in vetoes.VETOES if other is not veto])
    assert len(registry.check().findings) == 1


@examples("spares")
def test_it_spares_its_counterexample(project, veto, example):
    assert len(changed(project, example).check().findings) == 1


def test_explain_names_the_veto(project):
    project.write({"size_linux.py": SIZES})
    place = ("--tool", "Write", "--file-path", "size_windows.py")
    told = project.fn_json("match", *place, "--explain", SIZES)["explain"]
    assert told["gate"] == "shut" and told["reason"].endswith("(veto: custom)")
