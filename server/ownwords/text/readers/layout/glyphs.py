"""Ligatures, loose accents and glyphs without a Unicode value, turned into plain letters."""

import re
import unicodedata

from ownwords.text.word_lists import english_words

_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ft", "ti", "tt", "Th")
_ACCENTS = dict(zip("´¨ˆ˜¸ˇ˚˘", "\u0301\u0308\u0302\u0303\u0327\u030c\u030a\u0306", strict=True))
_UNNAMED = "\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\ufffe"
_ODD = re.compile(f"[{_UNNAMED}\ufb00-\ufb06\xad{''.join(_ACCENTS)}]")
_LETTERS_BEFORE = re.compile(r"[A-Za-z]*\Z")
_LETTERS_AFTER = re.compile(r"[a-z]{0,30}")
_LOOSE_ACCENT = re.compile(f"([A-Za-zı]?)([{''.join(_ACCENTS)}])([A-Za-zı])")
_RARE_LETTERS = "\u0180"


def plain_letters(text: str) -> str:
    if not _ODD.search(text):
        return text
    return _LOOSE_ACCENT.sub(_seat_accent, _ODD.sub(_mend, text))


def _seat_accent(match: re.Match[str]) -> str:
    """TeX draws an accent before the letter that it goes over, and other programs after it."""
    before, accent, after = match[1], _ACCENTS[match[2]], match[3]
    on_before, on_after = (
        unicodedata.normalize("NFC", letter.replace("ı", "i") + accent)
        for letter in (before, after)
    )
    is_apostrophe = match[2] == "´" and after in "st"
    if len(on_after) == 1 and on_after < _RARE_LETTERS and not is_apostrophe:
        return before + on_after
    is_seated = before and len(on_before) == 1 and on_before < _RARE_LETTERS and not is_apostrophe
    return on_before + after if is_seated else match[0]


def _mend(match: re.Match[str]) -> str:
    glyph, text, start = match[0], match.string, match.start()
    if glyph in _ACCENTS:
        return glyph
    if glyph == "\xad":
        return ""
    if "\ufb00" <= glyph <= "\ufb06":
        return unicodedata.normalize("NFKC", glyph)
    before = _LETTERS_BEFORE.search(text, max(0, start - 30), start)
    after = _LETTERS_AFTER.match(text, match.end())
    assert before is not None
    assert after is not None
    if len(before[0]) + len(after[0]) < 2:
        return " "
    # A ligature is the glyph that fonts most often leave without a value.
    known = english_words()
    fitting = (pair for pair in _LIGATURES if (before[0] + pair + after[0]).lower() in known)
    return next(fitting, "\ufffd" if before[0] and after[0] else " ")
