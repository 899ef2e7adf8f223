"""Tamil as PDFs store it: in the order and the glyphs in which it is drawn."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ownwords.text.word_lists import word_list

_LETTER = "[\u0b80-\u0bff]"
_CONSONANT = "[\u0b95-\u0bb9]"
_SIGN = "[\u0bbe-\u0bcd\u0bd7]"
_LEFT_SIGN = "[\u0bc6-\u0bc8]"
"""The signs for e, ē and ai, which are spoken after their consonant and drawn before it."""
LONG_I = "\u0bc0"

_WORD_END = re.compile(f"{_LETTER}+$")
_ONLY_IF_DRAWN = re.compile(f"{_LEFT_SIGN}(?<!{_CONSONANT}.)")
_ONLY_IF_SPOKEN = re.compile(f"{_LEFT_SIGN}(?!{_CONSONANT}(?![\u0bbf-\u0bc2\u0bcd]))")
_DRAWN_FIRST = re.compile(f"({_LEFT_SIGN})(க்ஷ|{_CONSONANT})")
_SPACED_SIGN = re.compile(f"[ ◌](?={_SIGN})")
_LOST_SPACE = re.compile(f"{LONG_I}(?=[\u0b85-\u0b94])")
_SEAT = re.compile(_CONSONANT)
_REACH = 40
_SAMPLE = 500

_FOREIGN = re.compile("[\xa1-\xff\u0100-\u024f\ue000-\uf8ff]")
_SYLLABLE = f"{_CONSONANT}{_SIGN}"
_MIN_USES = 3
_MAX_GLYPHS = 20
_MAX_CONTEXTS = 30


def seat_vowel_signs(page: str, centre: Callable[[int], float]) -> str:
    """Moves each sign for ī back to the consonant that it is drawn over.

    Some fonts draw it apart from its word, and it is then extracted at the word's end.
    """
    offset = page.find(LONG_I)
    while offset >= 0:
        x = centre(offset)
        first = max(0, offset - _REACH)
        line = page.rfind("\n", first, offset) + 1 or first
        consonants = [consonant.start() for consonant in _SEAT.finditer(page, line, offset)]
        seat = next((place for place in reversed(consonants) if centre(place) <= x), offset - 1)
        if seat < offset - 1:
            page = page[: seat + 1] + LONG_I + page[seat + 1 : offset] + page[offset + 1 :]
        offset = page.find(LONG_I, offset + 1)
    return page


def repair_tamil(pages: Sequence[str]) -> list[str]:
    """Puts vowel signs in spoken order, and names the glyphs that the file leaves unnamed."""
    samples = (page[:_SAMPLE] for page in pages)
    votes = [len(_ONLY_IF_DRAWN.findall(s)) - len(_ONLY_IF_SPOKEN.findall(s)) for s in samples]
    overall = sum(votes)
    repaired = [
        _tidy(_in_spoken_order(page) if (vote or overall) > 0 else page)
        for page, vote in zip(pages, votes, strict=True)
    ]
    for glyph, syllable in _unnamed_glyphs("\n".join(repaired)).items():
        repaired = [page.replace(glyph, syllable) for page in repaired]
    return repaired


def _in_spoken_order(page: str) -> str:
    parts = _DRAWN_FIRST.split(page)
    parts[1::3], parts[2::3] = parts[2::3], parts[1::3]
    return "".join(parts)


def _tidy(page: str) -> str:
    page = _LOST_SPACE.sub(f"{LONG_I} ", _SPACED_SIGN.sub("", page))
    return (
        page.replace("\u0bc6\u0bbe", "ொ").replace("\u0bc7\u0bbe", "ோ").replace("\u0bc6\u0bd7", "ௌ")
    )


def _unnamed_glyphs(text: str) -> dict[str, str]:
    """Finds what each foreign character inside Tamil words stands for.

    A syllable drawn as one glyph may be given that glyph's number in place of its letters. It is
    then missing from the whole text, and it fits known words wherever the character stands.
    """
    contexts: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for foreign in _FOREIGN.finditer(text):
        start, end = foreign.span()
        before, after = _WORD_END.search(text, max(0, start - 3), start), _SEAT.match(text, end)
        if before and after:
            contexts[foreign[0]][before[0], after[0]] += 1
    common = [glyph for glyph, uses in contexts.items() if uses.total() >= _MIN_USES]
    words = word_list("tamil") if common else ""
    names = {}
    for glyph in common[:_MAX_GLYPHS]:
        fits = _fitting_syllables(contexts[glyph], words)
        missing = [syllable for syllable, _ in fits.most_common(10) if syllable not in text]
        if missing and all(fits[missing[0]] > 1.5 * fits[other] for other in missing[1:]):
            names[glyph] = missing[0]
    return names


def _fitting_syllables(contexts: Counter[tuple[str, str]], words: str) -> Counter[str]:
    """Counts the contexts in which a syllable fits a known word, twice if it fits both sides."""
    fits: Counter[str] = Counter()
    for (before, after), _ in contexts.most_common(_MAX_CONTEXTS):
        word_start = "" if len(before) == 3 else "\n"
        found = re.findall(f"{word_start}{before}({_SYLLABLE})({after}?)", words)
        fits.update({syllable for syllable, _ in found})
        fits.update({syllable for syllable, following in found if following})
    return fits
