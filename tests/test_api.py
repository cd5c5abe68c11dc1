import re

import pytest

from fn_registry import api
from tests.agent import DEPLOY, REWRITE, REWRITTEN_SLUGIFY, SLUGIFY
from tests.check.samples import RENAMED, SIZES
from tests.support import CHECKOUT, card


@pytest.fixture
def registry(installed):
    return api.Registry(installed.root)


def rewritten(verdict):
    return [(rewrite.path, rewrite.hit.entry.id) for rewrite in verdict.rewrites]


def test_a_search_gives_what_the_command_prints(installed, registry):
    assert registry.search(REWRITE).as_json() == installed.fn_json("match", REWRITE)
    assert registry.function("slugify_title").as_json()["id"] == SLUGIFY
    assert SLUGIFY in [function.id for function in registry.functions("text")]


def test_a_command_is_judged(registry):
    assert rewritten(registry.judge(api.Action(REWRITE))) == [("", DEPLOY)]
    verdict = registry.judge(api.Action("fn run slugify_title 'A b'"))
    assert ([entry.id for entry in verdict.used], verdict.rewrites) == ([SLUGIFY], [])


def test_changes_to_several_files_are_judged_together(registry):
    call = "from functions.text.parse_duration import parse_duration\n\nparse_duration('1h')\n"
    changes = [api.Change("a.py", "", call), api.Change("b.py", "", REWRITTEN_SLUGIFY)]
    verdict = registry.judge(api.Action(changes=changes))
    assert rewritten(verdict) == [("b.py", SLUGIFY)]
    assert [entry.id for entry in verdict.used] == ["parse_duration_py_text"]


@pytest.mark.parametrize("whole", [True, False])
def test_mending_code_that_was_there_is_no_rewrite(registry, whole):
    old, new = (f"{REWRITTEN_SLUGIFY.rstrip()}[:{length}]\n" for length in (80, 60))
    assert registry.judge(api.Action(changes=[api.Change("a.py", old, new, whole)])).rewrites == []


def test_problems_are_passed_on_and_failures_raised(installed):
    problems = []
    installed.write({"functions/text/broken.md": card(description=None)})
    registry = api.Registry(installed.root, problems.append)
    with pytest.raises(api.FnError, match="no function"):
        registry.function("nothing_like_it")
    assert [problem.path for problem in problems] == ["functions/text/broken.md"]


def test_the_manuals_example_runs(installed, monkeypatch, capsys):
    example = re.search(r"(?s)```python\n(.*?)```", (CHECKOUT / "docs/api.md").read_text())[1]
    monkeypatch.chdir(installed.root)
    exec(example, {})
    assert "wait_for_port_bash_infra" in capsys.readouterr().out


def test_every_public_field_is_there(installed, registry):
    installed.write({"a.py": SIZES, "b.py": RENAMED.replace("1024", "1000")})
    answer, verdict = registry.search(REWRITE), registry.judge(api.Action(REWRITE))
    checked, duplicates = registry.check(), registry.duplicates()
    results = [registry, registry.function(SLUGIFY), answer.hits[0].entry, answer, answer.hits[0]]
    results += [verdict, verdict.rewrites[0], checked, checked.findings[0]]
    results += [
        checked.findings[0].differences[0],
        duplicates,
        duplicates.groups[0],
        registry.merge(dry_run=True),
        api.FnError("no"),
    ]
    table = (CHECKOUT / "docs/api.md").read_text().partition("## Public fields")[2]
    rows = re.findall(r"(?m)^\|.*\| (`.*) \|$", table)
    for result, row in zip(results, rows, strict=True):
        assert [name for name in re.findall(r"\w+", row) if not hasattr(result, name)] == []
