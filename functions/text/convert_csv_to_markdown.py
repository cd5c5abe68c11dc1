import csv
import re


def convert_csv_to_markdown(path: str, delimiter: str = ",") -> str:
    """Render a UTF-8 CSV file as an aligned Markdown table, its first row as the header."""
    if len(delimiter) != 1:
        raise ValueError(f"delimiter must be one character, not {delimiter!r}")
    with open(path, encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, delimiter=delimiter, strict=True)
        try:
            rows = [[_escape(cell) for cell in row] for row in reader if row]
        except csv.Error as error:
            raise ValueError(f"{path}:{reader.line_num}: {error}") from error
    if not rows:
        raise ValueError(f"{path} has no rows")

    columns = max(map(len, rows))
    rows = [row + [""] * (columns - len(row)) for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def _escape(cell: str) -> str:
    """Keep a cell's text from being read as Markdown, as HTML or as the end of its row."""
    escaped = re.sub(r"[\\|`*_~\[<&]", r"\\\g<0>", cell.strip())
    return re.sub(r"\r\n?|\n", "<br>", escaped)
