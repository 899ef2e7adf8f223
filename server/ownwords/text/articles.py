"""English `a` or `an`, which goes by sound and not by spelling."""

import re
import unicodedata

_VOWEL_SOUND = re.compile(
    r"""h(?:our|onest|onou?r|eir)
    | x(?:-|$) | [fhlmnrs](?:-|$) | nth$ | ytt
    | 8 | 1[18](?:\d\d)?(?:,\d{3})*(?![\d,])
    | (?!
        e[uw] | once | one(?:$|[-'’]|time|ness|self) | ouija
      | u(?:$|[-.]) | u(?:k|bi|ga|r[aeio]|s[aeu]|si|t[aeiou]|v[aeu]|fo|l[uy])
      | unanim | unary | uni(?![mn]|d[ei]|ll|rr|ss|gn) | unidir | unimod
    )[aeiou]""",
    re.VERBOSE,
)
# Capitals that are read out one by one, as most that are short or have no vowel are.
_SPELLED_OUT = re.compile(r"(?:[A-Z]{1,3}|[B-DF-HJ-NP-TV-Z]{4,}|(?:[A-Z]\.)+)(?![A-Za-z])")
_SAID_AS_WORDS = ("RAM", "ROM", "LAN", "SIM", "MAC", "SAT")
_LETTERS_WITH_A_VOWEL_SOUND = "AEFHILMNORSX"


def indefinite_article(word: str) -> str:
    """Returns `a` or `an`, for the word or phrase that is to follow it."""
    first = unicodedata.normalize("NFKD", word).lstrip("\"'“‘([ ").partition(" ")[0]
    if _SPELLED_OUT.match(first) and not first.startswith(_SAID_AS_WORDS):
        return "an" if first[0] in _LETTERS_WITH_A_VOWEL_SOUND else "a"
    return "an" if _VOWEL_SOUND.match(first.lower()) else "a"
