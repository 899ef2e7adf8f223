"""What rewording offers. Plain data, so that the editor's process needs no numerical library."""

from dataclasses import dataclass
from typing import Literal

from ownwords.text.document import Span

Method = Literal["synonyms", "templates", "neural", "hybrid"]

DEFAULT_DEGREE = 0.5
"""A degree is the share of the words to change, as far as sound edits go."""
DEFAULT_LIMIT = 5


@dataclass(frozen=True, slots=True)
class Candidate:
    span: Span
    """What `text` replaces: always whole sentences, even if only a word of them changes."""
    text: str
    """As it is to be typed, with the markup, citations and quotations that `span` held."""
    label: str
    """For a menu: the new word, or the new sentences on one line without markup."""
    method: Method
    """`hybrid` if more than one method had a part in it."""
    difference: float
    """The words put in, taken out or replaced, as a share of the longer version's words."""
