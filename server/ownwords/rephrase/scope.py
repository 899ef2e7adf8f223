"""Where rewording can be offered. Cheap, and free of numerical libraries."""

from ownwords.text.document import BREAK, Document, Span
from ownwords.text.sentences import paragraph_sentences
from ownwords.text.words import is_tamil, word_spans

MAX_SELECTION_LENGTH = 5000
ENGLISH_ONLY = "Rewording is for English."


def rewordable_span(document: Document, selection: Span) -> Span | None:
    """Widens a cursor or a selection to whole words, if one of them could be reworded.

    Returns None in code, maths, citations, quotations, numbers and Tamil.
    """
    if selection.end - selection.start > MAX_SELECTION_LENGTH:
        return None
    words = [
        word
        for sentence in sentences_at(document, selection)
        for word in word_spans(document.prose, sentence)
        if touches(word, selection)
    ]
    if not any(_is_open(document, word) for word in words):
        return None
    return Span(words[0].start, words[-1].end)


def sentences_at(document: Document, selection: Span) -> list[Span]:
    """Returns the sentences that a selection overlaps, or that a cursor is in."""
    prose = document.prose
    offset = prose.rfind(BREAK, 0, selection.start) + 1
    end = prose.find(BREAK, selection.end)
    sentences = []
    for paragraph in prose[offset : end if end >= 0 else None].split(BREAK):
        sentences += paragraph_sentences(paragraph, offset)
        offset += len(paragraph) + 1
    return [sentence for sentence in sentences if touches(sentence, selection)]


def touches(span: Span, selection: Span) -> bool:
    if selection.start == selection.end:
        return span.start <= selection.start <= span.end
    return span.start < selection.end and selection.start < span.end


def _is_open(document: Document, word: Span) -> bool:
    text = document.prose[word.start : word.end]
    quoted = any(touches(quotation, word) for quotation in document.quotations)
    return text.isalpha() and not is_tamil(text) and not quoted
