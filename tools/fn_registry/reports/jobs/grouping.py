"""Groups recorded commands by the job that they do, the best to script first."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from fn_registry.reports.examples import Example
from fn_registry.reports.jobs import script, slots, steps
from fn_registry.reports.jobs.script import Script, Step

MIN_COUNT = 4
MAX_CHARS = 20_000  # a longer command writes a file or a document

_WORTH_KNOWING = 24  # characters of constant arguments that make an everyday program a job
_BOOKKEEPING = ("git", "gh", "rm", "mv", "cp")  # a chain of these is still one everyday act
_ENOUGH_SAVED = 150  # characters; from here on only the habit counts
# What is left of a job's score when a better job has most of its steps or asks the same address,
# and when one is the same program.
_VARIANT = 0.2
_SAME_PROGRAM = 0.7


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    """The part of one call that does a job."""

    call: Example
    script: Script
    pipelines: list[list[Step]]

    @property
    def steps(self) -> list[Step]:
        return [step for pipeline in self.pipelines for step in pipeline]

    @property
    def work(self) -> list[Step]:
        return [step for step in self.steps if step.is_work]

    @property
    def names(self) -> frozenset[str]:
        return frozenset(step.name for step in self.work)

    @property
    def needs_whole_text(self) -> bool:
        """Its steps cannot be taken out of their loops and substitutions."""
        is_nested = self.script.has_blocks or any(step.is_value for step in self.work)
        return is_nested and self.pipelines is self.script.pipelines


@dataclass(slots=True, eq=False)
class Job:
    instances: list[Instance]  # one for each call
    is_everyday: bool = False
    score: float = 0.0

    @property
    def conversations(self) -> int:
        return len({each.call.session for each in self.instances})


def has_work(text: str) -> bool:
    read = script.read(text) if len(text) <= MAX_CHARS else None
    found = [step for pipeline in read.pipelines for step in pipeline] if read else []
    steps.describe(found, 1)
    return any(step.is_work for step in found)


def find(calls: Sequence[Example], cleaned: Callable[[Example], str]) -> list[Job]:
    """A call belongs to the job of all its steps or, if that is rare, to those of its parts."""
    scripts = ((call, script.read(cleaned(call))) for call in calls)
    left = [Instance(call, read, read.pipelines) for call, read in scripts if read]
    steps.describe((step for each in left for step in each.steps), MIN_COUNT)
    groups: dict[frozenset[str], dict[int, Instance]] = defaultdict(dict)
    for parts_of in (lambda whole: [whole], _pipelines, _single_steps):
        parts = [part for each in left for part in parts_of(each) if part.names]
        calls_of = defaultdict(set)
        for part in parts:
            calls_of[part.names].add(id(part.call))
        left = []
        for part in parts:
            if part.names in groups or len(calls_of[part.names]) >= MIN_COUNT:
                groups[part.names].setdefault(id(part.call), part)
            else:
                left.append(part)
    return _ranked([job for group in groups.values() for job in _split(list(group.values()))])


def _pipelines(instance: Instance) -> list[Instance]:
    return [Instance(instance.call, instance.script, [each]) for each in instance.pipelines]


def _single_steps(instance: Instance) -> list[Instance]:
    return [Instance(instance.call, instance.script, [[step]]) for step in instance.work]


def _split(instances: list[Instance]) -> Iterator[Job]:
    """One program does several jobs, told apart by the arguments that keep coming together."""
    traits = dict(zip(instances, _traits(instances), strict=True))
    first = instances[0].work[0]
    while len(instances[0].names) == 1 and not (first.address or first.code):
        having = defaultdict(list)
        for instance, own in traits.items():
            for trait in own:
                having[trait].append(instance)
        choices = [group for _, group in sorted(having.items()) if len(group) >= MIN_COUNT]
        if not choices:
            break
        best = max(choices, key=lambda group: len(group) * _shared([traits[i] for i in group]))
        yield _judged(best, _shared([traits.pop(each) for each in best]))
    if len(traits) >= MIN_COUNT:
        yield _judged(list(traits), _shared(list(traits.values())))


def _traits(instances: list[Instance]) -> Iterator[set[str]]:
    """What could be constant in each. Files and numbers are what a function takes as arguments."""
    valueless = slots.switches(step for each in instances for step in each.work)
    for instance in instances:
        found = set()
        for step in instance.work:
            for slot, flag, word in slots.arguments(step, valueless):
                name, text = slot.rpartition(" ")[0], word.text
                if name in slots.SHOWING or text in step.head or word.redirection:
                    continue
                if word is step.code or word is step.address:
                    continue
                if name != "operand":
                    found.add(name)
                if host := re.match(r"\w+://[^/]+", text):
                    found.add(host[0])
                elif (flag or not slots.is_flag(word) or "=" in text) and _is_setting(word):
                    found.add(text.removeprefix(name.rpartition(" ")[2]))
        yield found - {""}


def _is_setting(word: script.Word) -> bool:
    is_file = " " not in word.text and re.search(r"/|\.\w{1,4}$", word.text)
    return not (is_file or word.expands or word.text.isdigit())


def _shared(traits: list[set[str]]) -> int:
    """Characters that nearly all of them have."""
    counts = Counter(trait for own in traits for trait in own)
    return sum(len(trait) + 1 for trait, count in counts.items() if count >= 0.9 * len(traits))


def _judged(instances: list[Instance], shared: int) -> Job:
    job = Job(instances)
    work = {step.name: step for step in instances[0].work}
    is_plain = all(step.is_everyday for step in work.values())
    keeps_books = all(name.partition(" ")[0] in _BOOKKEEPING for name in work)
    is_one_thing = len(work) == 1 or keeps_books
    is_bare = len(work) == 1 and not shared and not any(s.address or s.code for s in work.values())
    job.is_everyday = is_bare or (is_plain and is_one_thing and shared < _WORTH_KNOWING)
    typed = sum(len(name) + (len(s.code.text) if s.code else 0) for name, s in work.items())
    saved = min(shared + typed * (0.5 if is_plain else 1), _ENOUGH_SAVED)
    # A loop of retries in one conversation says less than a habit across several.
    job.score = saved * math.log(len(instances)) * math.log(0.5 + job.conversations)
    return job


def _ranked(jobs: list[Job]) -> list[Job]:
    def order(job: Job) -> tuple[bool, float, list[str]]:
        return job.is_everyday, -job.score, sorted(job.instances[0].names)

    better: list[frozenset[str]] = []
    asked: list[set[str]] = []
    for job in sorted(jobs, key=order):
        names = job.instances[0].names
        requests = {steps.without_code(step) for step in job.instances[0].work if step.address}
        if any(len(names & other) > 1 for other in better) or (requests and requests in asked):
            job.score *= _VARIANT
        elif names in better:
            job.score *= _SAME_PROGRAM
        better.append(names)
        asked.append(requests)
    return sorted(jobs, key=order)
