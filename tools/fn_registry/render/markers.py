"""The part of a user's file that fn owns: the lines between two marker comments."""

from fn_registry.core import files, markdown
from fn_registry.core.errors import FnError

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


class Markers:
    def __init__(self, name: str) -> None:
        self.begin, self.end = f"<!-- fn:{name}:begin -->", f"<!-- fn:{name}:end -->"

    def around(self, inside: str) -> str:
        return f"{self.begin}\n{inside}{self.end}\n"

    def is_in(self, path: str, text: str | None) -> bool:
        return self._locate(path, text or "") is not None

    def inside(self, path: str, text: str) -> list[str] | None:
        """The lines between the markers, less git's conflict markers; None without markers."""
        if (span := self._locate(path, text)) is None:
            return None
        lines = markdown.lines(text)[span[0] + 1 : span[1]]
        return [line.rstrip("\r\n") for line in lines if not line.startswith(_CONFLICT_MARKERS)]

    def splice(self, path: str, text: str, inside: str) -> str:
        """`text` with `inside` between the markers, which are appended if it has none."""
        newline = files.newline_of(text)
        if span := self._locate(path, text):
            lines = markdown.lines(text)
            before, after = "".join(lines[: span[0] + 1]), "".join(lines[span[1] :])
            spliced = before + inside.replace("\n", newline) + after
        else:
            ends = 2 if text.endswith(newline * 2) else 1 if text.endswith("\n") else 0
            gap = newline * (2 - ends) if text.strip("\ufeff") else ""
            spliced = text + gap + self.around(inside).replace("\n", newline)
        # Or the next run would not find the block, and add another.
        if not span and self._locate(path, spliced) is None:
            message = "this code fence is never closed, so fn's block would be inside it; close it"
            raise FnError(message, path, markdown.code_spans(spliced)[-1].start + 1)
        try:
            self._locate(path, spliced)
        except FnError as error:
            message = "fn's template writes a marker or an open code fence; take it out"
            raise FnError(message, path) from error
        return spliced

    def cut(self, path: str, text: str, leaving: str = "") -> str:
        """`text` without the markers, what is between them, and the blank line `splice` added."""
        if (span := self._locate(path, text)) is None:
            return text
        lines = markdown.lines(text)
        before, after = lines[: span[0]], lines[span[1] + 1 :]
        if leaving.strip():
            before.append(leaving.replace("\n", files.newline_of(text)))
        elif before and not before[-1].strip() and not (after and after[0].strip()):
            before.pop()
        return "".join(before + after)

    def _locate(self, path: str, text: str) -> tuple[int, int] | None:
        if "\0" in text:
            raise FnError("the file is not UTF-8; save it as UTF-8", path, 1)
        found = [
            (number, marker)
            for number, line in enumerate(markdown.lines(text))
            if (marker := line.strip("\ufeff \t\r\n")) in (self.begin, self.end)
        ]
        quoted = markdown.code_spans(text) if found else []
        begins, ends = (
            [n for n, m in found if m == marker and not any(n in span for span in quoted)]
            for marker in (self.begin, self.end)
        )
        for marker, numbers in ((self.begin, begins), (self.end, ends)):
            if len(numbers) > 1:
                message = f"a second `{marker}` (the first is on line {numbers[0] + 1})"
                raise FnError(f"{message}; keep one pair of markers", path, numbers[1] + 1)
        if begins and not ends:
            message = f"no `{self.end}` follows; add it on the line where fn's text ends"
            raise FnError(message, path, begins[0] + 1)
        if ends and not begins:
            message = f"no `{self.begin}` comes before; add it on the line where fn's text starts"
            raise FnError(message, path, ends[0] + 1)
        if begins and ends[0] < begins[0]:
            message = f"the end marker stands before the begin marker on line {begins[0] + 1}"
            raise FnError(f"{message}; swap them", path, ends[0] + 1)
        return (begins[0], ends[0]) if begins else None


BLOCK = Markers("capabilities")
MEMORY = Markers("memory")
