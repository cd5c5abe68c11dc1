"""Counts the findings that were read at first sight: `python -m benchmarks.findings.first_sight`.

Each row holds what `fn` said when it was drawn. Nothing is run again: a second look is no first.
"""

from statistics import mean

from benchmarks.findings import examples

LABELS = ("right", "arguable", "wrong")


def main() -> None:
    by_repo = examples.by_repo("first_sight.jsonl")
    rows = [row for found in by_repo.values() for row in found]
    parts = {"all": rows}
    for key in ("level", "relation", "is_block"):
        for value in sorted({row[key] for row in rows}):
            parts[f"{key} {value}"] = [row for row in rows if row[key] == value]
    print(f"{len(by_repo)} repositories{'rows':>11}", *(f"{label:>8}" for label in LABELS), " said")
    for name, part in parts.items():
        shares = (100 * mean(row["label"] == label for row in part) for label in LABELS)
        said = 100 * mean(row["confidence"] for row in part)
        print(f"{name:20}{len(part):6}", *(f"{share:8.1f}" for share in shares), f"{said:5.1f}")
    errors = mean(row["level"] == "error" for row in rows if row["label"] == "right")
    print(f"{errors:.1%} of the right ones are errors.")


if __name__ == "__main__":
    main()
