import time
from datetime import UTC, date, datetime

import pytest

from fn_registry.reports import charts, stats, tables, wording
from fn_registry.usage_log import log
from tests.reports import history
from tests.reports.history import DUMP, PORT

NOW = datetime(2026, 3, 15, 12, tzinfo=UTC).timestamp()


@pytest.fixture
def zone(monkeypatch):
    def use(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield use
    monkeypatch.undo()
    time.tzset()


def counted(*events, muted=()):
    found = stats.Stats(7, NOW, muted)
    found.add_all(
        log.Event(NOW - 100 + second, "Bash", **fields) for second, fields in enumerate(events)
    )
    return found


def test_a_scripted_history_gives_its_known_answers(project):
    history.write(project.repo, NOW)
    assert stats.compute(project.repo, 7, NOW).as_json() == history.EXPECTED


def test_the_text_form(project):
    history.write(project.repo, NOW)
    assert tables.stats_text(stats.compute(project.repo, 7, NOW, ["old_py_x"])).splitlines() == [
        "                             Last 7 days  7 days before       Change",
        "Shell calls                           12              6           +6",
        "Calls that use the registry            3              1           +2",
        "Registry share                     25.0%          16.7%  +8.3 points  better",
        "Violations (rewrites)                  5              3           +2  worse",
        "Followed by a use                      3              2           +1",
        "Median time to use                  30 s        8.3 min     -7.8 min  better",
        "",
        "Most used",
        "  Uses  Function",
        "     3  dump_database_bash_db",
        "     2  slugify_title_py_text",
        "",
        "Most rewritten",
        "  Times  Followed  Function",
        "      2         2  dump_database_bash_db",
        "      2         0  free_port_bash_net",
        "      1         1  slugify_title_py_text",
        "",
        "Hints never followed",
        "  Hints  Function",
        "      2  free_port_bash_net",
        "",
        "If a hint is wrong, mute it in fn.toml:",
        '  muted = ["old_py_x", "free_port_bash_net"]',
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
        "Violations (rewrites)", "1", "-", "-", ""
    )


def test_a_quiet_week_is_no_improvement():
    found = stats.Stats(7, NOW)
    found.add_all([log.Event(NOW - 10 * log.DAY, "Bash", match=DUMP)])
    assert wording.figures(found)["violations"] == wording.Figure(
        "Violations (rewrites)", "-", "1", "-", ""
    )


def test_charts_have_every_day_and_tell_zero_from_no_data(project, zone):
    zone("UTC0")
    history.write(project.repo, NOW)
    chart = charts.by_day(stats.compute(project.repo, 7, NOW), "violations")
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
    notes = wording.notes(stats.compute(project.repo, 7, NOW), logging, log_days)
    assert all(words in note for words, note in zip(expected, notes, strict=True))
