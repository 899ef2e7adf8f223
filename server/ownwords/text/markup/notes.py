"""Footnotes. A note that says something is prose; one that only names a work is not."""

import re

from ownwords.text.mask import MAX_CITATION_TEXT, Mask, Note
from ownwords.text.reference_lists import is_reference

_FEWEST_WORDS = 7
_STOP_AFTER = re.compile(r"[\"”’')]*+[.!?]|\s*+(?:\x1e|\Z)")
_STOP = re.compile(r"[.!?](?=[\s\0}\]]|\Z)")


def defined_note(mask: Mask, label: str, start: int, body: int, end: int, text: str = "") -> None:
    """A note that stands apart from its mark: its label from `start`, its text from `body`."""
    text = text or mask.typed(body, end)
    mask.notes.append(Note(start, end, label, text))
    if is_reference(text):
        mask.withheld.append((start, end))
    mask.separate(start, body)


def note_mark(mask: Mask, label: str, start: int, end: int) -> None:
    mask.references.append((start, end, "footnote", label))
    mask.remove(start, end)


def inline_note(mask: Mask, start: int, body: int, closer: int) -> None:
    """A note typed where it is marked, with its text from `body`.

    At the end of a sentence it is a paragraph of its own. Within one it must not cut the
    sentence in two, so it is read as a part of it.
    """
    text = mask.typed(body, closer)
    is_prose = len(text.split()) >= _FEWEST_WORDS and not is_reference(text)
    mask.notes.append(Note(start, closer + 1, "", text))
    mask.references.append((start, body - 1 if is_prose else closer + 1, "footnote", ""))
    before = mask.shown(max(0, start - 8), start).rstrip("\"”’')}")
    if not is_prose:
        mask.hide(start - (mask.prose[start - 1] == " "), body)
        mask.hide(closer, closer + 1)
        mask.withheld.append((body, closer))
    elif before.endswith((".", "!", "?")) or _STOP_AFTER.match(mask.prose, closer + 1):
        mask.hide(start, body - 1)
        mask.separate(body - 1, body)
        mask.separate(closer, closer + 1)
    else:
        mask.blank(start, body)
        mask.hide(closer, closer + 1)
        for stop in _STOP.finditer(mask.prose, body, min(closer, body + MAX_CITATION_TEXT)):
            mask.hide(*stop.span())
