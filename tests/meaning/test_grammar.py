import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.detect.grammar.parsing import grammar_of, parse
from ownwords.detect.grammar.tagger import tag
from ownwords.detect.grammar.thesaurus import Relation, relation, senses_of
from ownwords.detect.grammar.tokens import tokens_of
from tests.support import FERRY, FERRY_TAMIL


def roles(sentence):
    words, found, _ = parse(sentence)
    return {" ".join(words[place].text for place in role.phrase): role.name for role in found}


def test_tokens_are_cut_as_in_the_treebank():
    tokens = tokens_of("Ann’s dog didn't cost $2,500.50 in the U.S. on the 3rd.")
    assert " ".join(tokens) == "Ann ’s dog did n't cost $ 2,500.50 in the U.S. on the 3rd ."


def test_the_tagger_reads_a_word_by_its_neighbours():
    assert tag(tokens_of("They book a room.")) == ["PRP", "VBP", "DT", "NN", "."]
    assert tag(tokens_of("The book was signed.")) == ["DT", "NN", "VBD", "VBN", "."]
    assert tag([]) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The heron ate a fish.", {"The heron": "agent", "a fish": "patient"}),
        ("A fish was eaten by the heron.", {"A fish": "patient", "the heron": "agent"}),
        ("She gave him a book.", {"She": "agent", "him": "to", "a book": "patient"}),
        ("We sailed from Dover to Calais.", {"We": "agent", "Dover": "from", "Calais": "to"}),
        ("Tom and Anna left.", {"Tom": "agent", "Anna": "agent"}),
        ("Tom's dog barked.", {"Tom": "of", "dog": "agent"}),
        ("A bought B.", {"A": "agent", "B": "patient"}),
        ("ராமன் கண்ணனை அடித்தான்.", {"ராமன்": "agent", "கண்ணனை": "patient"}),
        ("கண்ணன் ராமனால் அடிக்கப்பட்டான்.", {"கண்ணன்": "patient", "ராமனால்": "agent"}),
    ],
)
def test_roles(sentence, expected):
    assert roles(sentence) == expected


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("twenty-five", "25"),
        ("2,500,000", "2500000"),
        ("2.5 million", "2500000"),
        ("two thousand five hundred", "2500"),
        ("one hundred twenty thousand", "120000"),
        ("25 லட்சம்", "2500000"),
    ],
)
def test_a_number_is_one_word_known_by_its_value(phrase, value):
    sentence = f"They sold {phrase} boats." if phrase.isascii() else f"{phrase} படகுகள் வந்தன."
    assert [word.key for word in parse(sentence).words if word.tag == "NUM"] == [value]


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("It doesn't float.", 1),
        ("It failed to float.", 1),
        ("It not only floats but sails.", 0),
        ("மழை பெய்யவில்லை.", 1),
        ("அவன் வரமாட்டான்.", 1),
        ("மழை அல்லது வெயில்.", 0),
    ],
)
def test_negation(sentence, count):
    assert sum(word.negates for word in parse(sentence).words) == count


@pytest.mark.parametrize(
    ("word", "case"),
    [
        ("மரம்", "nominative"),
        ("மரத்தை", "accusative"),
        ("மரத்தையும்", "accusative"),
        ("மரத்துக்கு", "dative"),
        ("மரத்தின்", "genitive"),
        ("மரத்தில்", "locative"),
        ("மரத்தோடு", "sociative"),
        ("மரத்துக்காக", "benefactive"),
        ("மரத்தால்", "instrumental"),
        ("மரத்திலிருந்து", "ablative"),
    ],
)
def test_tamil_cases_share_a_key(word, case):
    (found,) = parse(word).words
    assert (found.tag, found.case, found.key) == ("NN", case, parse("மரம்").words[0].key)


@pytest.mark.parametrize(
    ("word", "tag", "tense"),
    [
        ("படித்தான்", "VM", "past"),
        ("படிக்கிறாள்", "VM", "present"),
        ("படிப்போம்", "VM", "future"),
        ("அழகான", "JJ", ""),
        ("வேகமாக", "RB", ""),
        ("சென்னையில்", "NNP", ""),
        ("ஸ்டாலின்", "NNP", ""),
    ],
)
def test_tamil_tags_and_tenses(word, tag, tense):
    (found,) = parse(word).words
    assert (found.tag, found.tense) == (tag, tense)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("They bought", "They purchased", Relation.SYNONYM),
        ("They rose", "They fell", Relation.OPPOSITE),
        ("It is larger", "It is smaller", Relation.OPPOSITE),
        ("a violin", "a cello", Relation.SIBLING),
        ("a ferry", "a boat", Relation.KINDRED),
        ("a ferry", "a lemon", Relation.NONE),
        ("பெரிய", "சிறிய", Relation.OPPOSITE),
        ("சென்றான்", "போனான்", Relation.SYNONYM),
    ],
)
def test_relations_hold_both_ways(first, second, expected):
    one, other = (senses_of(parse(text).words[-1]) for text in (first, second))
    assert relation(one, other) == relation(other, one) == expected


def test_a_word_of_the_other_language_does_not_change_the_grammar():
    assert grammar_of(f"{FERRY} படகு") == "english"
    assert grammar_of(f"{FERRY_TAMIL} GPS") == "tamil"


PIECES = [
    *tokens_of(f"{FERRY} {FERRY_TAMIL}"),
    *["$", "-", "'", '"', ",", "'s", "n't", "by", "two", "10", "²", "௧", "ை", "்", "\x00", "�"],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25), st.sampled_from(" -"))
def test_any_text_parses_to_roles_within_its_words(pieces, gap):
    words, found, _ = parse(gap.join(pieces))
    for role in found:
        assert role.phrase
        assert 0 <= role.phrase[0] <= role.phrase[-1] < len(words)
        assert -1 <= role.verb < len(words)
