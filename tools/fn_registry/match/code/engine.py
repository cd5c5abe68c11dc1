"""Sets the code that a change adds beside what the repository has already. Hook path."""

from __future__ import annotations

from functools import cache, cached_property, partial

from fn_registry.core.action import Change
from fn_registry.match import veto
from fn_registry.match.code import evidence, gate, vetoes
from fn_registry.match.code.changes import Added, ChangedFile
from fn_registry.match.code.corpus import Corpus
from fn_registry.match.code.policy import Policy
from fn_registry.match.code.relation import Piece
from fn_registry.match.code.removed import Removed
from fn_registry.match.code.worth import Weighed
from fn_registry.store import code
from fn_registry.terms.code_text import DISTINCT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from fn_registry.match.code.changes import Outlined
    from fn_registry.match.code.evidence import Pair
    from fn_registry.match.code.sources import Sources
    from fn_registry.store.code import Stored
    from fn_registry.store.reader import Index

_MIN_TERMS = 3


class Review:
    def __init__(
        self,
        index: Index,
        changes: Iterable[Change],
        sources: Sources,
        by_others: Mapping[str, Iterable[int]] | None = None,
    ) -> None:
        """Give every changed file, deleted ones too: that is how moved code is told from a copy.

        The index may be behind for those files. `by_others` has, by path, the added lines that the
        change does not answer for.
        """
        self.index = index
        self._read = {c: ChangedFile(c, (by_others or {}).get(c.path, ())) for c in changes}
        self.files = {file.path: file for file in self._read.values()}
        self._removed = Removed(list(self._read.values()))
        self.corpus = cache(partial(Corpus, index))  # by scope
        self.sources, self.policy = sources, Policy(index)

    def pairs(self, change: Change, limit: int | None = None) -> list[Pair]:
        """What it adds, beside all that comes near that. `limit` counts functions and blocks."""
        found, additions = [], self._read[change].additions[:limit]
        indexed = code.in_file(self.index, change.path) if additions else []
        written = list(filter(self.is_new, indexed))
        rarities = {
            scope: self.corpus(scope).rarity_before([new for new in written if new.scope == scope])
            for scope in {added.scope for added in additions}
        }
        for added in additions:
            is_excused = added.is_distinct or self._removed.has_moved(added.path, added.line)
            if len(added.terms) >= _MIN_TERMS and not is_excused:
                nearest = self.nearest(added)
                rarity = self.corpus(added.scope).rarity_for(added, rarities[added.scope])
                found += evidence.pairs(added, nearest, rarity)
        for pair in found:
            pair.chance = gate.chance(pair)
        return found

    def nearest(self, added: Added) -> list[Stored]:
        nearest = self.corpus(added.scope).nearest(added, added.parts())
        return [each for each in nearest if self._is_other_code(added, each)]

    def further_copies(self, pair: Pair, count: int) -> list[Pair]:
        """`pairs` compares only a few. This is for a policy that must count more."""
        added, corpus = pair.added, self.corpus(pair.added.scope)
        rarity, found = corpus.rarity_for(added, corpus.rarity), []
        for other in corpus.most_alike(pair.stored, 2 * count):
            if self._is_other_code(added, other):
                found += evidence.pairs(added, [other], rarity)
        for one in found:
            one.chance = gate.chance(one)
        return [one for one in found if not self.objection(one)]

    def objection(self, pair: Pair) -> str:
        """Why a pair is no finding, whatever its chance; "" if nothing speaks against it."""
        added, stored = pair.added, pair.stored
        if vetoed := veto.first(vetoes.VETOES, pair):
            return str(vetoed)
        if self.policy.keeps_apart(added.path, stored.path):
            return "`independent` in fn.toml keeps their folders apart"
        # What is left is about the change: whether this is new, and which of two is the copy.
        if self.gains_mark(stored) and self.is_new(stored):
            return "the other one is new, and is marked"
        if self._removed.has_likeness_of(pair):
            return "the change only moves or rewords it"
        if not self.files[added.path].change.whole and self._has_namesake(pair):
            return "the edit is to the file's own function of that name"
        is_later = (stored.path, stored.line) > (added.path, added.line)
        is_reported_there = pair.is_whole and is_later and self.is_new(stored)
        return "both are new, and the later one is reported" if is_reported_there else ""

    def unexcused(self, change: Change) -> Change | None:
        """The change less markup, moved lines and others' lines; None if none are left."""
        file = self._read[change]
        moved = (a for a in file.additions if self._removed.has_moved(a.path, a.line))
        excused = file.by_others.union(*(range(a.line, a.end_line + 1) for a in moved))
        excused |= file.markup_lines
        if file.is_generated or DISTINCT in change.new or file.added_lines <= excused:
            return None
        lines = (line for n, line in enumerate(change.new.split("\n"), 1) if n not in excused)
        return Change(change.path, change.old, "\n".join(lines), change.whole)

    @cached_property
    def new_rows(self) -> frozenset[int]:
        """What the index has of the added code. It has nothing of a write that is yet to happen."""
        entries = self.index.by_path(self.files, unlisted=True)
        written = {
            (a.path, a.symbol) for f in self.files.values() for a in f.additions if a.is_whole
        }
        new_files = {
            path for path, file in self.files.items() if file.change.whole and not file.change.old
        }
        return frozenset(
            e.rowid for e in entries if e.path in new_files or (e.path, e.symbol) in written
        )

    def weighed(self, pair: Pair) -> Weighed:
        file = self.files[pair.added.path]
        is_fragment, parsed = not file.change.whole, file.parsed
        place = pair.line, pair.end_line, pair.is_whole
        ours = Piece(parsed, *place, is_fragment) if parsed else None
        return Weighed(pair, ours, self.sources.piece(pair.stored), self.sources)

    def not_moved(self, change: Change) -> list[Added]:
        additions = self._read[change].additions
        return [added for added in additions if not self._removed.has_moved(added.path, added.line)]

    def _has_namesake(self, pair: Pair) -> bool:
        """An edit to a file that has its own function of that name is most likely to that one."""
        here = self.index.by_path([pair.added.path], unlisted=True)
        names = {entry.symbol.rpartition(".")[2] for entry in here if entry.kind != "class"}
        is_known = pair.is_whole and any(entry.symbol == pair.added.symbol for entry in here)
        return is_known or (pair.stored.name in names and not pair.is_whole)

    def _is_other_code(self, added: Added, stored: Stored) -> bool:
        """Whether it is still there after the change, and is not the added code itself."""
        file = self.files.get(stored.path)
        if not file:
            return True
        if not file.change.whole:  # where in its file an edit lands is not known
            return stored.path != added.path
        if not (definition := file.defining(stored)):
            return False
        stored.line, stored.end_line = definition.line, definition.end_line
        return added.is_apart_from(stored)

    def _outlined(self, stored: Stored) -> Outlined | None:
        file = self.files.get(stored.path)
        return file.defining(stored) if file and file.change.whole else None

    def is_new(self, stored: Stored) -> bool:
        definition = self._outlined(stored)
        is_written = bool(definition and definition.is_new)
        return is_written and not self._removed.has_moved(stored.path, stored.line)

    def gains_mark(self, stored: Stored) -> bool:
        """A mark excuses the change that adds it. One that moves with its function is not added."""
        definition = self._outlined(stored)
        is_marked = bool(definition and definition.gains_mark)
        return is_marked and not self._removed.has_moved(stored.path, stored.line)
