"""Tokens as a treebank cuts them: words, clitics, whole numbers and punctuation."""

import regex

from ownwords.text.words import WORD

TOKEN = regex.compile(
    rf"""
      [A-Za-z]++(?![\w'’.\x00\p{{Cf}}])       # The common case, first for speed.
    | \d++(?:[.,:]\d++)*+(?:(?i:st|nd|rd|th|s)\b)?
    | (?:[A-Za-z]\.){{2,}}
    | (?i:[a-z]+?(?=n['’]t\b) | n['’]t\b | (?<=\w)['’](?:s|re|ve|ll|d|m)\b)
    | \p{{Tamil}}[\p{{Tamil}}\p{{Cf}}\x00]*+
    | {WORD.pattern}
    | [^\s\p{{C}}]
    """,
    regex.VERBOSE,
)


def tokens_of(sentence: str) -> list[str]:
    tokens: list[str] = TOKEN.findall(sentence)
    return tokens
