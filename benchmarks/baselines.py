"""The usual ways to find borrowing, for the detection benchmark to stand beside."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.peers import MINILM
from ownwords.library.search import cosines
from ownwords.runtime.lexicon import encode
from ownwords.runtime.word_table import pooled
from ownwords.text.words import normal_words
from ownwords_train.judge.examples import Collection
from ownwords_train.vectors.distil import encode_alone


def shingle_scores(collection: Collection) -> Iterator[tuple[float, str]]:
    """For each draft sentence, the largest share of its three-word runs in one source sentence."""
    ours, theirs, names = _sentences(collection)
    holders = defaultdict(list)
    for number, sentence in enumerate(theirs):
        for shingle in word_shingles(sentence):
            holders[shingle].append(number)
    for shingles in map(word_shingles, ours):
        counts = Counter(number for shingle in shingles for number in holders.get(shingle, ()))
        best = max(sorted(counts), key=counts.__getitem__, default=0)
        yield counts[best] / max(len(shingles), 1), names[best]


def minilm_scores(collection: Collection, scratch: Path) -> Iterator[tuple[float, str]]:
    """For each draft sentence, its best cosine with a source sentence."""
    ours, theirs, names = _sentences(collection)
    kept = scratch / f"minilm-{len(ours)}-{len(theirs)}.npy"
    if not kept.exists():
        np.save(kept, encode_alone(MINILM, ours + theirs))
    vectors = np.load(kept)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for row in vectors[: len(ours)] @ vectors[len(ours) :].T:
        yield float(row.max()), names[row.argmax()]


def source_ranks(collection: Collection) -> tuple[dict[str, float], dict[str, str]]:
    """Returns how well two kinds of document vector rank true sources, and each draft's nearest."""
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    library, numbers = collection.library, collection.source_numbers()
    drafts = collection.drafts
    ours = np.array([pooled(encode(draft.sentences).packed_embeddings) for draft in drafts])
    by_pooling = np.array([cosines(draft, library.source_embeddings) for draft in ours])
    tagged = [
        TaggedDocument(normal_words(library.source_text(n).text), [n]) for n in numbers.values()
    ]
    model = Doc2Vec(tagged, dm=0, vector_size=128, min_count=2, epochs=20, workers=1)
    inferred = np.array([model.infer_vector(normal_words(" ".join(d.sentences))) for d in drafts])
    by_doc2vec = inferred @ model.dv.get_normed_vectors().T

    def mean_reciprocal_rank(similarities: NDArray[np.float32]) -> float:
        ranks = [
            (row >= row[numbers[source]]).sum()
            for draft, row in zip(drafts, similarities, strict=True)
            for source in {
                label.source for label in draft.labels if label and label.kind != "tamil"
            }
            if source
        ]
        return float(np.mean(1 / np.array(ranks)))

    names = list(numbers)
    return (
        {
            "pooled sentences": mean_reciprocal_rank(by_pooling),
            "Doc2Vec": mean_reciprocal_rank(by_doc2vec),
        },
        {draft.name: names[row.argmax()] for draft, row in zip(drafts, by_pooling, strict=True)},
    )


def _sentences(collection: Collection) -> tuple[list[str], list[str], list[str]]:
    """Returns the drafts' sentences, the sources' sentences, and the names of those sources."""
    library = collection.library
    numbers = np.arange(library.sentences.starts[-1])
    names = [library.summary.sources[n].path.name for n in library.sentences.source_of(numbers)]
    ours = [sentence for draft in collection.drafts for sentence in draft.sentences]
    return ours, library.prose_of(numbers), names


def word_shingles(sentence: str) -> set[tuple[str, ...]]:
    words = normal_words(sentence)
    return set(zip(words, words[1:], words[2:], strict=False))
