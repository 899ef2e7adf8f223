"""Parses a sentence in whichever language it is."""

import re
from typing import Literal

from ownwords.detect.grammar.english import parse_english
from ownwords.detect.grammar.structure import Parse
from ownwords.detect.grammar.tamil import parse_tamil
from ownwords.detect.grammar.tokens import tokens_of

Grammar = Literal["english", "tamil"]

_TAMIL_WORD = re.compile("[\u0b80-\u0bff]+")


def grammar_of(sentence: str) -> Grammar:
    """Tamil if a third of the words are, since it often holds English terms; otherwise English."""
    tamil_words = 0 if sentence.isascii() else len(_TAMIL_WORD.findall(sentence))
    return "tamil" if tamil_words and 3 * tamil_words >= len(sentence.split()) else "english"


def parse(sentence: str) -> Parse:
    parser = parse_tamil if grammar_of(sentence) == "tamil" else parse_english
    return parser(tokens_of(sentence))
