"""How well the formats are read: each work is checked against the same text in another format.

    python -m benchmarks.documents DATA_FOLDER [--only NAME] [--misses]

Whether a source holds a sentence, and on which page, is judged from the source's bare letters,
without our readers or our detector.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import click
import pypdfium2

from ownwords.text.document import Span
from ownwords.text.formats import format_of, read_document
from ownwords.text.sentences import sentence_spans
from ownwords.text.words import is_tamil, visible, words

RUN = 12
"""A source holds a sentence if it has at least half of the sentence's runs of this many letters."""
OPENING = 24
"""The letters by which the page that a sentence starts on is found."""
NOT_PROSE = ("multicolumn.pdf", "password-protected.pdf", "scanned-no-text.pdf")

Finding = dict[str, Any]


class Sentence(NamedTuple):
    span: Span
    text: str


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", default="", help="Only the files whose names hold this.")
@click.option("--misses", is_flag=True, help="Show each sentence that was judged wrongly.")
def main(data: Path, only: str, misses: bool) -> None:
    folder = data / "documents"
    with (folder / "MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = [
            row
            for row in csv.DictReader(file, delimiter="\t")
            if format_of(Path(row["file"])) and row["file"] not in NOT_PROSE
        ]
    click.echo(
        "| Source | Draft | Sentences | Marked | Held by both | Of those, marked | Right page |"
    )
    click.echo("|---|---|--:|--:|--:|--:|--:|")
    for row in rows:
        twins = [folder / name for name in row["same-text-as"].split(", ")]
        if only in row["file"] and (drafts := [twin for twin in twins if twin.exists()]):
            report_same_text(folder / row["file"], drafts, misses)

    click.echo("\n| Draft, against every other work | Sentences | Marked |\n|---|--:|--:|")
    works = defaultdict(list)
    for row in rows:
        works[row["source repository"]].append(folder / row["file"])
    for files in works.values():
        others = [path for other in works.values() if other is not files for path in other]
        if drafts := [path for path in files if only in path.name]:
            report_unrelated(others, drafts, misses)


def report_same_text(source: Path, drafts: Sequence[Path], misses: bool) -> None:
    pages = bare_pages(source)
    runs = set(runs_of("".join(pages)))
    for draft, findings in check(drafts, [source]):
        marks = {sentence: mark_on(sentence, findings) for sentence in body_sentences(draft)}
        held = [sentence for sentence in marks if is_held(sentence, runs)]
        missed = [sentence for sentence in held if not marks[sentence]]
        paged = {
            sentence: mark["source"]["page"] in starting_pages(sentence, pages)
            for sentence in held
            if source.suffix == ".pdf" and (mark := marks[sentence])
        }
        cells = (
            source.name,
            draft.name,
            len(marks),
            share(sum(map(bool, marks.values())), len(marks)),
            len(held),
            share(len(held) - len(missed), len(held)),
            share(sum(paged.values()), len(paged)),
        )
        click.echo(f"| {' | '.join(map(str, cells))} |")
        if misses:
            show("missed", missed)
            show("wrong page", [sentence for sentence in paged if not paged[sentence]])


def report_unrelated(sources: Sequence[Path], drafts: Sequence[Path], misses: bool) -> None:
    for draft, findings in check(drafts, sources):
        sentences = body_sentences(draft)
        marked = [sentence for sentence in sentences if mark_on(sentence, findings)]
        click.echo(f"| {draft.name} | {len(sentences)} | {share(len(marked), len(sentences))} |")
        if misses:
            show("marked", marked)


def check(drafts: Sequence[Path], sources: Sequence[Path]) -> Iterator[tuple[Path, list[Finding]]]:
    """Runs the command. The sources are copied, as a draft's namesake beside it is skipped."""
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library")
        library.mkdir()
        for source in sources:
            shutil.copyfile(source, library / f"source-{source.name}")
        options = ("--sources", str(library), "--all", "--format", "json")
        result = subprocess.run(
            [sys.executable, "-m", "ownwords", "check", *map(str, drafts), *options],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"OWNWORDS_CACHE": str(Path(scratch, "index"))},
        )
    if not result.stdout:
        raise click.ClickException(result.stderr)
    found = {Path(d["path"]).name: d["findings"] for d in json.loads(result.stdout)["drafts"]}
    return ((draft, found[draft.name]) for draft in drafts)


@cache
def body_sentences(draft: Path) -> list[Sentence]:
    """Returns the sentences of eight words or more, or four in Tamil, that are not headings."""
    document = read_document(draft)
    sentences = (
        Sentence(span, visible(document.prose[slice(*span)]))
        for span in sentence_spans(document.prose)
        if not any(start <= span.start < end for start, end in document.headings)
    )
    return [s for s in sentences if len(words(s.text)) >= (4 if is_tamil(s.text) else 8)]


def mark_on(sentence: Sentence, findings: Sequence[Finding]) -> Finding | None:
    """Returns a finding that covers a quarter of the sentence or more."""
    start, end = sentence.span
    covering = (
        f for f in findings if 4 * (min(end, f["end"]) - max(start, f["start"])) >= end - start
    )
    return next(covering, None)


def bare_pages(source: Path) -> list[str]:
    """Returns the letters of each page of a PDF, or of the whole of any other file."""
    if source.suffix == ".pdf":
        pdf = pypdfium2.PdfDocument(source)
        return [letters(page.get_textpage().get_text_range()) for page in pdf]
    if source.suffix in (".docx", ".odt"):
        member = "content.xml" if source.suffix == ".odt" else "word/document.xml"
        text = zipfile.ZipFile(source).read(member).decode()
    else:
        text = source.read_text(encoding="utf-8")
    is_tagged = source.suffix in (".docx", ".odt", ".html")
    return [letters(re.sub(r"<[^<>]*>", "", text) if is_tagged else text)]


def letters(text: str) -> str:
    """Tamil vowel signs are not letters, so the order in which a PDF stores them is no matter."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))


def runs_of(text: str) -> list[str]:
    return [text[start : start + RUN] for start in range(len(text) - RUN + 1)]


def is_held(sentence: Sentence, runs: set[str]) -> bool:
    own = runs_of(letters(sentence.text))
    return bool(own) and sum(run in runs for run in own) * 2 >= len(own)


def starting_pages(sentence: Sentence, pages: Sequence[str]) -> set[int]:
    """Returns the pages that show the sentence's opening.

    Its first letter may be that of a label, such as `1b`. If no page shows the opening, it starts
    on the page of its first whole stretch, or at the very end of the page before.
    """

    def showing(stretch: str) -> set[int]:
        return {number for number, page in enumerate(pages, 1) if stretch in page}

    text = letters(sentence.text)
    if found := showing(text[:OPENING]) | showing(text[1 : OPENING + 1]):
        return found
    for length in (OPENING, RUN):
        for start in range(len(text) - length + 1):
            if found := showing(text[start : start + length]):
                return found | {number - 1 for number in found}
    return set()


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else ""


def show(label: str, sentences: Sequence[Sentence]) -> None:
    for sentence in sentences:
        click.echo(f"    {label}: {sentence.text}")


if __name__ == "__main__":
    main()
