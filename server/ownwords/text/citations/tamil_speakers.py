"""Credit given in Tamil by naming who says so.

Tamil has no capitals. A name is known by its place beside a verb of saying, and by not being a
pronoun, a plural, an adverb or a word in another case than the subject's.
"""

import re

from ownwords.text.citations.names import TAMIL_WORD, is_name
from ownwords.text.mask import Mask, Match, rule

_PULLI = "\u0bcd"
_STEMS = r"கூறு|கூறி|சொல்|சொன்|குறிப்பி[டட்]|தெரிவி|எழுது|எழுதி|விளக்கு|விளக்கி|வாதி|கருது"
_VERB = rf"(?:{_STEMS})[\u0b80-\u0bff]{{0,14}}?(?:ார்|ார்கள்|னர்|ான்|ாள்|கிறது|ள்ளது)"
_WORD = rf"(?:{TAMIL_WORD}|[A-Z][a-z]{{0,20}})"
_NAME = rf"(?P<name>(?:{_WORD}(?:\. ?| )){{0,3}}?{_WORD})"
_SUBJECT = re.compile(rf"(?:\A|[.!?\x1e])[\s\0]*+{_NAME},?\s*+[\"“‘'][^\"“”\x1e]+[\"”’'][ \n]*\Z")
_NAME_BEFORE = re.compile(
    rf"(?<![\u0b80-\u0bff])(?P<name>{TAMIL_WORD}+)(?: அவர்களின்| அவர்கள்| என்பவர்)?[ \n]+\Z"
)
_NOBODY = re.compile(
    r"(?:அவ|இவ|எவ)(?:ர்|ன்|ள்|ரது|ரின்|ருடைய|னது|ளது)|நான்|நாம்|நீ|என்|எனது|என்னுடைய"
    r"|சிலர்|பலர்|சிலரின்|பலரின்|ஒரு|ஒருவர்|யாரோ|அது|இது|அந்த|இந்த|என்று|என|அம்மா|அப்பா"
    r"|.*(?:கள்|களின்|ாக|ிடம்|க்கு|ில்|படி|போது|ே|ும்|ந்து|ண்டு|வாறு)"
    # The object's ending is also that of the names துரை, பிள்ளை and மலை.
    r"|.*(?<!துர)(?<!ள்ள)(?<!மல)ை"
)


def tamil_speakers(mask: Mask) -> None:
    if _PULLI in mask.prose:
        _reported(mask)
        _verb_then_name(mask)
        _name_first(mask)


def _cite(mask: Mask, start: int, end: int, name: str) -> None:
    words = name.removesuffix(" அவர்கள்").replace(".", " ").split()
    if words and is_name(name) and not any(map(_NOBODY.fullmatch, (words[0], words[-1]))):
        mask.cite(start, end, "speaker", name)


@rule(rf"என(?:்று|்றும்|வும்)?[க்சத]{{0,2}}[ \n]+(?:{_NAME}[ \n]+)?{_VERB}(?![\u0b80-\u0bff])")
def _reported(mask: Mask, match: Match) -> None:
    """`… என்று ராவ் கூறினார்`, and `ராவ், “…” என்று கூறினார்`."""
    before = mask.prose[max(0, match.start() - 600) : match.start()]
    if subject := match if match["name"] else _SUBJECT.search(before):
        _cite(mask, *match.span(), subject["name"])


@rule(rf"என்(?:கிறார்|றார்|பார்|கின்றார்)[ \n]+{_NAME}(?=\0*+(?:\.[\s\0]|\.?\Z|\x1e))")
def _verb_then_name(mask: Mask, match: Match) -> None:
    """`… என்கிறார் ராவ்.`"""
    _cite(mask, *match.span(), match["name"])


@rule(
    r"(?:கூற்றுப்|கூற்றின்|கருத்துப்|கருத்தின்) ?படி|கூறு(?:வது போல|கையில்|வதாவது)|கூறியதாவது"
    rf"|{_VERB}(?=[:,])"
)
def _name_first(mask: Mask, match: Match) -> None:
    """`ராவின் கூற்றுப்படி …`, and `ராவ் கூறுகிறார்: …`."""
    name = _NAME_BEFORE.search(mask.prose, max(0, match.start() - 50), match.start())
    is_found = mask.citations and mask.citations[-1].span.end == match.end()
    if name and not is_found:
        _cite(mask, name.start(), match.end(), name["name"])
