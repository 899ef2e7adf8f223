"""Footnotes. A note that says something is prose; one that only names a work is not."""

import re

from ownwords.text.mask import Mask
from ownwords.text.reference_lists import is_reference

_FEWEST_WORDS = 7
_STOP_AFTER = re.compile(r"[\"”’')]*+[.!?]|\s*+(?:\x1e|\Z)")
_STOP = re.compile(r"[.!?](?=[\s\0}\]]|\Z)")


def defined_note(mask: Mask, label: str, start: int, body: int, end: int) -> None:
    """A note that stands apart from its mark: its label from `start`, its text from `body`."""
    text = mask.typed(body, end)
    mask.definitions.append((f"^{label}", text))
    mask.notes.append((start, end))
    mask.separate(start, end if is_reference(text) else body)


def note_mark(mask: Mask, label: str, start: int, end: int) -> None:
    mask.references.append((start, end, "footnote", f"^{label}"))
    mask.remove(start, end)


def inline_note(mask: Mask, start: int, body: int, closer: int) -> bool:
    """A note typed where it is marked. Says whether its text, from `body`, stays prose.

    At the end of a sentence it is a paragraph of its own. Within one it must not cut the
    sentence in two, so it is read as a part of it.
    """
    text = mask.typed(body, closer)
    if len(text.split()) < _FEWEST_WORDS or is_reference(text):
        mask.cite(start, closer + 1, "footnote", text)
        mask.remove(start, closer + 1)
        return False
    mask.cite(start, body - 1, "footnote", text)
    before = mask.shown(max(0, start - 8), start).rstrip("\"”’')}")
    if before.endswith((".", "!", "?")) or _STOP_AFTER.match(mask.prose, closer + 1):
        mask.hide(start, body - 1)
        mask.separate(body - 1, body)
        mask.separate(closer, closer + 1)
        return True
    mask.blank(start, body)
    mask.hide(closer, closer + 1)
    for stop in _STOP.finditer(mask.prose, body, min(closer, body + 2 * len(text))):
        mask.hide(*stop.span())
    return True
