"""Numbers by their value, so that `2.5 million`, `2,500,000` and `25 லட்சம்` are one."""

import re
from collections.abc import Sequence

from ownwords.detect.grammar.structure import Word

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_TAMIL_UNITS = "ஒன்று இரண்டு மூன்று நான்கு ஐந்து ஆறு ஏழு எட்டு ஒன்பது பத்து"
_TAMIL_TENS = "இருபது முப்பது நாற்பது ஐம்பது அறுபது எழுபது எண்பது தொண்ணூறு"

_SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "lakh": 1e5,
    "million": 1e6,
    "crore": 1e7,
    "billion": 1e9,
    "bn": 1e9,
    "trillion": 1e12,
    "நூறு": 1e2,
    "ஆயிரம்": 1e3,
    "லட்சம்": 1e5,
    "இலட்சம்": 1e5,
    "கோடி": 1e7,
}
_VALUES: dict[str, float] = {
    **{name: value for value, name in enumerate(_UNITS.split())},
    **{name: 10 * value for value, name in enumerate(_TENS.split(), 2)},
    **{name: value for value, name in enumerate(_TAMIL_UNITS.split(), 1)},
    **{name: 10 * value for value, name in enumerate(_TAMIL_TENS.split(), 2)},
    "இரு": 2,
    "twice": 2,
    **_SCALES,
}
_ORDINAL_VALUES = {name: value for value, name in enumerate(_ORDINALS.split(), 1)}
_FIGURE = re.compile(r"(\d+(?:,\d{2,3})*(?:\.\d+)?)(?::00|st|nd|rd|th|s)?")


def number_key(form: str, *, may_be_ordinal: bool = False) -> str | None:
    """Returns the `Word.key` of a normalised token, if it is a number."""
    if form[:1].isdigit():
        figure = _FIGURE.fullmatch(form)
        return _key(float(figure[1].replace(",", ""))) if figure else form
    value = _VALUES.get(form, _ORDINAL_VALUES.get(form) if may_be_ordinal else None)
    return None if value is None else _key(value)


def join_numbers(words: Sequence[Word]) -> tuple[list[Word], list[int]]:
    """Makes one word of `twenty five`. Also returns where each of the given words went."""
    joined: list[Word] = []
    positions = []
    for word in words:
        if word.tag == "NUM" and joined and (value := _combined(joined[-1], word)):
            last = joined.pop()
            word = Word(f"{last.text} {word.text}", word.form, _key(value), "NUM")
        positions.append(len(joined))
        joined.append(word)
    return joined, positions


def _combined(before: Word, word: Word) -> float | None:
    if before.tag != "NUM" or word.form not in _VALUES or not _FIGURE.fullmatch(before.key):
        return None
    total, value = float(before.key), _VALUES[word.form]
    if word.form in _SCALES:
        # In `two thousand five hundred`, only the five is multiplied.
        small = total % value if total > value else total
        return total - small + small * value if small else total * value
    is_round = before.form in _VALUES and total % (10 if value < 10 else 100) == 0
    return total + value if is_round else None


def _key(value: float) -> str:
    return f"{value:.15g}"
