"""Features of what two sentences say: words replaced, facts, roles and feeling."""

from collections import Counter
from math import log1p
from typing import NamedTuple

from ownwords.detect.features.comparison import Comparison, Side
from ownwords.detect.features.sentence import Sentence
from ownwords.detect.features.surface import Features
from ownwords.detect.grammar.structure import AGENT, Tag, Word
from ownwords.detect.grammar.thesaurus import Relation

CASES = ("nominative", "accusative", "dative", "genitive", "locative", "sociative", "benefactive")
TENSES = ("past", "present", "future")
TAGS = ("NN", "NNP", "JJ", "RB", "VM")
COUNTS = (*CASES, *TENSES, *TAGS)

_SAME_TOPIC = 0.4
"""The cosine that best parts scores under 1 ("different topics") in STS Benchmark's dev split."""
_SAME_NAME = 0.85
_MODALS = {"may": 1, "might": 1, "can": 1, "could": 1, "must": 2, "should": 2, "ought": 2}
"""One for what is possible, and two for what is required."""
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
        and side.closeness[place] < _SAME_NAME
        and word.form[:4] not in other.plain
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
    differs = pair.negation_differs
    is_opposed = any(link.is_in_same_slot for link in pair.opposites)
    return {
        "negation_differs": differs,
        "shared_word_negated": differs and any(map(_negates_a_shared_word, pair.sides)),
        "contradicts": differs or is_opposed or bool(pair.swap),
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
    is_tensed = bool(short.tenses and long.tenses)
    return {
        "roles_swapped": bool(pair.swap),
        "roles_changed": len(changes),
        "moved_in_same_role": len(pair.kept_roles.intersection(pair.moved)),
        "agents_changed": sum([AGENT in change for change in changes]),
        "tense_differs": is_tensed and short.tenses.isdisjoint(long.tenses),
        "modality_differs": _modality(short) != _modality(long),
        "question_differs": short.is_question != long.is_question,
    }


def _modality(sentence: Sentence) -> int:
    return max([_MODALS[key] for key in _MODALS.keys() & sentence.places], default=0)


def counts(pair: Comparison) -> Features:
    """How many words of each case, tense and tag only one sentence has, and how many both have."""
    words = [side.sentence.words[place] for side in pair.sides for place in side.unshared]
    found = Counter([label for word in words for label in (word.case, word.tense, word.tag)])
    shared = len(pair.short.keys) - len(pair.sides[0].unshared)
    return {name: found.get(name, 0) for name in COUNTS} | {"shared_words": shared}
