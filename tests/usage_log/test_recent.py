import time

from fn_registry.usage_log import log, recent


def add(project, hours_ago, tool="Bash", **fields):
    log.append(project.repo, log.Event(time.time() - hours_ago * 3600, tool, **fields))


def test_no_log(project):
    assert recent.summary(project.repo) == ([], [])


def test_best_first(project):
    add(project, 72, used=["twice"], match="long_ago")
    add(project, 48, "run", used=["twice"])
    add(project, 9, match="mended")
    add(project, 8, match="often")
    add(project, 7, match="often")
    add(project, 6, "Edit", used=["mended"])
    add(project, 5, used=["relapsed"])
    add(project, 4, used=["logs_itself"], runs_fn=True)
    add(project, 3, match="relapsed")
    assert recent.summary(project.repo) == (["twice", "relapsed", "mended"], ["often", "relapsed"])


def test_only_the_end_of_a_long_log_is_read(project, monkeypatch):
    monkeypatch.setattr(recent, "MAX_BYTES", 1000)
    add(project, 48, used=["older_file"])
    add(project, 0, used=["early"])
    for _ in range(50):
        add(project, 0)
    add(project, 0, used=["late"])
    assert recent.summary(project.repo) == (["late"], [])
