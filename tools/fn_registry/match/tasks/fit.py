"""Measures a task against what was typed: which steps were, and what is left. Hook path."""

from __future__ import annotations

from fn_registry import tasks
from fn_registry.match import model, veto
from fn_registry.match.tasks import operands, vetoes, weights
from fn_registry.match.tasks.pairing import Pairing
from fn_registry.shell import jobs, programs, tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.match.tasks.names import Name
    from fn_registry.shell.jobs import Job
    from fn_registry.store.reader import Entry

_WORKS, _INSTALLS, _TIDIES, _ONLY_LOOKS, _GETS_READY = range(5)
_RANKS = {tools.SETUP: _INSTALLS, tools.CHORE: _TIDIES, tools.LOOK: _ONLY_LOOKS}
_ROUTINE_KINDS = (tools.TEST, tools.CHECK, tools.FIX, tools.BUILD, tools.GENERATE)
_RUNNING = {tools.TEST, tools.SERVE}  # either may need the other
_FEW = 3  # where a count of steps or flags stops telling more
_MAX_STEPS_COUNTED = 12


def _rank(job: Job) -> int:
    """A task's main steps are those of its lowest rank."""
    return _GETS_READY if job.tool in programs.PREPARING else _RANKS.get(job.kind, _WORKS)


def _acts(job: Job) -> bool:
    return _rank(job) <= _INSTALLS


class Fit(vetoes.Referral):
    def __init__(
        self, entry: Entry, name: Name, steps: list[Job], typed: list[Job], used: list[Entry]
    ) -> None:
        """`used` are the functions that the text calls: their steps count as typed."""
        super().__init__(typed, steps, entry.kind, bool(entry.card))
        self.entry, self.name, self.used = entry, name, used
        self.home = tasks.home(entry.path) if entry.kind == "task" else ""
        self.matched: dict[Job, Job] = {}  # each typed job's nearest step
        self.refused: list[tuple[Pairing, veto.Veto | None]] = []  # by a veto, or as too far
        self.distance = 0.0
        self.covered = {step for call in used for step in steps if call.rowid in step.via}
        for job in typed:
            self._match(job)
        self._chain = list(filter(_acts, typed))
        self._has_agreed = any(map(_acts, self.matched))
        # A chain has half the words of the name.
        self._is_named = len(self._chain) > 1 and 2 * len(name.shared) >= len(name.words) > 0
        if self._has_agreed or self._is_named:
            self._match_by_tool()
        ranks = {step: _rank(step) for step in steps}
        self._rank = min(ranks.values())
        self.main = [step for step in steps if ranks[step] == self._rank]
        self.rest = [step for step in self.main if step not in self.covered]  # nobody typed them
        done = [job for job, step in self.matched.items() if step in self.main]
        self.done = done or (list(self.matched) if self._is_recited() else [])

    def _match(self, job: Job) -> None:
        near = {}
        for step in [step for step in self.steps if step.tool == job.tool]:
            pair = Pairing(job, step, self.name, self.home)
            stop = veto.first(vetoes.FOR_STEPS, pair)
            distance = weights.TOO_FAR if stop else model.score(pair.measures(), weights.DISTANCE)
            if distance >= weights.TOO_FAR:
                self.refused.append((pair, stop))
            else:
                near[step] = distance
        if near:
            self.matched[job] = min(near, key=near.__getitem__)
            self.distance += min(near.values())
            self.covered.update(near)

    def _match_by_tool(self) -> None:
        """Once one job of a chain agrees, or the name does, the others need only their tool."""
        for job in self._chain:
            alike = [step for step in self.steps if operands.starts_alike(job, step)]
            if alike and job not in self.matched and not job.is_on_paths:
                self.matched[job] = alike[0]
                self.distance += weights.SAME_TOOL_ONLY
                self.covered.update(alike)

    def _is_recited(self) -> bool:
        """A chain was typed, and all its jobs are this task's: three, or two that end it."""
        chain, name = self._chain, self.name
        if len(chain) < 2 or name.is_apart or any(job not in self.matched for job in chain):
            return False
        ships = any(job.kind == tools.SHIP for job in chain) and not name.foreign
        return len(chain) > 2 or (self._is_named and (self.main[-1] in self.covered or ships))

    def extras(self) -> list[Job]:
        """The steps that do something which was not typed, the weightiest first."""
        others = (step for step in self.steps if step not in self.covered)
        return sorted((step for step in others if _rank(step) < _ONLY_LOOKS), key=_rank)

    def adds(self) -> str:
        from fn_registry.match.tasks import additions

        return additions.line(self.matched, self.extras())

    def purpose(self) -> dict[str, bool]:
        """The measures of `weights.PURPOSE`."""
        is_most = 2 * len(self.rest) <= len(self.main) or self._is_recited()
        steps = self._as_one_step_of_several() if self.rest else self._as_all_its_steps()
        chain = {"a typed chain is most of the task": len(self.matched) > 1 and is_most}
        return dict.fromkeys(weights.PURPOSE, False) | chain | steps | self._doubts()

    def _as_all_its_steps(self) -> dict[str, bool]:
        job, name = self.done[0], self.name
        is_general = job.kind == tools.CHECK or (job.is_on_paths and job.project == job.folder)
        is_for_more = len(name.foreign) > 1 or name.kinds == {tools.SETUP}
        is_unnamed = is_general and is_for_more and not (name.mentions(job) or name.shared)
        is_some_tests = job.is_on_paths and job.kind == tools.TEST and job.folder == self.home
        is_a_means = job.tool == "git" or (is_some_tests and job.project != self.steps[-1].folder)
        is_incidental = is_a_means and bool(name.foreign) and not name.has_typed_subject
        is_for_other = is_unnamed or is_incidental
        return {"every main step was typed": True, "its name is for something else": is_for_other}

    def _as_one_step_of_several(self) -> dict[str, bool]:
        job, name, left = self.done[0], self.name, {step.kind for step in self.rest}
        is_named = name.suits(job) and job.kind in _ROUTINE_KINDS
        is_last = len(self.rest) < _FEW and self._rank == _WORKS and self.main[-1] in self.covered
        is_prepared = left <= {tools.BUILD, tools.GENERATE} and not name.foreign
        is_about_it = name.mentions(job) and len(name.foreign) < 2 and not name.is_apart
        is_lone_git = job.tool == "git" and len(self.done) == 1 and job.operands[:1] != ["tag"]
        return {
            "the name is for this work": is_named or job.kind == tools.CHORE,
            "the other steps get ready for it": is_last and (is_prepared or is_about_it),
            "git is one step of several": is_lone_git,
            "it also tests or serves": bool(left & _RUNNING) and not self.wanted & _RUNNING,
        }

    def _doubts(self) -> dict[str, bool]:
        job, name = self.done[0], self.name
        is_narrow = job.is_on_paths and job.project not in (job.folder, self.home)
        has_twin = any((step.tool, step.kind) == (job.tool, job.kind) for step in self.rest)
        is_for_tests = tools.TEST in name.kinds and bool(self.rest)
        types_tests = any(typed.kind == tools.TEST for typed in self.typed)
        return {
            "it needs arguments": name.needs_arguments and job.is_on_paths,
            "the command does more important work": min(map(_rank, self.typed)) < self._rank,
            "it tidies other files": job.kind == tools.CHORE and not self._has_same_chores(),
            "it tests by these steps": is_for_tests and not types_tests,
            "it does other parts too": job.kind in _ROUTINE_KINDS and is_narrow and has_twin,
            "only the tools agree": _acts(job) and not (self._has_agreed or self._is_recited()),
        }

    def _has_same_chores(self) -> bool:
        if self.done[0].tool == "rm":
            return operands.removes_most(self.done, self.main)
        return len(self.rest) < 2 and self.name.has_typed_subject

    def order(self) -> dict[str, float]:
        """The measures of `weights.ORDER`."""
        name, is_plain = self.name, self.name.is_the_plain(self.done[0])
        others = sum(step not in self.matched.values() for step in self.main)
        kept = [
            flag
            for typed, step in self.matched.items()
            for flag in (*typed.flags, *typed.variables)
            if flag in (*step.flags, *step.variables) and jobs.role_of(flag) != tools.SHOWS
        ]
        return {
            "a typed job done": len(self.done),
            "a typed flag kept": min(len(kept), _FEW),
            "the job's plain name": is_plain,
            "another word in the name": max(name.length - len(name.shared) - 1, 0),
            "a foreign word in the name": len(name.foreign),
            "a name that sets it apart": name.is_apart,
            # What else `test` does is part of testing here.
            "another step": min(others, 2 if is_plain else _MAX_STEPS_COUNTED),
            "a script": self.kind == "script",
            "another folder's task": self.home != self.typed[0].folder,
            "distance": self.distance,
        }
