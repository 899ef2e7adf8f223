"""Features of what two sentences say: words replaced or left out, facts, roles and feeling."""

from collections import Counter
from math import log1p
from typing import NamedTuple

from ownwords.detect.features.comparison import NO_PARTNER, Comparison, Side
from ownwords.detect.features.sentence import Sentence
from ownwords.detect.features.surface import Features, share
from ownwords.detect.grammar.structure import AGENT, Tag, Word
from ownwords.detect.grammar.thesaurus import Relation

CASES = ("nominative", "accusative", "dative", "genitive", "locative", "sociative", "benefactive")
TENSES = ("past", "present", "future")
TAGS = ("NN", "NNP", "JJ", "RB", "VM")
COUNTS = (*CASES, *TENSES, *TAGS)

_SAME_TOPIC = 0.4
_MODALS = {"may": 1, "might": 1, "can": 1, "could": 1, "must": 2, "should": 2, "ought": 2}
_PERSONS = {"i", "we", "you", "he", "she", "நான்", "நாங்கள்", "நீ", "நீங்கள்", "அவன்", "அவள்"}


class PairClass(NamedTuple):
    """One of four: the same or another topic, by the same or another sentiment."""

    same_topic: bool
    same_sentiment: bool


def pair_class(pair: Comparison) -> PairClass:
    return PairClass(_topic_cosine(pair) >= _SAME_TOPIC, pair.short.feeling == pair.long.feeling)


def unshared_words(side: Side, tag: Tag) -> list[Word]:
    words = side.sentence.words
    return [words[place] for place in side.unshared if words[place].tag == tag]


def lone_names(side: Side, other: Sentence) -> list[Word]:
    """The names that the other sentence has in no form."""
    words = side.sentence.words
    return [
        word
        for place in side.unshared
        if (word := words[place]).tag == "NNP"
        and side.closeness[place] < 0.85
        and word.form[:4] not in other.plain
    ]


def negation_differs(pair: Comparison) -> bool:
    return len(pair.short.negations) % 2 != len(pair.long.negations) % 2


def coverage(pair: Comparison) -> Features:
    values = _covered(pair.sides[0], pair.long) + _covered(pair.sides[1], pair.short)
    return dict(zip(_COVERAGE_NAMES, values, strict=True))


_COVERAGE_NAMES = [
    f"{side}_{name}"
    for side in ("short", "long")
    for name in (
        *("same_words", "covered", "spelling_covered", "uncovered_mass", "rarest_uncovered"),
        *("nouns_left", "verbs_left", "modifiers_left", "small_words_left"),
        *("longest_gap", "edge_gaps"),
    )
]


def _covered(side: Side, other: Sentence) -> list[float]:
    sentence = side.sentence
    different = uncovered = misspelled = rarest = 0.0
    left = dict.fromkeys(("NN", "VM", "JJ", "RB", "NNP", "NUM", "PRP", "AUX", "OTHER"), 0)
    gap = longest_gap = 0
    previous = -2
    for place in side.unshared:
        term = sentence.terms[place]
        if weight := term.weight:
            lost = weight * (1 - side.closeness[place])
            different += weight
            uncovered += lost
            rarest = lost if lost > rarest else rarest
            misspelled += weight * (
                1 - len(other.trigrams.intersection(term.trigrams)) / len(term.trigrams)
            )
        if side.partners[place] == NO_PARTNER:
            left[term.word.tag] += 1
            gap = gap + 1 if place == previous + 1 else 1
            longest_gap, previous = gap if gap > longest_gap else longest_gap, place
    kept = [place for place, near in enumerate(side.closeness) if near and sentence.weights[place]]
    edges = len(side.closeness) - (kept[-1] - kept[0] + 1 if kept else 0)
    return [
        *(1 - share(lost, sentence.mass) for lost in (different, uncovered, misspelled)),
        log1p(uncovered),
        rarest,
        log1p(left["NN"]),
        log1p(left["VM"]),
        log1p(left["JJ"] + left["RB"]),
        log1p(left["PRP"] + left["AUX"] + left["OTHER"]),
        log1p(longest_gap),
        log1p(edges),
    ]


def substitutions(pair: Comparison) -> Features:
    links = pair.substitutions
    kinds = [link.relation for link in links]
    in_slot = [link.closeness for link in links if link.is_in_same_slot]
    nouns = [link.closeness for link in links if pair.short.words[link.short].tag == "NN"]
    return {
        "synonyms": kinds.count(Relation.SYNONYM),
        "kindred_words": kinds.count(Relation.KINDRED),
        "sibling_words": kinds.count(Relation.SIBLING),
        "other_substitutions": kinds.count(Relation.NONE),
        "opposites": len(pair.opposites),
        "opposites_in_place": sum([link.is_in_same_slot for link in pair.opposites]),
        "weakest_in_place": min(in_slot, default=1.0),
        "weakest_noun": min(nouns, default=1.0),
        "mean_substitution": (1 + sum([link.closeness for link in links])) / (1 + len(links)),
    }


def entities(pair: Comparison) -> Features:
    short, long = pair.sides
    names = len(lone_names(short, pair.long)), len(lone_names(long, pair.short))
    persons = [not _PERSONS.isdisjoint(w.key for w in unshared_words(s, "PRP")) for s in pair.sides]
    return {
        "short_names_left": log1p(names[0]),
        "long_names_left": log1p(names[1]),
        "names_conflict": all(names),
        "persons_conflict": all(persons),
    }


def numbers(pair: Comparison) -> Features:
    short, long = (len(unshared_words(side, "NUM")) for side in pair.sides)
    return {
        "shared_numbers": log1p([word.tag for word in pair.short.words].count("NUM") - short),
        "short_numbers_left": log1p(short),
        "long_numbers_left": log1p(long),
        "numbers_conflict": bool(short and long),
    }


def negation(pair: Comparison) -> Features:
    differs = negation_differs(pair)
    is_reversed = differs or bool(pair.swap)
    opposites = sum([link.is_in_same_slot or is_reversed for link in pair.opposites])
    return {
        "negation_differs": differs,
        "shared_word_negated": differs and any(map(_negates_a_shared_word, pair.sides)),
        # `not good` is `bad`, and `A is taller than B` is `B is shorter than A`.
        "contradicts": (differs + bool(pair.swap) + bool(opposites)) % 2,
    }


def _negates_a_shared_word(side: Side) -> bool:
    """Tells a denial of what both sentences say from one in a clause that only this one has."""
    weights = side.sentence.weights
    for place in side.sentence.negations:
        ahead = (other for other in range(place, len(weights)) if weights[other])
        if side.closeness[next(ahead, place - 1)] > 0.5:
            return True
    return False


def sentiment(pair: Comparison) -> Features:
    same_topic, same_sentiment = pair_class(pair)
    return {
        "topic_cosine": _topic_cosine(pair),
        "sentiment_gap": log1p(abs(pair.short.sentiment - pair.long.sentiment)),
        "sentiment_opposed": pair.short.feeling * pair.long.feeling < 0,
        "same_topic_same_sentiment": same_topic and same_sentiment,
        "same_topic_other_sentiment": same_topic and not same_sentiment,
        "other_topic_same_sentiment": not same_topic and same_sentiment,
        "other_topic_other_sentiment": not same_topic and not same_sentiment,
    }


def _topic_cosine(pair: Comparison) -> float:
    return float(pair.short.directions[2] @ pair.long.directions[2])


def roles(pair: Comparison) -> Features:
    short, long = pair.short, pair.long
    changes = [(role.name, other.name) for role, other in pair.changed_roles]
    strengths = [
        max([0, *map(_MODALS.__getitem__, _MODALS.keys() & s.places)]) for s in (short, long)
    ]
    return {
        "roles_swapped": bool(pair.swap),
        "roles_changed": len(changes),
        "moved_in_same_role": len(pair.kept_roles.intersection(pair.moved)),
        "agents_changed": sum([AGENT in change for change in changes]),
        "tense_differs": bool(short.tenses and long.tenses)
        and short.tenses.isdisjoint(long.tenses),
        "modality_differs": strengths[0] != strengths[1],
        "question_differs": short.is_question != long.is_question,
    }


def counts(pair: Comparison) -> Features:
    """How many words of each case, tense and tag only one sentence has, and how many both have."""
    words = [side.sentence.words[place] for side in pair.sides for place in side.unshared]
    found = Counter([label for word in words for label in (word.case, word.tense, word.tag)])
    shared = len(pair.short.keys) - len(pair.sides[0].unshared)
    return {name: found.get(name, 0) for name in COUNTS} | {"shared_words": shared}
