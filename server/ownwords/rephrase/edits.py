"""Changes to a sentence: which of them can be made together, and the text that results."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ownwords.rephrase.candidates import Method
from ownwords.rephrase.sentence import OPAQUE, Sentence
from ownwords.text.articles import indefinite_article
from ownwords.text.words import normal_words, visible

_CLINGING = (",", ";", ":", "'s")


@dataclass(frozen=True)
class Edit:
    replaced: range
    """Indices into the sentence's tokens."""
    parts: tuple[str | range, ...]
    """New words, and the runs of replaced tokens that are kept. Other edits can go in those."""
    method: Method
    merit: float = 0.0
    """Higher is tried first."""
    opens: bool = False
    """Whether it is right only at the start of the sentence."""

    @property
    def kept(self) -> list[range]:
        return [part for part in self.parts if isinstance(part, range) and part]

    @property
    def new_words(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    @property
    def moves(self) -> bool:
        return any(first.start > second.start for first, second in pairwise(self.kept))

    def fits_with(self, other: "Edit") -> bool:
        ours, theirs = self.replaced, other.replaced
        # A rule that reshapes a sentence has counted on the word beside it.
        margin = self.method == other.method and bool(self.kept or other.kept)
        apart = ours.stop + margin <= theirs.start or theirs.stop + margin <= ours.start
        return apart or self._holds(other) or other._holds(self)

    def _holds(self, other: "Edit") -> bool:
        inner = other.replaced
        return not other.opens and any(
            run.start <= inner.start and inner.stop <= run.stop and inner != self.replaced
            for run in self.kept
        )


class Version(NamedTuple):
    """One way to write a sentence."""

    text: str
    plain: str
    method: Method
    difference: float
    merit: float = 0.0


class _Piece(NamedTuple):
    gap: str
    text: str
    plain: str
    token: int | None
    """Its index in the sentence, unless it is new."""


def apply(sentence: Sentence, edits: Sequence[Edit]) -> Version:
    """Makes edits that all fit with each other, and puts capitals, `a` and `an` right."""
    outermost_first = sorted(edits, key=lambda edit: -len(edit.replaced))
    pieces = list(_written(sentence, range(len(sentence.tokens)), outermost_first))
    pieces = _with_capital(sentence, _with_articles(sentence, _with_gap(pieces, "")))
    pieces += [_Piece(token.gap, token.text, token.plain, None) for token in sentence.ending]
    plain = visible("".join(piece.gap + piece.plain for piece in pieces))
    return Version(
        "".join(piece.gap + piece.text for piece in pieces),
        plain,
        joint_method([edit.method for edit in edits]),
        difference(sentence.plain, plain),
        sum(edit.merit for edit in edits) / len(edits),
    )


def joint_method(methods: Sequence[Method]) -> Method:
    return methods[0] if len(set(methods)) == 1 else "hybrid"


def difference(original: str, reworded: str) -> float:
    return Levenshtein.normalized_distance(normal_words(original), normal_words(reworded))


def is_safe(sentence: Sentence, edit: Edit) -> bool:
    """Says whether the edit keeps each fixed token once, and moves only closed markup."""
    tokens = sentence.tokens
    uses = Counter(index for run in edit.kept for index in run)
    if any(tokens[index].is_fixed and uses[index] != 1 for index in edit.replaced):
        return False
    if not edit.parts and len(edit.replaced) == len(tokens):
        return False
    runs = ("".join(tokens[i].gap + tokens[i].text for i in run) for run in edit.kept)
    # A comment would swallow what came to stand after it on its line.
    ends_a_line = any(
        tokens[index].tag in ("MARK", "CODE") and set(following.gap) & {"\n", "\r"}
        for index, following in enumerate((tokens + sentence.ending)[1:])
        if index in edit.replaced
    )
    return not ends_a_line and all(map(_is_closed, runs))


def _is_closed(text: str) -> bool:
    """Says whether every bracket, element and paired mark that opens in the text closes in it."""
    marks = re.sub(r"<(/?)\w[^<>]*>", lambda tag: ")" if tag[1] else "(", text)
    marks = re.sub(r"(?<!\S)[*_/=+~]+(?=\S)|(?<=\()[*_]+", "(", marks)
    marks = re.sub(r"(?<=[^\s(])[*_/=+~]+(?!\w|\\)", ")", marks)
    depth = 0
    for mark in marks:
        depth += (mark in "([{“") - (mark in ")]}”")
        if depth < 0:
            return False
    return depth == 0 and marks.count('"') % 2 == 0


def _written(sentence: Sentence, run: range, edits: Sequence[Edit]) -> Iterator[_Piece]:
    index = run.start
    while index < run.stop:
        token = sentence.tokens[index]
        edit = next((edit for edit in edits if edit.replaced.start == index), None)
        if edit is None:
            yield _Piece(token.gap, token.text, token.plain, index)
            index += 1
        else:
            others = [other for other in edits if other is not edit]
            pieces = _replacement(sentence, edit, others)
            # Punctuation clings to the word before it, and a word does not.
            is_like = not pieces or (pieces[0].text in _CLINGING) == (token.word in _CLINGING)
            yield from _with_gap(pieces, token.gap) if is_like else pieces
            index = edit.replaced.stop


def _replacement(sentence: Sentence, edit: Edit, others: Sequence[Edit]) -> list[_Piece]:
    pieces: list[_Piece] = []
    for part in edit.parts:
        if isinstance(part, range):
            run = list(_written(sentence, part, others))
            pieces += run if run and run[0].text in _CLINGING else _with_gap(run, " ")
            continue
        gap = "" if part in _CLINGING and not sentence.is_tokenised else " "
        if part == "'s":
            part = "’s" if "’" in sentence.plain else part
            part = part[0] if pieces and pieces[-1].plain.endswith("s") else part
        pieces.append(_Piece(gap, part, part, None))
    return pieces


def _with_gap(pieces: list[_Piece], gap: str) -> list[_Piece]:
    return [piece._replace(gap=gap) for piece in pieces[:1]] + pieces[1:]


def _with_articles(sentence: Sentence, pieces: list[_Piece]) -> list[_Piece]:
    read = [index for index, piece in enumerate(pieces) if piece.plain]
    for here, following in pairwise(read):
        article, word = pieces[here], pieces[following]
        is_article = article.token is None or not sentence.tokens[article.token].is_name
        is_new = article.token is None or word.token is None
        if is_new and is_article and article.text.lower() in ("a", "an"):
            right = article.text[0] + indefinite_article(word.plain)[1:]
            pieces[here] = article._replace(text=right, plain=right)
    return pieces


def _with_capital(sentence: Sentence, pieces: list[_Piece]) -> list[_Piece]:
    """Moves the capital from the word that began the sentence to the word that now does."""
    tokens = sentence.tokens
    old = next((index for index, token in enumerate(tokens) if token.plain[:1].isalnum()), 0)
    if not tokens[old].plain[:1].isupper():
        return pieces
    waiting = True
    for index, piece in enumerate(pieces):
        token = None if piece.token is None else tokens[piece.token]
        is_word = piece.plain[:1].isalnum() and not (token and token.tag in OPAQUE)
        if is_word and not (token and token.is_name) and (waiting or piece.token == old):
            text = (piece.text[0].upper() if waiting else piece.text[0].lower()) + piece.text[1:]
            pieces[index] = piece._replace(text=text, plain=text)
        waiting = waiting and not is_word and (not token or token.tag not in OPAQUE - {"MARK"})
    return pieces
