"""What the writer is told. Plain data; docs/findings.md explains each code."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from ownwords.credit.works import Work
from ownwords.detect.matches import Match
from ownwords.text.document import Citation

Severity = Literal["warning", "information", "hint"]


class Code(StrEnum):
    COPIED = "copied"
    PARAPHRASED = "paraphrased"
    MISSING_QUOTATION_MARKS = "missing-quotation-marks"
    MISSING_CITATION = "missing-citation"
    CITES_ANOTHER_SOURCE = "cites-another-source"
    CREDITED = "credited"


@dataclass(frozen=True, slots=True)
class Reference:
    """What a draft can call a source."""

    work: Work
    """Its entry in the bibliography where it has one, else what the source says of itself."""
    label: str | None = None
    """Its number or key in a reference list that is typed in the draft."""
    command: str | None = None
    """The command that the draft's LaTeX project cites with, such as `citep`."""


class Finding(NamedTuple):
    """A match, judged. A tuple, since thousands are made at each keystroke."""

    code: Code
    match: Match
    reference: Reference
    cited: bool = False
    """Whether a citation gives the source credit."""
    quoted: bool = False
    wrong_citations: tuple[Citation, ...] = ()
    """If it is not `cited`, its citations of other works."""
    carried_citations: tuple[Citation, ...] = ()
    """If it is not `cited`, the citations that it took over from the source's own sentence."""
    own_work: tuple[Match, ...] = ()
    """In a note on the writer's earlier work, the passage's sentences, which `match` spans."""

    @property
    def severity(self) -> Severity:
        if not self.needs_fixing:
            return "hint"
        return "information" if self.code is Code.CITES_ANOTHER_SOURCE else "warning"

    @property
    def needs_fixing(self) -> bool:
        """Whether it sets exit status 1."""
        return self.code is not Code.CREDITED and not self.own_work

    @property
    def place(self) -> str:
        """The source's file name, with the page if it has pages."""
        original = self.match.original
        if original.page_label:
            return f"{original.path.name}, p. {original.page_label}"
        if original.page:
            return f"{original.path.name}, page {original.page} of the file"
        return original.path.name

    @property
    def message(self) -> str:
        """Plain text for the writer. It holds a file's name, so a page or hover must escape it."""
        if self.own_work:
            return f"Reuses your own earlier work, {self.place}."
        return _MESSAGES[self.code].format(place=self.place) + self._why_not_credit()

    def _why_not_credit(self) -> str:
        if self.wrong_citations:
            return " Your bibliography shows that the citation here is to another work."
        if self.carried_citations:
            return " The citation here is the source's own, and does not credit the source."
        return ""


_MESSAGES = {
    Code.COPIED: "Copied from {place}, without quotation marks or credit.",
    Code.PARAPHRASED: "Reworded from {place}, without a citation.",
    Code.MISSING_QUOTATION_MARKS: "Uses the words of {place}, without quotation marks.",
    Code.MISSING_CITATION: "Quotes {place}, without a citation.",
    Code.CITES_ANOTHER_SOURCE: "Draws on {place}, which is not cited.",
    Code.CREDITED: "From {place}, and credited.",
}
