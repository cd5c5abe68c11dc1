"""Figures that mean what they say, from real hooks."""

import pytest

from tests.agent import Agent
from tests.check.samples import RENAMED, SIZES, UNRELATED

CALL = "from shop.sizes import format_bytes\n\nprint(format_bytes(1))\n"


@pytest.fixture
def agent(project):
    project.write({"shop/__init__.py": "", "shop/sizes.py": SIZES}).fn("init")
    project.commit()
    return Agent(project)


def current(project, *keys):
    figures = project.fn_json("stats")["current"]
    return [figures[key] for key in keys]


def test_rewrites_in_code_are_a_share_of_the_writes(project, agent):
    agent.bash("ls")
    for number, text in enumerate((RENAMED, RENAMED, UNRELATED, "ONE = 1\n")):
        agent.write(f"shop/new_{number}.py", text)
    agent.write("notes.md", "Hello.\n")
    keys = "writes", "code_rewrites", "code_rewrite_percent", "command_rewrite_percent"
    assert current(project, *keys) == [4, 2, 50.0, 0.0]
    assert "per 100" not in project.fn("stats").stdout


def test_a_call_from_a_test_is_no_reuse(project, agent):
    agent.write("tests/test_sizes.py", CALL)
    assert project.fn_json("stats")["top"] == []
    agent.write("shop/main.py", CALL)
    assert [row["uses"] for row in project.fn_json("stats")["top"]] == [1]


@pytest.mark.parametrize("afterwards, gone", [(CALL, 1), (RENAMED.replace("human", "nice"), 0)])
def test_the_next_review_tells_whether_a_finding_is_gone(project, agent, afterwards, gone):
    project.write({"draft.txt": RENAMED})
    agent.runs("cp draft.txt shop/report.py")
    assert "format_bytes" in str(agent.stop())
    assert current(project, "review_findings", "review_gone_percent") == [0, None]
    project.write({"shop/report.py": afterwards}).commit()
    agent.stop()
    agent.stop()
    assert current(project, "review_findings", "review_gone") == [1, gone]


@pytest.mark.parametrize("moved", ["shop/report.py", "shop/sizes.py"])
def test_a_finding_is_not_gone_where_either_file_only_moved(project, agent, moved):
    project.write({"draft.txt": RENAMED})
    agent.runs("cp draft.txt shop/report.py")
    assert "format_bytes" in str(agent.stop())
    (project.root / moved).rename(project.root / "shop/elsewhere.py")
    project.fn("index")
    agent.stop()
    assert current(project, "review_findings", "review_gone") == [1, 0]


@pytest.mark.parametrize("opening", ["cat > shop/new.py", "tee shop/new.py"])
def test_code_in_a_here_document_is_a_write(project, agent, opening):
    assert "format_bytes" in agent.bash(f"{opening} <<'END'\n{RENAMED}END")
    agent.bash("cat > notes.md <<'END'\nHello.\nEND")
    assert current(project, "writes", "code_rewrites", "command_rewrites") == [1, 1, 0]
