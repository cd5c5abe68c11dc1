"""Functions that stand for certain commands, word for word. Hook path.

A card's `replaces` holds wherever its words are typed, whatever is added to them. A thin wrapper
holds only where exactly its commands are typed: with other operands or flags, it is another job.
"""

from __future__ import annotations

from fn_registry.match import placeholders, uses
from fn_registry.shell import folders, looking, parser
from fn_registry.store import commands as stored
from fn_registry.terms.exact_commands import job_of, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fn_registry.store.reader import Entry, Index


def in_text(index: Index, text: str, folder: str | None) -> Iterator[tuple[Entry, str]]:
    """The functions that stand for the text's commands, the most specific first, and why.

    `folder` is where the commands start; None when they are being written to a file, not run.
    """
    commands = parser.commands(text)
    typed, acting = list(map(words_of, commands)), list(map(job_of, commands))
    if all(looking.does_nothing_alone(command.words) for command in commands):
        acting = []
    found = stored.replaced(index, {words[0] for words in typed + acting})
    found.sort(key=lambda each: (not each[2], -sum(map(len, each[1])), each[0]))
    for row, wanted, declared in found:
        if declared and all(any(_has(words, each) for words in typed) for each in wanted):
            yield index.by_rowid([row])[0], "its card lists this command under `replaces`"
        elif not declared and folder is not None and all(each in acting for each in wanted):
            entry = index.by_rowid([row])[0]
            # A task runs in its own folder, where the same command works on other files.
            home = entry.path.rpartition("/")[0] if entry.kind == "task" else ""
            if [*folders.placed(uses.root_of(index), commands, folder)][-1][1] == home:
                yield entry, "it runs just these commands"


def _has(typed: list[str], wanted: list[str]) -> bool:
    missing = set(wanted).difference(typed)
    return typed[0] == wanted[0] and all(
        "$" in word and any(placeholders.fits(word, each) for each in typed) for word in missing
    )
