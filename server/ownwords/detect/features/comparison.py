"""Which word of one sentence stands for which word of the other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq, Postfix, Prefix

from ownwords.detect.features.sentence import Sentence, Term, analyse
from ownwords.detect.grammar.structure import Role, Word
from ownwords.detect.grammar.thesaurus import Relation, relation, senses_of
from ownwords.runtime.word_table import VECTOR_LENGTH

NO_PARTNER = -1

_BATCH = 128
_LEAST_COSINE = 0.3
_SAME_SLOT_BONUS = 0.3
_LEAST_CLOSENESS = {Relation.SYNONYM: 0.9, Relation.KINDRED: 0.7, Relation.OPPOSITE: 0.7}
_EVEN_LINKS = {"and", "or", "be", "with", "vs", "versus"}
_STRONG_FEELING = 1.5
_DATES = {
    *("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
    *("yesterday", "today", "tomorrow", "january", "february", "april", "june", "july"),
    *("august", "september", "october", "november", "december"),
}


class Substitution(NamedTuple):
    """A word of the shorter sentence, and the different word that the longer has for it."""

    short: int
    long: int
    relation: Relation
    closeness: float
    is_in_same_slot: bool


class Side:
    """One sentence's words, as the other sentence accounts for them."""

    def __init__(self, sentence: Sentence, other: Sentence) -> None:
        self.sentence = sentence
        self.partners = [NO_PARTNER] * len(sentence.keys)
        self.closeness = [float(key in other.places) for key in sentence.keys]
        self.unshared = [place for place, shared in enumerate(self.closeness) if not shared]
        """The positions of the words whose key the other sentence lacks."""


class Comparison:
    """The shorter sentence always comes first, so nothing depends on the order given."""

    def __init__(self, first: Sentence, second: Sentence) -> None:
        self.is_reversed = (len(second.plain), second.text) < (len(first.plain), first.text)
        self.short, self.long = (second, first) if self.is_reversed else (first, second)
        self.language = self.long.language
        self.sides = (Side(self.short, self.long), Side(self.long, self.short))
        self.runs: list[tuple[int, int, int]] = []
        """Stretches of the same words: where each starts in the two sentences, and its length."""
        self.moved: list[int] = []
        """The positions in the shorter sentence of the words that changed their order."""
        self._link_same_words()
        self.substitutions = self._link_different_words()
        self.opposites = [s for s in self.substitutions if s.relation is Relation.OPPOSITE]
        self.kept_roles: set[int] = set()
        """The positions in the shorter sentence of the phrases that play one role in both."""
        self.changed_roles: list[tuple[Role, Role]] = []
        self._compare_roles()
        self.swap = next(self._swaps(), None) or self._exchange()
        """Two phrases of the shorter sentence that have each other's role in the longer."""
        self.negation_differs = len(first.negations) % 2 != len(second.negations) % 2
        self.reversal = self._cancel_reversal()
        """Opposite words that agree after all. Neither they nor what undoes them is a conflict."""

    def _link_same_words(self) -> None:
        short, long = self.sides
        blocks = LCSseq.editops(self.short.keys, self.long.keys).as_matching_blocks()
        for start, other, length in blocks[:-1]:
            short.partners[start : start + length] = range(other, other + length)
            long.partners[other : other + length] = range(start, start + length)
            self.runs.append((start, other, length))
        free: dict[str, list[int]] = {}
        for place, partner in enumerate(long.partners):
            if partner == NO_PARTNER and long.closeness[place]:
                free.setdefault(self.long.keys[place], []).append(place)
        for place, key in enumerate(self.short.keys if free else ()):
            if short.partners[place] == NO_PARTNER and free.get(key):
                other = short.partners[place] = free[key].pop(0)
                long.partners[other] = place
                self.moved.append(place)

    def _link_different_words(self) -> list[Substitution]:
        short, long = self.sides
        chosen = []
        for _, link in sorted(self._candidates(), key=lambda ranked: ranked[0], reverse=True):
            if short.partners[link.short] == long.partners[link.long] == NO_PARTNER:
                short.partners[link.short], long.partners[link.long] = link.long, link.short
                short.closeness[link.short] = long.closeness[link.long] = link.closeness
                chosen.append(link)
        return chosen

    def _candidates(self) -> Iterator[tuple[float, Substitution]]:
        """Yields words that are alike, related, or beside the same word, with how well they fit."""
        rows, columns = map(_replaceable, self.sides)
        if not rows or not columns:
            return
        left = self.short.vectors.take([place for place, _ in rows], 0).astype(np.float32)
        right = self.long.vectors.take([place for place, _ in columns], 0).astype(np.float32)
        cosines = (left @ right.T / VECTOR_LENGTH**2).tolist()
        # The two sentences also share their start and their end.
        partners = [*self.sides[0].partners, len(self.long.keys)]
        for (place, term), row in zip(rows, cosines, strict=True):
            before = 0 if place == 0 else partners[place - 1] + 1 or NO_PARTNER
            slots, is_apart = (before, partners[place + 1] - 1), term.reach.isdisjoint
            for (other, other_term), cosine in zip(columns, row, strict=True):
                if cosine < _LEAST_COSINE and other not in slots and is_apart(other_term.reach):
                    continue
                if found := _weigh(term, other_term, cosine, other in slots):
                    fit, kind, closeness = found
                    yield fit, Substitution(place, other, kind, closeness, other in slots)

    def _compare_roles(self) -> None:
        partners = self.sides[0].partners
        role_at = {place: role for role in self.long.roles for place in role.phrase}
        for role in self.short.roles:
            other = role_at.get(partners[role.phrase[-1]]) if role.phrase else None
            if other and other.name == role.name:
                self.kept_roles.update(role.phrase)
            elif other:
                self.changed_roles.append((role, other))

    def _swaps(self) -> Iterator[tuple[range, range]]:
        for index, (role, became) in enumerate(self.changed_roles):
            for other, other_became in self.changed_roles[:index]:
                is_traded = (role.name, became.name) == (other_became.name, other.name)
                is_one_clause = role.verb == other.verb and became.verb == other_became.verb
                if is_traded and is_one_clause and not self._changes_verb(role, became):
                    yield other.phrase, role.phrase

    def _exchange(self) -> tuple[range, range] | None:
        """Finds `X links Y` against `Y links X` where the parser has missed the roles."""
        ours, theirs, words = self.short.keys, self.long.keys, self.short.words
        # Tamil's roles are in its endings, and its word order is free.
        if not self.moved or self.language == "tamil" or sorted(ours) != sorted(theirs):
            return None
        start, end = Prefix.similarity(ours, theirs), len(ours) - Postfix.similarity(ours, theirs)
        for left, right in product(range(start + 1, start + 4), range(end - 3, end)):
            one, between, other = ours[start:left], ours[left:right], ours[right:end]
            if not 0 < right - left <= 3 or other + between + one != theirs[start:end]:
                continue
            tags = {words[left - 1].tag, words[end - 1].tag}
            is_even = not _EVEN_LINKS.isdisjoint(between)
            if tags <= {"NN", "NNP", "PRP"}:
                is_even = is_even or self.kept_roles >= {left - 1, end - 1}
            elif tags == {"NUM"}:
                is_even = is_even and len(between) == 1
            elif tags != {"VM"}:
                continue
            if not is_even:
                return range(start, left), range(right, end)
        return None

    def _cancel_reversal(self) -> Substitution | None:
        """`not open` is `closed`, and `A is taller than B` is `B is shorter than A`."""
        if len(self.opposites) != 1 or self.negation_differs == bool(self.swap):
            return None
        link, (short, long) = self.opposites[0], self.sides
        negated = [(self.short, link.short), (self.long, link.long)]
        is_denied = any(0 < place - other <= 2 for s, place in negated for other in s.negations)
        if not (self.short.keys[link.short + 1 :][:1] == ["than"] if self.swap else is_denied):
            return None
        short.closeness[link.short] = long.closeness[link.long] = _LEAST_CLOSENESS[Relation.KINDRED]
        self.substitutions.remove(link)
        self.opposites, self.swap, self.negation_differs, self.changed_roles = [], None, False, []
        return link

    def _changes_verb(self, role: Role, became: Role) -> bool:
        """Another verb may need the roles traded: `A fears B` is `B frightens A`."""
        if role.verb < 0 or became.verb < 0 or self.short.words[role.verb].tag != "VM":
            return False
        side = self.sides[0]
        is_opposite = any(link.short == role.verb for link in self.opposites)
        return side.closeness[role.verb] < _LEAST_CLOSENESS[Relation.KINDRED] and not is_opposite


def compare_in_batches(pairs: Sequence[tuple[str, str]]) -> Iterator[list[Comparison]]:
    for start in range(0, len(pairs), _BATCH):
        sentences = analyse([text for pair in pairs[start : start + _BATCH] for text in pair])
        yield list(map(Comparison, sentences[::2], sentences[1::2]))


def _replaceable(side: Side) -> list[tuple[int, Term]]:
    terms = side.sentence.terms
    return [(place, term) for place in side.unshared if (term := terms[place]).weight or term.reach]


def _weigh(
    term: Term, other: Term, cosine: float, is_in_same_slot: bool
) -> tuple[float, Relation, float] | None:
    """Returns how well two words fit as partners, their relation, and how alike they mean."""
    tag, other_tag = term.word.tag, other.word.tag
    if "NUM" in (tag, other_tag) or (term.word.form in _DATES and other.word.form in _DATES):
        return None
    kind = Relation.NONE if term.reach.isdisjoint(other.reach) else _relation(term.word, other.word)
    # WordNet gives `awful` a sense in common with `awesome`, so feeling outranks it.
    is_felt = min(abs(term.valence), abs(other.valence)) >= (1 if tag == "JJ" else _STRONG_FEELING)
    if is_felt and tag == other_tag and term.valence * other.valence < 0:
        kind = Relation.OPPOSITE
    closeness = max(cosine, _LEAST_CLOSENESS.get(kind, 0.0))
    if kind not in _LEAST_CLOSENESS:
        is_swapped_in = is_in_same_slot and tag[:2] == other_tag[:2]
        if not (term.weight and other.weight) or (cosine < _LEAST_COSINE and not is_swapped_in):
            return None
    fit = closeness + _SAME_SLOT_BONUS * is_in_same_slot
    return fit, kind, 0.0 if kind is Relation.OPPOSITE else min(closeness, 1.0)


@lru_cache(1 << 14)
def _relation(word: Word, other: Word) -> Relation:
    return relation(senses_of(word), senses_of(other))
