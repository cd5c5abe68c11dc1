"""Spells a job as shell text: for a function's body, or in one line for a reader."""

import re
from collections.abc import Sequence

from fn_registry.reports.jobs.pieces import Environment, Parameter, Piece
from fn_registry.reports.jobs.script import Step, Word
from fn_registry.reports.jobs.variation import Variation
from fn_registry.shell import quoting

_INDENT = "    "
_KEY = re.compile(r"[\w-]+=")  # stays outside the quotes, or an assignment would be a command
_SHOWN_WORD = 48


def body(variation: Variation) -> str:
    """Indented, except inside strings and heredocs, where that would change them."""
    return _Speller(variation).text()


def pattern(variation: Variation) -> str:
    """With `<name>` for what varies, and long text cut short."""
    lines = _Summariser(variation).text().strip().split("\n")
    joined = ""
    for line in filter(None, (line.strip().removesuffix("\\").strip() for line in lines)):
        if not line.startswith("#"):
            continues = not joined or joined.endswith(("&", "|", ";", " do", " then", " else"))
            joined += f" {line}" if continues else f"; {line}"
    return joined.strip()


class _Speller:
    def __init__(self, variation: Variation) -> None:
        self.variation = variation

    def text(self) -> str:
        return self._in_place() if self.variation.is_whole else self._step_by_step()

    def word(self, word: Word) -> str:
        pieces = self.variation.changed.get(word)
        return word.raw or quoting.quote(word.text) if pieces is None else self.joined(pieces)

    def joined(self, pieces: Sequence[Piece]) -> str:
        first = pieces[0] if pieces else ""
        if isinstance(first, str) and (key := _KEY.match(first)):
            rest = [piece for piece in (first[key.end() :], *pieces[1:]) if piece != ""]
            return key[0] + self._quoted(rest)
        return self._quoted(pieces)

    def _quoted(self, pieces: Sequence[Piece]) -> str:
        if all(isinstance(piece, str) for piece in pieces):
            text = "".join(map(str, pieces))
            if "'" not in text:
                return quoting.quote(text)
        return '"' + self._escaped(pieces, '\\"$`') + '"'

    def _escaped(self, pieces: Sequence[Piece], special: str) -> str:
        escapes = {ord(char): f"\\{char}" for char in special}
        return "".join(
            piece.translate(escapes) if isinstance(piece, str) else self._variable(piece)
            for piece in pieces
        )

    def _variable(self, piece: Parameter | Environment) -> str:
        return f"${{{piece.name}}}" if isinstance(piece, Parameter) else f"${{{piece.name}:?}}"

    def variables(self, step: Step) -> list[str]:
        variables = self.variation.variables.get(step, {})
        return [self.joined([f"{name}=", parameter]) for name, parameter in variables.items()]

    def more_arguments(self) -> list[str]:
        return ['"$@"']

    def heredoc(self, word: Word) -> tuple[str, str]:
        """Its operator, and the lines that follow the command's."""
        pieces = self.variation.changed.get(word, [word.text])
        is_literal = all(isinstance(piece, str) for piece in pieces)
        text = self._escaped(pieces, "" if is_literal else "\\$`")
        end = "EOF"
        while end in text:
            end += "_"
        return (f"<<'{end}'" if is_literal else f"<<{end}"), f"\n{text}\n{end}"

    def _step_by_step(self) -> str:
        text, pipelines = "", self.variation.pipelines
        recorded = {each[0]: each for each in self.variation.typical.pipelines}
        following = dict(zip(recorded, list(recorded)[1:], strict=False))
        for pipeline, after in zip(pipelines, [*pipelines[1:], None], strict=True):
            spelt = [self._step(step, step is not pipeline[-1]) for step in pipeline]
            joiner = recorded[pipeline[0]][-1].joiner
            is_next = after is not None and following.get(pipeline[0]) is after[0]
            stays = joiner == "&" or (joiner == "&&" and after) or (joiner == "||" and is_next)
            line = " | ".join(command for command, _ in spelt) + (f" {joiner}" if stays else "")
            text += _INDENT + line + "".join(lines for _, lines in spelt) + "\n"
        return text

    def _step(self, step: Step, is_piped: bool) -> tuple[str, str]:
        left_out, lines = self.variation.left_out, ""
        words = self.variables(step) + [self.word(w) for w in step.words if w not in left_out]
        words += self.more_arguments() if step is self.variation.open_step else []
        for word in (word for word in step.redirected if word not in left_out):
            if word.redirection == "<<":
                operator, lines = self.heredoc(word)
                words.append(operator)
            else:
                words += [word.redirection, self.word(word)]
        if step.joins_errors and (is_piped or any(w not in left_out for w in step.redirected)):
            words.append("2>&1")
        return " ".join(words), lines

    def _in_place(self) -> str:
        variation, edits = self.variation, []
        for step in variation.steps:
            for word in (*step.words, *step.redirected):
                if word.span and word is step.words[0] and (variables := self.variables(step)):
                    edits.append((word.span[0], word.span[0], " ".join([*variables, ""])))
                if word.span and word in variation.changed:
                    edits.append((*word.span, self.word(word)))
        text = variation.typical.script.text
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
        words = (word for step in variation.steps for word in (*step.words, *step.redirected))
        if not any("\n" in word.text or word.span is None for word in words):
            text = "\n".join(line and _INDENT + line for line in text.strip().split("\n"))
        return text.strip("\n") + "\n"


class _Summariser(_Speller):
    def word(self, word: Word) -> str:
        text = " ".join(super().word(word).split())
        is_long = len(text) > _SHOWN_WORD and (" " in text or "\n" in word.text)
        return f"{text[:_SHOWN_WORD]}…{text[-1]}" if is_long else text

    def joined(self, pieces: Sequence[Piece]) -> str:
        text = "".join(p if isinstance(p, str) else self._variable(p) for p in pieces)
        return f"'{text}'" if re.search(r"\s", text) else text

    def _variable(self, piece: Parameter | Environment) -> str:
        return f"<{piece.name}>" if isinstance(piece, Parameter) else f"${piece.name}"

    def variables(self, step: Step) -> list[str]:
        return []

    def more_arguments(self) -> list[str]:
        return ["…"]

    def heredoc(self, word: Word) -> tuple[str, str]:
        return f"<<< '{' '.join(word.text.split())[:_SHOWN_WORD]}…'", ""
