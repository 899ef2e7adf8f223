"""Weighing the judge's scores against copied runs, to say where a sentence came from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.detect.context import JUDGE_FEATURES, Cases
from ownwords.detect.runs import Run

_MOSTLY_ONE_RUN = 0.6
_AS_CLOSE = 0.06
_SAME_PLACE = 24


class Choice(NamedTuple):
    """A place in the library that a sentence is borrowed from."""

    source: int
    first: int
    last: int
    """The library's sentences."""
    score: float
    judged: bool
    """Whether the judge found the sentence as a whole to be borrowed."""
    run: Run | None
    in_company: bool = False
    """Whether the sentences around it weighed in the judgement."""

    def follows(self, other: "Choice") -> bool:
        """Says whether this comes from the same place as another, in whatever order."""
        return self.source == other.source and abs(self.first - other.last) <= _SAME_PLACE


def is_plain_case(cases: Cases) -> NDArray[np.bool_]:
    """Finds near copies, and sentences that say all that another does in the same terms.

    The judge is shy of a short one that stands alone, but honest writing hardly ever looks so.
    """
    feature = dict(zip(JUDGE_FEATURES, cases.features.T, strict=True))
    trigrams, shared = feature["trigram_containment"], feature["shared_mass"]
    copied = (trigrams >= 0.5) & (np.rint(trigrams * feature["left_length"]) >= 5) & (shared >= 30)
    restated = (feature["least_aligned"] >= 0.8) & (feature["meaning"] >= 0.85) & (shared >= 38)
    plain: NDArray[np.bool_] = copied | restated
    return plain


def accepted_choices(
    evidence: NDArray[np.void],
    cases: Cases,
    scores: NDArray[np.float32],
    accepted: NDArray[np.bool_],
) -> dict[int, list[Choice]]:
    """Returns each sentence's best choice, and after it any as close in another source."""
    at = rows, _ = cases.rows[accepted], cases.places[accepted]
    scores, screened, originals = (
        scores[accepted],
        evidence["screened"][at],
        evidence["candidates"][at],
    )
    # Context speaks for a whole stretch of the source; the pair's own score picks the sentence.
    order = np.lexsort((originals, -(_log_odds(scores) + _log_odds(screened)), rows))
    columns = (
        rows,
        evidence["sources"][at],
        originals,
        scores,
        screened,
        evidence["similarities"][at],
    )
    choices: dict[int, list[Choice]] = {}
    closest: dict[int, float] = {}
    for row, source, original, score, alone, similarity in zip(
        *(column[order].tolist() for column in columns), strict=True
    ):
        earlier = choices.setdefault(row, [])
        as_close = similarity >= closest.setdefault(row, similarity) - _AS_CLOSE
        if as_close and all(choice.source != source for choice in earlier):
            earlier.append(
                Choice(source, original, original, round(score, 3), True, None, alone < 0.5)
            )
    return choices


def with_run(choices: list[Choice], run: Run, sentence_length: int) -> list[Choice]:
    """Adds what a copied run shows, which is surer than any score."""
    source, first, last = run.source, run.first_original, run.last_original
    same_place = [c for c in choices if c.source == source and first - 1 <= c.first <= last + 1]
    if choices and not same_place and run.length < _MOSTLY_ONE_RUN * sentence_length:
        return choices
    if same_place:
        first, last = min(first, same_place[0].first), max(last, same_place[0].last)
    copied = Choice(source, first, last, 1.0, bool(same_place), run)
    return [copied, *(choice for choice in choices if same_place and choice.source != source)]


def _log_odds(probabilities: NDArray[np.float32]) -> NDArray[np.float64]:
    bounded = probabilities.astype(np.float64).clip(1e-7, 1 - 1e-7)
    odds: NDArray[np.float64] = np.log(bounded / (1 - bounded))
    return odds
