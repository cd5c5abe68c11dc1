"""The findings as plain-text tables. Nothing is cut or wrapped, so that ids can be copied."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from textwrap import indent
from typing import Any

from fn_registry.check.trend import Point
from fn_registry.reports import wording
from fn_registry.reports.gaps import Gap
from fn_registry.reports.jobs.grouping import MIN_COUNT
from fn_registry.reports.stats import Stats

ROWS = 10
_EXAMPLE_LINES = 8
_EVERYDAY = "Everyday commands: repeated too, but seldom worth a function"
NO_GAPS = f"No gaps: no uncovered work has been seen {MIN_COUNT} times yet."


def stats_text(stats: Stats) -> str:
    period = wording.period(stats.days)
    rows = [
        (
            "  as a share" if key.endswith("_percent") else figure.label,
            *(figure.current, figure.previous, figure.change, figure.verdict),
        )
        for key, figure in wording.figures(stats).items()
        if key != "rewrite_rate"  # it mixes the two kinds
    ]
    if stats.current.late or stats.previous.late:
        late = (f"{each.late:,}" for each in (stats.current, stats.previous))
        rows.insert(1, ("  of them too late to judge", next(late), next(late), "", ""))
    unheeded = stats.never_followed()
    title = f"Hints never followed in the last {wording.period(2 * stats.days)}"
    never_followed = listing(title, unheeded, {"hints": "Hints", "id": "Function"})
    return paragraphs(
        _table([("", f"Last {period}", f"{period} before", "Change", ""), *rows], "<>>><"),
        _most_reused(stats.current.top(), f" in the last {period}"),
        listing(
            f"Most rewritten in the last {period}",
            stats.rewritten(),
            {"count": "Times", "followed": "Then reused", "id": "Function"},
        ),
        never_followed,
        never_followed
        and f"If a hint is wrong, mute it: {wording.mute_command(unheeded[0]['id'])}",
    )


def trend_text(points: Sequence[Point]) -> str:
    rows = [
        (
            point.date,
            point.commit[:8],
            *(f"{count:,}" for count in (point.groups, point.lines, point.source_lines)),
            wording.share(point.lines, point.source_lines),
        )
        for point in points
    ]
    headings = ("Date", "Commit", "Groups", "Duplicate lines", "Source lines", "Share")
    return _table([headings, *rows], "<<>>>>")


def audit_text(found: Mapping[str, Any], drafting: str) -> str:
    rows = [
        ("Transcripts", f"{found['files']:,}"),
        ("Conversations", f"{found['conversations']:,}"),
        ("Commands", f"{found['calls']:,}"),
        ("Commands that reuse a function", f"{found['registry_calls']:,}"),
        ("Commands that reuse", wording.value("reg_percent", found["reg_percent"])),
        ("Rewrites", f"{found['violations']:,}"),
        ("Unreadable lines", f"{found['skipped_lines']:,}"),
    ]
    rewrites = [_rewrite(each) for each in found["reinvented"][:ROWS]]
    heading = "Most rewritten (by today's functions, which may be newer than the conversation)"
    return paragraphs(
        _table(rows, "<>"),
        _most_reused(found["top"]),
        heading if rewrites else "Nothing that the registry has was rewritten.",
        *rewrites,
        _more(len(found["reinvented"]) - ROWS, "`--format json`"),
        jobs_text(found["gaps"], ROWS, drafting, examples=1),
    )


def jobs_text(
    jobs: Sequence[Mapping[str, Any]], limit: int, drafting: str, examples: int = 2
) -> str:
    best = [job for job in jobs if not job["everyday"]]
    plain = [{**job, "label": f"{job['number']}. {job['pattern']}"} for job in jobs[len(best) :]]
    columns = {"count": "Times", "conversations": "Conversations", "label": "Gap"}
    text = paragraphs(
        "Gaps: repeated jobs that no function covers, best first" if best else "",
        *(_job(job, examples) for job in best[:limit]),
        _more(len(best) - limit, f"`fn gaps --examples --top {len(best)}`"),
        listing(_EVERYDAY, plain, columns, limit // 2),
    )
    return paragraphs(text, f"To draft a function: {drafting}") if text else NO_GAPS


def gaps_text(gaps: Sequence[Gap], limit: int) -> str:
    columns = {"count": "Times", "conversations": "Conversations", "day": "Last seen"}
    columns["label"] = "Steps"
    best = [_gap(gap) for gap in gaps if not gap.everyday]
    plain = [_gap(gap) for gap in gaps if gap.everyday]
    text = paragraphs(
        listing("Gaps: repeated work that no function covers, best first", best, columns, limit),
        listing(_EVERYDAY, plain, columns),
    )
    advice = "`fn gaps --examples` reads the transcripts, and shows the jobs behind these."
    return paragraphs(text, advice) if text else NO_GAPS


def _gap(gap: Gap) -> dict[str, Any]:
    note = f"  ({gap.newer_function} is newer, and may cover some)" if gap.newer_function else ""
    return {**asdict(gap), "day": wording.day(gap.last_seen), "label": gap.pattern + note}


def _job(job: Mapping[str, Any], examples: int) -> str:
    conversations = wording.plural(job["conversations"], "conversation")
    last_seen = f", last on {job['last_seen'][:10]}" if job["last_seen"] else ""
    lines = [f"{job['count']:,} times in {conversations}{last_seen}"]
    for part in job["varying"]:
        rest = part["distinct"] - len(part["values"])
        values = ", ".join(part["values"]) + (f" and {rest:,} more" if rest else "")
        lines += [f"<{part['name']}>: {values}"] * bool(values)
    lines += map(_example, job["examples"][:examples])
    return f"{job['number']}. {job['pattern']}\n" + indent("\n".join(lines), "   ")


def _rewrite(found: Mapping[str, Any]) -> str:
    times = wording.plural(found["count"], "time")
    shown = indent("\n".join(map(_example, found["examples"][:2])), "   ")
    return f"{found['id']} ({found['path']}:{found['line']}), {times}\n{shown}"


def _example(example: Mapping[str, Any]) -> str:
    facts = (
        (example["time"] or "")[:16].replace("T", " "),
        example["transcript"] + (f":{example['line']}" if example["line"] else ""),
        example["path"] and f"wrote in {example['path']}",
        example["confidence"] and f"{example['confidence']:.0%} likely the same job",
    )
    lines = example["text"].split("\n")
    shown = lines[:_EXAMPLE_LINES] + ["…"] * (len(lines) > _EXAMPLE_LINES)
    return "  ".join(filter(None, facts)) + "".join(f"\n  | {line}" for line in shown)


def _most_reused(top: Sequence[Mapping[str, Any]], when: str = "") -> str:
    return listing(f"Most reused{when}", top, {"uses": "Uses", "id": "Function"})


def _more(count: int, where: str) -> str:
    return f"and {count:,} more in {where}" if count > 0 else ""


def listing(
    title: str, rows: Sequence[Mapping[str, Any]], columns: dict[str, str], limit: int = ROWS
) -> str:
    """Counts, then in the last column the name, which can be of any length. "" without rows."""
    if not rows:
        return ""
    *counts, name = columns
    cells = [(*(_cell(row[key]) for key in counts), row[name]) for row in rows[:limit]]
    table = _table([tuple(columns.values()), *cells], ">" * len(counts) + "<", margin="  ")
    more = f"\n  and {len(rows) - limit:,} more in `--format json`" if len(rows) > limit else ""
    return f"{title}\n{table}{more}"


def _cell(value: int | str) -> str:
    return value if isinstance(value, str) else f"{value:,}"


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _table(rows: Sequence[Sequence[str]], alignments: Iterable[str], margin: str = "") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{alignment}{width}" for alignment, width in zip(alignments, widths, strict=True)]
    return "\n".join((margin + "  ".join(map(format, row, formats))).rstrip() for row in rows)
