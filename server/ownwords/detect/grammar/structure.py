"""What a shallow parser finds in a sentence. docs/compare.md says how well."""

from typing import Literal, NamedTuple

Tag = Literal["NN", "NNP", "JJ", "RB", "VM", "PRP", "NUM", "AUX", "OTHER"]
"""Noun, name, adjective, adverb, main verb, pronoun, number, auxiliary, and other small words."""

CONTENT_TAGS = frozenset({"NN", "NNP", "JJ", "RB", "VM", "NUM"})

AGENT = "agent"
PATIENT = "patient"


class Word(NamedTuple):
    text: str
    form: str
    """Normalised, and without the letter that Tamil doubles before the next word."""
    key: str
    """What all its inflections share. A number's key is its value, however it is spelled."""
    tag: Tag
    case: str = ""
    tense: str = ""
    negates: bool = False
    phrasal: str = ""
    """The stem and particle of a verb such as `put off`."""


class Role(NamedTuple):
    """The part that a noun phrase plays, the same in the active and the passive."""

    name: str
    """AGENT, PATIENT, or else the preposition or case that marks the phrase."""
    verb: int
    """The position of its verb, or -1."""
    phrase: range
    """The positions of its words. The last is the head."""


class Parse(NamedTuple):
    """Positions count words; punctuation is left out."""

    words: list[Word]
    roles: list[Role]
    is_question: bool
