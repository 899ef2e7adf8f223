"""Writing a citation for a finding's source."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ownwords.credit.findings import Finding
from ownwords.credit.latex_style import package_command
from ownwords.credit.layout import is_narrative
from ownwords.credit.reference_list import typed_list_end
from ownwords.repair.edits import Edit, insertion
from ownwords.repair.escaping import escape
from ownwords.repair.habits import Habits
from ownwords.repair.keys import key_citation
from ownwords.repair.placing import Ending, citations_in
from ownwords.repair.references import author_and_year, full_reference, locator
from ownwords.text.citations.bracketed import bracketed_citations
from ownwords.text.document import Document, Format, Span
from ownwords.text.mask import Mask
from ownwords.text.words import is_tamil

_INLINE_NOTES: dict[Format, str] = {
    "markdown": "^[{}]",
    "latex": "\\footnote{{{}}}",
    "typst": "#footnote[{}]",
    "org": "[fn:: {}]",
}
_LABELLED_NOTES: dict[Format, tuple[str, str, re.Pattern[str]]] = {
    "markdown": ("[^{}]", "[^{}]: {}", re.compile(r"\[\^(\d{1,6})\]")),
    "rst": ("\\ [#n{}]_", ".. [#n{}] {}", re.compile(r"\[#n(\d{1,6})\]")),
}
_JOINABLE = (
    (re.compile(r"(?P<opening>\[(?:cite:)?)(?P<works>@.*)\]", re.DOTALL), "; "),
    (re.compile(r"(?P<opening>\()(?P<works>[^:]*\d{4}.*)\)", re.DOTALL), "; "),
    (re.compile(r"(?P<opening>\\\w*cite\w*)\{(?P<works>[^{}]*)\}"), ","),
)
_LONGEST_CITATION = 300


class Mark(NamedTuple):
    text: str
    """With the space that goes before it."""
    description: str
    """Ends the title of a repair that begins "Cite the source"."""
    is_note: bool = False
    elsewhere: tuple[Edit, ...] = ()
    """The body of a note, or an entry in the reference list."""

    def at(self, ending: Ending) -> list[Edit]:
        if self.is_note:
            return [insertion(ending.after_stop, self.text), *self.elsewhere]
        text = f"{self.text}." if ending.needs_stop else self.text
        return [insertion(ending.before_stop, text), *self.elsewhere]

    def joined(self, document: Document, ending: Ending) -> Edit | None:
        """Returns the edit that adds the work to a citation of the same form, if one is there."""
        end = ending.before_stop
        before = citations_in(document, Span(max(0, end - _LONGEST_CITATION), end))
        if not before or before[-1].span.end != end or is_narrative(document, before[-1]):
            return None
        for form, separator in _JOINABLE:
            old, new = form.fullmatch(document.text, *before[-1].span), form.search(self.text)
            if old and new and old["opening"] == new["opening"]:
                return insertion(end - 1, separator + new["works"])
        return None


class Citer:
    """Writes the citations of one repair, which must not give two notes the same number."""

    def __init__(self, document: Document, habits: Habits) -> None:
        self._document = document
        self._habits = habits
        self._notes = 0
        self._new_entries: dict[str, str] = {}

    def mark(self, findings: Sequence[Finding]) -> Mark:
        """Returns one citation for findings from one source."""
        finding = findings[0]
        pages = locator(findings)
        work = finding.reference.work
        mark = self._by_key(finding, pages) or self._by_number(finding, pages)
        if mark:
            return mark
        format = self._document.format
        has_notes = format in _INLINE_NOTES or format in _LABELLED_NOTES
        short = author_and_year(work, pages, self._habits.before_year)
        if short and (self._habits.kind == "author" or not has_notes) and _is_recognised(short):
            return _in_text(f"({escape(short, format)})")
        reference = escape(full_reference(work, finding.match.original.path.name, pages), format)
        if has_notes:
            return self._note(f"{reference.removesuffix('.')}.")
        reference = reference.replace("(", "").replace(")", "")
        sentence = self._document.prose[slice(*finding.match.sentence)]
        return Mark(f" ({'ஆதாரம்' if is_tamil(sentence) else 'Source'}: {reference})", "in brackets")

    def _by_key(self, finding: Finding, pages: str) -> Mark | None:
        reference = finding.reference
        key = reference.work.key
        if reference.label and self._document.format == "latex" and self._habits.kind != "numeric":
            key = reference.label
        examples = self._habits.marks("key")
        command = reference.command or package_command(self._document.text)
        text = key and key_citation(key, pages, self._document.format, examples, command)
        if not text:
            return None
        if text.startswith(("\\footcite", "\\supercite")):
            return Mark(text, f"as {text}", is_note=True)
        return _in_text(text, self._habits.space if text.startswith("\\") else " ")

    def _by_number(self, finding: Finding, pages: str) -> Mark | None:
        if self._habits.kind != "numeric":
            return None
        name = finding.match.original.path.name
        number = finding.reference.label or self._new_entries.get(name)
        entry: tuple[Edit, ...] = ()
        if number is None and (last := typed_list_end(self._document)):
            number = self._new_entries[name] = str(last.number + 1 + len(self._new_entries))
            reference = full_reference(finding.reference.work, name, "")
            label = last.label.replace(str(last.number), number)
            entry = (insertion(last.end, f"{label}{escape(reference, self._document.format)}."),)
        if number is None:
            return None
        text = f"[{number}, {escape(pages, self._document.format)}]" if pages else f"[{number}]"
        return _in_text(text)._replace(elsewhere=entry)

    def _note(self, body: str) -> Mark:
        format = self._document.format
        notes = self._habits.marks("footnote")
        inline = format == "markdown" and notes and all(note.startswith("^[") for note in notes)
        if inline or format not in _LABELLED_NOTES:
            return Mark(_INLINE_NOTES[format].format(body), "in a footnote", is_note=True)
        mark, definition, _ = _LABELLED_NOTES[format]
        self._notes += 1
        number = self._last_note + self._notes
        text, line_end = self._document.text, self._habits.line_end
        ended = self._notes > 1 or text.endswith(("\n", "\r"))
        addition = line_end * (1 if ended else 2) + definition.format(number, body) + line_end
        return Mark(mark.format(number), "in a footnote", True, (insertion(len(text), addition),))

    @cached_property
    def _last_note(self) -> int:
        labels = _LABELLED_NOTES[self._document.format][2].findall(self._document.text)
        return max(map(int, labels), default=0)


def _is_recognised(author_and_year: str) -> bool:
    """An unusual name, such as that of an organisation, may not be taken for a citation."""
    typed = f"\nIt is so ({author_and_year})."
    mask = Mask(typed, typed)
    bracketed_citations(mask)
    return bool(mask.citations)


def _in_text(text: str, space: str = " ") -> Mark:
    return Mark(space + text, f"as {text}")
