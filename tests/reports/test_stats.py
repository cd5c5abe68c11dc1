import time
from datetime import UTC, date, datetime

import pytest

from fn_registry.reports import charts, stats, tables, trends, wording
from fn_registry.usage_log import log
from tests.reports import history
from tests.reports.history import DUMP, PORT

NOW = datetime(2026, 3, 15, 12, tzinfo=UTC).timestamp()
FEW = "  too few to judge"


@pytest.fixture
def zone(monkeypatch):
    def use(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield use
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def project(project):
    project.refresh()  # first, since indexing prunes an old log
    return project


def of(project):
    return stats.of_workspace(project.workspace, 7, NOW)


def counted(*events, muted=()):
    found = stats.Stats(7, NOW, muted)
    found.add_all(
        log.Event(NOW - 100 + second, "Bash", **fields) for second, fields in enumerate(events)
    )
    return found


def test_a_scripted_history_gives_its_known_answers(project):
    history.write(project.repo, NOW)
    assert of(project).as_json() == history.EXPECTED


def test_the_text_form(project):
    history.write(project.repo, NOW)
    assert tables.stats_text(of(project)).splitlines() == [
        "                                  Last 7 days  7 days before        Change",
        "Commands                                   12              6            +6",
        "Commands that reuse a function              3              1            +2",
        "  as a share                            25.0%          16.7%   +8.3 points" + FEW,
        "Commands that rewrite a function            4              3            +1",
        "  as a share                            33.3%          50.0%  -16.7 points" + FEW,
        "Writes of code                              2              0            +2",
        "Writes that rewrite a function              1              0            +1",
        "  as a share                            50.0%              -             -",
        "Review findings looked at again             3              0            +3",
        "Gone by the next review                     2              0            +2",
        "  as a share                            66.7%              -             -",
        "Rewrites of both kinds                      5              3            +2",
        "Rewrites followed by reuse                  3              2            +1",
        "Median time to reuse                     30 s        8.3 min      -7.8 min" + FEW,
        "",
        "Most reused in the last 7 days",
        "  Uses  Function",
        "     3  dump_database_bash_db",
        "     2  slugify_title_py_text",
        "",
        "Most rewritten in the last 7 days",
        "  Times  Then reused  Function",
        "      2            2  dump_database_bash_db",
        "      2            0  free_port_bash_net",
        "      1            1  slugify_title_py_text",
        "",
        "Hints never followed in the last 14 days",
        "  Hints  Function",
        "      2  free_port_bash_net",
        "",
        "If a hint is wrong, mute it: fn mute free_port_bash_net",
    ]


@pytest.mark.parametrize(
    ("events", "followed"),
    [
        ([{"session": "a", "match": DUMP}, {"session": "a", "used": [DUMP]}], 1),
        ([{"session": "a", "used": [DUMP]}, {"session": "a", "match": DUMP}], 0),
        ([{"session": "a", "match": DUMP}, {"session": "b", "used": [DUMP]}], 0),
        ([{"session": "a", "match": DUMP}, {"session": "a", "used": [PORT]}], 0),
        ([{"match": DUMP}, {"used": [DUMP]}], 0),
    ],
)
def test_followed_means_later_and_in_the_same_conversation(events, followed):
    assert counted(*events).current.followed == followed


def test_only_hints_that_were_given_and_still_are_can_go_unfollowed():
    events = {"match": DUMP}, {"match": PORT, "hinted": True}
    assert counted(*events).never_followed() == [{"id": PORT, "hints": 1}]
    assert counted(*events, muted=[PORT]).never_followed() == []


def test_a_first_week_is_not_compared_with_nothing():
    found = counted({"match": DUMP})
    assert set(found.change().values()) == {None}
    assert wording.figures(found)["violations"] == wording.Figure(
        "Rewrites of both kinds", "1", "-", "-", ""
    )


def test_a_quiet_week_is_no_improvement():
    found = stats.Stats(7, NOW)
    found.add_all([log.Event(NOW - 10 * log.DAY, "Bash", match=DUMP)])
    assert wording.figures(found)["violations"] == wording.Figure(
        "Rewrites of both kinds", "-", "1", "-", ""
    )


def test_charts_have_every_day_and_tell_zero_from_no_data(project, zone):
    zone("UTC0")
    history.write(project.repo, NOW)
    chart = charts.by_day(of(project), "violations")
    assert (len(chart.bars), chart.top, chart.current_from) == (15, "3", 50.0)
    assert {bar.day: bar.height for bar in chart.bars if bar.height is not None} == {
        "Mar 5": 66.7,
        "Mar 6": 0,
        "Mar 8": 33.3,
        "Mar 12": 100,
        "Mar 13": 66.7,
        "Mar 14": 0,
    }


def test_days_are_the_users_own(zone):
    zone("NZT-13")
    assert list(counted({}).by_day) == [date(2026, 3, 16)]


@pytest.mark.parametrize(
    ("ages", "logging", "log_days", "expected"),
    [
        ([20, 1], True, 90, []),
        ([], True, 90, ["Nothing has been logged yet"]),
        ([], False, 90, ["The usage log is off"]),
        ([20], True, 90, ["Nothing was logged in the last 7 days"]),
        ([1], True, 90, ["the earlier window has no data"]),
        ([9, 1], True, 9, ["is incomplete. It is kept for 9 days"]),
    ],
)
def test_notes(project, ages, logging, log_days, expected):
    for age in ages:
        log.append(project.repo, log.Event(NOW - age * log.DAY, "Bash"))
    project.write({"fn.toml": f"log = {str(logging).lower()}\nlog_days = {log_days}\n"})
    notes = wording.notes(of(project), project.workspace)
    assert all(words in note for words, note in zip(expected, notes, strict=True))


def period(calls, rewrites=0, waits=()):
    violations = [stats.Violation(DUMP, 0, True, wait) for wait in (*[None] * rewrites, *waits)]
    return stats.Period(
        calls=calls, registry_calls=rewrites, command_rewrites=rewrites, violations=violations
    )


@pytest.mark.parametrize(
    ("now", "before", "rewrites", "reuse"),
    [
        ((20, 10), (500, 20), "too few to judge", "too few to judge"),
        ((60, 10), (500, 20), "worse", "better"),
        ((2000, 30), (500, 20), "better", "worse"),
        ((500, 17), (500, 20), "within chance", "within chance"),
        ((500, 0), (500, 0), "within chance", "within chance"),
    ],
)
def test_a_verdict_needs_a_rate_beyond_chance(now, before, rewrites, reuse):
    assert trends.of_command_rewrites(period(*now), period(*before)) == rewrites
    assert trends.of_reuse(period(*now), period(*before)) == reuse


@pytest.mark.parametrize(
    ("waits", "verdict"),
    [([1] * 4, "too few to judge"), ([1] * 5, "better"), ([9, 20, 31, 44, 45], "within chance")],
)
def test_waits_are_compared_whole(waits, verdict):
    assert trends.of_waits(period(9, 0, waits), period(9, 0, [10, 20, 30, 40, 50])) == verdict
