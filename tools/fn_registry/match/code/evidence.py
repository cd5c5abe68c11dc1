"""Measures how far new code and a stored definition agree. Hook path.

More of any measure speaks for a rewrite, so what speaks against one is negative.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain, pairwise
from math import log, log1p, sqrt

from fn_registry.match.code.corpus import Rarity
from fn_registry.terms import code_shape, code_text, code_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Mapping
    from typing import TypeVar

    from fn_registry.match.code.changes import Added
    from fn_registry.store.code import Stored

    Key = TypeVar("Key", bound=Hashable)

_WORTH_COMPARING = 0.3  # of the lighter side's terms
_HOPELESS = 0.25  # with less of the words shared, the slower measures cannot make up for it
_COMPARED = 6
_LINES_FOR_ONE_MORE = 20
_BLOCK_SHARE = 0.8  # of a new function; more is the function itself
_STRAY_COST = 0.7  # in a block, of a term that the definition lacks
_PLAIN_TOKEN = 0.1
_TINY_TOKENS = 30
_LONG_TOKENS = 150


class Code:
    """Lines of code in five ways, each with the rarity of its parts."""

    def __init__(self, text: str, rarity: Rarity, terms: set[str] | None = None) -> None:
        self.text = text
        terms = code_words.terms(text) if terms is None else terms
        self.terms = dict(zip(terms, map(rarity.__getitem__, terms), strict=True))
        self.mass = sum(self.terms.values())

    @cached_property
    def phrases(self) -> dict[tuple[str, str], float]:
        """Names that follow each other."""
        names = code_words.names(self.text)
        weights = list(map(self.terms.get, names, [0.0] * len(names)))
        return dict(zip(pairwise(names), map(max, weights, weights[1:]), strict=False))

    @cached_property
    def tokens(self) -> list[str]:
        return code_shape.tokens(self.text)

    @cached_property
    def calls(self) -> dict[str, float]:
        """The names that are not its own to choose: calls, members, types and constants."""
        return {token: self.terms[token] for token in self.terms.keys() & self.tokens}

    @cached_property
    def literals(self) -> dict[str, float]:
        """Strings, and numbers of several digits."""
        return {t: 1.0 for t in self.tokens if t[0] == '"' or (t[0].isdigit() and len(t) > 1)}

    @cached_property
    def shape(self) -> dict[tuple[str, str, str], float]:
        """Three tokens in a row, with local names blanked."""
        tokens, known = self.tokens, self.terms.get
        weights = [0.6 if t[0] == '"' else known(t, _PLAIN_TOKEN) for t in tokens]
        triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
        return dict(zip(triples, map(max, weights, weights[1:], weights[2:]), strict=False))


class Pair:
    """A new function or block, a stored definition, and the evidence that they do one job."""

    def __init__(self, added: Added, code: Code, stored: Stored, theirs: Code) -> None:
        self.added, self.code, self.stored, self.theirs = added, code, stored, theirs
        self.around = code  # all of `added`, where `code` is a block of it
        self.is_whole = added.is_whole
        self.line, self.end_line = added.line, added.end_line
        self.evidence: dict[str, float] = {}
        self.chance = 0.0  # that they do one job
        self.worth: float | None = None  # the chance that a maintainer would act, once weighed


def pairs(added: Added, nearest: list[Stored], rarity: Rarity, blocks: bool = True) -> list[Pair]:
    """Each definition that shares enough, against the whole and against its most alike block."""
    ours = Code(added.body, rarity, added.terms)
    rated = []
    for stored in nearest:
        shared, mass = rarity.of(added.terms & stored.terms), rarity.of(stored.terms)
        has_shape = added.has_shape_of(stored)
        if has_shape or shared > _WORTH_COMPARING * min(ours.mass, mass):
            promise = shared / (mass + 2) + shared / (ours.mass + 2) + has_shape
            rated.append((promise, stored, shared))
    rated.sort(key=lambda each: (-each[0], each[1].path, each[1].line))
    most = _COMPARED + len(added.lines) // _LINES_FOR_ONE_MORE
    compared = [(e, Code(e.body, rarity, e.terms), shared) for _, e, shared in rated[:most]]
    lines = [(terms, rarity.of(terms)) for terms in added.terms_by_line] if blocks else []
    found = []
    for stored, theirs, shared in compared:
        covered, explained = shared / (theirs.mass + 1), shared / (ours.mass + 1)
        if added.is_whole and (
            covered + explained > 2 * _HOPELESS
            or added.has_shape_of(stored)
            or _is_named_alike(added, stored, rarity)
        ):
            found.append(Pair(added, ours, stored, theirs))
        if not blocks or covered < _HOPELESS:
            continue
        start, end = _most_alike(lines, stored.terms | code_words.terms(stored.name), rarity)
        block = Code(code_text.body(added.lines[start:end]), rarity)
        is_part = not added.is_whole or block.mass < _BLOCK_SHARE * ours.mass
        if is_part and rarity.of(stored.terms & block.terms.keys()) > _HOPELESS * (theirs.mass + 1):
            pair = Pair(added, block, stored, theirs)
            pair.around, pair.is_whole, pair.line = ours, False, added.first + start
            pair.end_line = added.first + _closed(added.lines, start, end) - 1
            found.append(pair)
    if not found:
        return []
    # Copies of one body count once: it is different code with the same phrase that makes an idiom.
    bodies = {theirs.text: theirs for _, theirs, _ in compared}.values()
    holders = Counter(chain.from_iterable(theirs.phrases for theirs in bodies))
    namesakes = sum(stored.name == added.name for stored in nearest)
    for pair in found:
        pair.evidence = _of_likeness(pair, holders) | _of_sizes(pair)
        pair.evidence |= _of_names(pair, rarity, namesakes) | _of_places(pair, ours)
    return found


def unmeasured(added: Added, stored: Stored) -> Pair:
    """A pair with too little in common to be measured, for the vetoes to look at."""
    rarity = Rarity(0)
    pair = Pair(added, Code(added.body, rarity), stored, Code(stored.body, rarity))
    pair.evidence = defaultdict(float)
    return pair


def _is_named_alike(added: Added, stored: Stored, rarity: Rarity) -> bool:
    ours, theirs = code_words.words(added.name), code_words.words(stored.name)
    return 2 * rarity.of(ours & theirs) > min(rarity.of(ours), rarity.of(theirs))


def _most_alike(
    lines: list[tuple[set[str], float]], wanted: set[str], rarity: Rarity
) -> tuple[int, int]:
    """The run of lines in which the wanted terms most outweigh the others."""
    best, span, gain, start = 0.0, (0, 0), 0.0, 0
    for at, (terms, mass) in enumerate(lines):
        if mass:
            if gain <= 0:
                gain, start = 0.0, at
            shared = rarity.of(terms & wanted)
            gain += (shared - _STRAY_COST * (mass - shared)) / sqrt(mass + 0.5)
            if gain > best:
                best, span = gain, (start, at + 1)
    return span


def _closed(lines: list[str], start: int, end: int) -> int:
    """The end, moved past the brackets that close the block."""
    text = "".join(lines[start:end])
    unclosed = sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
    while unclosed > 0 and end < len(lines) and lines[end].startswith((")", "]", "}")):
        unclosed, end = unclosed - 1, end + 1
    return end


def _overlap(ours: Mapping[Key, float], theirs: Mapping[Key, float]) -> tuple[float, float, float]:
    """The weight that they share, and the whole weight of each."""
    shared = sum(map(ours.__getitem__, ours.keys() & theirs.keys()))
    return shared, sum(ours.values()), sum(theirs.values())


def _of_likeness(pair: Pair, holders: Mapping[tuple[str, str], int]) -> dict[str, float]:
    """What is explained is a share of the new code, and what is covered a share of the old."""
    ours, theirs = pair.code, pair.theirs
    found = {}
    for way, (shared, new, old) in (
        ("words", _overlap(ours.terms, theirs.terms)),
        ("phrases", _overlap(ours.phrases, theirs.phrases)),
        ("shape", _overlap(ours.shape, theirs.shape)),
        ("calls", _overlap(ours.calls, theirs.calls)),
        ("literals", _overlap(ours.literals, theirs.literals)),
    ):
        # A little is added below the line, so that one term of one does not look complete.
        explained, covered = shared / (new + 1), shared / (old + 1)
        found[f"{way} explained"], found[f"{way} covered"] = explained, covered
        found[f"{way} covered by a block"] = covered * (not pair.is_whole)
        found[f"{way} missing"] = -log1p(max(old - shared, 0))
        if way == "words":
            found["words one way"] = max(explained, covered)
            found["words extra"] = -log1p(max(new - shared, 0))
        elif way == "calls":  # a sibling has one call in place of another
            found["calls extra"] = -log1p(max(new - shared, 0))
            found["calls swapped"] = -log1p(max(min(new, old) - shared, 0))
        elif way == "shape":
            found["shape shared"] = log1p(shared)
            found["shape both ways"] = min(explained, covered)
            found["shape explained in a function"] = explained * pair.is_whole
    phrases = ours.phrases.keys() & theirs.phrases.keys()
    found["own phrases"] = log1p(sum([ours.phrases[p] / holders[p] ** 2 for p in phrases]))
    found["own phrases in a block"] = found["own phrases"] * (not pair.is_whole)
    is_same_calls = ours.calls.keys() == theirs.calls.keys()
    both = len(ours.shape.keys() & theirs.shape.keys())
    found["same shape"] = max(
        2.5 * both / (len(ours.shape) + len(theirs.shape) - both + 1) - 1.5, 0
    )
    # Where the shape and every call agree, it does not matter that no local name does.
    found["renamed"] = found["same shape"] * (1 - found["words one way"]) * is_same_calls
    return found


def _of_sizes(pair: Pair) -> dict[str, float]:
    fewer, more = sorted((len(pair.code.tokens), len(pair.theirs.tokens)))
    depth = statements = 0
    for line in pair.code.text.split("\n"):
        statements += depth <= 0 and len(line) > 3
        depth += line.count("(") - line.count(")")
    is_block = not pair.is_whole
    return {
        "tiny": -max(log(_TINY_TOKENS / (fewer + 1)), 0),
        "like size": -log((more + 5) / (fewer + 5)),
        "block of a long function": -max(log((more + 1) / _LONG_TOKENS), 0) * is_block,
        "few statements": -1 / max(statements, 1),
        "few statements in a block": -1 / max(statements, 1) * is_block,
        "cut statement": -float(depth != 0),
    }


def _of_names(pair: Pair, rarity: Rarity, namesakes: int) -> dict[str, float]:
    added, stored, is_whole = pair.added, pair.stored, pair.is_whole
    ours, theirs = code_words.words(added.name), code_words.words(stored.name)
    our_mass, their_mass = rarity.of(ours) + 0.1, rarity.of(theirs) + 0.1
    shared = rarity.of(ours & theirs) * is_whole
    whole_name = code_words.main_term(stored.name)
    is_same = is_whole and code_words.main_term(added.name) == whole_name
    said = pair.code.terms.keys() | (ours if is_whole else set())
    only_ours, only_theirs = ours - theirs - stored.terms, theirs - said
    is_swapped = is_whole and bool(only_ours and only_theirs)
    return {
        "name weight": sqrt(shared),
        "name one way": shared / min(our_mass, their_mass),
        "same name": float(is_same),
        "same rare name": is_same * min(their_mass, 2) / max(namesakes, 1),
        "namesakes": -log(max(namesakes, 1)) * is_same,
        "name said": rarity.of(theirs & said) / their_mass,
        "name said in a block": rarity.of(theirs & said) / their_mass * (not is_whole),
        "name answered": rarity.of(ours - only_ours) / our_mass * is_whole,
        "one-word name": -float("_" not in whole_name),
        "word swapped in the name": -float(is_swapped and bool(ours & theirs)),
        "another subject": -float(
            is_swapped and bool(only_ours & added.terms) and bool(only_theirs & stored.terms)
        ),
        "header covered": rarity.of(added.header & stored.header)
        / (rarity.of(stored.header) + 0.5)
        * is_whole,
        "purpose said": rarity.of(stored.about & said) / (rarity.of(stored.about) + 1),
    }


def _of_places(pair: Pair, whole: Code) -> dict[str, float]:
    added, stored = pair.added, pair.stored
    folder, _, file = added.path.rpartition("/")
    their_folder, _, their_file = stored.path.rpartition("/")
    is_method = stored.kind == "method"
    both_methods = is_method and pair.is_whole and added.kind == "method"
    return {
        "block": float(not pair.is_whole),
        "whole edit": (not added.is_whole) * pair.code.mass / (whole.mass + 0.1),
        "method": -float(is_method),
        "two methods": -float(both_methods),
        "one interface": -float(both_methods and added.name == stored.name),
        "private": -float(stored.visibility != "public"),
        "parallel file": -float(file == their_file and folder != their_folder),
        "same folder": -float(folder == their_folder),
    }
