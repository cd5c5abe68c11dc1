"""The tutorial's commands run in one shell, and print what it says."""

import os
import re

from markdown_it import MarkdownIt

from tests.support import CHECKOUT, FN, Project

NEXT = "-- next step --"


def without_chances(text):
    return re.sub(r"\d+%|0\.\d{3}", "", text)


def test_each_step_prints_the_lines_shown(tmp_path):
    steps = []
    for token in MarkdownIt().parse((CHECKOUT / "docs/tutorial.md").read_text("utf-8")):
        if token.info == "sh":
            steps.append((token.content, []))
        elif token.info == "text":
            steps[-1][1].extend(without_chances(token.content).splitlines())
    script = f"echo '{NEXT}'\n".join(commands for commands, _ in steps)
    env = {"PATH": f"{os.path.dirname(FN)}{os.pathsep}{os.environ['PATH']}"}
    printed = Project(tmp_path).run("bash", "-c", script, env=env).stdout.split(NEXT)
    for (_, shown), output in zip(steps, map(without_chances, printed), strict=True):
        assert [line for line in shown if line not in output] == [], output
    assert sum(len(shown) for _, shown in steps) > 10
