"""Reading a file that a test has built."""

import tempfile
from pathlib import Path

import pytest

from ownwords.errors import UnreadableError
from ownwords.text.document import page_number
from ownwords.text.formats import read_document
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import visible


def read(data, suffix):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"work.{suffix}")
        path.write_bytes(data)
        return read_document(path)


def refusal(data, suffix):
    with pytest.raises(UnreadableError) as raised:
        read(data, suffix)
    return str(raised.value)


def paged_sentences(document):
    return [
        (visible(document.prose[start:end]), page_number(document.pages, start))
        for start, end in sentence_spans(document.prose)
    ]


def sentences(document):
    return [sentence for sentence, _ in paged_sentences(document)]


def texts(document, spans):
    return [document.text[start:end] for start, end in spans]


def citations(document):
    return [(mark.kind, document.text[slice(*mark.span)], mark.text) for mark in document.citations]
