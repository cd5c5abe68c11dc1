"""Names the place of each word in a step, so that calls can be compared word by word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fn_registry.reports.jobs.script import Step, Word

# They change how a result is shown, not the job.
SHOWING = ("-v", "-q", "-s", "-sS", "--verbose", "--quiet", "--silent", "--jq", "--paginate", "--")

_KEYED = re.compile(r"[A-Za-z_-][\w.-]*(?:=|: )")  # `body=...`, `--tags=...`, `Accept: ...`


def is_flag(word: Word) -> bool:
    return bool(re.match(r"-[-A-Za-z]", word.text)) and not word.redirection


def switches(steps: Iterable[Step]) -> set[str]:
    """The flags that were seen without a value."""
    found = set()
    for step in steps:
        found.add(step.words[-1].text)
        found.update(a.text for a, b in pairwise(step.words) if is_flag(b))
    return found


def arguments(step: Step, valueless: set[str]) -> Iterator[tuple[str, Word | None, Word]]:
    """Each place's name, the flag that its word is the value of, and that word."""
    seen: Counter[str] = Counter()
    rest = [*step.words, *step.redirected][::-1]
    while rest:
        flag, word = None, rest.pop()
        is_bare_flag = is_flag(word) and "=" not in word.text
        takes_value = is_bare_flag and word.text not in valueless and word.text != "--"
        if takes_value and rest and not (rest[-1].redirection or rest[-1] is step.address):
            flag, word = word, rest.pop()
        keyed = _KEYED.match(word.text) if word is not step.code else None
        if word.redirection:
            slot = word.redirection
        elif flag or keyed:
            slot = f"{flag.text if flag else ''} {keyed[0] if keyed else ''}".strip()
        elif word is step.words[step.program_at]:
            slot = "program"  # `python` or `python3`, by any path
        else:
            slot = word.text if is_flag(word) or word.text in step.head else "operand"
        seen[slot] += 1
        yield f"{slot} {seen[slot]}", flag, word
