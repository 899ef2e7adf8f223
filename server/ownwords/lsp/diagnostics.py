"""Publishing a draft's marks. This is on the keystroke's path, so the JSON is written directly."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from lsprotocol import types

from ownwords.lsp.drafts import Draft
from ownwords.lsp.editor import Editor
from ownwords.lsp.marks import Note, Place
from ownwords.lsp.projects import NO_LIBRARY, Project
from ownwords.text.counting import counted
from ownwords.text.document import Span

NOT_CHECKED = "not-checked"
MOST_PUBLISHED = 10_000
"""Editors stall on more. A draft of 200,000 words has about that many sentences."""

_SEVERITIES = {"warning": 2, "information": 3, "hint": 4}
_MOST_RELATED = 50


class Publisher:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._fields: dict[Draft, dict[Note, str]] = {}
        """The JSON of each note that was last published."""

    def publish(self, draft: Draft, project: Project, settings_errors: Mapping[Path, str]) -> None:
        marks, blanks = draft.checked.marks, draft.checked.blanks
        # An empty list would say that the draft is clean.
        if project.awaits_first_index and not blanks and not draft.is_shown:
            return
        draft.is_shown = True
        known = self._fields.get(draft, {})
        fields = self._fields[draft] = {
            note: known.get(note) or _note_fields(note) for _, note in marks[:MOST_PUBLISHED]
        }
        first_line = draft.lines.line_span(0)
        opening = Span(0, min(first_line.end, 1))
        diagnostics = [
            *(_diagnostic(draft, span, fields[note]) for span, note in marks[:MOST_PUBLISHED]),
            *(_diagnostic(draft, span, _BLANK) for span in blanks[:MOST_PUBLISHED]),
            *(_diagnostic(draft, opening, gap) for gap in _gaps(draft, project, settings_errors)),
        ]
        self._send(draft, diagnostics)

    def clear(self, draft: Draft) -> None:
        self._fields.pop(draft, None)
        self._send(draft, [])

    def _send(self, draft: Draft, diagnostics: list[str]) -> None:
        self._editor.protocol.notify_with_json(
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
            f'{{"uri":{json.dumps(draft.uri)},"version":{draft.version},'
            f'"diagnostics":[{",".join(diagnostics)}]}}',
        )


def _gaps(draft: Draft, project: Project, settings_errors: Mapping[Path, str]) -> Iterator[str]:
    """Yields each reason why a sentence with no mark might still be borrowed."""
    messages = [*draft.checked.gaps]
    if not project.found.sources:
        messages.append(NO_LIBRARY)
    if project.awaits_first_index:
        messages.append("The sources are still being read.")
    if project.failure:
        messages.append(f"This draft was not checked. {project.failure}")
    if project.found.root in settings_errors:
        messages.append("ownwords.toml has an error, so earlier settings are in use.")
    if len(draft.checked.marks) > MOST_PUBLISHED:
        count = len(draft.checked.marks)
        messages.append(f"Only the first {MOST_PUBLISHED:,} of {count:,} marks are shown.")
    yield from (_fields(NOT_CHECKED, "information", message) for message in messages)
    if unread := project.unread:
        message = (
            f"Not compared with {counted(len(unread), 'source')} that could not be read in full."
        )
        related = [(Place(each.path, (0, 0), (0, 0)), each.reason) for each in unread]
        yield _fields(NOT_CHECKED, "information", message, *related[:_MOST_RELATED])


def _diagnostic(draft: Draft, span: Span, fields: str) -> str:
    line, column = draft.lines.position(span.start)
    end_line, end_column = draft.lines.position(span.end)
    return (
        f'{{"range":{{"start":{{"line":{line},"character":{column}}},'
        f'"end":{{"line":{end_line},"character":{end_column}}}}},{fields}}}'
    )


def _note_fields(note: Note) -> str:
    original = note.place, f"{note.source_and_page}: {note.original}"
    return _fields(note.code, note.severity, note.message, original)


def _fields(code: str, severity: str, message: str, *related: tuple[Place, str]) -> str:
    fields = {
        "code": code,
        "severity": _SEVERITIES[severity],
        "source": "ownwords",
        "message": message,
        "relatedInformation": [
            {"location": location_json(place), "message": text} for place, text in related
        ],
    }
    return json.dumps(fields, separators=(",", ":"))[1:-1]


def location_json(place: Place) -> dict[str, object]:
    start, end = ({"line": line, "character": column} for line, column in (place.start, place.end))
    return {"uri": place.file.as_uri(), "range": {"start": start, "end": end}}


_BLANK = _fields("blank", "hint", "This blank is not filled.")
