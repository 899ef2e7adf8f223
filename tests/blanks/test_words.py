import pytest

from ownwords.text.articles import indefinite_article
from ownwords.text.inflection import all_forms, inflect, lemma


@pytest.mark.parametrize(
    "phrase",
    """an apple, a pear, an hour, an honest, an heir, a house, a university, a unit, an unimportant,
    an unusual, a unanimous, an uninvited, a useful, an usher, a European, a ewe, a one-off,
    an onerous, an umbrella, a utility, an utter, an urban, a uranium, an X-ray, a xylophone,
    an MRI, a UK, a NATO, an HTML, an 8, an 11, an 1800, a 110, a 1,
    an élite, a U-turn""".split(","),  # noqa: SIM905
)
def test_the_article_goes_by_sound(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article


def test_inflection():
    assert (lemma("went", "VBD"), inflect("go", "VBN")) == ("go", "gone")
    assert (lemma("the", "DT"), inflect("child", "NNS")) == ("the", "children")
    assert {"am", "is", "were", "been"} < set(all_forms("be"))
    assert "blorfed" in all_forms("blorf")
