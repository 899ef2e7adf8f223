"""Words: where they are, and the form in which two of them are compared."""

import unicodedata
from typing import Literal

import regex
import Stemmer

from ownwords.text.document import HIDDEN, Span

Language = Literal["en", "ta", "other"]

# Soft hyphens, zero-width characters and hidden markup do not end a word.
_INVISIBLE = rf"{HIDDEN}\p{{Default_Ignorable_Code_Point}}"
_LETTER = r"\p{L}\p{N}\p{M}"
WORD = regex.compile(rf"[\p{{L}}\p{{N}}][{_LETTER}]*+(?:[{_INVISIBLE}]++[{_LETTER}]++)*+")

_DROPPED = regex.compile(rf"[{_INVISIBLE}\u0300-\u036f]+")
_TAMIL_LETTER = regex.compile(r"\p{Tamil}")
_LOOK_ALIKES = str.maketrans(
    "АВЕКМНОРСТУХЅІЈԚԜаеорсухѕіјԁһԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧοανικρυχϲօսոɑɡı",
    "ABEKMHOPCTYXSIJQWaeopcyxsijdhqwlABEZHIKMNOPTYXoavikpuxcounagi",
)
_ASCII_WORDS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)} | {
    ord(HIDDEN): None
}
_STEMMERS = {"en": Stemmer.Stemmer("english", 0), "ta": Stemmer.Stemmer("tamil", 0)}


def words(prose: str) -> list[str]:
    """Returns the words as they are written."""
    found: list[str] = WORD.findall(prose)
    return found


def word_spans(prose: str, within: Span) -> list[Span]:
    return [Span(*match.span()) for match in WORD.finditer(prose, *within)]


def normalise(word: str) -> str:
    """Undoes what could hide a copy: case, accents, normal form, invisible and false letters."""
    if word.isascii():
        return word.lower().replace(HIDDEN, "")
    plain = _DROPPED.sub("", unicodedata.normalize("NFKD", word))
    latin = plain.translate(_LOOK_ALIKES)
    # A word that keeps other foreign letters is really foreign, not disguised.
    return unicodedata.normalize("NFC", latin if latin.isascii() else plain).casefold()


def rough_words(prose: str) -> list[str]:
    """Returns words that normalise as those of `words` do, by the quickest way."""
    return prose.translate(_ASCII_WORDS).split() if prose.isascii() else words(prose)


def normal_words(prose: str) -> list[str]:
    return [normalise(word) for word in rough_words(prose)]


def stem(word: str) -> str:
    """Returns the stem of a normalised word."""
    stemmed: str = _STEMMERS["ta" if is_tamil(word) else "en"].stemWord(word)
    return stemmed or word


def is_tamil(text: str) -> bool:
    """Says whether the text holds a Tamil letter."""
    return not text.isascii() and _TAMIL_LETTER.search(text) is not None


def visible(prose: str) -> str:
    """Returns a stretch of `Document.prose` as one line for a person to read."""
    return " ".join(prose.replace(HIDDEN, "").split())
