import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ownwords.detect.features.alignment import ALIGNMENT_FEATURES, alignment_features
from ownwords.runtime.lexicon import encode
from ownwords.text.words import normal_words, normalise, words
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL

WORDS = [*FERRY.split(), *FERRY_REWORDED.split(), *FERRY_TAMIL.split(), "1984", "zorblaxing", "😀"]
sentences = st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


def features(left, right):
    row = alignment_features(encode([left]), encode([right]))[0]
    return dict(zip(ALIGNMENT_FEATURES, row.tolist(), strict=True))


@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=6))
def test_a_pair_has_exactly_the_same_numbers_in_any_batch(pairs):
    together = alignment_features(*(encode(side) for side in zip(*pairs, strict=True)))
    alone = [list(features(*pair).values()) for pair in pairs]
    assert together.tolist() == alone
    assert np.isfinite(together).all()


def test_reordering_keeps_the_words_but_not_the_subsequence():
    found = features("herons eat small fish", "small fish eat herons")
    assert (found["left_shared"], found["bigram_containment"]) == (1, 0.25)
    assert 2 <= found["subsequence_length"] < 3


def test_a_synonym_aligns_better_than_another_word_on_the_subject():
    assert features("danger", "risk")["left_aligned"] > 0.6
    assert features("ferry", "salt")["left_aligned"] < 0.3


def test_meeting_very_many_words_changes_no_earlier_sentence():
    before = encode([FERRY, "zorblaxing"])
    encode([" ".join(f"w{number}" for number in range(140_000))])
    after = encode([FERRY, "zorblaxing"])
    assert after.table is not before.table
    assert np.array_equal(before.packed_embeddings, after.packed_embeddings)


@given(st.text(st.sampled_from("aB9 \0\n\x1e-'_.é\u00ad"), max_size=30))
def test_the_quick_split_finds_the_same_words(prose):
    assert normal_words(prose) == [normalise(word) for word in words(prose)]
