"""A sentence with gaps, as every model reads it, and what its gaps ask of a word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import regex

from ownwords.text.articles import indefinite_article
from ownwords.text.document import BREAK, HIDDEN, Span
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import Language

Filling = tuple[str, ...]
"""A word or phrase for each gap."""

OPEN = "___"
"""Stands in the text for a word that is not chosen yet."""

ARTICLE = regex.compile(
    rf"(?r)(?<![\p{{L}}\p{{N}}'’./(-])(?P<article>(?P<either>[Aa] ?\(n\)|[Aa]/[Aa]n)|[Aa]n|a"
    rf"|(?<!\p{{L}}[\s{HIDDEN}]+)A)(?P<between>{HIDDEN}*\s[\s{HIDDEN}]*[\"“‘]?)"
)
"""Matches backwards from a gap. The `A` of `vitamin A` is no article."""

_TAMIL = regex.compile(r"\p{Tamil}")
_OTHER_LETTER = regex.compile(r"[^\p{Tamil}\P{L}]")
_ONLY_MARKS = regex.compile(r"[^\p{L}\p{N}_]*")
_OPENING_SPEECH = (', "', ", “", ': "', ": “")
_SPACES = regex.compile(rf"[\s{BREAK}]+")
_SPACE_BEFORE_PUNCTUATION = regex.compile(r" (?=[,.;:!?)](?:\s|$)|['’]s\b)")


@dataclass(frozen=True)
class Cloze:
    pieces: tuple[str, ...]
    """The sentence before, between and after its gaps."""
    before: str = ""
    after: str = ""
    """The neighbouring sentences."""

    def language(self, words: Sequence[str] = ()) -> Language:
        """Goes by the sentence and the words offered for it, or else by its neighbours."""
        for text in ("".join([*self.pieces, *words]), self.before + self.after):
            tamil, other = len(_TAMIL.findall(text)), len(_OTHER_LETTER.findall(text))
            if tamil or other:
                return "ta" if 2 * tamil > other else "en"
        return "en"

    def narrowed(self, words: Sequence[str | None]) -> "Cloze":
        """Writes words into their gaps, and keeps the gaps that are given None."""
        pieces = [self.pieces[0]]
        for word, piece in zip(words, self.pieces[1:], strict=True):
            if word is None:
                pieces.append(piece)
            else:
                left, written = placed(pieces[-1], word)
                pieces[-1] = left + written + piece
        return replace(self, pieces=tuple(pieces))

    def agreeing_with(self, prefix: str) -> "Cloze":
        """Puts right an article that the first letters typed into a single gap contradict."""
        left, right = self.pieces
        found = ARTICLE.match(left) if prefix else None
        if not found or found["either"]:
            return self
        left = left[: found.start()] + agreeing(found["article"], prefix) + found["between"]
        return replace(self, pieces=(left, right))

    def as_written(self, fillings: Sequence[Filling]) -> tuple["Cloze", list[Filling]]:
        """Gives each word its capital, and takes an `a(n)` into the gap, settled for each word."""
        lefts = [placed(piece, "")[0] for piece in self.pieces[:-1]]
        opening = [self.pieces[0], *(OPEN + piece for piece in self.pieces[1:-1])]
        written = [
            tuple(placed(left, word)[1] for left, word in zip(opening, filling, strict=True))
            for filling in fillings
        ]
        return replace(self, pieces=(*lefts, self.pieces[-1])), written


def tidy(prose: str) -> str:
    """Spaces text as it is in print, keeping a space at either end."""
    spaced = _SPACES.sub(" ", prose.replace(HIDDEN, ""))
    return str(_SPACE_BEFORE_PUNCTUATION.sub("", spaced))


def capitalised(left: str, word: str) -> str:
    """Gives the word a capital if it opens a sentence, unless it is a word like `pH`."""
    return word[:1].upper() + word[1:] if word.islower() and _opens_sentence(left) else word


def sentences_with_gaps(text: str) -> list[Span]:
    """Splits text as if each gap held a word that could open a sentence."""
    return sentence_spans(text.replace(OPEN, "Xxx"))


@lru_cache(maxsize=16)
def _opens_sentence(left: str) -> bool:
    start = sentences_with_gaps(f"{left}Xxx")[-1].start
    return bool(_ONLY_MARKS.fullmatch(left, min(start, len(left)))) or left.endswith(
        _OPENING_SPEECH
    )


def agreeing(article: str, word: str) -> str:
    """Returns `a` or `an` for the word, in the case of the article that was typed."""
    right = indefinite_article(word)
    return right.title() if article[0].isupper() else right


def placed(left: str, word: str) -> tuple[str, str]:
    """Returns the text to keep on the left of a gap, and the text to write after it."""
    found = ARTICLE.match(left)
    if found and found["either"]:
        return left[: found.start()], agreeing(found["article"], word) + found["between"] + word
    return left, capitalised(left, word)
