"""Which language a text is in, as far as the detector needs to know."""

from collections.abc import Sequence

from ownwords.text.words import Language, is_tamil, words

_SAMPLED_SENTENCES = 40
_ENOUGH_WORDS = 25
# Words that are common in English and rare in its neighbours.
_ENGLISH = frozenset(
    """the and of to that with this from are were which have has it its be by for not but they
    their we you at or been can would""".split()  # noqa: SIM905
)

LANGUAGE_NAMES: dict[Language, str] = {
    "en": "English",
    "ta": "Tamil",
    "other": "a language other than English or Tamil",
}


def language_of(sentences: Sequence[str]) -> Language:
    step = len(sentences) // _SAMPLED_SENTENCES + 1
    sample = words(" ".join(sentences[::step]).lower())
    foreign = [word for word in sample if not word.isascii()]
    if 3 * sum(map(is_tamil, foreign)) > len(sample):
        return "ta"
    english = sum(word in _ENGLISH for word in sample)
    too_short_to_tell = len(sample) < _ENOUGH_WORDS and not foreign
    return "en" if too_short_to_tell or 16 * english >= len(sample) else "other"
