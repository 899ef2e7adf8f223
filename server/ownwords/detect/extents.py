"""Which words of a borrowed sentence, and of its source, the borrowing covers."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ownwords.detect.choices import Choice

_SHORTEST_BLOCK = 3
_NEARLY_ALL = 0.8
_FEWEST_COPIED_WORDS = 6
_SHORTEST_COPIED_PART = 9
_LOOSE_WORDS = 2  # An edge with no more than this many other words counts as part of the copy.
_REWORDED_SHARE = 0.35
_MERGED_SHARE = 0.2


class Wording(NamedTuple):
    """A sentence's words, or several sentences', as the lexicon encodes them."""

    forms: list[int]
    stems: list[int]
    weights: list[float]

    def part(self, words: range) -> "Wording":
        chosen = slice(words.start, words.stop)
        return Wording(self.forms[chosen], self.stems[chosen], self.weights[chosen])


class Extent(NamedTuple):
    """Word numbers, in the draft's sentence and in the source's sentences around the original."""

    ours: range
    theirs: range
    verbatim: bool


class _Block(NamedTuple):
    ours: int
    theirs: int
    length: int


def borrowed_extent(
    ours: Wording, theirs: Wording, starts: Sequence[int], choice: Choice
) -> Extent:
    """`theirs` is the chosen sentences and one each side, which begin at `starts`."""
    whole = range(len(ours.forms))
    chosen = range(starts[1], starts[-2])
    for blocks in _copied_blocks(ours, theirs, chosen, choice):
        copied = range(blocks[0].ours, blocks[-1].ours + blocks[-1].length)
        origin = range(blocks[0].theirs, blocks[-1].theirs + blocks[-1].length)
        if not (choice.judged and _rest_is_reworded(ours, theirs, copied, origin)):
            return Extent(_widened(copied, (0, len(whole))), _widened(origin, starts), True)
    return Extent(whole, _merged_sentences(ours, theirs, starts), False)


def _copied_blocks(
    ours: Wording, theirs: Wording, chosen: range, choice: Choice
) -> list[list[_Block]]:
    """Returns ways to see the sentence as a copy: with small changes, or by one run alone."""
    ways = []
    blocks = max(
        (_blocks(ours.forms, theirs.forms, part) for part in (chosen, range(len(theirs.forms)))),
        key=lambda found: sum(block.length for block in found),
    )
    if blocks:
        covered = sum(block.length for block in blocks)
        width = blocks[-1].ours + blocks[-1].length - blocks[0].ours
        if covered >= max(_NEARLY_ALL * width, min(_FEWEST_COPIED_WORDS, len(ours.forms))):
            ways.append(blocks)
    if run := choice.run:
        wanted = ours.forms[run.first_word : run.first_word + run.length]
        place = next(at for at in chosen if theirs.forms[at : at + run.length] == wanted)
        ways.append([_Block(run.first_word, place, run.length)])
    return ways


def _blocks(ours: list[int], theirs: list[int], part: range) -> list[_Block]:
    steps = Indel.opcodes(ours, theirs[part.start : part.stop]).as_matching_blocks()
    return [
        _Block(step.a, step.b + part.start, step.size)
        for step in steps
        if step.size >= min(_SHORTEST_BLOCK, len(ours))
    ]


def _rest_is_reworded(ours: Wording, theirs: Wording, copied: range, origin: range) -> bool:
    """Tells a sentence that keeps one of the source's phrases from one that holds a copied part."""
    if len(copied) >= _NEARLY_ALL * len(ours.forms):
        return False
    rest = [word for word in range(len(ours.forms)) if word not in copied]
    their_rest = {*theirs.stems[: origin.start], *theirs.stems[origin.stop :]}
    shared = sum(ours.weights[word] for word in rest if ours.stems[word] in their_rest)
    is_a_phrase = len(copied) < _SHORTEST_COPIED_PART
    return is_a_phrase or shared >= _REWORDED_SHARE * sum(ours.weights[word] for word in rest)


def _widened(words: range, edges: Sequence[int]) -> range:
    """Moves each end out to the edge of its sentence, if that is near."""
    start = max(edge for edge in edges if edge <= words.start)
    stop = min(edge for edge in edges if edge >= words.stop)
    return range(
        start if words.start - start <= _LOOSE_WORDS else words.start,
        stop if stop - words.stop <= _LOOSE_WORDS else words.stop,
    )


def _merged_sentences(ours: Wording, theirs: Wording, starts: Sequence[int]) -> range:
    """Takes in a sentence beside the original, if much of the draft's comes only from there."""
    explained = set(theirs.stems[starts[1] : starts[-2]])

    def contributes(start: int, stop: int) -> bool:
        offered = set(theirs.stems[start:stop]) - explained
        taken = sum(w for stem, w in zip(ours.stems, ours.weights, strict=True) if stem in offered)
        return taken >= _MERGED_SHARE * sum(ours.weights)

    return range(
        starts[0] if contributes(starts[0], starts[1]) else starts[1],
        starts[-1] if contributes(starts[-2], starts[-1]) else starts[-2],
    )
