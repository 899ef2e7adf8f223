"""Failures that a user can act on."""


class OwnwordsError(Exception):
    """A failure whose message names its cause, and is shown as it is, with no traceback."""


class UnreadableError(OwnwordsError):
    """A file could not be read. The message gives the reason and remedy, not the file's name."""
