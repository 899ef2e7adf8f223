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


def is_one_word(before: str, after: str, nearby: str = "") -> bool:
    """Takes the text on each side of the hyphen: true for `estu-ary`, false for `low-lying`.

    How `nearby` text spells the word counts for more than the word list.
    """
    ending, opening = _HEAD.match(before), _TAIL.match(after)
    assert ending is not None
    assert opening is not None
    head, tail = ending[0], opening[0]
    if len(head) < 2 or len(tail) < 2:
        return False
    is_in_compound = before[: ending.start()].endswith("-") or after.startswith("-", opening.end())
    if _seems_one_word(head, tail, is_in_compound):
        return f"{head}-{tail}" not in nearby or head + tail in nearby
    return head + tail in nearby


def _seems_one_word(before: str, after: str, is_in_compound: bool) -> bool:
    head, tail = before.lower(), after.lower()
    if not (head + tail).isascii():
        return not after[0].isupper()
    known = english_words()
    if head + tail in known:
        return True
    if is_in_compound or head in _JOINERS or after[0].isupper() != before.isupper():
        return False
    if _INFLECTION.sub("", head + tail) in known or head in _PREFIXES or tail in _SUFFIXES:
        return True
    return not (head in known and tail in known and len(tail) > 2)
