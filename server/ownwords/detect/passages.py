"""Joining borrowed sentences into passages."""

from collections.abc import Sequence

from ownwords.detect.choices import Choice

_LONGEST_GAP = 4
_SHORT_SENTENCE = 30  # Characters: too few to be judged, or to break a passage.


def passage_numbers(chosen: Sequence[tuple[int, Choice]], sentences: Sequence[str]) -> list[int]:
    """Takes the number and choice of each borrowed sentence, in order."""
    numbers = [0] * len(chosen)
    for index in range(1, len(chosen)):
        (earlier_row, earlier), (row, choice) = chosen[index - 1], chosen[index]
        joined = choice.follows(earlier) and _is_unbroken(
            sentences[earlier_row + 1 : row], choice.first - earlier.last - 1
        )
        numbers[index] = numbers[index - 1] + (not joined)
    return numbers


def _is_unbroken(between: Sequence[str], skipped_in_source: int) -> bool:
    """Unmarked sentences break a passage, unless the source has as many in their place."""
    gap = sum(len(sentence) > _SHORT_SENTENCE for sentence in between)
    return gap == 0 or (gap <= _LONGEST_GAP and gap <= skipped_in_source <= len(between) + 2)
