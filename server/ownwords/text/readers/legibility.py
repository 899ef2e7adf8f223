"""Whether extracted text is language at all, or the codes of a font's glyphs.

The tests look at the shape of words and need no dictionary, so that any language passes.
"""

import re

import regex

from ownwords.text.words import is_tamil

_SAMPLE = 3000

# Bamini and its relatives put the dot that ends most Tamil syllables on the semicolon.
_BAMINI_INSIDE = re.compile(r";(?<=[fqrQlzjegkauytoswd];)[A-Za-z]")
# TSCII, TAB and TAM put common letters on these symbols.
_SYMBOL_INSIDE = re.compile(r"[¡¢¤¥¦¨¬¯¸¼½¾‚ƒˆ‰˜Ÿ‹](?<=[A-Za-z¡-ÿ].)")
_VOWEL = re.compile(r"[aeiouAEIOU]")
_VOWEL_OR_Y = re.compile(r"[aeiouyAEIOUY]")
_LATIN_LETTER = re.compile(r"[A-Za-z]")

_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\P{L}]")
_EDGE_MARKS = "\"'“”‘’«»()[].,;:!?*"
_WORD_SHAPED = regex.compile(
    r"(?=.*(?i:[aeiouy\xe0-\u024f\u1e00-\u1eff]))(?!.*(?i:[b-df-hj-np-tv-xz]{5}))"
    r"(?:(?:\p{Lu}?\p{Ll}++|\p{Lu}++)\p{M}*+[-'’–—/]?)++"
)
_FIGURE = re.compile(r"[-+−±<>=$£€₹(]*[\d.,:/–-]*\d[\d.,:/–%()*eE+±−-]*")
# A vowel sign must follow a consonant.
_STRAY_TAMIL_SIGN = re.compile(r"[\u0bbe-\u0bcd](?<![\u0b95-\u0bb9].)")


def is_legacy_font(text: str) -> bool:
    """Says whether a paragraph is Tamil typed in a font that hides it under Latin codes."""
    sample = text[:_SAMPLE]
    if ";" in sample and "=" not in sample and _BAMINI_INSIDE.search(sample):
        letters = len(_LATIN_LETTER.findall(sample))
        dots = sample.count(";")
        if letters >= 7 and dots >= letters / 16 and len(_VOWEL.findall(sample)) < letters * 0.28:
            return True
    if sample.isascii() or " the " in sample:
        return False
    symbols = len(_SYMBOL_INSIDE.findall(sample))
    return symbols >= 6 and symbols >= len(sample) / 16


def is_unmapped(text: str, least: int) -> bool:
    """Says whether much of a page has no Unicode value, or is Tamil that cannot be spelled so.

    `least` is how many such characters it takes.
    """
    sample = text[:_SAMPLE]
    letters = len(sample) - sample.count(" ")
    if len(_UNMAPPED.findall(sample)) >= max(least, letters * 0.3):
        return True
    # One stray sign spoils a word, so it counts for several characters.
    stray = len(_STRAY_TAMIL_SIGN.findall(sample)) if is_tamil(sample) else 0
    return stray * 10 >= max(least, 80, letters * 0.3)


def is_scrambled(text: str) -> bool:
    """Says whether few words of a page look like words. Code and formulae can look so too."""
    if " the " in text or " and " in text or text.count("\u0bcd") > 20:
        return False
    sample = text[:_SAMPLE]
    if len(_OTHER_SCRIPT.findall(sample)) > len(sample) / 4:
        return False
    stripped = (word.strip(_EDGE_MARKS) for word in sample.split())
    words = [word for word in stripped if len(word) > 2 and not _FIGURE.fullmatch(word)]
    odd = sum(len(word) for word in words if not _WORD_SHAPED.fullmatch(word))
    letters = "".join(word for word in words if word.isascii())
    # Every language gives about a third of its letters, or more, to vowels.
    lacks_vowels = len(letters) >= 80 and len(_VOWEL_OR_Y.findall(letters)) < len(letters) * 0.24
    return lacks_vowels or odd >= max(40, 0.55 * sum(map(len, words)))
