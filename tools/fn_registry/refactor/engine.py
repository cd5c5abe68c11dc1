"""Merges each set of proved copies in a draft, and accounts for every member that stays."""

import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from fn_registry import languages
from fn_registry.core import progress
from fn_registry.match.code import advice
from fn_registry.match.code.relation import Piece, relate
from fn_registry.refactor import choice
from fn_registry.refactor.results import Merged, Place
from fn_registry.refactor.shared.draft import Draft
from fn_registry.refactor.shared.merger import Block, Copy, Merger
from fn_registry.refactor.shared.refusal import Cause, RefusalError
from fn_registry.refactor.work import Member, Work

_FOLDERS = {"py": "python", "js": "javascript", "go": "go"}


class Engine:
    def __init__(self, draft: Draft, into: str = "") -> None:
        self._draft, self._into = draft, into
        self._mergers: dict[str, Merger] = {}
        self._added: frozenset[Copy] = frozenset()
        self._homes: list[str] = []  # the files that a function was planted in
        self._tried_on: dict[Member, frozenset[Member]] = {}  # those gone at its last try
        self.merged: list[Merged] = []
        self.gone: set[Member] = set()
        self.refused: dict[Member, RefusalError] = {}
        self.now: dict[Copy, Copy] = {}  # where a function went, or how it is called since

    def run(self, work: list[Work]) -> None:
        self._draft.expect(m.symbol.rpartition(".")[2] for group in work for m in group.members)
        new = (m for group in work for m in group.members if m.is_new and not m.is_block)
        self._added = frozenset(Copy(m.path, m.symbol) for m in new)
        kinds = [kind for group in work for kind in group.kinds]
        for kind in kinds:
            for member in (member for member in kind if member.is_block):
                try:
                    with self._draft.attempt():
                        self._block(member, kind[0])
                except RefusalError as refusal:
                    self.refused[member] = refusal
        functions = [[m for m in kind if not m.is_block] for kind in kinds]
        functions = [kind for kind in functions if len(kind) > 1]
        ordered = self._callers_first(functions)
        for kind in progress.track(ordered, "Merging", len(ordered), at_least=20):
            self._functions(kind)
        while again := [*self._now_the_same(work), *filter(self._may_go_now, ordered)]:
            for kind in again:
                self._functions(kind)

    def current(self, member: Member) -> Copy:
        copy = Copy(member.path, member.symbol)
        seen = {copy}
        while (later := self.now.get(copy)) and later not in seen:
            seen.add(copy := later)
        return copy

    def lives_on(self, member: Member) -> bool:
        """As a function, here or elsewhere."""
        has_successor = Copy(member.path, member.symbol) in self.now
        return not member.is_block and (has_successor or member not in self.gone)

    def _merger(self, member: Member) -> Merger:
        """Refuses what no language would merge."""
        family = languages.family(languages.of_text(member.path, self._draft.text(member.path)))
        if family not in advice.MERGED_FAMILIES or (member.entry and member.entry.library):
            raise RefusalError(
                Cause.LANGUAGE, "fn edits only Python, TypeScript, JavaScript and Go"
            )
        is_plain = "." not in member.symbol and (
            not member.entry or member.entry.kind == "function"
        )
        if not is_plain and not member.is_block:
            reason = f"`{member.symbol}` is not a function at the top level of {member.path}"
            raise RefusalError(Cause.NOT_TOP_LEVEL, reason)
        self._draft.editable(member.path)
        if family not in self._mergers:
            module = import_module(f"fn_registry.refactor.{_FOLDERS[family]}.merger")
            self._mergers[family] = module.MERGER(self._draft)
            self._mergers[family].into, self._mergers[family].added = self._into, self._added
        return self._mergers[family]

    def _block(self, member: Member, first: Member) -> None:
        self._merger(first)
        merger, kept = self._merger(member), self.current(first)
        line = self._draft.line_now(member.path, member.line)
        end_line = line + member.end_line - member.line
        ours = Piece(self._draft.editable(member.path), line, end_line, False)
        found = relate(ours, choice.piece(merger, kept), self._draft)
        if found.name != "same" or not found.call or found.end_line != end_line:
            raise RefusalError(Cause.DIFFERS, f"the block at {member.path}:{member.line} changed")
        renamed = merger.call(Block(member.path, *found.replaced, found.call), kept)
        if renamed != kept and first.entry and first.entry.card:
            raise RefusalError(Cause.CARD, f"`{kept.name}` has the card {first.entry.card}")
        self._record(kept, renamed, [member])

    def _functions(self, members: list[Member]) -> None:
        copies: dict[Copy, Member] = {}
        orphans = []  # helpers that went with the last function that called them
        for member in members:
            try:
                merger, copy = self._merger(member), self.current(member)
                if member in self.gone and copy == (member.path, member.symbol):
                    continue
                if self._draft.is_edited(copy.path) and not self._is_there(copy):
                    orphans.append(member)
                elif merger.definition(copy):
                    copies.setdefault(copy, member)
            except RefusalError as refusal:
                self.refused[member] = refusal
        copies = self._planted_along(members) | copies
        if orphans and copies:
            self._record(next(iter(copies)), next(iter(copies)), orphans)
        while len(copies) > 1 and (done := self._best(merger, copies)):
            copies = {copy: member for copy, member in copies.items() if copy not in done}
        stayed = [member for member in members if member in self.refused]
        self._tried_on |= dict.fromkeys(stayed, frozenset(self.gone) if stayed else frozenset())

    def _may_go_now(self, kind: list[Member]) -> bool:
        """A helper that held it in its file may have moved since."""
        return any(self._has_other_helpers(member) for member in kind if member in self.refused)

    def _has_other_helpers(self, member: Member) -> bool:
        """Than when it was refused."""
        went = (
            m.symbol
            for m in self.gone - self._tried_on.get(member, self.gone)
            if m.path == member.path
        )
        lines = self._draft.text_on_disk(member.path).split("\n")[member.line - 1 : member.end_line]
        return not set(went).isdisjoint(re.findall(r"[\w$]+", "\n".join(lines)))

    def _planted_along(self, members: list[Member]) -> dict[Copy, Member]:
        """A helper that was written into a new home with its caller is one more of its kind."""
        stayed = [m for m in members if m not in self.refused and m not in self.gone]
        there = (replace(m, path=home, entry=None) for home in self._homes for m in stayed)
        found = {Copy(m.path, m.symbol): replace(m, is_new=False) for m in there}
        return {copy: member for copy, member in found.items() if self._is_there(copy)}

    def _best(self, merger: Merger, copies: dict[Copy, Member]) -> list[Copy]:
        """Those that are dealt with. The rest may yet have a keeper among themselves."""
        pinned = {
            copy: RefusalError(Cause.CARD, f"`{copy.name}` has the card {member.entry.card}")
            for copy, member in copies.items()
            if member.entry and member.entry.card
        }
        keepers = [copy for copy, member in copies.items() if not member.is_new] or list(copies)
        outcome = choice.Choice(merger, list(copies)).merge(keepers, pinned, self._into)
        for copy, refusal in outcome.refused.items():
            self.refused.setdefault(copies[copy], refusal)
        if not outcome.kept:
            return []
        self._record(
            outcome.was or outcome.kept, outcome.kept, [copies[c] for c in outcome.removed]
        )
        self.now |= dict.fromkeys(outcome.removed, outcome.kept)
        if outcome.was:
            self.refused.pop(copies[outcome.was], None)
        elif outcome.kept.path not in self._homes:
            self._homes.append(outcome.kept.path)
        return [] if self._into else [*outcome.removed, *filter(None, [outcome.was])]

    def _record(self, was: Copy, kept: Copy, removed: list[Member]) -> None:
        if was != kept:
            self.now[was] = kept
        self.gone.update(removed)
        for member in removed:
            self.refused.pop(member, None)
        places = [Place(m.path, m.symbol, m.line, m.is_block) for m in removed]
        earlier = next((m for m in self.merged if m.kept[:2] == was), None)
        if earlier:
            self.merged.remove(earlier)
        self.merged.append(Merged(Place(*kept), [*(earlier.removed if earlier else ()), *places]))

    def _is_there(self, copy: Copy) -> bool:
        return any(d.symbol == copy.name for d in self._draft.editable(copy.path).definitions)

    def _callers_first(self, kinds: list[list[Member]]) -> list[list[Member]]:
        """A helper that only a copy calls can then go with it, and need not be exported."""
        numbers = {(m.path, m.symbol): at for at, kind in enumerate(kinds) for m in kind}
        callers: list[list[int]] = [[] for _ in kinds]
        for at, (first, *_) in enumerate(kinds):
            lines = self._draft.text(first.path).split("\n")[first.line - 1 : first.end_line]
            for word in sorted(set(re.findall(r"[\w$]+", "\n".join(lines)))):
                if (called := numbers.get((first.path, word))) is not None:
                    callers[called].append(at)
        # Otherwise the largest come first, and so get their name where several kinds have it.
        waiting, seen = sorted(range(len(kinds)), key=lambda at: (len(kinds[at]), -at)), set()
        ordered: dict[int, list[Member]] = {}
        while waiting:
            seen.add(at := waiting[-1])
            if before := [caller for caller in callers[at] if caller not in seen]:
                waiting.append(before[0])
            else:
                ordered.setdefault(waiting.pop(), kinds[at])
        return list(ordered.values())

    def _now_the_same(self, work: list[Work]) -> Iterator[list[Member]]:
        """Those that differed only in calling two functions, which have since become one."""
        for first, *others in (group.members for group in work):
            waiting = (m for m in others if m not in self.gone and m not in self.refused)
            touched = (m for m in waiting if any(map(self._draft.is_edited, (m.path, first.path))))
            same = [m for m in touched if _differs_in_meanings(m) and self._is_same(m, first)]
            if same:
                yield [first, *same]
                stayed = RefusalError(Cause.DIFFERS, "they differ")
                self.refused |= {m: self.refused.get(m, stayed) for m in same if m not in self.gone}

    def _is_same(self, member: Member, first: Member) -> bool:
        try:
            self._merger(first)
            choice.require_same(self._merger(member), self.current(member), self.current(first))
        except RefusalError:
            return False
        return self.current(member) != self.current(first)


def _differs_in_meanings(member: Member) -> bool:
    found = member.relation.differences if member.relation and not member.is_block else []
    return bool(found) and all(difference.kind == "name" for difference in found)
