"""Puts edits together into versions of a sentence that are about as far from it as was asked."""

from collections.abc import Iterator, Sequence
from itertools import product

from ownwords.rephrase.company import is_content_word
from ownwords.rephrase.edits import Edit, Version, apply
from ownwords.rephrase.sentence import Sentence
from ownwords.text.words import stem

_MOST_MOVES = 3
_MOST_SINGLE_EDITS = 4


def draft_versions(sentence: Sentence, edits: Sequence[Edit], degree: float) -> list[Version]:
    """Returns versions with and without each change of order, and with other choices of word."""
    ranked = sorted(edits, key=lambda edit: -edit.merit)
    moves = [edit for edit in ranked if edit.moves]
    swaps = [edit for edit in ranked if not edit.moves]
    openings = [*([move] for move in moves[:_MOST_MOVES]), []]
    orders = [
        first + rest + moves for first, rest in product(openings, (swaps, _second_choices(swaps)))
    ]
    versions = [version for order in orders for version in _growing(sentence, order, degree)[-2:]]
    versions += [apply(sentence, [edit]) for edit in ranked[:_MOST_SINGLE_EDITS]]
    return list({version.text: version for version in versions if version.difference}.values())


def _second_choices(edits: list[Edit]) -> list[Edit]:
    """Puts the best edit for each place after the others for it."""
    best = {edit.replaced: edit for edit in reversed(edits)}
    return sorted(edits, key=lambda edit: best[edit.replaced] is edit)


def _growing(sentence: Sentence, order: Sequence[Edit], wanted: float) -> list[Version]:
    """Adds one edit after another, until the sentence has changed enough."""
    versions: list[Version] = []
    chosen: list[Edit] = []
    for edit in order:
        if all(edit is not other and edit.fits_with(other) for other in chosen):
            if _repeats_a_word(sentence, edit, chosen):
                continue
            chosen.append(edit)
            versions.append(apply(sentence, chosen))
            if versions[-1].difference >= wanted:
                break
    return versions


def _repeats_a_word(sentence: Sentence, edit: Edit, chosen: Sequence[Edit]) -> bool:
    """Says whether the edit brings in a word that the sentence has elsewhere, in another role."""
    elsewhere = [
        token.word for index, token in enumerate(sentence.tokens) if index not in edit.replaced
    ]
    elsewhere += [word for other in chosen for word in other.new_words]
    return not set(_stems(edit.new_words)).isdisjoint(_stems(elsewhere))


def _stems(words: Sequence[str]) -> Iterator[str]:
    return (stem(word) for word in words if is_content_word(word))
