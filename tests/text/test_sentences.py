import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownwords.text.document import BREAK, HIDDEN
from ownwords.text.sentences import MAX_SENTENCE_LENGTH, paragraph_sentences, sentence_spans
from tests.support import FERRY, FERRY_TAMIL


def split(prose):
    return [prose[start:end] for start, end in sentence_spans(prose)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Rao et al. [3] saw a 2.5 m tide in Fig. 4. | It fell.",
        "திரு. க. மணி வந்தார். | மழை பெய்தது.",
        "திருமதி. மணி வந்தார். | மழை பெய்தது.",
        "J. K. Rao met Prof. Lee at St. Anne's. | They left.",
        "It is in the U.S. | The rest is not.",
        "The U.S. Navy came, e.g. The Hague saw it.",
        "Was it late? | Yes! | It was… | We left.",
        "“Is it late?” she asked. | “Yes.” | We left.",
        'He said "go." | We went.',
        "It rose (by far). | (It fell too.) | We left.",
        "Salt, rice, etc. were sold. | No. 5 was not.",
        "it rained all morning. | then it stopped.",
        "___ is a river. | It is res___.",
        f"{FERRY} | {FERRY_TAMIL} | {FERRY}",
    ],
)
def test_sentences_end_only_at_the_bars(marked):
    assert split(marked.replace(" | ", " ")) == marked.split(" | ")


def test_a_missing_space_does_not_join_sentences():
    assert split("It rained.Then it stopped.") == ["It rained.", "Then it stopped."]
    assert split("அவர் வந்தார்.மழை பெய்தது.") == ["அவர் வந்தார்.", "மழை பெய்தது."]
    assert split("கி.வா.ஜகந்நாதன் எழுதினார்.") == ["கி.வா.ஜகந்நாதன் எழுதினார்."]


def test_a_break_ends_a_sentence_and_hidden_markup_is_outside_it():
    prose = f"A title{BREAK}\n{HIDDEN * 2}It fell.{HIDDEN * 3} We left"
    assert split(prose) == ["A title", "It fell.", "We left"]


def test_a_paragraph_is_placed_at_its_offset():
    assert paragraph_sentences("It fell. Dr. Rao left.", 10) == [(10, 18), (19, 32)]


def test_endless_text_is_cut_at_spaces():
    pieces = split("Salt and " + "rice and salt " * 1000 + "too.")
    assert max(map(len, pieces)) <= MAX_SENTENCE_LENGTH
    assert " ".join(pieces) == "Salt and " + "rice and salt " * 1000 + "too."


PIECES = ["Rao", "fell", "Dr", "e.g", "4", "மழை", *' \n.!?…"”()', ". ", BREAK, HIDDEN]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_every_letter_is_in_exactly_one_sentence(prose):
    pieces = split(prose)
    assert list(filter(str.isalnum, "".join(pieces))) == list(filter(str.isalnum, prose))
    assert not any(BREAK in piece or piece != piece.strip() for piece in pieces)
