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
_LOOSE_ACCENT = re.compile("([\u0301-\u0327])\ufffe([A-Za-zı])")


def plain_letters(text: str) -> str:
    mended = _ODD.sub(_mend, text)
    if "\ufffe" not in mended:
        return mended
    # TeX draws an accent before the letter that it goes over.
    seated = _LOOSE_ACCENT.sub(lambda pair: pair[2].replace("ı", "i") + pair[1], mended)
    return unicodedata.normalize("NFC", seated).replace("\ufffe", "")


def _mend(match: re.Match[str]) -> str:
    glyph, text, start = match[0], match.string, match.start()
    if glyph == "\xad":
        return ""
    if "\ufb00" <= glyph <= "\ufb06":
        return unicodedata.normalize("NFKC", glyph)
    before = _LETTERS_BEFORE.search(text, max(0, start - 30), start)
    after = _LETTERS_AFTER.match(text, match.end())
    assert before is not None
    assert after is not None
    if glyph in _ACCENTS:
        is_apostrophe = glyph == "´" and after[0] in ("s", "t")
        return _ACCENTS[glyph] + "\ufffe" if after[0] and not is_apostrophe else glyph
    if len(before[0]) + len(after[0]) < 2:
        return " "
    # A ligature is the glyph that fonts most often leave without a value.
    known = english_words()
    fitting = (pair for pair in _LIGATURES if (before[0] + pair + after[0]).lower() in known)
    return next(fitting, "\ufffd" if before[0] and after[0] else " ")
