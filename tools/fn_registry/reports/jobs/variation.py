"""What is constant in a job and what varies: its most typical call, held against the others."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import dropwhile

from fn_registry.reports.harmless.known import Known
from fn_registry.reports.jobs import graphql_ids, python_literals, slots, steps
from fn_registry.reports.jobs.grouping import Instance, Job
from fn_registry.reports.jobs.pieces import CONSTANT, Parameter, Piece, Pieces
from fn_registry.reports.jobs.script import VARIABLE, Step, Word
from fn_registry.reports.masking import MASK

_USUAL = 0.5  # the share of calls that must have a step or an argument for it to be kept
_SHORTENING = ("head", "tail", "less", "cat")  # an agent adds them to spare its context
_NARRATING = ("echo", "printf", "true")
_COMPARED = 500  # calls, the latest

_StepKey = tuple[str, int]  # its name, and how many steps of that name came before it


class Variation:
    def __init__(self, job: Job, known: Known | None = None) -> None:
        """`known` is for a draft. Without it the job is only shown."""
        self._instances = job.instances[-_COMPARED:]
        by_name = defaultdict(list)
        for step in (step for each in self._instances for step in each.steps):
            by_name[step.name].append(step)
        self._switches = {name: slots.switches(same) for name, same in by_name.items()}
        # By step and slot, then by call. The slot "" holds the calls that have the step at all.
        self._values: dict[tuple[_StepKey, str], dict[int, str]] = defaultdict(dict)
        self.number = self._most_typical()
        self.typical = typical = self._instances[self.number]
        self._keys = {step: key for key, step in _keyed(typical)}
        self.is_whole = typical.needs_whole_text
        named = VARIABLE.findall(typical.script.text) if self.is_whole else []
        self.known = known and known.within(typical.script)
        self.pieces = Pieces((name for names in named for name in names), self.known)

        self.changed: dict[Word, list[Piece]] = {}
        self.left_out: set[Word] = set()
        self.variables: dict[Step, dict[str, Parameter]] = {}  # to set for a step
        self.pipelines = typical.pipelines if self.is_whole else list(self._usual_pipelines())
        for step in self.steps:
            self._compare(step)
        self.open_step = None if self.is_whole else self._step_with_more_arguments()

    @property
    def steps(self) -> list[Step]:
        return [step for pipeline in self.pipelines for step in pipeline]

    def _arguments(self, step: Step) -> Iterator[tuple[str, Word | None, Word]]:
        return slots.arguments(step, self._switches[step.name])

    def _most_typical(self) -> int:
        """It has the most of what most calls have, and the least of what few have."""
        traits = []
        for number, instance in enumerate(self._instances):
            own: set[object] = {instance.needs_whole_text}
            for key, step in _keyed(instance):
                self._values[key, ""][number] = ""
                own.update(steps.code_words(step.code.text) if step.code else ())
                for slot, _, word in self._arguments(step):
                    self._values[key, slot][number] = word.text
                    own.update([(key, slot), (key, slot, word.text)], [(word,)] * word.expands)
            traits.append(own)
        counts = Counter(trait for own in traits for trait in own)
        scores = [sum(2 * counts[trait] - len(traits) for trait in own) for own in traits]
        return max(range(len(scores)), key=lambda number: (scores[number], number))

    def _share(self, step: Step, slot: str = "") -> float:
        key = self._keys[step]
        among = len(self._values[key, ""]) if slot else len(self._instances)
        return len(self._values[key, slot]) / among

    def _usual_pipelines(self) -> Iterator[list[Step]]:
        done: set[str] = set()
        for pipeline in self.typical.pipelines:
            first, work = pipeline[0], [step for step in pipeline if step.is_work]
            if any(step.name not in done or self._share(step) >= _USUAL for step in work):
                done.update(step.name for step in work)
                last = pipeline.index(work[-1]) + 1
                while last < len(pipeline) and self._is_fixed_filter(pipeline[last]):
                    last += 1
                yield pipeline[:last]
            elif not (work or first.is_value) and self._prepares(first, pipeline):
                yield pipeline

    def _is_fixed_filter(self, step: Step) -> bool:
        key = self._keys[step]
        return step.name not in _SHORTENING and all(
            list(self._values[key, slot].values()).count(word.text) > _USUAL * len(self._instances)
            or word.redirection
            for slot, _, word in self._arguments(step)
        )

    def _prepares(self, first: Step, pipeline: list[Step]) -> bool:
        texts = [word.text for word in first.words]
        narrates = first.name in _NARRATING and not pipeline[-1].redirected
        is_idle = narrates or "=" in texts[first.program_at] or texts == ["cd", "."]
        exports = first.words[0].text == "export"
        return self._share(first) > _USUAL and (exports or not is_idle)

    def _compare(self, step: Step) -> None:
        self.left_out.update(self._varying_inner_command(step))
        for slot, flag, word in self._arguments(step):
            values = self._values[self._keys[step], slot]
            is_idle = not self.is_whole and self._is_incidental(step, slot, flag, word)
            if is_idle or word in self.left_out:
                self.left_out.update(filter(None, (flag, word)))
            elif self.is_whole and not self._can_change_in_place(step, word):
                continue
            elif word is step.code:
                self._compare_code(step, word, values)
            elif slot != "program 1":
                label = flag.text if flag else ""
                if (found := self.pieces.of(word, label, values, word is step.address)) is not None:
                    self.changed[word] = found

    def _varying_inner_command(self, step: Step) -> list[Word]:
        """What follows `--`, where that is anything at all: the caller's arguments stand for it."""

        def after_dashes(each: Step) -> list[Word]:
            return list(dropwhile(lambda word: word.text != "--", each.words))[1:]

        same = (each for one in self._instances for each in one.steps if each.name == step.name)
        starts = Counter(tuple(word.text for word in after_dashes(each)[:2]) for each in same)
        varies = max(starts.values()) < CONSTANT * starts.total()
        return after_dashes(step) if varies and not self.is_whole else []

    def _is_incidental(self, step: Step, slot: str, flag: Word | None, word: Word) -> bool:
        if word is step.code or word is step.address or word.text in step.head:
            return False
        values = list(self._values[self._keys[step], slot].values())
        varies = values.count(word.text) < CONSTANT * len(values)
        if word.text == "/dev/null" and word.redirection == "2>":
            return True
        if varies and (word.redirection == "<<" or (flag and flag.text in slots.SHOWING)):
            return True
        return self._share(step, slot) < (CONSTANT if flag and varies else _USUAL)

    def _can_change_in_place(self, step: Step, word: Word) -> bool:
        """Inside a loop, variables are the script's own, and so is what it prints."""
        if word.span is None or word.expands or not word.raw:
            return False
        if word is step.code and step.program_at:
            return False
        assigns = len(step.words) == 1 and "=" in word.text
        return step.is_work or assigns or MASK in word.text

    def _compare_code(self, step: Step, word: Word, values: dict[int, str]) -> None:
        if "python" in step.name.split() and not word.expands:
            code, self.variables[step] = python_literals.parameterised(
                word.text, values, self.pieces, self.known
            )
            if code != word.text:
                self.changed[word] = [code]
        elif steps.is_graphql(step):
            self.changed[word] = graphql_ids.parameterised(
                word.text, values, word.expands, self.pieces
            )
        elif word.expands or MASK in word.text or not word.raw:
            self.changed[word] = self.pieces.literal(word.text, "", word.expands)

    def _step_with_more_arguments(self) -> Step | None:
        """The one that calls often give something that the function would not."""
        step = next(step for step in self.steps if step.is_work)
        kept = {slot for slot, _, word in self._arguments(step) if word not in self.left_out}
        calls = {
            call
            for (key, slot), values in self._values.items()
            if key == self._keys[step] and slot and slot not in kept and slot[0] not in "<>2&"
            for call in values
        }
        return step if len(calls) > (1 - CONSTANT) * len(self._instances) else None


def _keyed(instance: Instance) -> Iterator[tuple[_StepKey, Step]]:
    seen: Counter[str] = Counter()
    for step in instance.steps:
        yield (step.name, seen[step.name]), step
        seen[step.name] += 1
