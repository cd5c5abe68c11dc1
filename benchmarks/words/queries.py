"""Reads the model-written queries. `docs/figures.md` says how each wording was made."""

from pathlib import Path

from benchmarks.reuse import score
from fn_registry.store.reader import Entry


def read(folder: str) -> list[score.Row]:
    """Of `fitted` or `held_out`. A row's `wording` is the name of its file."""
    files = sorted(Path(__file__).with_name(folder).glob("*.jsonl"))
    return [row | {"wording": file.stem} for file in files for row in score.read_rows(file)]


def is_expected(row: score.Row, entry: Entry) -> bool:
    return {"path": entry.path, "name": entry.symbol.rpartition(".")[2]} in row["expected"]
