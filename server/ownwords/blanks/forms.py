"""The forms among which a blank such as `___(go)` chooses."""

from ownwords.blanks.small.vocabulary import Vocabulary
from ownwords.text.words import is_tamil, normalise, stem

MAX_TAMIL_FORMS = 16
_ENDINGS_THAT_CHANGE = "ு்"


def forms_of(phrase: str, vocabulary: Vocabulary) -> list[str]:
    """Returns the phrase, then the phrase with one word inflected: `give up`, `gave up`."""
    if is_tamil(phrase):
        *rest, last = phrase.split()
        return [" ".join([*rest, form]) for form in _tamil_forms(last, vocabulary)]
    # Its tables take a while to load, and few blanks need them.
    from ownwords.text.inflection import all_forms

    first, *rest = phrase.removeprefix("to ").split()
    return list(dict.fromkeys([phrase, *(" ".join([form, *rest]) for form in all_forms(first))]))


def _tamil_forms(word: str, vocabulary: Vocabulary) -> list[str]:
    """Tamil inflects by suffixes, so its forms are the known words that grow from the root."""
    root = word.removesuffix("ம்").rstrip(_ENDINGS_THAT_CHANGE) or word
    stems = {stem(normalise(word)), root, word}
    grown = vocabulary.words_like(root)
    # A short root also starts unrelated words, which the stemmer tells apart.
    related = [form for form in grown if len(root) > 4 or stem(normalise(form)) in stems]
    return list(dict.fromkeys([word, *related]))[:MAX_TAMIL_FORMS]
