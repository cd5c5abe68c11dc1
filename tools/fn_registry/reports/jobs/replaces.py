"""The `replaces` items that find a job's calls: the words that nearly all of them have."""

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from fn_registry.match.commands import replaced
from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs import steps
from fn_registry.reports.jobs.grouping import Job
from fn_registry.reports.jobs.pieces import Parameter, Piece
from fn_registry.reports.jobs.script import Step, Word
from fn_registry.reports.jobs.variation import Variation
from fn_registry.reports.masking import MASK
from fn_registry.shell import parser, quoting

_KEPT = 0.9  # the share of the calls that an item must go on finding
_MOST_ITEMS = 3
_LONGEST_WORD = 200
_FEWEST_CODE_WORDS, _MOST_CODE_WORDS = 3, 6
_IN_ANY_CODE = frozenset({*keyword.kwlist, *dir(builtins), "json", "sys", "os", "stdin", "select"})

_Commands = list[list[str]]


def items(job: Job, variation: Variation, known: Known) -> list[str]:
    """One for each usual name of the programs, such as `python` and `python3`."""
    calls = [parser.commands(instance.call.text) for instance in job.instances]
    work: dict[str, Step] = {}
    for step in variation.steps:
        if step.is_work:
            work.setdefault(step.name, step)
    spellings = Counter(
        tuple({step.name: step.program for step in instance.work}[name] for name in work)
        for instance in job.instances
    )
    words = [list(_words(step, job, variation, known)) for step in work.values()]
    for step, own in zip(work.values(), words, strict=True):
        if step.code and sum(word.startswith("$*") for word, _ in own) < _FEWEST_CODE_WORDS:
            return []  # it would draw the hint for any code at all
    usual = (programs for programs, _ in spellings.most_common(_MOST_ITEMS))
    found = (_item(programs, words, calls) for programs in usual if all(map(known.has, programs)))
    return [" && ".join(map(quoting.join, each)) for each in found if _is_specific(each)]


def _item(
    programs: Sequence[str], words: list[list[tuple[str, bool]]], calls: list[list[parser.Command]]
) -> _Commands:
    chosen = {(at, word) for at, own in enumerate(words) for word, needed in own if needed}

    def commands() -> _Commands:
        kept = ([word for word, _ in own if (at, word) in chosen] for at, own in enumerate(words))
        return [[program, *rest] for program, rest in zip(programs, kept, strict=True)]

    def count() -> int:
        wanted = commands()
        return sum(replaced.are_typed(wanted, call) for call in calls)

    enough = _KEPT * count()
    for each in [(at, word) for at, own in enumerate(words) for word, _ in own]:
        if each not in chosen:
            chosen.add(each)
            if count() < enough:
                chosen.remove(each)
    return commands() if enough else []


def _is_specific(commands: _Commands) -> bool:
    """A bare program would draw the hint for every other use of it."""
    words = [word for command in commands for word in command]
    is_bare = len(words) < 2 or (len(words) == 2 and words[1].startswith("-"))
    return not is_bare


def _words(step: Step, job: Job, variation: Variation, known: Known) -> Iterator[tuple[str, bool]]:
    """Each with whether it names the job, and so cannot be left out."""
    for word in step.words[step.program_at + 1 :]:
        if word is not step.code and word not in variation.left_out:
            text = _open_word(word, variation.changed.get(word))
            if not known.has(text):
                text = _without_unknown(text, known)
            if text and len(text) <= _LONGEST_WORD and text.isprintable():
                is_subcommand = word.text in step.head and not word.text.startswith("-")
                sends = bool(step.address) and word.text in replaced.SENDING
                yield text, word is step.address or is_subcommand or sends
    if step.code:
        yield from ((word, True) for word in _telling_words(step.name, job, known))


def _open_word(word: Word, pieces: Sequence[Piece] | None) -> str:
    if pieces is None:
        return word.text
    if not any(isinstance(piece, str) for piece in pieces):
        return ""
    return "".join(piece if isinstance(piece, str) else _placeholder(piece) for piece in pieces)


def _without_unknown(text: str, known: Known) -> str:
    """Empty if too little is left to know a call by."""
    text = known.without_unknown(text, replaced.ANY_TEXT)
    text = re.sub(r"\$\{?[#!]?(?=\$\*)", "", text)  # what is left of a variable
    return text if re.search(r"\w\w", text) else ""


def _placeholder(piece: Piece) -> str:
    if isinstance(piece, Parameter) and piece.values:
        is_free = any("/" in value or " " in value for value in piece.values.values())
        return replaced.ANY_TEXT if is_free else f"${{{piece.name}}}"
    return replaced.ANY_TEXT


def _telling_words(name: str, job: Job, known: Known) -> Iterator[str]:
    """Code is seldom typed twice alike, so it is known by its longest constant names."""
    counts: Counter[str] = Counter()
    for instance in job.instances:
        code = next((step.code for step in instance.work if step.name == name), None)
        counts.update(steps.code_words(code.text.replace(MASK, "")) if code else ())
    common = {word for word, count in counts.items() if count >= _KEPT * len(job.instances)}
    telling = sorted(filter(known.has, common - _IN_ANY_CODE), key=lambda word: (-len(word), word))
    for word in telling[:_MOST_CODE_WORDS]:
        yield f"{replaced.ANY_TEXT}{word}{replaced.ANY_TEXT}"
