"""What a word is doing in its sentence, which decides the synonyms that can stand for it.

"Show" can become "demonstrate" before "that", but not in "show up" or "show her the door".
A frame is one of:

    bare        nothing that the word governs follows it
    object      a verb with an object
    adjective   a verb with an adjective: "seems small"
    modifier    it stands before a noun
    compound    a noun that follows another
    that, wh    a clause follows
    to, ing     an infinitive, or a gerund, follows
    to-noun     "to" and a noun follow
    of, with    that preposition follows; likewise the others in `_GOVERNED`
    passive     a passive verb; `passive-to` and the like, if one of the above follows it
    unclear     anything else; no synonym fits
"""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from ownwords.rephrase.sentence import Token

_GOVERNED = frozenset(
    {"of", "for", "with", "on", "upon", "from", "into", "as", "about", "between", "by", "than"}
)
_PARTICLES = frozenset({"up", "down", "out", "off", "away", "back", "around", "forth", "together"})
_NOUNS = ("NN", "QUOTE", "CODE")
_BEFORE_A_NOUN = ("JJ", "CD", "YEAR", "MARK")
_IN_AN_OBJECT = ("DT", "PDT", "PRP", "POS", *_NOUNS, *_BEFORE_A_NOUN)


def frame_of(tokens: Sequence[Token], index: int) -> str:
    token = tokens[index]
    before = [token for token in reversed(tokens[:index]) if token.tag not in ("MARK", "CITE")]
    after = [token for token in tokens[index + 1 :] if token.tag not in ("MARK", "CITE")]
    if token.tag.startswith("VB"):
        return _verb_frame(token, before, after)
    if token.tag.startswith("RB"):
        return "bare"
    if token.tag.startswith("JJ") and _leads_to_a_noun(after):
        return "modifier"
    if token.tag.startswith("NN") and after and after[0].tag.startswith((*_NOUNS, "CD")):
        return "modifier"
    if token.tag.startswith("NN") and before and before[0].tag.startswith(("NN", "VBG")):
        return "compound"
    return _complement(after) or "bare"


def _verb_frame(verb: Token, before: list[Token], after: list[Token]) -> str:
    previous = next(_without_adverbs(before), verb)
    rest = list(_without_adverbs(after))
    is_participle = verb.tag in ("VBN", "VBG")
    if previous.tag in ("DT", "PRP$", "POS", "JJ") and previous.word not in ("this", "these"):
        return "modifier" if is_participle else "unclear"
    is_a_preposition = verb.word in ("using", "including") and previous.tag != "IN"
    is_a_preposition |= verb.word in ("provided", "providing") and previous.word == ","
    if is_a_preposition or (after and after[0].word in _PARTICLES):
        return "unclear"
    has_object = bool(rest) and rest[0].tag.startswith(_IN_AN_OBJECT) and not _complement(rest)
    # The tagger often takes one of "used" and "(was) used" for the other.
    if verb.tag == "VBD" and previous.lemma in ("be", "have"):
        return "unclear"
    if verb.tag == "VBN" and previous.lemma != "have":
        complement = _complement(rest).removesuffix("-noun")
        if has_object:
            return "unclear"
        return "passive" if complement in ("", "by") else f"passive-{complement}"
    if has_object:
        return _object_frame(rest)
    return _complement(rest) or ("ing" if rest and rest[0].tag == "VBG" else "bare")


def _object_frame(after: list[Token]) -> str:
    phrase = list(takewhile(lambda token: token.tag.startswith(_IN_AN_OBJECT), after))
    rest = after[len(phrase) :]
    if all(token.tag.startswith("JJ") for token in phrase) and not _leads_to_a_noun(after):
        return "adjective"
    has_two_objects = any(token.tag in ("DT", "PRP$") for token in phrase[1:])
    has_two_objects |= phrase[0].tag == "PRP" and len(phrase) > 1
    # As in "carry it out", and "help him find it".
    goes_on = bool(rest) and (rest[0].word in _PARTICLES or rest[0].tag in ("VB", "VBP"))
    if has_two_objects or goes_on:
        return "unclear"
    return "object"


def _complement(after: list[Token]) -> str:
    word = after[0].word if after else ""
    if word == "to":
        return "to" if len(after) > 1 and after[1].tag in ("VB", "RB") else "to-noun"
    if word in ("whether", "how", "why", "what"):
        return "wh"
    is_relative = word == "that" and after[0].tag == "WDT"
    return word if word in _GOVERNED or (word == "that" and not is_relative) else ""


def _leads_to_a_noun(after: list[Token]) -> bool:
    rest = dropwhile(lambda token: token.tag.startswith((*_BEFORE_A_NOUN, "VBG", "VBN")), after)
    return any(token.tag.startswith(_NOUNS) for token in list(rest)[:1])


def _without_adverbs(tokens: list[Token]) -> "dropwhile[Token]":
    return dropwhile(lambda token: token.tag == "RB", tokens)
