"""Bytes to text, for every text file that a user gives us."""

from pathlib import Path

from charset_normalizer import from_bytes

from ownwords.errors import UnreadableError

# The first that fits is taken: ranking them by likelihood misreads short or disguised text.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Returns the text without its byte order mark, and with its line ends as they are."""
    fits = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False
    )
    match = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    text = str(match)
    if match is None or text.count("\0") > len(text) // 10:
        raise UnreadableError(
            "it is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark; "
            "save it as UTF-8"
        )
    return text


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from error
