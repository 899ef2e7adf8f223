"""The senses of each word, with the synonyms that are strict enough to offer when asked."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ownwords.rephrase.company import is_content_word
from ownwords.rephrase.synonym_table import Sense
from ownwords.runtime.lexicon import encode
from ownwords.text.words import stem
from ownwords_train.synonyms.reviewed import PLAIN_FRAMES
from ownwords_train.synonyms.wordnet import Entry, Synset, WordNet

_MOST_SENSES = 5
_LEAST_SHARE = 0.04
_LEAST_SYNONYM_SHARE = 0.2
"""A synonym that seldom has this sense would be read in another."""
_LEAST_LIKENESS = 0.25
"""The least cosine between a word's vector and its synonym's."""
_SIGNATURE_WORDS = 16
# WordNet lists these beside neutral words, with no mark that they give offence.
_NEVER_OFFERED = frozenset(
    """ass bastard bitch cock colored coloured coolie crap cripple crippled cunt dick dumb fag
    faggot fuck fucking gay gypsy handicapped homosexual idiot imbecile moron negro piss prick
    queer retard retarded savage screw shit slut spastic whore""".split()  # noqa: SIM905
)

# WordNet's sentence frames, by number, as ownwords/rephrase/frames.py names them. Those with
# "that" are left out: WordNet gives one to "tell" as to "say".
_VERB_FRAMES = {
    "bare": {1, 2},
    "object": {8, 9, 10, 11},
    "passive": {8, 9, 10, 11},
    "adjective": {6, 7},
    "to": {28},
    "wh": {29},
    "ing": {33},
    "on": {13},
    "to-noun": {12, 27},
    "passive-to": {15, 24},
    "passive-from": {16},
    "passive-with": {17, 31},
}
# WordNet gives no frames to other words. These complements seldom depend on the word.
_OTHER_FRAMES = {"n": ["for", "with", "on", "from", "as"], "a": ["as", "than"], "r": []}


def senses_of(wordnet: WordNet, entry: Entry, common: frozenset[str]) -> list[Sense]:
    """Keeps senses without synonyms too: that a bank is a river's must be able to win."""
    shares = zip(wordnet.senses[entry], _shares(wordnet, entry), strict=True)
    kept = [
        (synset, share)
        for rank, (synset, share) in enumerate(shares)
        if entry[0] in synset.words and (share >= _LEAST_SHARE or rank < 2)
    ][:_MOST_SENSES]
    senses = [
        Sense(
            round(share, 2),
            _signature(wordnet, entry[0], synset) if len(kept) > 1 else "",
            _synonyms(wordnet, entry, synset, common),
        )
        for synset, share in kept
    ]
    return senses if any(sense.synonyms for sense in senses) else []


def term_partners(wordnet: WordNet) -> dict[str, set[str]]:
    """Returns, for each word, the stems with which it makes a term: "intestine" for "large"."""
    partners = defaultdict(set)
    for lemma, _ in wordnet.senses:
        words = [word for word in lemma.split() if is_content_word(word)]
        if len(words) == 2:
            partners[words[0]].add(stem(words[1]))
            partners[words[1]].add(stem(words[0]))
    return partners


def _shares(wordnet: WordNet, entry: Entry) -> list[float]:
    # Most senses were never met in the tagged texts, so their order counts for something too.
    weights = [count + 1 / rank for rank, count in enumerate(wordnet.counts(entry), 1)]
    return [weight / sum(weights) for weight in weights]


def _synonyms(
    wordnet: WordNet, entry: Entry, synset: Synset, common: frozenset[str]
) -> dict[str, list[str]]:
    lemma, part = entry
    # Slang, slurs and the like are marked as such with a pointer.
    if wordnet.linked(synset, ";u"):
        return {}
    found = {}
    for word in synset.words:
        pieces = word.split()
        is_usable = common.issuperset(pieces) and _NEVER_OFFERED.isdisjoint(pieces) and word[2:]
        if not is_usable or lemma in pieces or _is_respelling(lemma, word):
            continue
        share = _shares(wordnet, (word, part))[wordnet.senses[word, part].index(synset)]
        is_close = share >= _LEAST_SYNONYM_SHARE and _likeness(lemma, word) >= _LEAST_LIKENESS
        if is_close and (frames := _frames(synset, entry, word)):
            found[word] = frames
    return found


def _likeness(lemma: str, word: str) -> float:
    return float(_vector(lemma) @ _vector(word))


@cache
def _vector(text: str) -> NDArray[np.float32]:
    vector: NDArray[np.float32] = encode([text]).embeddings[0]
    return vector


def _is_respelling(lemma: str, word: str) -> bool:
    def skeleton(text: str) -> str:
        return re.sub(r"(.)\1", r"\1", re.sub("[aeiouy -]", "", text.replace("z", "s")))

    return skeleton(lemma) == skeleton(word) or stem(lemma) == stem(word)


def _frames(synset: Synset, entry: Entry, word: str) -> list[str]:
    lemma, part = entry
    if part != "v":
        return [] if word in synset.placed else PLAIN_FRAMES[part] + _OTHER_FRAMES[part]
    shared = synset.frames.get(lemma, frozenset()) & synset.frames.get(word, frozenset())
    return [name for name, numbers in _VERB_FRAMES.items() if shared & numbers]


def _signature(wordnet: WordNet, lemma: str, synset: Synset) -> str:
    broader = [word for parent in wordnet.linked(synset, "@", ";c") for word in parent.words[:2]]
    narrower = [child.words[0] for child in wordnet.linked(synset, "~")[:3]]
    text = " ".join([*synset.words[:4], synset.gloss, *broader, *narrower]).lower()
    words = (word for word in re.findall("[a-z]{3,}", text) if stem(word) != stem(lemma))
    return " ".join(list(dict.fromkeys(filter(is_content_word, words)))[:_SIGNATURE_WORDS])
