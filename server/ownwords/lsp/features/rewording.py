"""Rewordings. They are computed only when the writer asks, and the writer picks the result."""

from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ownwords.lsp.drafts import Draft
from ownwords.lsp.editor import CHANGED
from ownwords.lsp.marks import Offers
from ownwords.lsp.progress import ProgressBar
from ownwords.lsp.session import Session
from ownwords.lsp.workers import offering, suggesting
from ownwords.lsp.workers.process import Worker, twice
from ownwords.rephrase.candidates import DEFAULT_DEGREE, DEFAULT_LIMIT
from ownwords.text.document import Span

_KIND = types.CodeActionKind.RefactorRewrite
# Most rewordings of a borrowed sentence stay so near it that they would need quotation marks.
_DEGREE_WHEN_CITING, _TRIED_WHEN_CITING = 1.0, 12
_TOO_NEAR = (
    "No rewording was found that keeps the meaning and is far enough from the original. "
    "Quote it, or put it in your own words and cite it."
)


class Rewording:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Not the worker for blanks: a neural model takes seconds over a sentence.
        self._worker = Worker()
        self._unchosen: WeakKeyDictionary[Draft, tuple[int, Span, list[types.CodeAction]]]
        self._unchosen = WeakKeyDictionary()

    async def actions(
        self, draft: Draft, selection: Span, offers: Offers, asked_for: bool
    ) -> list[types.CodeAction]:
        """Returns the rewordings if they were asked for, else commands that ask for them."""
        words, sentences = offers.words, offers.sentences
        # Until the sources are read, a rewording could hide a borrowing that has no mark yet.
        if not words or not sentences or self._session.project_of[draft].awaits_first_index:
            return []
        version, around, unchosen = self._unchosen.get(draft, (None, None, []))
        if (version, around) == (draft.version, sentences):
            del self._unchosen[draft]
            return unchosen
        text = draft.text[words.start : words.end]
        if offers.borrowed:
            choices = {sentences: "Reword and cite…"}
        elif text.isalpha():
            choices = {words: f"Other words for “{text}”…", sentences: "Reword this sentence…"}
        else:
            choices = {words: "Reword the selection…"}
        if asked_for:
            span = list(choices)[0 if selection.start < selection.end else -1]
            return await self._candidates(draft, span, offers.borrowed)
        return [
            types.CodeAction(
                title,
                types.CodeActionKind.QuickFix if offers.borrowed else _KIND,
                command=types.Command(
                    title, "ownwords.reword", arguments=[draft.uri, draft.version, *span]
                ),
            )
            for span, title in choices.items()
        ]

    async def reword(self, uri: str, version: int, start: int, end: int) -> None:
        draft = self._session.drafts.get(uri)
        if draft is None or not await self._reword(draft, version, Span(start, end)):
            self._session.editor.tell(CHANGED, types.MessageType.Warning)

    async def _reword(self, draft: Draft, version: int, span: Span) -> bool:
        """Returns False if, at any step, the draft is no longer that version."""
        session, editor = self._session, self._session.editor
        offers = await session.ask_checker(draft, offering.offers_at, span)
        if offers is None or offers.sentences is None or not session.holds(draft, version):
            return False
        with ProgressBar(editor, "Rewording"):
            actions = await self._candidates(draft, span, offers.borrowed)
        if not session.holds(draft, version):
            return False
        if not actions:
            why = await self._worker.run(suggesting.why_no_rewording, self._text(draft), span)
            editor.tell(_TOO_NEAR if offers.borrowed else why)
            return True
        title = "Reword and cite" if offers.borrowed else "Reword"
        try:
            chosen = await editor.choose(title, [action.title for action in actions])
        except JsonRpcException:
            self._unchosen[draft] = version, offers.sentences, actions
            editor.tell("The rewordings are ready: open the code actions again.")
            return True
        if chosen is None:
            return True
        edit = actions[chosen].edit
        if edit is None or not session.holds(draft, version):
            return False
        await editor.server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, title))
        return True

    def _text(self, draft: Draft) -> suggesting.Text:
        return suggesting.Text(self._session.project_of[draft].settings, draft.text, draft.format)

    async def _candidates(self, draft: Draft, span: Span, borrowed: bool) -> list[types.CodeAction]:
        session, version = self._session, draft.version
        degree, limit = DEFAULT_DEGREE, DEFAULT_LIMIT
        if borrowed:
            degree, limit = _DEGREE_WHEN_CITING, _TRIED_WHEN_CITING
        text = self._text(draft)
        candidates = await twice(
            lambda: self._worker.run(suggesting.rewordings, text, span, degree, limit)
        )
        if not session.holds(draft, version):
            return []
        repairs = await session.ask_checker(draft, offering.as_repairs, candidates) or []
        return [session.editor.action(each.title, _KIND, draft, each.edits) for each in repairs]
