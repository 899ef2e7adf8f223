"""Plain text."""

from ownwords.text.document import Document
from ownwords.text.plain import plain_document


def parse(text: str, citation_macros: tuple[str, ...] = ()) -> Document:
    return plain_document(text)
