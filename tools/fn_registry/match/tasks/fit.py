"""Which of a task's steps the typed jobs do, and whether that is its job. Hook path."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.match.tasks import distance, operands
from fn_registry.shell import programs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.tasks.names import Name
    from fn_registry.shell.jobs import Job
    from fn_registry.store.reader import Entry

_LESSER_KINDS = (tools.SETUP, tools.CHORE, tools.LOOK)
_ROUTINE_KINDS = (tools.TEST, tools.CHECK, tools.FIX, tools.BUILD, tools.GENERATE)
_MAX_STRANGE_STEPS = 3


def rank(job: Job) -> int:
    """0 for real work. A task's main steps are those of its lowest rank."""
    if job.tool in programs.PREPARING:
        return len(_LESSER_KINDS) + 1
    return _LESSER_KINDS.index(job.kind) + 1 if job.kind in _LESSER_KINDS else 0


class Fit:
    def __init__(
        self, entry: Entry, name: Name, steps: list[Job], typed: list[Job], used_rows: set[int]
    ) -> None:
        self.entry, self.name, self.steps, self.typed = entry, name, steps, typed
        self.home = tasks.home(entry.path) if entry.kind == "task" else ""
        self.matched: list[tuple[Job, Job]] = []  # a typed job, and the step nearest to it
        self.cost = 0.0
        self.covered = {step for step in steps if not used_rows.isdisjoint(step.via)}
        for job in typed:
            costs = [(distance.between(job, step, name, self.home), step) for step in steps]
            near = {step: cost for cost, step in costs if cost is not None}
            if near:
                self.matched.append((job, min(near, key=near.__getitem__)))
                self.cost += min(near.values())
                self.covered.update(near)
        self.rank = min(map(rank, steps))
        self._has_agreed = any(rank(job) < 2 for job, _ in self.matched)
        if self._has_agreed or self._is_named():
            self._add_loose_matches()
        self.main = [step for step in steps if rank(step) == self.rank]
        self.done = [job for job, step in self.matched if rank(step) == self.rank]
        self.rest = [step for step in self.main if step not in self.covered]
        if not self.done and self.is_recited:
            self.done = [job for job, _ in self.matched]

    def _add_loose_matches(self) -> None:
        """Once one job of a chain agrees, or the name does, the others need only their tool."""
        agreed = {job for job, _ in self.matched}
        for job in self.typed:
            alike = [step for step in self.steps if operands.starts_alike(job, step)]
            if alike and job not in agreed and not job.is_on_paths and rank(job) < 2:
                self.matched.append((job, alike[0]))
                self.cost += distance.COSTS["only the tool is the same"]
                self.covered.update(alike)

    def _is_named(self) -> bool:
        """Whether a chain has half the words of the name."""
        is_chain = sum(rank(job) < 2 for job in self.typed) > 1
        return is_chain and 2 * len(self.name.shared) >= len(self.name.words) > 0

    @property
    def is_recited(self) -> bool:
        """A chain was typed, and all its jobs are this task's: three, or two that end it."""
        acting = [job for job, _ in self.matched if rank(job) < 2]
        if len(acting) < 2 or len(acting) < sum(rank(job) < 2 for job in self.typed):
            return False
        ships = any(job.kind == tools.SHIP for job in acting) and not self.name.foreign
        ends_it = self._is_named() and (self.main[-1] in self.covered or ships)
        return not self.name.is_apart and (len(acting) > 2 or ends_it)

    def is_its_job(self) -> bool:
        """Whether what was typed is what the task is for, and not just something it does too."""
        if not self.done or (self.name.needs_arguments and self.done[0].is_on_paths):
            return False
        job = self.done[0]
        if any(rank(each) < self.rank for each in self.typed):
            return False  # the task only installs, looks or tidies, and the command does more
        if job.kind == tools.CHORE:
            is_all = len(self.rest) < 2 and any(map(self._tells, self.name.shared))
            return operands.removes_most(self.done, self.main) if job.tool == "rm" else is_all
        if (
            tools.TEST in self.name.kinds
            and self.rest
            and all(e.kind != tools.TEST for e in self.typed)
        ):
            return False  # it tests something by these steps
        if self._is_one_of_its_parts(job) or self._only_ends_other_work(job):
            return False
        if not self._has_agreed and self.rank < 2:
            return self.is_recited
        if len(self.matched) > 1 and (2 * len(self.rest) <= len(self.main) or self.is_recited):
            return True
        return self._is_its_main_step(job) if self.rest else self._is_its_only_step(job)

    def _is_one_of_its_parts(self, job: Job) -> bool:
        """As one test file is of a task that runs each by itself."""
        is_narrow = job.is_on_paths and job.project not in (job.folder, self.home)
        twins = (step.tool == job.tool and step.kind == job.kind for step in self.rest)
        return is_narrow and job.kind in _ROUTINE_KINDS and any(twins)

    def _only_ends_other_work(self, job: Job) -> bool:
        """As `go mod tidy` does after `go get`."""
        others = (each for each in self.typed if each not in self.done)
        is_sequel = job.kind == tools.FIX and not job.is_on_paths
        return is_sequel and any((each.tool, each.kind) == (job.tool, job.kind) for each in others)

    def _is_its_only_step(self, job: Job) -> bool:
        name = self.name
        is_for_more = len(name.foreign) > 1 or name.kinds == {tools.SETUP}
        is_general = job.kind == tools.CHECK or (job.is_on_paths and job.project == job.folder)
        if is_for_more and is_general and not (name.mentions(job) or name.shared):
            return False
        if name.is_apart and self.cost and job.kind in _ROUTINE_KINDS:
            return False
        # A git command, or the tests of one folder, may be there for another end.
        is_part = (
            job.is_on_paths and job.kind == tools.TEST and job.project != self.steps[-1].folder
        )
        is_incidental = job.tool == "git" or (is_part and job.folder == self.home)
        return not (is_incidental and name.foreign and not any(map(self._tells, name.shared)))

    def _tells(self, word: str) -> bool:
        return not self.name.is_verb(word)

    def _is_its_main_step(self, job: Job) -> bool:
        name, others = self.name, {step.kind for step in self.rest}
        if job.tool == "git" and len(self.done) == 1 and job.operands[:1] != ["tag"]:
            return False  # a push is not a release
        if self.rank:
            return len(self.rest) < 3 and name.suits(job) and bool(job.flags)
        if tools.TEST in others and all(each.kind != tools.TEST for each in self.done):
            return False
        if job.kind in _ROUTINE_KINDS and name.suits(job):
            strange = sum(step.kind in (tools.OTHER, tools.SERVE) for step in self.rest)
            is_focused = strange <= _MAX_STRANGE_STEPS or name.is_the_plain(job)
            return is_focused and (job.kind == tools.TEST or tools.SERVE not in others)
        if name.shared and not (name.foreign or name.kinds or self.cost) and len(job.flags) > 1:
            return True  # the very step, and it has the whole name: `css` for one that writes CSS
        # Else the last step is the job, and a few before it get ready.
        if self.main[-1] not in self.covered or len(self.rest) > 2 or name.is_apart:
            return False
        is_prepared = others <= {tools.BUILD, tools.GENERATE} and not name.foreign
        return is_prepared or (name.mentions(job) and len(name.foreign) < 2)
