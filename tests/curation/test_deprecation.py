import pytest

from fn_registry import api
from tests.agent import DEPLOY, REWRITE, Agent
from tests.support import card, carded

CARD = "functions/infra/deploy_cpp_exe_to_windows.md"
SUCCESSOR = "ship_release_py_infra"


def mark(project, lines):
    text = project.read(CARD).replace("---\n", f"---\n{lines}\n", 1)
    return project.write({CARD: text, **carded("ship_release", "infra", description="Ships.")})


@pytest.mark.parametrize(
    ("lines", "suggested"),
    [
        (f"deprecated: true\nreplaced_by: {SUCCESSOR}", [SUCCESSOR]),
        ("Deprecated: Yes\nreplaced-by: ship_release", [SUCCESSOR]),
        ("deprecated: since 2.0", []),
        (f"deprecated: true\nreplaced_by: {DEPLOY}", []),
        ("deprecated: false", [DEPLOY]),
    ],
)
def test_a_rewrite_hears_of_the_successor_or_of_nothing(installed, lines, suggested):
    reply = mark(installed, lines).fn_json("match", REWRITE)
    ids = [hit["id"] for hit in reply["top"]]
    assert (ids[:1] if reply["high_confidence"] else []) == suggested
    assert (DEPLOY in ids) == (suggested == [DEPLOY])


def test_the_block_does_not_offer_it(installed):
    mark(installed, f"deprecated: true\nreplaced_by: {SUCCESSOR}").generate(keep_ranking=True)
    assert DEPLOY not in installed.read("CLAUDE.md")
    assert SUCCESSOR in installed.read("docs/capabilities/infra.md").partition(DEPLOY)[2]


def test_a_new_call_gets_a_hint_that_names_the_successor(installed):
    mark(installed, f"deprecated: true\nreplaced_by: {SUCCESSOR}").refresh()
    agent = Agent(installed)
    hint = agent.bash(f"fn run {DEPLOY} viewer .")
    assert hint.startswith(f"USE: {SUCCESSOR}") and "deprecated" in hint
    assert agent.bash(f"fn run {DEPLOY} viewer .") == ""


def test_a_mark_in_the_source_names_the_successor(project):
    source = """\
from warnings import deprecated


@deprecated("Use read_table instead")
def load_rows(path):
    return open(path).readlines()


def read_table(path):
    return [line.split(",") for line in open(path)]
"""
    registry = api.Registry(project.write({"tables.py": source}).root)
    call = "from tables import load_rows\n\nload_rows('a')\n"
    [(old, new)] = registry.judge(api.Action(changes=[api.Change("a.py", "", call)])).outdated
    assert (old.symbol, new.symbol) == ("load_rows", "read_table")

    def outdated(after):
        return registry.judge(api.Action(changes=[api.Change("a.py", call, after)])).outdated

    assert outdated(call + "print('done')\n") == []  # the call was there before
    assert len(outdated(call + "load_rows('b')\n")) == 1


def test_lint_names_a_successor_that_does_not_exist(project):
    project.write(carded("count_words")).write(
        {"functions/text/count_words.md": card("count_words", replaced_by="count_word")}
    )
    assert "`replaced_by` names `count_word`" in project.fn("lint").stderr
