"""Tamil vectors, trained with word2vec on terms."""

from pathlib import Path

from gensim.models import Word2Vec

from ownwords.runtime.word_table import WordTable, quantise
from ownwords.text.words import is_tamil
from ownwords_train.running_text import sentences_of, tamil_paragraphs
from ownwords_train.vectors.weights import sentence_rates, stored_weights, terms_of

_TERMS = 22_000
_DIMENSIONS = 64
# Most of a Tamil word's vector is its spelling; this is the length of the part for its meaning.
_MEANING_SHARE = 0.6


def tamil_table(data: Path) -> WordTable:
    sentences = [
        [term for term in terms_of(sentence) if is_tamil(term)]
        for paragraph in tamil_paragraphs(data)
        for sentence in sentences_of(paragraph)
    ]
    model = Word2Vec(
        sentences,
        vector_size=_DIMENSIONS,
        sg=1,
        window=3,
        min_count=3,
        max_final_vocab=_TERMS,
        epochs=5,
        workers=1,
    )
    terms = model.wv.index_to_key
    vectors = quantise(model.wv.vectors - model.wv.vectors.mean(axis=0)) * _MEANING_SHARE
    return WordTable(
        {term: row for row, term in enumerate(terms)},
        vectors.round().astype("int8"),
        stored_weights(sentence_rates(sentences, terms)),
    )
