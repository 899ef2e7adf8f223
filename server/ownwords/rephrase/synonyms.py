"""The `synonyms` method: one word for another, inflected to match and ranked in context."""

from collections.abc import Iterator
from math import log

from ownwords.rephrase.company import company_of
from ownwords.rephrase.edits import Edit
from ownwords.rephrase.frames import frame_of
from ownwords.rephrase.sentence import Sentence, Token
from ownwords.rephrase.synonym_table import Entry, Sense, is_common_word, look_up
from ownwords.runtime.lexicon import encode
from ownwords.text.inflection import inflect
from ownwords.text.inflection import lemma as lemma_of

_PARTS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_BASE_FORMS = ("NN", "VB", "VBP", "JJ", "RB")
_GRADERS = ("more", "most", "less", "least")
_SHORTEST_GRADED = 7
"""A shorter adjective takes -er and -est, and not "more" and "most"."""

_LATER_CHOICE = -0.3
_UNPROVEN, _UNREVIEWED = -0.8, -1.5
_CONTEXT_WEIGHT = 14.0
"""How much the likeness of a sense to its sentence counts, against the log of its frequency."""
_SENSE_MARGIN = 0.5


def synonym_edits(sentence: Sentence) -> list[Edit]:
    """Returns the reviewed synonyms, which are safe to use without the writer's choosing each."""
    lemmas = [token.lemma for token in sentence.tokens]
    return [
        edit
        for index, token in enumerate(sentence.tokens)
        # A noun that comes twice is one thing, and two names would make it two.
        if not token.is_fixed and not (token.tag[:2] == "NN" and lemmas.count(token.lemma) > 1)
        if (entry := _entry(token))
        for edit in _edits(sentence, index, _reviewed(sentence, index, entry))
    ]


def word_edits(sentence: Sentence, index: int) -> list[Edit]:
    """Returns all that may stand for a word that the writer asks about, in its sense here."""
    entry = None if sentence.tokens[index].is_name else _entry(sentence.tokens[index])
    if entry is None:
        return []
    merits = _reviewed(sentence, index, entry)
    if merits or _company(sentence, index).isdisjoint(entry.collocates):
        frame = frame_of(sentence.tokens, index)
        likely = _likely_senses(sentence, index, entry.senses)
        other_senses = {word for sense in entry.senses for word in sense.synonyms}
        other_senses -= {word for sense in likely for word in sense.synonyms}
        for synonym in entry.reviewed:
            if frame in synonym.frames and synonym.text not in other_senses:
                merits.setdefault(synonym.text, _UNPROVEN)
        reviewed = {synonym.text for synonym in entry.reviewed}
        for sense in likely:
            for word, frames in sense.synonyms.items():
                if frame in frames and word not in reviewed:
                    merits.setdefault(word, _UNREVIEWED)
    return list(_edits(sentence, index, merits))


def _entry(token: Token) -> Entry | None:
    part = _PARTS.get(token.tag[:2])
    # A base form that is not its own lemma has been given the wrong tag.
    is_mistagged = token.tag in ("VB", "VBP") and token.lemma != token.word
    return look_up(token.lemma, part) if part and not is_mistagged else None


def _reviewed(sentence: Sentence, index: int, entry: Entry) -> dict[str, float]:
    frame = frame_of(sentence.tokens, index)
    company = _company(sentence, index)
    collocates = company.intersection(entry.collocates)
    fitting = [
        synonym.text
        for synonym in entry.reviewed
        if frame in synonym.frames
        and collocates.issubset(synonym.company)
        and not (synonym.needs_company and company.isdisjoint(synonym.company))
    ]
    return {synonym: rank * _LATER_CHOICE for rank, synonym in enumerate(fitting)}


def _company(sentence: Sentence, index: int) -> set[str]:
    words = [token.word for token in sentence.tokens if token.tag != "MARK"]
    return company_of(words, sum(token.tag != "MARK" for token in sentence.tokens[:index]))


def _likely_senses(sentence: Sentence, index: int, senses: list[Sense]) -> list[Sense]:
    if len(senses) < 2:
        return senses
    others = (token.plain for place, token in enumerate(sentence.tokens) if place != index)
    vectors = encode([" ".join(others), *(sense.signature for sense in senses)]).embeddings
    scores = [
        log(max(sense.share, 0.01)) + _CONTEXT_WEIGHT * likeness
        for sense, likeness in zip(senses, (vectors[1:] @ vectors[0]).tolist(), strict=True)
    ]
    least = max(scores) - _SENSE_MARGIN
    return [sense for sense, score in zip(senses, scores, strict=True) if score >= least]


def _edits(sentence: Sentence, index: int, merits: dict[str, float]) -> Iterator[Edit]:
    tokens = sentence.tokens
    is_graded = index > 0 and tokens[index - 1].word in _GRADERS and tokens[index].tag == "JJ"
    before_a_pronoun = any(token.tag == "PRP" for token in tokens[index + 1 : index + 2])
    for synonym, merit in merits.items():
        words = _inflected(synonym.split(), tokens[index].tag)
        takes_no_grader = len(synonym) < _SHORTEST_GRADED or not synonym.isalpha()
        # Neither "more hard" nor "carry out it".
        if (is_graded and takes_no_grader) or (before_a_pronoun and " " in synonym):
            continue
        if words:
            yield Edit(range(index, index + 1), tuple(words), "synonyms", merit)


def _inflected(words: list[str], tag: str) -> list[str]:
    """Returns nothing if the form is not in use, as "informations" and "importanter" are not."""
    if tag in _BASE_FORMS:
        return words
    head = 0 if tag.startswith("VB") else len(words) - 1
    form = inflect(words[head], tag)
    is_unchanged = form == words[head] and tag not in ("VBD", "VBN")
    if is_unchanged or not is_common_word(form) or lemma_of(form, tag) != words[head]:
        return []
    return [*words[:head], form, *words[head + 1 :]]
