"""Puts a parameter in place of all text in a function's body that is not known to be harmless.

It works on the finished body, so that no way of writing one can pass it by. Were it to misread
the quoting, the draft would be wrong, but would still hold no such text.
"""

import re
from collections.abc import Iterable

from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs import quoted_runs
from fn_registry.reports.jobs.pieces import Pieces
from fn_registry.reports.jobs.quoted_runs import Quoting, Run
from fn_registry.reports.masking import MASK

_EXPANSION = "$`{}"
_ENDS_BARE_VALUE = f"{_EXPANSION} \t;&|<>*?[]"
_LOOK_BACK = 200  # characters


def from_body(body: str, code: Iterable[str], known: Known, pieces: Pieces) -> str:
    """Adds the parameters to `pieces`. Of the inline `code`, such comments are left out."""
    for comment in re.findall(r"(?m)(?:^[ \t]*|(?<=[ \t]) )(?:#|//) [^\n'\"]*$", "\n".join(code)):
        if not known.has(comment):
            body = re.sub(rf"(?m)^{re.escape(comment)}\n|{re.escape(comment)}$", "", body)
    return _Withholder(known, pieces).text(list(quoted_runs.of(body)))


class _Withholder:
    def __init__(self, known: Known, pieces: Pieces) -> None:
        self._known, self._pieces = known, pieces
        self._before = ""  # the recorded text, up to the current run

    def text(self, runs: list[Run]) -> str:
        for number, run in enumerate(runs):
            recorded = run.text
            if run.quoting is Quoting.HEREDOC:
                self._heredoc(run, runs[number + 1])
            else:
                run.text = self._spelt(run)
            self._before = (self._before + recorded)[-_LOOK_BACK:]
        for run in runs:  # one that no line follows
            if run.quoting is Quoting.HEREDOC_START and all(o.start is not run for o in runs):
                run.text = "<<EOF"
        return "".join(run.text for run in runs)

    def _spelt(self, run: Run) -> str:
        match run.quoting:
            case Quoting.BARE:
                return self._expanding(run.text, _ENDS_BARE_VALUE, '"{}"')
            case Quoting.DOUBLE:
                return self._expanding(run.text, _EXPANSION, "{}")
            case Quoting.SINGLE | Quoting.ESCAPED:
                opener, _, text = run.text[:-1].partition("'")
                parts = self._split(text, "")
                spelt = (
                    f'"${{{part}}}"' if at % 2 else part and f"{opener}'{part}'"
                    for at, part in enumerate(parts)
                )
                return "".join(spelt) or run.text
            case Quoting.COMMENT:
                return run.text if self._known.has(run.text) else ""
        return run.text

    def _heredoc(self, lines: Run, end: Run) -> None:
        assert lines.start
        is_literal = bool(re.search(r"""['"\\]""", lines.start.text))
        if not is_literal:
            lines.text = self._expanding(lines.text, _EXPANSION, "{}")
        elif len(parts := self._split(lines.text, "")) > 1:
            is_literal = False
            lines.text = "".join(
                f"${{{part}}}" if at % 2 else re.sub(r"[\\$`]", r"\\\g<0>", part)
                for at, part in enumerate(parts)
            )
        delimiter = "EOF"
        while delimiter in lines.text:
            delimiter += "_"
        operator = "<<-" if lines.start.text.startswith("<<-") else "<<"
        lines.start.text = operator + (f"'{delimiter}'" if is_literal else delimiter)
        end.text = f"{delimiter}\n"

    def _expanding(self, text: str, ends_value: str, quoted: str) -> str:
        spelt, *rest = self._split(text, ends_value)
        for name, after in zip(rest[::2], rest[1::2], strict=True):
            if re.search(r"(?<!\\)\$\{[#!]?$", spelt):  # it was a variable's name
                spelt += name.removesuffix(":?")
            else:  # a `$` or an odd backslash would change how the parameter is read
                spelt = re.sub(r"(?<!\\)((?:\\\\)*)[\\$]$", r"\1", spelt)
                spelt += quoted.format(f"${{{name}}}")
            spelt += after
        return spelt

    def _split(self, text: str, ends_value: str) -> list[str]:
        """Harmless text and the names of what stands for the rest, by turns."""
        parts, at = [], 0
        for start, end in self._known.unknown(text, ends_value):
            if not ends_value and text.endswith("$", at, start):  # no variable, in literal text
                start -= 1
            before, value = (self._before + text[:start])[-_LOOK_BACK:], text[start:end]
            if value == MASK:
                name = self._pieces.secret(before.rstrip("\"'")).name + ":?"
            else:
                name = self._pieces.withheld(value, before, text[end:]).name
            parts += [text[at:start], name]
            at = end
        return [*parts, text[at:]]
