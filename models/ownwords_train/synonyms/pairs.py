"""Reworded sentences for training the detector, so that it knows our own rewordings."""

from collections.abc import Iterable, Iterator
from random import Random

from ownwords.rephrase.drafting import draft_versions
from ownwords.rephrase.rule_files import load_rules
from ownwords.rephrase.sentence import read_sentence
from ownwords.rephrase.synonyms import synonym_edits
from ownwords.rephrase.templates import template_edits
from ownwords.text.document import Document, Span


def reworded_pairs(
    sentences: Iterable[str], degree: float = 1.0, seed: int = 0
) -> Iterator[tuple[str, str]]:
    """Yields each English sentence that can be reworded, with one of its farthest rewordings.

    The paraphrase judge is not asked, since what it would refuse is borrowed all the same.
    """
    rules = load_rules()
    random = Random(seed)
    for text in filter(None, map(str.strip, sentences)):
        sentence = read_sentence(Document("text", text, text), Span(0, len(text)))
        edits = template_edits(sentence, rules) + synonym_edits(sentence)
        if versions := draft_versions(sentence, edits, degree):
            farthest = sorted(versions, key=lambda version: -version.difference)[:2]
            yield text, random.choice(farthest).text
