"""What a labeller reads of a finding: both pieces of code, and nothing that `fn` thinks of them."""

from benchmarks.mirror import Clone

PLACE = ("path", "symbol", "line", "end_line")
_MOST_LINES = 70
_AROUND = 3


def of(row: dict, clone: Clone) -> str:
    def shown(title: str, prefix: str) -> str:
        path, symbol, first, last = (row[prefix + key] for key in PLACE)
        lines = clone.text(f"{row['head']}:{path}").split("\n")
        end = min(last + _AROUND, first + _MOST_LINES, len(lines))
        numbers = range(max(first - _AROUND, 1), end + 1)
        marked = (f"{'>' if first <= n <= last else ' '}{lines[n - 1][:160]}" for n in numbers)
        more = [f"(and {last - end} more lines)"] if last > end else []
        return "\n".join([f"--- {title} {path}:{first}-{last} {symbol}", *marked, *more])

    return f"{shown('NEW', '')}\n{shown('EXISTING', 'existing_')}\n"
