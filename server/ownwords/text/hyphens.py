"""Whether a hyphen at the end of a line belongs to the word, or only to the line."""

import regex

from ownwords.text.word_lists import english_words

_HEAD = regex.compile(r"(?r)[\p{L}\p{M}]{0,40}")
_TAIL = regex.compile(r"[\p{L}\p{M}]{0,40}")
_INFLECTION = regex.compile(r"(?:s|ed|ing|ly)$")

# The word list holds these, but they do not stand alone in a compound.
_PREFIXES = frozenset("re pre un de dis in im en con com pro per sub inter trans bio micro".split())  # noqa: SIM905
_SUFFIXES = frozenset("ing ed er es al ally ly ness able ability less ary ate ion ions ity".split())  # noqa: SIM905
# These start a compound with any word, however rare.
_JOINERS = frozenset("self non well high low cross half long short".split())  # noqa: SIM905


def is_one_word(before: str, after: str) -> bool:
    """Takes the text on each side of the hyphen: true for `estu-ary`, false for `low-lying`."""
    ending, opening = _HEAD.match(before), _TAIL.match(after)
    assert ending is not None
    assert opening is not None
    head, tail = ending[0].lower(), opening[0].lower()
    if len(head) < 2 or len(tail) < 2:
        return False
    if not (head + tail).isascii():
        return not opening[0][0].isupper()
    known = english_words()
    if head + tail in known:
        return True
    if opening[0][0].isupper() != ending[0].isupper():
        return False
    if _INFLECTION.sub("", head + tail) in known or head in _PREFIXES or tail in _SUFFIXES:
        return True
    return not (head in _JOINERS or (head in known and tail in known and len(tail) > 2))
