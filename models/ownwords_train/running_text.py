"""The running text in the data folder."""

import json
import lzma
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from ownwords.text.sentences import paragraph_sentences


def wikipedia_articles(data: Path) -> Iterator[str]:
    with lzma.open(data / "text/enwiki.jsonl.xz", "rt", encoding="utf-8") as lines:
        for line in lines:
            yield json.loads(line)["text"]


def tamil_paragraphs(data: Path) -> Iterator[str]:
    for name in ("project_madurai_prose", "wikipedia_sentences"):
        with lzma.open(data / f"text/tamil_prose/{name}.txt.xz", "rt", encoding="utf-8") as lines:
            yield from (line.strip() for line in lines if line.strip() and line[0] != "#")


def sentences_of(text: str) -> list[str]:
    """Splits text that has one paragraph on each line."""
    return [
        paragraph[start:end]
        for paragraph in text.split("\n")
        for start, end in paragraph_sentences(paragraph)
    ]


def holmes_books(data: Path) -> Iterator[str]:
    """Yields each book with one paragraph on each line."""
    with tarfile.open(data / "text/holmes.tar.xz", "r|xz") as archive:
        for member in archive:
            if book := archive.extractfile(member):
                paragraphs = re.split(r"\n\s*\n", book.read().decode("latin-1"))
                yield "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
