"""The `neural` method: a model's sentences, with the writer's markup put back into them."""

import re
from collections.abc import Callable

from ownwords.detect.grammar.parsing import parse
from ownwords.detect.grammar.structure import CONTENT_TAGS, Word
from ownwords.detect.grammar.thesaurus import Relation, relation, senses_of
from ownwords.rephrase.edits import Version, difference
from ownwords.rephrase.sentence import OPAQUE, Sentence, Token
from ownwords.text.words import visible

_LENGTH_RATIO = 1.35
"""A version that is this much shorter has lost something, and one this much longer has added."""
_MERIT = -0.5
_RELATED = (Relation.SYNONYM, Relation.KINDRED)
# Small words that a model changes lightly, though each changes what is claimed.
_TELLING = frozenset(
    """above after against all before below between can could few if may might most must only over
    should since some under unless until will would""".split()  # noqa: SIM905
)


def generated_versions(
    sentence: Sentence, degree: float, generate: Callable[[str, float], list[str]]
) -> list[Version]:
    """Returns nothing if markup is attached to a word, since the word may not survive."""
    if not sentence.is_whole or any(token.tag == "MARK" for token in sentence.tokens):
        return []
    hidden: dict[str, Token] = {}
    shown = ""
    for token in sentence.tokens:
        name = token.plain
        if token.tag in OPAQUE:
            name = f"[{len(hidden) + 71}]" if token.tag == "CITE" else f"X{len(hidden) + 71}"
            hidden[name] = token
        shown += (token.gap and " ") + name
    texts = dict.fromkeys(text.strip().rstrip(". ") for text in generate(f"{shown}.", degree))
    return [_restored(sentence, text, hidden) for text in texts if _is_usable(shown, text, hidden)]


def _is_usable(shown: str, text: str, hidden: dict[str, Token]) -> bool:
    # A sign that the writer did not type could be markup, or begin a second sentence.
    signs = set(re.findall(r"[^\w\s,'-]|_", text))
    return (
        len(shown) / _LENGTH_RATIO <= len(text) <= len(shown) * _LENGTH_RATIO
        and all(text.count(sign) <= shown.count(sign) for sign in signs)
        and all(text.count(name) == 1 for name in hidden)
        and _keeps_the_details(parse(shown).words, parse(text).words)
    )


def _keeps_the_details(old: list[Word], new: list[Word]) -> bool:
    """Models drop and invent details. Each word that goes or comes needs a related one opposite."""
    if (
        len({frozenset(_TELLING.intersection(word.form for word in side)) for side in (old, new)})
        > 1
    ):
        return False
    lost, gained = _only_in(old, new), _only_in(new, old)
    return all(
        any(relation(senses_of(word), senses_of(other)) in _RELATED for other in others)
        for changed, others in ((lost, gained), (gained, lost))
        for word in changed
    )


def _only_in(ours: list[Word], theirs: list[Word]) -> list[Word]:
    keys = {word.key for word in theirs}
    return [word for word in ours if word.tag in CONTENT_TAGS and word.key not in keys]


def _restored(sentence: Sentence, text: str, hidden: dict[str, Token]) -> Version:
    if sentence.plain[:1].isupper():
        text = text[0].upper() + text[1:]
    pieces = re.split(r"(\[\d+\]|X\d+)", text)
    typed = "".join(hidden[piece].text if piece in hidden else piece for piece in pieces)
    plain = "".join(hidden[piece].plain if piece in hidden else piece for piece in pieces)
    typed += "".join(token.gap + token.text for token in sentence.ending)
    plain = visible(plain + "".join(token.gap + token.plain for token in sentence.ending))
    return Version(typed, plain, "neural", difference(sentence.plain, plain), _MERIT)
