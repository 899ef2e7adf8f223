"""Why a file, or a part of one, was not read. Each message gives the remedy too."""

from itertools import groupby
from typing import NamedTuple

from ownwords.text.counting import counted

EMPTY = "it is empty; download or save it again, or exclude it"
DAMAGED = "it is damaged, or is not the kind of file that its name says; download or save it again"
LOCKED = "it is locked with a password; save a copy without the password"
PROTECTED = "it is copy-protected (DRM); use a copy without protection, or exclude it"
TOO_DEEP = "its markup is nested too deeply; save it again as PDF or text"
NO_TEXT = "it holds no text; if its text is in pictures, run OCR on them, or else exclude it"

_MAX_RANGES = 8
_OCR = "run OCR on it, for example with `ocrmypdf {}`"


class Fault(NamedTuple):
    """Something wrong with a part of a file. `state` follows "is" or "are"."""

    state: str
    remedy: str


SCANNED = Fault("scanned, with no text layer", _OCR.format("--redo-ocr"))
RUBBISH = Fault("unreadable, as the text layer is rubbish", _OCR.format("--force-ocr"))
BROKEN = Fault("damaged", "download or save it again")
EMBEDDED = Fault("embedded in another format", "open it in Word and save it again")
LEGACY_FONT = Fault(
    "in a legacy font, such as Bamini or TSCII for Tamil",
    "convert it to Unicode, or run OCR on a PDF of it",
)


def describe_unread(faults: dict[int, Fault], total: int, unit: str) -> str:
    """Says which of the `total` pages or other units, numbered from 1, were not read and why."""
    clauses = []
    for fault in dict.fromkeys(faults.values()):
        numbers = sorted(number for number in faults if faults[number] == fault)
        if len(numbers) == total:
            subject = "it is"
        elif len(numbers) == 1:
            subject = f"{unit} {numbers[0]} is"
        else:
            subject = f"{unit}s {_ranges(numbers)} are"
        clauses.append(f"{subject} {fault.state}")
    read = total - len(faults)
    amount = f"{read:,} of {counted(total, unit)} read"
    remedies = dict.fromkeys(fault.remedy for fault in faults.values())
    return f"{', and '.join(clauses)} ({amount}); {'; '.join(remedies)}"


def _ranges(numbers: list[int]) -> str:
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    names = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(names[:_MAX_RANGES]) + (" and others" if len(names) > _MAX_RANGES else "")
