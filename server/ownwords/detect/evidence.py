"""What can be said of a draft's sentence without looking at its neighbours.

It depends only on the sentence's words and the library, so it is worked out once for each wording.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.features.alignment import ALIGNMENT_FEATURES, alignment_features
from ownwords.detect.features.letters import LETTER_FEATURES, letter_features
from ownwords.detect.judges import Classifier
from ownwords.library.library import Library, Numbers
from ownwords.library.search import CANDIDATES, Candidates, Wanted, similar_sentences
from ownwords.runtime.lexicon import Encoded, encode
from ownwords.runtime.word_table import DIMENSIONS
from ownwords.text.words import is_tamil

Meaning = Callable[[Sequence[tuple[str, str]]], NDArray[np.float32]]
"""Gives each pair of sentences the probability that they mean the same."""

JUDGED = 3
"""How many of a sentence's candidates may reach the judge."""

SCREEN_FEATURES = (
    *ALIGNMENT_FEATURES,
    "term_cosine",
    "similarity",
    "lead_in_source",
    "tamil",
    *LETTER_FEATURES,
)
_WIDE = ("embedding_cosine", "left_aligned", "left_ordered", "left_aligned_in_pairs")
PAIR_FEATURES = (*SCREEN_FEATURES, *(f"wide_{name}" for name in _WIDE), "screened", "meaning")

EVIDENCE = np.dtype(
    [
        ("candidates", np.intp, CANDIDATES),
        ("sources", np.intp, CANDIDATES),
        ("similarities", np.float32, CANDIDATES),
        ("screened", np.float32, CANDIDATES),
        ("judged", np.bool_, JUDGED),
        ("features", np.float32, (JUDGED, len(PAIR_FEATURES))),
        ("embedding", np.int8, DIMENSIONS),
    ],
    align=True,
)
"""A row for each sentence. Candidates are in the screen's order, and -1 where there is none."""

_LIGHTEST_SENTENCE = 22.0  # Less than about three telling words cannot show rewording.
_FEWEST_WORDS = 4
_LEAST_SIMILARITY = 0.27
_FURTHEST_BEHIND_BEST = 0.25
_LEAST_SCREENED = 0.004
_LEAST_SCREENED_FOR_BEST = 0.0003  # Context can still speak for a sentence's best candidate.
_LEAST_SCREENED_FOR_MEANING = 0.02
_PLAINLY_THE_SAME = 0.75


class Pairs(NamedTuple):
    """The candidates that are worth aligning, by sentence and by place among its candidates."""

    candidates: Candidates
    rows: Numbers
    places: Numbers
    features: NDArray[np.float32]


@dataclass(frozen=True)
class Examiner:
    library: Library
    wanted: Wanted
    screen: Classifier
    meaning: Meaning

    def examine(self, texts: Sequence[str], sentences: Encoded) -> NDArray[np.void]:
        """Returns a row of `EVIDENCE` for each sentence."""
        pairs = aligned_pairs(self.library, self.wanted, texts, sentences)
        found = pairs.candidates
        screened = np.zeros(found.sentences.shape, np.float32)
        screened[pairs.rows, pairs.places] = self.screen(pairs.features)
        pair_at = np.zeros(found.sentences.shape, np.intp)
        pair_at[pairs.rows, pairs.places] = np.arange(len(pairs.rows))
        order = np.arange(len(texts))[:, None], np.argsort(-screened, axis=1, kind="stable")

        evidence = np.zeros(len(texts), EVIDENCE)
        evidence["candidates"] = found.sentences[order]
        evidence["sources"] = self.library.sentences.source_of(evidence["candidates"])
        evidence["similarities"] = found.similarities[order]
        evidence["screened"] = screened[order]
        evidence["embedding"] = sentences.packed_embeddings
        evidence["judged"] = evidence["screened"][:, :JUDGED] >= _LEAST_SCREENED
        evidence["judged"][:, 0] = evidence["screened"][:, 0] >= _LEAST_SCREENED_FOR_BEST
        judged = rows, _ = np.nonzero(evidence["judged"])
        if len(rows):
            features = pairs.features[pair_at[order][judged]]
            originals, scores = evidence["candidates"][judged], evidence["screened"][judged]
            wide = self._wide_features(sentences.take(rows), originals)
            meaning = self._meaning(
                [texts[row] for row in rows.tolist()], originals, features, scores
            )
            evidence["features"][judged] = np.column_stack([features, wide, scores, meaning])
        return evidence

    def _wide_features(self, sentences: Encoded, originals: Numbers) -> NDArray[np.float32]:
        """Aligns with the original and the sentence each side, since rewriting merges sentences."""
        around, present = self.library.sentences.around(originals, 1)
        texts = _encoded(self.library, around[present])
        starts = texts.starts[np.append(0, present.sum(axis=1).cumsum())]
        features = alignment_features(sentences, replace(texts, starts=starts))
        return features[:, [ALIGNMENT_FEATURES.index(name) for name in _WIDE]]

    def _meaning(
        self,
        texts: list[str],
        originals: Numbers,
        features: NDArray[np.float32],
        screened: NDArray[np.float32],
    ) -> NDArray[np.float32]:
        """Asks the vote, which is slow, only where its answer could matter."""
        same = features[:, SCREEN_FEATURES.index("trigram_containment")] >= _PLAINLY_THE_SAME
        meaning = same.astype(np.float32)
        asked = np.flatnonzero(~same & (screened >= _LEAST_SCREENED_FOR_MEANING))
        if len(asked):
            pairs = zip(
                (texts[i] for i in asked), self.library.prose_of(originals[asked]), strict=True
            )
            meaning[asked] = self.meaning(list(pairs))
        return meaning


def aligned_pairs(
    library: Library, wanted: Wanted, texts: Sequence[str], sentences: Encoded
) -> Pairs:
    """Finds each sentence's candidates, and gives the likely ones their `SCREEN_FEATURES`."""
    found = similar_sentences(library, sentences, wanted)
    mass = np.bincount(sentences.sentence_of_word, sentences.weights, len(sentences))
    substantial = (mass >= _LIGHTEST_SENTENCE) & (sentences.lengths >= _FEWEST_WORDS)
    least = np.maximum(found.similarities[:, :1] - _FURTHEST_BEHIND_BEST, _LEAST_SIMILARITY)
    chosen = rows, places = np.nonzero(substantial[:, None] & (found.similarities >= least))
    originals = _encoded(library, found.sentences[chosen])
    tamil = np.array([is_tamil(text) for text in texts], np.bool_)[rows]
    letters = np.zeros((len(rows), len(LETTER_FEATURES)), np.float32)
    tamil_originals = library.prose_of(found.sentences[chosen][tamil])
    letters[tamil] = letter_features(
        list(zip((texts[row] for row in rows[tamil]), tamil_originals, strict=True))
    )
    features = np.column_stack(
        [
            alignment_features(sentences.take(rows), originals),
            found.term_cosines[chosen],
            found.similarities[chosen],
            _lead_in_source(library, found)[chosen],
            tamil,
            letters,
        ]
    )
    return Pairs(found, rows, places, features)


def _lead_in_source(library: Library, found: Candidates) -> NDArray[np.float32]:
    """How far a candidate is ahead of its source's other sentences.

    A sentence that only shares a subject is about as close to several. Other sources are left out,
    so that a second copy of a work cannot hide a borrowing.
    """
    sources = library.sentences.source_of(found.sentences)
    rivals = (sources[:, :, None] == sources[:, None, :]) & ~np.eye(CANDIDATES, dtype=np.bool_)
    best_rival = (rivals * found.similarities[:, None, :]).max(axis=2)
    # Copies of a sentence share their rivals, though only some of those fit among the candidates.
    copies = found.similarities[:, :, None] == found.similarities[:, None, :]
    best_rival = (copies * best_rival[:, None, :]).max(axis=2)
    lead: NDArray[np.float32] = found.similarities - best_rival.clip(_LEAST_SIMILARITY, 0.6)
    return lead


def _encoded(library: Library, sentences: Numbers) -> Encoded:
    distinct, places = np.unique(sentences, return_inverse=True)
    return encode(library.prose_of(distinct)).take(places)
