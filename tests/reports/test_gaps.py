import time

import pytest

from fn_registry.indexer.workspace import Workspace
from fn_registry.reports import gaps
from fn_registry.usage_log import log
from tests.reports.history import DUMP
from tests.support import card, days_ago


def calls(shape, count, conversations=1, **fields):
    return [
        log.Event(0, "Bash", session=str(n % conversations), shape=shape, **fields)
        for n in range(count)
    ]


def found(workspace, events):
    return gaps.find(events, workspace, recent_from=0)


@pytest.mark.parametrize(
    ("events", "counts"),
    [
        (calls("ffmpeg; scp", 4), [4]),
        (calls("ffmpeg; scp", 3), []),
        (calls("", 9), []),
        (calls("(other)", 9) + calls("(other); jq", 9), []),
        (calls("ffmpeg; scp", 9) + calls("ffmpeg; scp", 1, match=DUMP), [9]),
        (calls("ffmpeg; scp", 9) + calls("ffmpeg; scp", 1, used=[DUMP]), [9]),
        (calls("ffmpeg; scp", 4) + calls("ffmpeg; scp", 9, used=[DUMP], runs_fn=True), [4]),
    ],
)
def test_what_is_a_gap(workspace, events, counts):
    assert [gap.count for gap in found(workspace, events)] == counts


def test_best_candidates_come_first(workspace):
    events = [
        *calls("git add; git commit", 300, conversations=40),
        *calls("go test", 90, conversations=30),
        *calls("ffmpeg", 6),
        *calls("ffmpeg; scp", 12),
        *calls("docker build; docker push", 6, conversations=5),
    ]
    assert found(workspace, events) == [
        gaps.Gap("docker build; docker push", 6, 5, everyday=False),
        gaps.Gap("ffmpeg; scp", 12, 1, everyday=False),
        gaps.Gap("ffmpeg", 6, 1, everyday=False),
        gaps.Gap("git add; git commit", 300, 40, everyday=True),
        gaps.Gap("go test", 90, 30, everyday=True),
    ]


def test_a_gap_closes_when_its_function_is_added(project, workspace):
    events = calls("make deploy", 5)
    assert len(found(workspace, events)) == 1
    project.write({"Makefile": "deploy: ## Ship it\n\t./ship\n"})
    Workspace.find(str(project.root)).refresh()
    assert found(workspace, events) == []


@pytest.mark.parametrize(("replaces", "counts"), [("ffmpeg", []), ("ffmpeg -crf 28", [4])])
def test_a_card_closes_a_gap_only_if_it_takes_every_call(project, workspace, replaces, counts):
    described = card("compress_video", "bash", "media", "Runs ffmpeg.", replaces=f"[{replaces}]")
    project.write({"functions/media/compress_video.md": described}).refresh()
    assert [gap.count for gap in found(workspace, calls("ffmpeg", 4))] == counts


@pytest.mark.parametrize(
    ("age", "program", "newer"),
    [(0, "ffmpeg", "compress_video_bash_media"), (3, "ffmpeg", ""), (0, "gzip", "")],
)
def test_a_later_function_with_the_same_steps_is_named(project, workspace, age, program, newer):
    described = card("compress_video", "bash", "media", "Like ffmpeg.", created=days_ago(age))
    source = f'compress_video() {{\n  {program} -i "$1" -crf 28 "$2"\n}}\n'
    stem = "functions/media/compress_video"
    project.write({f"{stem}.md": described, f"{stem}.sh": source}).refresh()
    [gap] = found(workspace, [log.Event(time.time() - log.DAY, "Bash", shape="ffmpeg")] * 4)
    assert (gap.count, gap.newer_function) == (4, newer)
