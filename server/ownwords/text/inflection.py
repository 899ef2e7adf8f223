"""The forms of English words, by Penn Treebank tag. The tables load when first needed."""

import lemminflect

_PARTS_OF_SPEECH = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}


def lemma(word: str, tag: str) -> str:
    """Returns the dictionary form: `go` for `went` as VBD."""
    part = _PARTS_OF_SPEECH.get(tag[:2])
    lemmas: tuple[str, ...] = lemminflect.getLemma(word, part) if part and word else ()
    return lemmas[0] if lemmas else word


def inflect(lemma: str, tag: str) -> str:
    """Returns the form that has this tag: `went` for `go` as VBD."""
    is_inflected = lemma and tag[:2] in _PARTS_OF_SPEECH
    spellings: tuple[str, ...] = lemminflect.getInflection(lemma, tag) if is_inflected else ()
    return spellings[0] if spellings else lemma


def all_forms(word: str) -> list[str]:
    """Returns the word, then its other forms as any part of speech."""
    found = lemminflect.getAllLemmas(word).values()
    lemmas = dict.fromkeys(base for spellings in found for base in spellings)
    tables = [lemminflect.getAllInflections(base) for base in lemmas]
    if not any(tables):
        tables = [lemminflect.getAllInflectionsOOV(word, part) for part in ("VERB", "NOUN")]
    forms = [form for table in tables for spellings in table.values() for form in spellings]
    return list(dict.fromkeys([word, *forms]))
