"""What filling a blank gives."""

from dataclasses import dataclass

from ownwords.text.document import Span

UNSURE_MARGIN = 0.2
"""A call is close when the best candidate's probability leads the next by less than this."""


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    """The word, with a capital if its place needs one."""
    probability: float


@dataclass(frozen=True, slots=True)
class Suggestion(Candidate):
    """A candidate for a blank in a document, with the edit that puts it there."""

    span: Span
    """The blank's span. It starts at the `a` or `an` before the blank if that has to change."""
    replacement: str


def is_close_call(probabilities: list[float]) -> bool:
    """Takes the probabilities of the candidates, best first."""
    best, second = [*probabilities, 0.0, 0.0][:2]
    return best - second < UNSURE_MARGIN
