"""From a text to its `Document`, reading again only the passages that an edit has changed.

A format first masks, in the whole text, the few things that can span paragraphs. The rest is
cut into passages of some paragraphs each. What a passage gives depends on nothing outside it,
so it is kept for the next keystroke.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator

from ownwords.text.citations.bracketed import bracketed_citations
from ownwords.text.citations.speakers import speakers
from ownwords.text.citations.tamil_speakers import tamil_speakers
from ownwords.text.document import BREAK, Citation, Document, Format, Metadata, Span
from ownwords.text.mask import Kind, Mask, Note, Step
from ownwords.text.quotations import quotation_marks
from ownwords.text.reference_lists import hide_references

_PASSAGE_LENGTH = {"text": 12000, "markdown": 4000, "pdf": 12000}
_MARKED_UP_PASSAGE_LENGTH = 1500
_MOST_CITATIONS_IN_NOTE = 20
_BLANK_LINE = re.compile(r"\n[ \t\f\xa0]*+(?=\n)")
_YEAR = re.compile(r"\b(?:1[4-9]|20)\d\d\b")
_DOI = re.compile(r"10\.\d{4,9}/\S+")

_Steps = tuple[Step, ...]
_recent: deque[tuple[_Steps, dict[str, Mask]]] = deque(maxlen=4)


def open_mask(text: str) -> Mask:
    """Starts on a text. Every line, the first too, then follows a line feed.

    Offsets into this mask are therefore one more than offsets into the text.
    """
    lines = "\n" + text
    if "\r" in lines:
        lines = lines.replace("\r\n", " \n").replace("\r", "\n")
    lines = lines.replace("\u2029", BREAK)
    return Mask(lines, lines)


def mark_paragraphs(mask: Mask) -> None:
    """Turns blank lines into breaks, and leaves the line feed before the next paragraph."""
    usual = mask.prose.replace("\n\n", BREAK + "\n")
    mask.prose = _BLANK_LINE.sub(lambda line: BREAK * len(line[0]), usual)


def read_passages(text: str, format: Format, whole: Mask, steps: _Steps) -> Document:
    """Runs `steps` on each passage of `whole`, then finds what is typed alike in all formats."""
    found = Mask(text, "")
    _gather(found, whole, -1)
    pieces = []
    offset = -1
    for passage in _read(list(_cut(whole.prose, format)), steps):
        _gather(found, passage, offset)
        pieces.append(passage.prose)
        offset += len(passage.prose)
    found.prose = "".join(pieces)[1:]
    _resolve_labels(found)
    hide_references(found)
    return Document(
        format,
        text,
        found.prose,
        citations=tuple(sorted(found.citations, key=lambda citation: citation.span)),
        quotations=_outermost(found.quotations),
        headings=tuple(Span(start, end) for start, end, _ in found.headings),
        metadata=_metadata(found),
        bibliographies=_values(found, "bibliography"),
        includes=_values(found, "include"),
    )


def _cut(prose: str, format: Format) -> Iterator[str]:
    """Cuts after paragraphs chosen by their own length, so an edit moves only the nearest cut."""
    usual = _PASSAGE_LENGTH.get(format, _MARKED_UP_PASSAGE_LENGTH)
    start = end = 0
    is_due = False
    while stop := prose.find(BREAK, end) + 1:
        length = stop - end
        end = stop
        is_due = is_due or length * 7919 % usual < length
        if is_due and _stands_alone(prose, end, format):
            # Each passage starts with a break, so a rule can always look one character back.
            yield prose[start : end - 1]
            start, is_due = end - 1, False
    yield prose[start:]


def _stands_alone(prose: str, position: int, format: Format) -> bool:
    """Says whether the paragraph at `position` reads the same without the one before it."""
    following = prose[position : position + 2]
    if format in ("markdown", "rst", "typst"):
        return following[:1] == "\n" and following[1:] not in " \t)]}"
    is_led_into = prose[max(0, position - 8) : position].rstrip().endswith(":")
    return following[:1] != BREAK and not is_led_into


def _read(passages: list[str], steps: _Steps) -> list[Mask]:
    earlier = [masks for their_steps, masks in tuple(_recent) if their_steps == steps]
    masks: dict[str, Mask] = {}
    for passage in passages:
        if passage not in masks:
            known = next((known[passage] for known in earlier if passage in known), None)
            masks[passage] = known or _read_passage(passage, steps)
    _recent.appendleft((steps, masks))
    return [masks[passage] for passage in passages]


def _read_passage(passage: str, steps: _Steps) -> Mask:
    mask = Mask(passage, passage)
    for step in steps:
        step(mask)
    for start, end in mask.withheld:
        mask.hide(start, end)
    mask.commit()
    speakers(mask)
    tamil_speakers(mask)
    bracketed_citations(mask)
    quotation_marks(mask)
    return mask


def _gather(found: Mask, part: Mask, by: int) -> None:
    for citation in part.citations:
        start, end = citation.span
        moved = Span(start + by, end + by)
        found.citations.append(Citation(moved, citation.kind, citation.keys, citation.text))
    if part.quotations:
        found.quotations += [(start + by, end + by) for start, end in part.quotations]
    for start, end, level in part.headings:
        found.headings.append((start + by, end + by, level))
    for start, end, label, text in part.notes:
        found.notes.append(Note(start + by, end + by, label, text))
    for start, end, kind, label in part.references:
        found.references.append((start + by, end + by, kind, label))
    found.definitions += part.definitions
    found.facts += part.facts


def _resolve_labels(found: Mask) -> None:
    definitions = dict(reversed(found.definitions))
    for start, end, kind, label in found.references:
        if kind == "link":
            found.link(start, end, definitions.get(label, ""))
        elif kind == "key" and label not in definitions:
            found.cite(start, end, "key", keys=[label])
    marks = sorted(mark for mark in found.references if mark[2] == "footnote")
    if marks:
        _resolve_notes(found, marks)


def _resolve_notes(found: Mask, marks: list[tuple[int, int, Kind, str]]) -> None:
    keys = sorted((c.span.start, c.keys) for c in found.citations if c.kind == "key")
    notes: dict[str, deque[Note]] = {}
    for note in sorted(found.notes):
        notes.setdefault(note.label, deque()).append(note)
    for start, end, _, label in marks:
        if not (labelled := notes.get(label)):
            found.cite(start, end, "footnote")
            continue
        # Notes with no label of their own go with their marks in order.
        note = labelled.popleft() if label in ("", "#", "*") else labelled[0]
        first = bisect_left(keys, (note.start,))
        last = min(bisect_left(keys, (note.end,)), first + _MOST_CITATIONS_IN_NOTE)
        cited = [key for _, group in keys[first:last] for key in group]
        found.cite(start, end, "footnote", note.text, cited)


def _outermost(stretches: list[tuple[int, int]]) -> tuple[Span, ...]:
    spans: list[Span] = []
    reached = -1
    for start, end in sorted(stretches):
        if start >= reached:
            spans.append(Span(start, end))
        elif end > reached:
            spans[-1] = Span(spans[-1].start, end)
        else:
            continue
        reached = end
    return tuple(spans)


def _values(found: Mask, name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for fact, value in found.facts if fact == name and value))


def _metadata(found: Mask) -> Metadata:
    if not found.facts:
        return Metadata()
    year = _YEAR.search(" ".join(_values(found, "date")))
    doi = _DOI.search(" ".join(_values(found, "doi")))
    return Metadata(
        title=next(iter(_values(found, "title") + _values(found, "page title")), None),
        authors=_values(found, "author"),
        year=int(year[0]) if year else None,
        doi=doi[0] if doi else None,
    )
