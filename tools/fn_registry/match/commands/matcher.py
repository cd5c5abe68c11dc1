"""Ranks the registry's functions for a text, and decides whether to speak up. Hook path."""

from __future__ import annotations

from math import exp

from fn_registry.match import model
from fn_registry.match.commands import gate, ranking, weights
from fn_registry.match.commands.setting import Setting, is_called_in
from fn_registry.match.result import Hit, Options, Result
from fn_registry.store import commands
from fn_registry.terms import passages
from fn_registry.terms.passage import POLLING, PROGRAM, PROSE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.shell.jobs import Job
    from fn_registry.store.reader import Entry, Index

_REPLACES = "its card lists this command under `replaces`"
_INSTRUCTED = "the repository's instructions say to type this command"
_BEST_THREE = Options(top=3)
_SCORE_SCALE = 4.0  # a fall of this much in the ranking divides the relative score by e


def match(
    index: Index,
    text: str,
    tool: str = "",
    file_path: str = "",
    *,
    folder: str = "",
    options: Options = _BEST_THREE,
) -> Result:
    """`file_path` and `folder`, where a command starts, are relative to the root."""
    lang = passages.language(text, tool, file_path)
    query = _Query(index, Setting(index, text, tool, lang, file_path, folder), options.top)
    result = query.result
    result.hits = [hit for hit in query.hits() if hit.score >= options.min_score][: options.top]
    if tool == "prompt" and result.confident:
        from fn_registry.match.words import relevance

        relevance.narrow(index, text, result, query.pairs, keep_all=not options.min_score)
    if any(hit.entry.deprecated for hit in result.hits):
        from fn_registry.match import succession

        succession.apply(index, result, file_path)
    if options.explain:
        from fn_registry.match.commands.explain import explanation

        result.explanation = explanation(result, query.pairs, query.judged, query.judged_id)
    return result


class _Query:
    def __init__(self, index: Index, setting: Setting, top: int) -> None:
        self.result = Result()
        self.judged: ranking.Pair | None = None  # what the gate looked at
        self.judged_id = ""
        self._index, self._setting, self._top = index, setting, top
        self._first: Hit | None = None
        self._jobs: list[Job] = []  # of a command
        self._refusal = ""  # why the task nearest to a command was not named
        self.pairs: list[ranking.Pair] = []
        self.result.used = self._setting.used
        self._entries: dict[int, Entry] = {}
        self._replacing: list[Entry] = []  # the cards that list the command under `replaces`
        if setting.lang == "bash":
            self._decide_by_commands()
        if not self._first or top > 1:
            self._rank()
        if not self._first:
            self._decide_by_evidence(own_only=True)
        # A library's functions come after the repository's own.
        if not self._first and self._replacing:
            self._speak_up(Hit(self._replacing[0], 1.0, 1.0), _REPLACES)
        if not self._first and any(entry.library for entry in self._entries.values()):
            self._decide_by_evidence(own_only=False)
        if not self._first and self._refusal:
            self.result.reason = f"{self._refusal}; by its words, {self.result.reason}"
        if self._first and self._is_instructed(self._first.entry):
            self.result.confident, self.result.reason = False, _INSTRUCTED
            self.result.excused = self._first.entry

    def _is_instructed(self, entry: Entry) -> bool:
        """An own card's `replaces` is the narrower order: with it, no jobs have been read."""
        is_run = bool(self._jobs) and not self._setting.file_path
        if not is_run or not commands.has_instructed(self._index):
            return False
        from fn_registry.match.commands import instructed

        return instructed.covers(self._index, self._setting.text, entry)

    def _rank(self) -> None:
        parts = passages.parts(self._setting.text, self._setting.lang)
        rank_by = weights.RANKINGS[PROSE if self._setting.lang == PROSE else "work"]
        self.pairs = ranking.ranked(self._index, parts, rank_by, self._top) if parts else []
        for best in self.pairs[:1]:
            shared = best.comparer.passage.actions.intersection(best.function.actions)
            self.result.runs_the_program = any(action[0] == PROGRAM for action in shared)
        rows = {pair.function.rowid for pair in self.pairs}
        self._entries = {each.rowid: each for each in self._index.by_rowid(rows)} if rows else {}

    def hits(self) -> list[Hit]:
        hits = {self._first.entry.rowid: self._first} if self._first else {}
        for pair in self.pairs:
            if len(hits) < self._top and (row := pair.function.rowid) not in hits:
                score = exp((pair.score - self.pairs[0].score) / _SCORE_SCALE)
                above = [hit.confidence for hit in hits.values()]
                chance = min([gate.chance(pair, self.pairs), *above])
                hits[row] = Hit(self._entries[row], score, chance)
        return list(hits.values())

    def _decide_by_commands(self) -> None:
        from fn_registry.match.commands import replaced
        from fn_registry.match.tasks import search

        listing = replaced.in_text(self._index, self._setting.text)
        self._replacing = [entry for entry in listing if not self._setting.has_at_hand(entry)]
        if own := [entry for entry in self._replacing if not entry.library]:
            self._speak_up(Hit(own[0], 1.0, 1.0), _REPLACES)
            return
        self._jobs = search.jobs_in(self._index, self._setting.text, self._setting.folder)
        if self._setting.file_path:  # commands that are being written to a file are not being run
            return
        hit, self._refusal = search.task_for(self._index, self._jobs, self._setting)
        if hit:
            self._speak_up(hit, f"it does the same job{hit.adds and ', and '}{hit.adds}")

    def _objection(self, pair: ranking.Pair, entry: Entry) -> str:
        from fn_registry.match.tasks import vetoes
        from fn_registry.shell.jobs import Job

        if entry.library and entry.kind == "task":
            return "a library's task works on the library"
        if pair.comparer.passage.lang != "bash":
            return "code gives way to no task" if entry.kind == "task" else ""
        steps = list(map(Job.of, commands.jobs_of(self._index, entry.rowid)))
        both_poll = POLLING in pair.comparer.rarity.overall and POLLING in pair.function.actions
        return vetoes.objection(self._jobs, steps, entry.kind, bool(entry.card), both_poll)

    def _decide_by_evidence(self, own_only: bool) -> None:
        best = self.judged = self._best_usable(own_only)
        if not best:
            return
        entry = self._entries[best.function.rowid]
        self.judged_id = entry.id
        chance = gate.chance(best, self.pairs)
        needed = gate.THRESHOLDS[gate.kind_of(best)]
        is_code_for_script = entry.kind == "script" and gate.kind_of(best) == "code"
        if not entry.card and (self._setting.tool == "Edit" or is_code_for_script):
            needed = max(needed, gate.STRICT_THRESHOLD)
        verdict = model.against_threshold(chance, needed)
        if chance < needed and not best.comparer.has_own_step(best.function):
            self.result.reason = verdict
        elif self._setting.lang != PROSE and (objection := self._objection(best, entry)):
            self.result.reason = f"not {entry.id}: {objection}"
        else:
            own_step = "the query has a step that only this function has"
            hit = Hit(entry, 1.0, max(chance, needed))
            self._speak_up(hit, verdict if chance >= needed else own_step)

    def _best_usable(self, own_only: bool) -> ranking.Pair | None:
        settled = set()  # passages that are their best function, or a call of it
        for pair in self.pairs:
            entry = self._entries[pair.function.rowid]
            if pair.comparer in settled or (own_only and entry.library):
                continue
            if self._setting.has_at_hand(entry) or is_called_in(pair.comparer.passage, entry):
                settled.add(pair.comparer)
                self.result.reason = f"the query already uses {entry.id}, or is in its file"
            elif self._setting.can_reach(entry, pair.comparer.passage.lang):
                return pair
            elif not settled:
                self.result.reason = "no function that fits can be imported or run from here"
        return None

    def _speak_up(self, hit: Hit, reason: str) -> None:
        self._first, self.result.confident, self.result.reason = hit, True, reason
