import pytest

from ownwords.rephrase.synonym_table import look_up
from ownwords_train.synonyms.reviewed import read_pairs
from tests.rephrase.rewording import labels, reworded


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("They ⟦bought⟧ two boats.", "They purchased two boats."),
        ("She has ⟦selected⟧ a boat.", "She has chosen a boat."),
        ("She ⟦selected⟧ a boat.", "She chose a boat."),
        ("He ⟦purchases⟧ the tickets.", "He buys the tickets."),
        ("They counted the ⟦inhabitants⟧.", "They counted the residents."),
        ("It was an ⟦enormous⟧ wave.", "It was a huge wave."),
        ("It was a ⟦huge⟧ wave.", "It was an enormous wave."),
        ("An ⟦enormous⟧ wave came.", "A huge wave came."),
        ("⟦Numerous⟧ boats sank.", "Many boats sank."),
    ],
)
def test_a_synonym_takes_the_form_article_and_capital_of_its_place(marked, expected):
    assert expected in reworded(marked, method="synonyms")


def test_the_sense_is_chosen_by_the_sentence():
    assert "prison cell" not in labels("The ⟦cell⟧ divides when its nucleus has split.")
    assert labels("We sat on the ⟦bank⟧ of the river.") == []
    assert "teach" not in labels("The athletes ⟦train⟧ for the race.")


@pytest.mark.parametrize(
    "marked",
    [
        "The ⟦large⟧ intestine absorbs water.",
        "They live on ⟦Main⟧ Street.",
        "The guests ⟦showed⟧ up late.",
        "It weighs ⟦25⟧ tonnes.",
        'She said "it was an ⟦enormous⟧ wave" to us.',
    ],
)
def test_terms_names_idioms_numbers_and_quotations_have_no_synonyms(marked):
    assert labels(marked) == []


def test_a_verb_is_replaced_only_by_one_that_takes_the_same_complement():
    assert "opted" in labels("They ⟦chose⟧ to wait.")
    assert "selected" not in labels("They ⟦chose⟧ to wait.")
    assert "selected" in labels("They ⟦chose⟧ the ferry.")
    assert "opted" not in labels("They ⟦chose⟧ the ferry.")


@pytest.mark.parametrize(
    "marked", ["They ⟦helped⟧ him find the net.", "We sail, ⟦provided⟧ the sea is calm."]
)
def test_a_verb_that_opens_a_clause_is_not_taken_for_one_with_an_object(marked):
    assert labels(marked, method="synonyms") == []


def test_a_short_adjective_does_not_follow_more():
    offered = labels("It is a more ⟦difficult⟧ crossing.")
    assert "challenging" in offered
    assert "hard" not in offered


def test_a_word_in_italics_changes_only_when_it_is_asked_about():
    assert "It was a *huge* wave." in reworded("It was an *⟦enormous⟧* wave.", "markdown")
    assert reworded("It was an *enormous* wave.", "markdown") == []


def test_a_noun_that_comes_twice_keeps_one_name():
    assert reworded("One method is old, and one method is not.", method="synonyms") == []


def test_the_shipped_table_was_built_from_the_reviewed_pairs_as_they_are():
    for pair in read_pairs():
        shipped = [each[:3] for each in look_up(*pair.entry).reviewed]
        assert (pair.synonym, pair.frames, pair.needs_company) in shipped
