"""Stretches between quotation marks. A double mark left open ends with its paragraph."""

from ownwords.text.mask import Mask, Match, Rule


def quotation_marks(mask: Mask) -> None:
    for kind in _KINDS:
        kind(mask)


def _record(mask: Mask, match: Match) -> None:
    mask.quotations.append(match.span())


def _single(opener: str) -> Rule:
    """Apostrophes look the same, so a single mark counts only if it is closed."""
    within_word = r"(?<=[\w\0])['’](?=\w)"
    possessive = r"(?<=s)['’](?= [a-z])"
    elision = r"\d\d(?:s\b|\b(?![ ,.]?\w))|(?:[Tt]is|[Tt]was|em|til|cause|n)\b"
    plain = r"[^'‘’\x1e]++"
    return Rule(
        rf"{opener}(?<![\w\u0b80-\u0bff.,!?)]{opener})(?!\s|s\b|{elision})"
        rf"(?:(?:{plain}|{within_word}|{possessive})++|(?:{plain}|{within_word})++)"
        r"(?<!\s)['’](?!\w)",
        _record,
        opener,
    )


_OPEN = r"(?=\x1e|\Z)"
_KINDS = (
    # A straight mark after a digit is inches, and one between a space and a word opens anew.
    Rule(rf'"(?<![\w\u0b80-\u0bff]")(?=\S)[^"”\x1e]++(?:”|"(?!(?<=\s")\w)|{_OPEN})', _record, '"'),
    Rule(rf'“(?<![\w.,!?]“)(?:[^“”\x1e]++(?:“[^“”\x1e]++”[^“”\x1e]*+)*+”|[^“”"\x1e]++(?:"|{_OPEN}))',
         _record, "“"),
    Rule(r"„[^„“”\x1e]++[“”]", _record, "„"),
    Rule(r"«[^«»\x1e]++»", _record, "«"),
    _single("'"),
    _single("‘"),
)  # fmt: skip
