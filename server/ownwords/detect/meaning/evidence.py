"""What two sentences share and where they differ, in plain words."""

from collections.abc import Iterable, Iterator

from ownwords.detect.features.comparison import NO_PARTNER, Comparison, Side, Substitution
from ownwords.detect.features.semantic import (
    lone_names,
    pair_class,
    unshared_words,
)
from ownwords.detect.features.sentence import Sentence
from ownwords.detect.grammar.structure import Word
from ownwords.detect.grammar.thesaurus import Relation

_MOST_LISTED = 6
_LIKE = 0.6
_FEELINGS = {-1: "negative", 0: "neutral", 1: "positive"}


def evidence(pair: Comparison) -> list[str]:
    """Speaks of the first and second sentence in the order that they were given."""
    first, second = pair.sides[::-1] if pair.is_reversed else pair.sides
    lines = [*_conflicts(pair, first, second), *_agreements(pair)]
    for name, side in (("first", first), ("second", second)):
        if alone := _unmatched(side):
            lines.append(f"Only in the {name}: {_quoted(alone)}.")
    return [*lines, _topic_and_sentiment(pair, first.sentence, second.sentence)]


def _conflicts(pair: Comparison, first: Side, second: Side) -> Iterator[str]:
    if pair.swap:
        one, other = (_phrase(pair.short, phrase) for phrase in pair.swap)
        yield f"“{one}” and “{other}” have swapped roles."
    if opposites := _substituted(pair, pair.opposites):
        yield f"Opposite words: {opposites}."
    if pair.negation_differs:
        name, side = ("first", first) if len(first.sentence.negations) % 2 else ("second", second)
        words = [side.sentence.words[place] for place in side.sentence.negations]
        yield f"Only the {name} is negated: {_quoted(words)}."
    for kind, ours, theirs in (
        ("numbers", unshared_words(first, "NUM"), unshared_words(second, "NUM")),
        ("names", lone_names(first, second.sentence), lone_names(second, first.sentence)),
    ):
        if ours and theirs:
            yield f"The {kind} differ: {_quoted(ours)} against {_quoted(theirs)}."


def _agreements(pair: Comparison) -> Iterator[str]:
    short = pair.short
    keys = [
        {w.key for w, weight in zip(s.words, s.weights, strict=True) if weight}
        for s in (short, pair.long)
    ]
    if total := len(keys[0] | keys[1]):
        yield f"They share {len(keys[0] & keys[1])} of their {total} content words."
    runs = [range(start, start + length) for start, _, length in pair.runs if length >= 3]
    if phrases := [f"“{_phrase(short, run)}”" for run in runs]:
        yield f"Shared phrases: {_listed(phrases)}."
    if pair.reversal:
        yield f"Opposites undone by a negation or a swap: {_substituted(pair, [pair.reversal])}."
    alike = [link for link in pair.substitutions if link.closeness >= _LIKE]
    unlike = [link for link in pair.substitutions if link.closeness < _LIKE]
    if text := _substituted(pair, alike):
        yield f"Words of like meaning: {text}."
    if text := _substituted(pair, [s for s in unlike if s.relation is not Relation.OPPOSITE]):
        yield f"Other words replaced: {text}."


def _topic_and_sentiment(pair: Comparison, first: Sentence, second: Sentence) -> str:
    same_topic, same_sentiment = pair_class(pair)
    topic = "Same topic" if same_topic else "Different topics"
    if same_sentiment:
        return f"{topic}, same sentiment ({_FEELINGS[first.feeling]})."
    return (
        f"{topic}, different sentiment ({_FEELINGS[first.feeling]}, {_FEELINGS[second.feeling]})."
    )


def _unmatched(side: Side) -> list[Word]:
    sentence = side.sentence
    return [
        sentence.words[place]
        for place in side.unshared
        if sentence.weights[place] and side.partners[place] == NO_PARTNER
    ]


def _substituted(pair: Comparison, links: Iterable[Substitution]) -> str:
    texts = [
        (pair.short.words[s.short].text, pair.long.words[s.long].text)
        for s in sorted(links, key=lambda s: s.short)
    ]
    return _listed(
        ["“{}” and “{}”".format(*(t[::-1] if pair.is_reversed else t)) for t in texts], "; "
    )


def _phrase(sentence: Sentence, places: range) -> str:
    return " ".join(sentence.words[place].text for place in places)


def _quoted(words: Iterable[Word]) -> str:
    return _listed([f"“{text}”" for text in dict.fromkeys(word.text for word in words)])


def _listed(items: list[str], separator: str = ", ") -> str:
    more = f" and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return separator.join(items[:_MOST_LISTED]) + more
