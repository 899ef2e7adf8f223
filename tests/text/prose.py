"""What a parsed text gives, in forms that are short to write down."""

from ownwords.text.document import BREAK
from ownwords.text.formats import parse
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import visible

FORMATS = ("text", "markdown", "latex", "typst", "rst", "org", "html")


def sentences(text, format="text", macros=()):
    return sentences_of(parse(text, format, macros))


def sentences_of(document):
    return [visible(document.prose[slice(*span)]) for span in sentence_spans(document.prose)]


def paragraphs(text, format="text"):
    return [shown for part in parse(text, format).prose.split(BREAK) if (shown := visible(part))]


def citations(text, format="text", macros=()):
    """Each as its kind, its mark as typed, and its keys or else its text."""
    return [
        (citation.kind, text[slice(*citation.span)], citation.keys or citation.text)
        for citation in parse(text, format, macros).citations
    ]


def quoted(text, format="text"):
    """The prose of each quotation."""
    document = parse(text, format)
    return [visible(document.prose[slice(*span)]) for span in document.quotations]


def headings(text, format):
    document = parse(text, format)
    return [visible(document.prose[slice(*span)]) for span in document.headings]
