"""What a task's name says about its job. The word lists are model-written. Hook path."""

from __future__ import annotations

from fn_registry.shell import jobs, spelling, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.store.reader import Entry

# They say nothing about which job it is.
_NEUTRAL = """
all and app backend bin binary code default do frontend full go golang js local only project py
python run rust script sh src the ts web
"""
# They set a task apart from the plain job, even where its command looks the same.
_APART = """
acceptance affected bench benchmark browser changed debug docker e2e functional integration live
perf smoke staged ui watch windows
"""
_COVERAGE = ("cov", "cover", "coverage")  # they name tests, but not the plain ones
# What a name says where a command says the key.
_IMPLIED = {"jobs": "parallel", "tag": "release", "coverage": "cov", "snapshots": "update"}
# A name of the key's kind also suits these kinds of work.
_ALSO_SUITS = {tools.FIX: (tools.CHECK,), tools.CHECK: (tools.FIX,), tools.SETUP: (tools.BUILD,)}


class Name:
    """A task's name, held against what was typed."""

    def __init__(self, entry: Entry, typed_words: set[str]) -> None:
        is_plain_task = entry.kind == "task" and not entry.card
        words = words_of(entry.symbol) if is_plain_task else entry.name.split("_")
        self.words = set(words).difference(_NEUTRAL.split())
        self.length = len(words)
        self._is_unqualified = {"all", "full"}.isdisjoint(words)
        self.kinds = {jobs.kind_of_word(word) for word in self.words - {"ci"}} - {""}
        self.shared = {word for word in self.words if word.removesuffix("s") in typed_words}
        # What the name says and the command does not.
        unsaid = self.words - self.shared
        self.foreign = {word for word in unsaid if word in _COVERAGE or not jobs.kind_of_word(word)}
        self.has_typed_subject = not all(map(jobs.kind_of_word, self.shared))
        self.is_apart = not self.foreign.isdisjoint(_APART.split())
        self.needs_arguments = "<" in entry.signature

    def mentions(self, job: jobs.Job) -> bool:
        """It names this kind of work or this tool, and no work that reaches further."""
        suited = self.kinds.union(*(_ALSO_SUITS.get(kind, ()) for kind in self.kinds))
        is_named = job.kind in suited or not self.words.isdisjoint(words_of(job.tool))
        return is_named and (job.kind == tools.SHIP or tools.SHIP not in suited)

    def suits(self, job: jobs.Job) -> bool:
        """It names this work, and nothing that the command does not."""
        return self.mentions(job) and not self.foreign

    def is_the_plain(self, job: jobs.Job) -> bool:
        """It is the bare word for the job: whatever it runs is what the project means by that."""
        return len(self.words) == 1 and self._is_unqualified and self.suits(job)


def words_in(job: jobs.Job) -> set[str]:
    """The words of a typed job that a name may have, in the singular. A message has none."""
    given = [*job.operands, *job.flags, *job.flags.values(), *job.variables]
    words = set(words_of(" ".join([job.tool, job.folder, *(w for w in given if " " not in w)])))
    words.update(words_of(job.flags.get("features", "")), words_of(job.flags.get("select", "")))
    words.update(name for word, name in _IMPLIED.items() if word in words)
    return {word.removesuffix("s") for word in words}


def words_of(text: str) -> list[str]:
    return text.lower().replace("=", " ").replace(",", " ").translate(spelling.TO_SPACES).split()
