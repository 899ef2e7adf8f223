"""Shortlists of words for an open gap, cheap enough to draw from the whole vocabulary."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from ownwords.blanks.cloze import ARTICLE, Cloze, capitalised
from ownwords.blanks.evidence import Evidence, Scores, sides
from ownwords.blanks.small.vocabulary import Vocabulary
from ownwords.blanks.suitability import Place
from ownwords.blanks.terms import Terms, favour

SHORTLIST = 32
_FROM_EACH_TEXT = 10
_NARROWED_POOL = 2_000
_POOL = 65_000
_CONVINCING = 0.05
"""A token that no word list has is taken for a whole word only if it is this likely."""


class _Search(NamedTuple):
    """How hard the transformer looks for words of several tokens, each of which costs passes."""

    unless_above: float
    """A word of one token that is this likely ends the search before it begins."""
    counts: tuple[int, ...]
    """How many words to take of two tokens, of three, and so on."""


# Most English words are one token, and most Tamil words are several.
_SEARCHES = {"en": _Search(0.35, (2, 1)), "ta": _Search(0.9, (4, 3, 1))}
_NARROWED_SEARCH = _Search(0.35, (4, 3, 2))
_WORTH_SCORING = 0.02


def small_proposals(evidence: Evidence, place: Place) -> list[str]:
    vocabulary = evidence.small.vocabulary
    lifts = np.max([_lifts(evidence, cloze) for cloze in _readings(place.cloze)], axis=0)
    if place.is_narrowed:
        words = vocabulary.words_like(place.blank.prefix, place.blank.suffix)[:_NARROWED_POOL]
        ids = [vocabulary.id_of(word) for word in words]
        scores = lifts[ids] + [vocabulary.log_frequency(word) for word in words]
    else:
        words, scores = vocabulary.entries, lifts + vocabulary.log_frequencies
    found = _best(place, words, scores, SHORTLIST)
    for terms in evidence.terms:
        found += _best(place, terms.words, _term_scores(terms, place, lifts), _FROM_EACH_TEXT)
    return found


def transformer_proposals(evidence: Evidence, place: Place) -> list[str]:
    transformer = evidence.transformer
    assert transformer is not None

    def is_known(word: str) -> bool:
        used = any(word.lower() in terms.numbers for terms in evidence.terms)
        return used or word in evidence.small.vocabulary

    found: list[str] = []
    for cloze in _readings(place.cloze):
        short = {
            word: probability
            for word, probability in transformer.one_token_words(cloze, 2 * SHORTLIST).items()
            if place.suits(word) and (is_known(word) or _is_convincing(word, probability))
        }
        found += islice(short, SHORTLIST)
        search = _NARROWED_SEARCH if place.is_narrowed else _SEARCHES[place.language]
        likeliest = max(short.values(), default=0)
        if likeliest < search.unless_above:
            found += _longer_words(evidence, replace(place, cloze=cloze), search, likeliest)
    return found


def _longer_words(evidence: Evidence, place: Place, search: _Search, rival: float) -> list[str]:
    assert evidence.transformer is not None
    pool = _pool(evidence.small.vocabulary, place)
    found: list[str] = []
    for length, count in enumerate(search.counts, 2):
        longer = evidence.transformer.longer_words(place.cloze, pool, length, 8 * count)
        worthwhile = (word for word in longer if longer[word] >= _WORTH_SCORING * rival)
        found += islice(filter(place.suits, worthwhile), count)
    return found


def _pool(vocabulary: Vocabulary, place: Place) -> tuple[str, ...]:
    """The known words that could stand in the gap, as they would be written there."""
    left = place.cloze.pieces[0]
    if not place.is_narrowed:
        return _common_words(vocabulary, with_capital=capitalised(left, "a") == "A")
    words = vocabulary.words_like(place.blank.prefix, place.blank.suffix)[:_NARROWED_POOL]
    return tuple(capitalised(left, place.as_typed(word)) for word in words)


@lru_cache(maxsize=4)
def _common_words(vocabulary: Vocabulary, with_capital: bool) -> tuple[str, ...]:
    words = vocabulary.words_like("")[:_POOL]
    return tuple(capitalised("", word) for word in words) if with_capital else tuple(words)


def _is_convincing(word: str, probability: float) -> bool:
    return probability >= _CONVINCING and len(word) > 5 and not word.islower()


def _readings(cloze: Cloze) -> list[Cloze]:
    """`a(n)` is read once as each article."""
    left, right = cloze.pieces
    found = ARTICLE.match(left)
    if not found or not found["either"]:
        return [cloze]
    lefts = (left[: found.start()] + article + found["between"] for article in ("a", "an"))
    return [replace(cloze, pieces=(settled, right)) for settled in lefts]


def _lifts(evidence: Evidence, cloze: Cloze) -> Scores:
    """How much likelier each number of the vocabulary is here than it is in general."""
    small, context = evidence.small, evidence.context(cloze)
    scores = np.logaddexp(small.lstm.next_words(context), small.ngram.next_words(context) - 1)
    for following in small.vocabulary.encode(cloze.pieces[1])[:1]:
        scores += small.ngram.before(following)
    return scores - small.vocabulary.log_frequencies


def _term_scores(terms: Terms, place: Place, lifts: Scores) -> Scores:
    ids, in_general = terms.in_general
    shares = terms.shares + terms.phrase_shares(*sides(place.cloze)[0])
    favoured = favour(shares[:-1], in_general)
    # Words that the text uses no more than any other does are on the general shortlist already.
    return np.where(favoured > 1, lifts[ids] + np.log(in_general) + favoured, -np.inf)


def _best(place: Place, words: list[str], scores: Scores, count: int) -> list[str]:
    top = np.argsort(-scores)[: len(words) if place.is_narrowed else 20 * count]
    ranked: Iterable[str] = (words[index] for index in top[np.isfinite(scores[top])])
    return list(islice(filter(place.suits, ranked), count))
