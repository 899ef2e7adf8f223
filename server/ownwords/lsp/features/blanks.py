"""Words for a blank, as completions, code actions and inlay hints."""

import re

from lsprotocol import types

from ownwords.blanks.candidates import Suggestion
from ownwords.errors import OwnwordsError
from ownwords.lsp.drafts import Draft
from ownwords.lsp.features.downloads import Downloads
from ownwords.lsp.session import Session
from ownwords.lsp.workers import suggesting
from ownwords.lsp.workers.process import Worker, twice
from ownwords.lsp.workers.suggesting import Filled
from ownwords.rephrase.scope import touches
from ownwords.text.document import Span

_MOST_ACTIONS = 5
_MOST_HINTS = 200
_REACH = 1100
# Looser than a blank, whose rules need the parsed draft: it only says when to ask the worker.
_PERHAPS_A_BLANK = re.compile(r"(?<![^\s])[^\s_]*+_(?:\\?_){2}[^\s(]*+(?:\([^()]*+\))?")


class Blanks:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._worker = Worker()
        self.downloads = Downloads(session)

    async def completion(self, params: types.CompletionParams) -> types.CompletionList | None:
        draft = self._session.drafts.get(params.text_document.uri)
        if draft is None:
            return None
        cursor = draft.offset(params.position)
        filled = await self._fill(draft, cursor) if _may_be_at_blank(draft, cursor) else None
        if filled is None:
            return None
        items = [
            _completion(draft, filled.span, cursor, rank, suggestion)
            for rank, suggestion in enumerate(filled.suggestions)
        ]
        # Each letter or option that is typed changes the list.
        return types.CompletionList(is_incomplete=True, items=items)

    async def actions(self, draft: Draft, selection: Span) -> list[types.CodeAction]:
        cursor = next((at for at in selection if _may_be_at_blank(draft, at)), None)
        filled = None if cursor is None else await self._fill(draft, cursor)
        if filled is None:
            return []
        kind = types.CodeActionKind.QuickFix
        actions = [
            self._session.editor.action(
                f"Fill in “{each.text}”", kind, draft, [(each.span, each.replacement)]
            )
            for each in filled.suggestions[:_MOST_ACTIONS]
        ]
        for best in actions[:1]:
            best.is_preferred = True
        if filled.missing and (command := self.downloads.command(draft, filled.missing)):
            actions.append(types.CodeAction(command.title, kind, command=command))
        return actions

    async def inlay_hints(self, params: types.InlayHintParams) -> list[types.InlayHint]:
        draft = self._session.drafts.get(params.text_document.uri)
        if draft is None or "_" not in draft.text:
            return []
        version, visible = draft.version, draft.span(params.range)
        await draft.settled.wait()
        hints = []
        # One job for each blank lets a completion pass between them.
        for blank in [each for each in draft.checked.blanks if touches(each, visible)][
            :_MOST_HINTS
        ]:
            if not self._session.holds(draft, version):
                break
            filled = await self._fill(draft, blank.end, asked_for=False)
            if filled and filled.suggestions:
                best = filled.suggestions[0].text
                hints.append(types.InlayHint(draft.position(blank.end), best, padding_left=True))
        return hints if self._session.holds(draft, version) else []

    async def _fill(self, draft: Draft, offset: int, asked_for: bool = True) -> Filled | None:
        """Returns None if there is no blank there, or if the draft changes meanwhile."""
        session, version = self._session, draft.version
        project = session.project_of[draft]
        await project.permitted.wait()
        text = suggesting.Text(project.settings, draft.text, draft.format)
        try:
            filled = await twice(lambda: self._worker.run(suggesting.fill, text, offset))
        except OwnwordsError as error:
            session.editor.tell_once(f"The blank could not be filled: {error}")
            return None
        # A question that no one asked for would interrupt the writer on opening a draft.
        if filled and filled.missing and (asked_for or filled.missing.is_local):
            self.downloads.offer_once(filled.missing)
        return filled if session.holds(draft, version) else None


def _may_be_at_blank(draft: Draft, offset: int) -> bool:
    if draft.checked.text is draft.text and not draft.checked.failed:
        return any(blank.start <= offset <= blank.end for blank in draft.checked.blanks)
    start = max(0, offset - _REACH)
    found = _PERHAPS_A_BLANK.finditer(draft.text[start : offset + _REACH])
    return any(match.start() <= offset - start <= match.end() for match in found)


def _completion(
    draft: Draft, blank: Span, cursor: int, rank: int, suggestion: Suggestion
) -> types.CompletionItem:
    """The main edit has to lie on the cursor's line; a changed "a" or "an" may be above it."""
    line = draft.lines.line_span(draft.lines.position(cursor)[0])
    main = Span(max(blank.start, line.start), min(blank.end, line.end))
    before = suggestion.replacement.removesuffix(suggestion.text)
    others = [(Span(suggestion.span.start, main.start), before), (Span(main.end, blank.end), "")]
    edits = [types.TextEdit(draft.range(span), text) for span, text in others if span[0] < span[1]]
    return types.CompletionItem(
        label=suggestion.text,
        kind=types.CompletionItemKind.Text,
        detail=f"{suggestion.probability:.0%}",
        preselect=rank == 0,
        sort_text=f"{rank:03}",
        # Editors keep the items that match what is typed, and no word matches underscores.
        filter_text=draft.text[main.start : main.end],
        text_edit=types.TextEdit(draft.range(main), suggestion.text),
        additional_text_edits=edits or None,
    )
