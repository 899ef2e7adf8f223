"""English vectors: a paraphrase encoder's view of each word, made smaller and retrofitted."""

from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ownwords.runtime.word_table import DIMENSIONS, WEIGHT_STEP, WordTable, quantise, term_of
from ownwords.text.words import normal_words
from ownwords_train.running_text import holmes_books, sentences_of, wikipedia_articles
from ownwords_train.synonyms.wordnet import WordNet
from ownwords_train.vectors.distil import encode_alone
from ownwords_train.vectors.retrofit import retrofitted, synonym_links
from ownwords_train.vectors.weights import sentence_rates, stored_weights, terms_of

_ENCODER = "sentence-transformers/paraphrase-MiniLM-L6-v2"
_BOOKS = 20
_SHARE_OF_BOOKS = 0.2  # An encyclopedia alone would make "I", "you" and "said" look rare.
_WORDS_FOR_AXES = 20_000


def english_table(data: Path, wordnet: WordNet, size: int) -> WordTable:
    words = _commonest_words(data)[:size]
    weights = _weights(data, words)
    vectors = word_vectors(encode_alone(_ENCODER, words), words, weights, wordnet)
    return WordTable({word: row for row, word in enumerate(words)}, vectors, weights)


def word_vectors(
    encoded: NDArray[np.float32], words: list[str], weights: NDArray[np.uint8], wordnet: WordNet
) -> NDArray[np.int8]:
    vectors = _unit(_reduced(_centred(_unit(encoded))))
    moved = retrofitted(vectors, synonym_links(wordnet, words), weights * np.float32(WEIGHT_STEP))
    return quantise(_centred(_unit(moved)))


def _commonest_words(data: Path) -> list[str]:
    """Counts articles rather than uses, or one article's names would crowd out ordinary words."""
    articles: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for article in wikipedia_articles(data):
        words = [word for word in normal_words(article) if word.isascii() and word.isalpha()]
        articles.update(set(words))
        uses.update(words)
    return sorted(articles, key=lambda word: (-articles[word], -uses[word], word))


def _weights(data: Path, words: list[str]) -> NDArray[np.uint8]:
    terms = [term_of(word) for word in words]
    in_articles, in_books = (
        sentence_rates(
            (terms_of(sentence) for text in texts for sentence in sentences_of(text)), terms
        )
        for texts in (wikipedia_articles(data), islice(holmes_books(data), _BOOKS))
    )
    return stored_weights((1 - _SHARE_OF_BOOKS) * in_articles + _SHARE_OF_BOOKS * in_books)


def _reduced(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Keeps the main axes, then turns them at random so that each needs the same eight bits."""
    common = vectors[:_WORDS_FOR_AXES]
    axes = np.linalg.eigh(common.T @ common)[1][:, ::-1][:, :DIMENSIONS]
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))[0]
    reduced: NDArray[np.float32] = (vectors @ axes @ turn).astype(np.float32)
    return reduced


def _centred(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return _unit(vectors - vectors.mean(axis=0))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    unit: NDArray[np.float32] = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return unit
