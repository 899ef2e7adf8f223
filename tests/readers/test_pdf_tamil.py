import unicodedata
from pathlib import Path

import pytest

from tests.readers.builders import Text, as_drawn, make_pdf
from tests.readers.reading import read, sentences
from tests.support import FERRY_TAMIL

FLOOD = "வெள்ளம் வந்தபோது தண்ணீர் பெருகி மீனவர்கள் வீடுகளைச் சூழ்ந்தது."
FESTIVAL = "பௌர்ணமி இரவில் கோயில் தேர் மெல்ல ஊரைச் சுற்றி வந்தது."


def test_a_pdf_from_libreoffice():
    document = read((Path(__file__).parent / "samples" / "ferry-tamil.pdf").read_bytes(), "pdf")
    assert sentences(document) == [FERRY_TAMIL, FLOOD, FESTIVAL]


@pytest.mark.parametrize("sentence", [FERRY_TAMIL, FLOOD, FESTIVAL])
@pytest.mark.parametrize("store", [as_drawn, str, lambda text: unicodedata.normalize("NFD", text)])
def test_vowel_signs_end_up_in_spoken_order(sentence, store):
    assert sentences(read(make_pdf([store(sentence)]), "pdf")) == [sentence]


def test_each_page_has_its_own_order():
    assert sentences(read(make_pdf([as_drawn(FLOOD), FESTIVAL]), "pdf")) == [FLOOD, FESTIVAL]


def test_a_sign_drawn_after_its_word_returns_to_its_consonant():
    page = [Text("தண்ணரும்"), Text("ீ", x=92), Text("வந்தது.", x=126)]
    assert sentences(read(make_pdf([page]), "pdf")) == ["தண்ணீரும் வந்தது."]


def test_a_glyph_without_letters_is_named_from_the_words_it_is_in():
    sentence = "பெரிய ஆசிரியர் அரிசியின் சரித்திரம் தெரிந்து சிரித்தார்."
    assert read(make_pdf([as_drawn(sentence).replace("ரி", "¾")]), "pdf").text == sentence


def test_a_fraction_among_tamil_words_stays():
    sentence = "அவர் ¾ கிலோ அரிசி வாங்கினார்."
    assert read(make_pdf([sentence]), "pdf").text == sentence
