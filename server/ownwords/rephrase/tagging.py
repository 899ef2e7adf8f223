"""The tagger's tags, with the slips put right that would most often mislead a rule."""

import re
from collections.abc import Sequence

from ownwords.detect.grammar.tagger import tag

_YEAR = re.compile(r"(?:1\d{3}|20\d\d)s?")
_SUBJECTS = frozenset({"we", "i", "they", "he", "she", "al", "al."})
_FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
_AS_FINITE = {"VBN": "VBD", "VB": "VBP"}
_ACTIVITIES = frozenset(
    """clustering coding computing embedding engineering labeling labelling learning mining modeling
    modelling parsing pooling processing programming sampling smoothing tagging
    training""".split()  # noqa: SIM905
)
_BEFORE_A_NOUN = ("DT", "JJ", "PRP$", "POS")


def tag_words(words: Sequence[str]) -> list[str]:
    """Returns Penn Treebank tags, and YEAR for a year or a decade."""
    tags = tag(words)
    lower = [word.lower() for word in words]
    for index, word in enumerate(lower):
        tags[index] = _corrected(word, index, lower, tags)
    if _FINITE.isdisjoint(tags):
        _find_main_verb(tags)
    return tags


def _corrected(word: str, index: int, words: list[str], tags: list[str]) -> str:
    guess = tags[index]
    before = tags[index - 1] if index else ""
    after = tags[index + 1] if index + 1 < len(tags) else ""
    if _YEAR.fullmatch(word):
        return "YEAR"
    if "-" in word[1:-1] and not guess.startswith(("NN", "CD")):
        return "JJ"
    subject = index - 1 - (before == "RB")
    if subject >= 0 and (words[subject] in _SUBJECTS or (subject, words[0]) == (0, "it")):
        is_inverted = subject > 0 and tags[subject - 1] in _FINITE and tags[subject] == "PRP"
        if guess == "NN" and words[subject] in ("we", "they"):
            return "VBP"
        return guess if is_inverted else _AS_FINITE.get(guess, guess)
    # "a learning problem", and "machine learning is".
    is_in_a_phrase = before in _BEFORE_A_NOUN or (before == "NN" and after in {*_FINITE, ",", "."})
    is_in_a_phrase |= word in _ACTIVITIES and before.startswith("NN")
    return "NN" if guess == "VBG" and is_in_a_phrase and after != "DT" else guess


def _find_main_verb(tags: list[str]) -> None:
    """A sentence needs a finite verb. One between a noun and an object is the likeliest."""
    for index in range(1, len(tags) - 1):
        if (
            tags[index] == "VBN"
            and tags[index - 1][:2] == "NN"
            and tags[index + 1] in ("DT", "PRP$")
        ):
            tags[index] = "VBD"
            return
