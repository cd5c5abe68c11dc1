"""The examples of each veto are its tests."""

import pytest

from fn_registry.match.commands.setting import Setting
from fn_registry.match.tasks import search, vetoes
from fn_registry.match.tasks.vetoes import VETOES
from fn_registry.shell import jobs, parser


def examples(side):
    return [
        pytest.param(veto, *example, id=f"{veto.name}: {example[0]}")
        for veto in VETOES
        for example in getattr(veto, side)
    ]


def jobs_of(text):
    read = (jobs.read(command.words, [], "/shop", "") for command in parser.commands(text))
    return [job for job in read if job]


@pytest.fixture
def refusal(project):
    """Why a command is not sent to an example's task or function, or None if it is."""

    def ask(command, example):
        name, _, steps = example.partition(": ")
        if name in ("function", "script"):
            return vetoes.objection(jobs_of(command), jobs_of(steps), name, has_card=False) or None
        project.write({"Makefile": f"{name}:\n\t{steps}\n"}).refresh()
        with project.workspace.index() as index:
            setting = Setting(index, command, "Bash", "bash", "", "")
            hit, refusal = search.task_for(index, search.jobs_in(index, command, ""), setting)
        return None if hit else refusal

    return ask


@pytest.mark.parametrize(("veto", "command", "example"), examples("stops"))
def test_it_alone_stops_these(refusal, monkeypatch, veto, command, example):
    assert refusal(command, example).endswith(f"{veto.reason} (veto: {veto.name})")
    monkeypatch.setattr(veto, "applies", lambda *_: False)
    assert refusal(command, example) is None


@pytest.mark.parametrize(("veto", "command", "example"), examples("spares"))
def test_it_spares_these(refusal, veto, command, example):
    assert refusal(command, example) is None


def test_each_has_its_own_name_and_both_kinds_of_example():
    assert len({veto.name for veto in VETOES if veto.stops and veto.spares}) == len(VETOES)


@pytest.mark.parametrize(
    ("command", "example", "reason"),
    [
        ("git push origin", "release: git tag v1; git push origin", "git is one step of several"),
        ("pandoc b.md && qpdf b.pdf", "pdf: pandoc a.md; qpdf a.pdf; lp", "only the tools agree"),
        ("pytest --stats", "test: pytest", "a typed flag may pick another job"),
    ],
)
def test_a_refusal_by_score_names_its_heaviest_measure(refusal, command, example, reason):
    assert refusal(command, example).endswith(f"_make_root: {reason}")


def test_explain_prints_the_veto_that_left_a_task_unnamed(project):
    project.write({"Makefile": "test:\n\tpytest\n\tgit push\n"})
    told = project.fn_json("match", "--tool", "Bash", "--explain", "pytest")["explain"]
    assert told["reason"].startswith("not test_make_root: the task also pushes")
    assert "(veto: ships)" in told["reason"]
