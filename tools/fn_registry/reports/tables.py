"""The findings as plain-text tables. Nothing is cut or wrapped, so that ids can be copied."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from fn_registry.reports import wording
from fn_registry.reports.gaps import MIN_COUNT, Gap
from fn_registry.reports.stats import Stats

ROWS = 10
NO_GAPS = f"No gaps: no uncovered work has been seen {MIN_COUNT} times yet."


def stats_text(stats: Stats) -> str:
    period = wording.period(stats.days)
    rows = [
        (figure.label, figure.current, figure.previous, figure.change, figure.trend)
        for figure in wording.figures(stats).values()
    ]
    if stats.current.late or stats.previous.late:
        late = (f"{each.late:,}" for each in (stats.current, stats.previous))
        rows.insert(1, ("  of them too late to judge", next(late), next(late), "", ""))
    never_followed = listing(
        "Hints never followed", stats.never_followed(), {"hints": "Hints", "id": "Function"}
    )
    return paragraphs(
        _table([("", f"Last {period}", f"{period} before", "Change", ""), *rows], "<>>><"),
        most_used(stats.current.top()),
        listing(
            "Most rewritten",
            stats.rewritten(),
            {"count": "Times", "followed": "Followed", "id": "Function"},
        ),
        never_followed,
        never_followed and f"If a hint is wrong, mute it in fn.toml:\n  {wording.mute_line(stats)}",
    )


def audit_text(found: Mapping[str, Any], gaps: Sequence[Gap]) -> str:
    rows = [
        ("Transcripts", f"{found['files']:,}"),
        ("Conversations", f"{found['conversations']:,}"),
        ("Shell calls", f"{found['calls']:,}"),
        ("Calls that use the registry", f"{found['registry_calls']:,}"),
        ("Registry share", wording.value("reg_percent", found["reg_percent"])),
        ("Violations (rewrites)", f"{found['violations']:,}"),
        ("Unreadable lines", f"{found['skipped_lines']:,}"),
    ]
    reinvented = listing(
        "Most rewritten (by today's functions, which may be newer than the conversation)",
        found["reinvented"],
        {"count": "Times", "id": "Function"},
    )
    return paragraphs(
        _table(rows, "<>"),
        most_used(found["top"]),
        reinvented or "Nothing that the registry has was rewritten.",
        gaps_text(gaps, ROWS),
    )


def gaps_text(gaps: Sequence[Gap], limit: int) -> str:
    columns = {"count": "Times", "conversations": "Conversations", "pattern": "Steps"}
    best = [asdict(gap) for gap in gaps if not gap.everyday]
    plain = [asdict(gap) for gap in gaps if gap.everyday]
    text = paragraphs(
        listing("Gaps: repeated work that no function covers, best first", best, columns, limit),
        listing("Everyday commands: repeated too, but seldom worth a function", plain, columns),
    )
    return text or NO_GAPS


def most_used(top: Sequence[Mapping[str, Any]]) -> str:
    return listing("Most used", top, {"uses": "Uses", "id": "Function"})


def listing(
    title: str, rows: Sequence[Mapping[str, Any]], columns: dict[str, str], limit: int = ROWS
) -> str:
    """Counts, then in the last column the name, which can be of any length. "" without rows."""
    if not rows:
        return ""
    *counts, name = columns
    cells = [(*(f"{row[key]:,}" for key in counts), row[name]) for row in rows[:limit]]
    table = _table([tuple(columns.values()), *cells], ">" * len(counts) + "<", indent="  ")
    more = f"\n  and {len(rows) - limit:,} more in `--format json`" if len(rows) > limit else ""
    return f"{title}\n{table}{more}"


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _table(rows: Sequence[Sequence[str]], alignments: Iterable[str], indent: str = "") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{alignment}{width}" for alignment, width in zip(alignments, widths, strict=True)]
    return "\n".join((indent + "  ".join(map(format, row, formats))).rstrip() for row in rows)
