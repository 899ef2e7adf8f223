"""The training pairs of the shipped Tamil vote: news pairs, and edits of those and of prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from ownwords.detect.grammar.tamil import VIRAMA, analyse_word, split_case
from ownwords.detect.grammar.tamil_words import OPPOSITES, SYNONYMS
from ownwords.detect.meaning.pair_files import Pair
from ownwords_train.running_text import sentences_of, tamil_paragraphs
from ownwords_train.votes.public import tamil_news_pairs

Words = list[str]

_PERSON = "(?:ார்கள்|ார்|ான்|ாள்|ேன்|ோம்|னர்|து)$"
_NEGATIVES = [
    (re.compile(pattern), negative)
    for pattern, negative in (
        (f"ப்பட்ட{_PERSON}", "ப்படவில்லை"),
        (f"(?:த்த|க்கிற|க்கின்ற)(?:ுள்ள)?{_PERSON}", "க்கவில்லை"),
        (f"செய்த(?:ுள்ள)?{_PERSON}", "செய்யவில்லை"),
        (f"^வந்த{_PERSON}", "வரவில்லை"),
        (f"^இருந்த{_PERSON}|^உள்ள{_PERSON}|^உண்டு", "இல்லை"),
        (f"(?:ின|ிய|ியுள்ள|ுகிற){_PERSON}", "வில்லை"),
        ("^வேண்டும்$", "வேண்டாம்"),
    )
]


def tamil_pairs(data: Path) -> list[Pair]:
    random = Random(0)
    news = tamil_news_pairs(data)
    prose = [
        words
        for paragraph in islice(tamil_paragraphs(data), 0, None, 6)
        for sentence in sentences_of(paragraph)
        if 3 <= len(words := re.findall(r"[\u0b80-\u0bff]+|\d+", sentence)) <= 9
    ]
    same = [(pair.first.split(), pair.second.split()) for pair in news if pair.label]
    same += [(words, _scrambled(words, random)) for words in random.sample(prose, 250)]
    same += [(words, words) for words in random.sample(prose, 50)]
    short = [words for words in prose if len(words) < 7]
    for edit, count in ((_with_synonym, 150), (_passive, 60)):
        edited = ((words, edit(words)) for words in random.sample(short, len(short)))
        same += islice(((a, b) for a, b in edited if b), count)
    neighbours = random.sample(list(pairwise(prose)), 150)
    neighbours += [(one[-1:], other[-2:]) for one, other in neighbours[:15]]
    return [
        *news,
        *(_pair(*both, True) for both in same[sum(bool(pair.label) for pair in news) :]),
        *(_pair(*both, False) for both in neighbours),
        *_changed_meaning(same, prose, random),
    ]


def _changed_meaning(
    same: Sequence[tuple[Words, Words]], prose: Sequence[Words], random: Random
) -> Iterator[Pair]:
    for edit in (_negated, _renumbered, _opposed, _swapped):
        copies = [(words, words) for words in prose] + [(first, first) for first, _ in same]
        for originals, count in ((same, 35), (copies, 65)):
            edited = ((a, edit(b)) for a, b in random.sample(originals, len(originals)))
            yield from islice((_pair(a, b, False) for a, b in edited if b), count)


def _scrambled(words: Words, random: Random) -> Words:
    """Word order is free before the verb, so a word with a case may lead."""
    cased = [n for n, word in enumerate(words[:-1]) if n and _case(word) not in ("", "nominative")]
    place = random.choice(cased) + 1 if cased else 0
    return [*words[1:place], *words[: bool(place)], *words[place:]]


def _negated(words: Words) -> Words | None:
    place = max(place for place, word in enumerate(words) if word[0].isalnum())
    verb = analyse_word(words[place])
    for pattern, negative in _NEGATIVES if verb and verb.tag == "VM" else ():
        if pattern.search(words[place]):
            return [*words[:place], pattern.sub(negative, words[place]), *words[place + 1 :]]
    return None


def _renumbered(words: Words) -> Words | None:
    spelled = {"இரண்டு": "மூன்று", "மூன்று": "ஐந்து", "நான்கு": "ஏழு", "பத்து": "நான்கு"}
    for place, word in enumerate(words):
        if other := str(int(word) + 3) if word.isdecimal() else spelled.get(word):
            return [*words[:place], other, *words[place + 1 :]]
    return None


def _opposed(words: Words) -> Words | None:
    for one, other in (*OPPOSITES, *(pair[::-1] for pair in OPPOSITES)):
        if edited := _restarted(words, one.split()[0], other.split()[0]):
            return edited
    return None


def _with_synonym(words: Words) -> Words | None:
    for starts in map(str.split, SYNONYMS):
        for start, other in zip(starts, starts[1:] + starts[:1], strict=True):
            if edited := _restarted(words, start, other):
                return edited
    return None


def _restarted(words: Words, start: str, other: str) -> Words | None:
    for place, word in enumerate(words):
        if word.startswith(start):
            return [*words[:place], other + word[len(start) :], *words[place + 1 :]]
    return None


def _passive(words: Words) -> Words | None:
    verb, count = re.subn(f"த்த{_PERSON}", "க்கப்பட்டது", words[-1])
    if not count or not (swapped := _swapped(words)):
        return None
    agent = _accusative(words[0])
    return [agent[:-1] + "ால்" if word == agent else word for word in [*swapped[:-1], verb]]


def _swapped(words: Words) -> Words | None:
    """Makes the opening subject the object, and the object the subject."""
    cases = [_case(word) for word in words]
    if cases[0] != "nominative" or "accusative" not in cases[1:4] or len(words) > 6:
        return None
    place = cases.index("accusative")
    subject = split_case(re.sub("(?<=ை)[கசதப]்$", "", words[place]))[0]
    return [subject, *words[1:place], _accusative(words[0]), *words[place + 1 :]]


def _accusative(noun: str) -> str:
    if irregular := {"நான்": "என்னை", "நீ": "உன்னை", "நாம்": "நம்மை"}.get(noun):
        return irregular
    if noun.endswith("ம்"):
        return noun[:-2] + "த்தை"
    if noun.endswith((VIRAMA, "ு")):
        return noun[:-1] + "ை"
    return noun + ("யை" if noun[-1] in "ிீை" else "வை")


def _case(text: str) -> str:
    word = analyse_word(text, text.endswith(("ைக்", "ைச்", "ைத்", "ைப்")))
    return word.case if word else ""


def _pair(first: Words, second: Words, label: bool) -> Pair:
    return Pair(" ".join(first), " ".join(second), label)
