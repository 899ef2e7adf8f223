"""The wording that a sentence shares with its original, for picking out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ownwords.text.document import Span
from ownwords.text.words import normalise, stem, word_spans

_SHORTEST_TELLING_WORD = 4


def shared_spans(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """Returns the shared stretches of each text. A short word counts only beside another."""
    spans = [word_spans(text, Span(0, len(text))) for text in (first, second)]
    first_stems, second_stems = (
        [stem(normalise(text[start:end])) for start, end in words]
        for text, words in zip((first, second), spans, strict=True)
    )
    return (
        _stretches(spans[0], _shared(first_stems, second_stems)),
        _stretches(spans[1], _shared(second_stems, first_stems)),
    )


def cut_at(
    text: str, shared: Sequence[Span], within: Span | None = None
) -> Iterator[tuple[str, bool]]:
    """Yields the pieces of a text, or of a part of it, each with whether it is shared."""
    first, last = within or (0, len(text))
    edges = [first, *(min(max(edge, first), last) for span in shared for edge in span), last]
    for index, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield text[start:end], index % 2 == 1


def _shared(own: list[str], other: list[str]) -> list[bool]:
    other_words, other_pairs = set(other), set(pairwise(other))
    shared = [len(word) >= _SHORTEST_TELLING_WORD and word in other_words for word in own]
    for index, pair in enumerate(pairwise(own)):
        if pair in other_pairs:
            shared[index] = shared[index + 1] = True
    return shared


def _stretches(words: list[Span], shared: list[bool]) -> list[Span]:
    stretches: list[Span] = []
    for index, word in enumerate(words):
        if shared[index]:
            continues = index > 0 and shared[index - 1]
            stretches.append(Span(stretches.pop().start, word.end) if continues else word)
    return stretches
