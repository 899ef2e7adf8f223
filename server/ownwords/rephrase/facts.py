"""What no rewording may change, whichever method or rule made it."""

from collections import Counter

from ownwords.detect.grammar.parsing import parse
from ownwords.rephrase.edits import Version
from ownwords.rephrase.sentence import Sentence
from ownwords.rephrase.synonym_table import is_common_word
from ownwords.text.words import normal_words, normalise, words


class Facts:
    """The names, numbers and negations of a sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._names = Counter(
            word for token in sentence.tokens if token.is_name for word in words(token.plain)
        )
        self._known = set(normal_words(sentence.plain))
        self._numbers_and_negations = _numbers_and_negations(sentence.plain)

    def are_kept_by(self, version: Version) -> bool:
        written = words(version.plain)
        # The first word may have gained its capital by coming first.
        present = Counter([*written, *(word.lower() for word in written[:1] if not word.islower())])
        new_names = [
            word
            for position, word in enumerate(written)
            if normalise(word) not in self._known and not word.islower()
            if position or not is_common_word(word.lower())
        ]
        return (
            self._names <= present
            and not new_names
            and _numbers_and_negations(version.plain) == self._numbers_and_negations
        )


def _numbers_and_negations(text: str) -> Counter[str]:
    parsed = parse(text).words
    # "One" is more often a pronoun, as in "one of the best".
    numbers = [word.key for word in parsed if word.tag == "NUM" and word.form != "one"]
    return Counter(numbers + ["not" for word in parsed if word.negates])
