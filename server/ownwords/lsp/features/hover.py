"""The original of a marked sentence: on hover, and as data for a view of the two side by side."""

import re

from lsprotocol import types

from ownwords.lsp.diagnostics import location_json
from ownwords.lsp.marks import Note
from ownwords.lsp.session import Session
from ownwords.text.shared_words import cut_at, shared_spans

# Whatever could start emphasis, code, a link, an image, HTML, an entity, maths, a table or an
# icon; a bare web or mail address, which becomes a link; and a list or heading at the start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$@]|:(?=//)|(?<=www)\.|^[#+=-]|(?<=\d)[.)](?=\s)", re.I)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    draft = session.drafts.get(params.text_document.uri)
    mark = draft.mark_at(params.position) if draft else None
    if draft is None or mark is None:
        return None
    formats = session.editor.capability("text_document.hover.content_format")
    if formats and types.MarkupKind.Markdown not in formats:
        contents = types.MarkupContent(types.MarkupKind.PlainText, _plain(mark.note))
    else:
        borrowed = draft.text[mark.span.start : mark.span.end]
        contents = types.MarkupContent(types.MarkupKind.Markdown, _markdown(mark.note, borrowed))
    return types.Hover(contents, draft.range(mark.span))


def original(session: Session, uri: str, position: types.Position) -> dict[str, object] | None:
    """Describes the mark that is nearest to a position."""
    draft = session.drafts.get(uri)
    if draft is None or not (marks := draft.marks()):
        return None
    offset = draft.offset(position)
    span, note = min(marks, key=lambda mark: max(mark.span.start - offset, offset - mark.span.end))
    borrowed = draft.text[span.start : span.end]
    in_draft, in_source = shared_spans(borrowed, note.original)
    source = {"path": str(note.source), "page": note.page, "text": note.original}
    return {
        "code": note.code,
        "message": note.message,
        "reason": note.reason,
        "draft": {"range": draft.range(span), "text": borrowed, "shared": in_draft},
        "source": source | location_json(note.place) | {"shared": in_source},
    }


def _plain(note: Note) -> str:
    lines = (note.source_and_page, f"“{note.original}”", note.reason)
    return "\n\n".join(_CONTROL.sub(" ", line) for line in lines)


def _markdown(note: Note, borrowed: str) -> str:
    _, shared = shared_spans(borrowed, note.original)
    quotation = "".join(
        f"**{_escaped(piece)}**" if is_shared else _escaped(piece)
        for piece, is_shared in cut_at(note.original, shared)
    )
    return f"From {_escaped(note.source_and_page)}:\n\n> {quotation}\n\n{_escaped(note.reason)}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text))
