"""Which edits read well where they stand, and which versions are offered, in what order."""

from collections.abc import Sequence
from dataclasses import replace

from ownwords.blanks.fluency import fluency, option_scores
from ownwords.detect.meaning.vote import THRESHOLD, Vote
from ownwords.rephrase.edits import Edit, Version
from ownwords.rephrase.facts import Facts
from ownwords.rephrase.sentence import Sentence, Token

_CONTEXT_WEIGHT = 0.1
"""The merit that a synonym loses for each unit of log-probability below the original word."""
_MEANING_WEIGHT, _FLUENCY_WEIGHT, _MERIT_WEIGHT = 0.3, 0.1, 0.15
_OVERSHOOT = 0.3
"""Changing more than was asked costs this share of what changing less does."""


def in_context(sentence: Sentence, edits: Sequence[Edit]) -> list[Edit]:
    """Adds to each synonym's merit how well the blank-filling models think that it fits."""
    scored = []
    for place in dict.fromkeys(edit.replaced for edit in edits):
        rivals = [edit for edit in edits if edit.replaced == place]
        tokens = sentence.tokens + sentence.ending
        word = tokens[place.start]
        options = [word.word, *(" ".join(edit.new_words) for edit in rivals)]
        left, right = _plain(tokens[: place.start]) + word.gap, _plain(tokens[place.stop :])
        own, *scores = option_scores(left, options, right).tolist()
        scored += [
            replace(edit, merit=edit.merit + _CONTEXT_WEIGHT * min(score - own, 0))
            for edit, score in zip(rivals, scores, strict=True)
        ]
    return scored


def best_first(
    sentence: Sentence, versions: Sequence[Version], vote: Vote, degree: float | None
) -> list[Version]:
    """Drops what loses a fact or fails the paraphrase judge. With no degree, merit alone counts."""
    facts = Facts(sentence)
    kept = [version for version in versions if version.difference and facts.are_kept_by(version)]
    if not kept:
        return []
    meanings = vote.probabilities([(sentence.plain, version.plain) for version in kept]).tolist()
    fluencies = fluency([version.plain for version in kept]).tolist()
    scores = {
        version: version.merit if degree is None else _score(version, meaning, ease, degree)
        for version, meaning, ease in zip(kept, meanings, fluencies, strict=True)
        if meaning >= THRESHOLD
    }
    return sorted(scores, key=lambda version: -scores[version])


def _score(version: Version, meaning: float, ease: float, degree: float) -> float:
    excess = version.difference - degree
    distance = max(-excess, _OVERSHOOT * excess)
    quality = _MEANING_WEIGHT * meaning + _FLUENCY_WEIGHT * ease + _MERIT_WEIGHT * version.merit
    return quality - distance


def _plain(tokens: Sequence[Token]) -> str:
    return "".join(token.gap + token.plain for token in tokens)
