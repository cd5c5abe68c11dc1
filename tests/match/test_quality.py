"""Guards the figures in docs/figures.md, through the real command."""

import operator

import pytest

from benchmarks import folds
from benchmarks.reuse import score
from tests.agent import DEPLOY, own_functions
from tests.support import FN

AT_LEAST, AT_MOST = operator.ge, operator.le
NOISE = {"wrong_hint": (AT_MOST, 2), "near_miss_noise": (AT_MOST, 10), "chat_noise": (AT_MOST, 10)}
WITH_CARDS = {"top1": (AT_LEAST, 92), "caught": (AT_LEAST, 75), "asks_answered": (AT_LEAST, 55)}
WITHOUT_CARDS = {"top1": (AT_LEAST, 88), "caught": (AT_LEAST, 68)}

EVERYDAY = [
    "git commit -m 'Kill the exe with taskkill, copy it to the Windows desktop and start it'",
    "gh pr create --title 'Prune docker images' --body 'Runs docker system prune and pg_dump'",
    "grep -rn 'openssl x509 -enddate' scripts/ | head",
    "echo 'next: rsync -az --delete to the server' >> notes.txt",
    "cat > NOTES.md <<'EOF'\nRun ffmpeg to extract the audio as mp3.\nEOF",
    "git log --oneline -5 && git status --short",
    "go test ./... 2>&1 | tail -20",
    "npm install && npm run build",
    "docker --version",
    "python -m pytest tests/test_slugify.py -x -q",
]


def rows(name, kind):
    return score.read_rows(folds.DATA / name / f"{kind}.jsonl")


@pytest.mark.parametrize(
    ("name", "bare"), [("first", False), ("first", True), (folds.UNSEEN_SET, False)]
)
def test_the_figures_hold(name, bare):
    queries = rows(name, "queries")
    figures = score.figures(queries, score.ask_product(FN, rows(name, "functions"), queries, bare))
    bounds = NOISE | (WITHOUT_CARDS if bare else WITH_CARDS)
    missed = {key for key, (holds, bound) in bounds.items() if not holds(figures[key], bound)}
    assert not missed, figures


@pytest.mark.parametrize("bare", [False, True])
def test_a_single_step_that_only_one_function_has(project, hint, bare):
    score.write_registry(project.root, rows("first", "functions"), bare)
    for step in (
        "taskkill.exe /IM registry_dashboard.exe /F",
        "cp build/windows/registry_dashboard.exe /mnt/c/Users/ana/Desktop/apps/registry_dashboard/",
        'cmd.exe /c start "" registry_dashboard.exe',
    ):
        assert hint(step) == (DEPLOY.replace("_infra", "_lib_infra") if bare else DEPLOY)


def test_naming_a_job_is_not_doing_it(project, hint):
    score.write_registry(project.root, rows("first", "functions"))
    assert [command for command in EVERYDAY if hint(command)] == []


def test_a_registry_of_three_does_not_fire_on_everything(project, hint):
    kept = ("/deploy_cpp", "/delete_merged", "/slugify")
    project.write({k: v for k, v in own_functions().items() if any(n in k for n in kept)})
    others = [query for query in rows("first", "queries") if query["kind"] == "near_miss"]
    texts = EVERYDAY + [query["text"] for query in others if query["tool"] == "Bash"]
    assert [text for text in texts if hint(text)] == []
    assert hint("taskkill.exe /IM viewer.exe /F") == DEPLOY
