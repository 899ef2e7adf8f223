import unicodedata
from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.detect.features.comparison import compare_in_batches
from ownwords.detect.features.table import FeatureTable, choose_features
from ownwords.errors import OwnwordsError
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL

TABLE = FeatureTable(choose_features(["all"]))


def features(first, second):
    (batch,) = compare_in_batches([(first, second)])
    return dict(zip(TABLE.names, TABLE.rows(batch)[0].tolist(), strict=True))


def test_overlap_and_distance_follow_their_definitions():
    found = features("salt rice fish", "salt salt rice tea oil")
    assert found["jaccard"] == pytest.approx(2 / 5)
    assert found["dice"] == pytest.approx(4 / 7)
    assert found["euclidean"] == pytest.approx(sqrt(1 + 1 + 1 + 1))
    assert found["cosine"] == pytest.approx(3 / sqrt(3 * 7))


def test_word_order_compares_positions():
    assert features("salt rice fish", "salt rice fish")["word_order"] == 1
    reversal = features("salt rice fish", "fish rice salt")
    assert reversal["word_order"] == pytest.approx(1 - sqrt(8 / 48))


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("The food was wonderful.", "The food was excellent.", "same_topic_same_sentiment"),
        ("The food was wonderful.", "The food was awful.", "same_topic_other_sentiment"),
        ("The food was wonderful.", "The food was not wonderful.", "same_topic_other_sentiment"),
        ("The food was wonderful.", "The orchestra was superb.", "other_topic_same_sentiment"),
        ("The food was wonderful.", "The orchestra was awful.", "other_topic_other_sentiment"),
        ("உணவு அருமையாக இருந்தது.", "உணவு மோசமாக இருந்தது.", "same_topic_other_sentiment"),
    ],
)
def test_a_pair_is_in_one_of_four_classes(first, second, name):
    assert [
        key for key, value in features(first, second).items() if "_topic_" in key and value
    ] == [name]


@pytest.mark.parametrize(
    ("first", "second", "name", "value"),
    [
        ("It took 3 days.", "It took three days.", "numbers_conflict", 0),
        ("It took 3 days.", "It took four days.", "numbers_conflict", 1),
        ("We met in Paris.", "We met in Berlin.", "names_conflict", 1),
        ("It is possible.", "It is not impossible.", "contradicts", 0),
        ("It is possible.", "It is impossible.", "contradicts", 1),
        ("Herons eat fish.", "Fish eat herons.", "roles_swapped", 1),
        ("Herons eat fish.", "Fish are eaten by herons.", "roles_swapped", 0),
        ("We sell salt and rice.", "We sell rice and salt.", "roles_swapped", 0),
        ("It may rain.", "It must rain.", "modality_differs", 1),
    ],
)
def test_facts(first, second, name, value):
    assert features(first, second)[name] == value


def test_tamil18_counts_what_only_one_sentence_has():
    names = choose_features(["tamil18"])
    found = features("மாணவன் புத்தகத்தைப் படித்தான்.", "மாணவன் நண்பனோடு பள்ளிக்கு வருவான்.")
    counts = {name: found[name] for name in names[:16] if found[name]}
    assert names[16:] == ("word2vec_cosine", "word_order")
    assert counts == {
        **dict.fromkeys(["accusative", "sociative", "dative", "past", "future", "shared_words"], 1),
        "NN": 3,
        "VM": 2,
    }


def test_the_normal_form_of_tamil_does_not_matter():
    decomposed = unicodedata.normalize("NFD", FERRY_TAMIL)
    assert features(FERRY_TAMIL, decomposed) == features(FERRY_TAMIL, FERRY_TAMIL)


def test_features_are_chosen_by_set_or_name_in_any_case():
    assert choose_features(["Jaccard", "nnp", "VECTORS", "jaccard"]) == (
        *("jaccard", "NNP", "word2vec_cosine", "weighted_vector_cosine"),
    )
    with pytest.raises(OwnwordsError, match="Did you mean `jaccard`"):
        choose_features(["jacard"])


WORDS = f"{FERRY} {FERRY_REWORDED} {FERRY_TAMIL} not 3 , good bad A B by ?".split()
sentences = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join)


@given(sentences, sentences)
def test_features_are_finite_and_ignore_the_order_given(first, second):
    found = features(first, second)
    assert np.isfinite(list(found.values())).all()
    assert found == features(second, first)
