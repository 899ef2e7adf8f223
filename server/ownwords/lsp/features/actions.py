"""Code actions: what is offered at a cursor or a selection."""

from collections.abc import Iterator

from lsprotocol import types

from ownwords.lsp.diagnostics import NOT_CHECKED
from ownwords.lsp.drafts import Draft
from ownwords.lsp.editor import CHANGED
from ownwords.lsp.features.blanks import Blanks
from ownwords.lsp.features.rewording import Rewording
from ownwords.lsp.features.sources import source_commands
from ownwords.lsp.marks import Offers
from ownwords.lsp.projects import Project
from ownwords.lsp.session import Session
from ownwords.lsp.workers import offering

FIX = types.CodeActionKind.QuickFix
REWORD = types.CodeActionKind.RefactorRewrite


async def code_actions(
    session: Session, blanks: Blanks, rewording: Rewording, params: types.CodeActionParams
) -> list[types.CodeAction]:
    draft = session.drafts.get(params.text_document.uri)
    context = params.context
    kinds = [kind for kind in (FIX, REWORD) if _is_wanted(kind, context.only)]
    if draft is None or not kinds:
        return []
    span, version = draft.span(params.range), draft.version
    # The words for a blank never wait for a check.
    actions = await blanks.actions(draft, span) if FIX in kinds else []
    if not session.holds(draft, version):
        return []
    if actions and not draft.settled.is_set():
        return actions
    offers = await session.ask_checker(draft, offering.offers_at, span) or Offers()
    if FIX in kinds:
        actions += _fixes(session, draft, offers, context)
    is_automatic = context.trigger_kind == types.CodeActionTriggerKind.Automatic
    # A light bulb at every word of the draft would be a nuisance.
    if REWORD in kinds and (not is_automatic or span.start < span.end or offers.borrowed):
        asked_for = kinds == [REWORD] and not is_automatic
        actions += await rewording.actions(draft, span, offers, asked_for)
    if not session.holds(draft, version):
        return []
    return [action for action in actions if action.kind in kinds]


def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    """Withdraws an edit for an older draft. Neovim would apply one made for version 0."""
    match action.data:
        case {"uri": str(uri), "version": version}:
            if uri not in session.drafts or session.drafts[uri].version != version:
                session.editor.tell(CHANGED, types.MessageType.Warning)
                return types.CodeAction(action.title, action.kind)
    return action


def _fixes(
    session: Session, draft: Draft, offers: Offers, context: types.CodeActionContext
) -> list[types.CodeAction]:
    actions = []
    commands = source_commands(draft, offers.note, offers) if offers.note else []
    for repair in offers.repairs:
        action = session.editor.action(repair.title, FIX, draft, repair.edits)
        action.is_preferred = repair.preferred
        actions.append(action)
    if draft in session.project_of and any(
        each.code == NOT_CHECKED for each in context.diagnostics
    ):
        commands += _library_commands(session, session.project_of[draft])
    actions += [types.CodeAction(command.title, FIX, command=command) for command in commands]
    if offers.note:
        marks = [each for each in context.diagnostics if each.message == offers.note.message]
        for action in actions:
            action.diagnostics = marks[:1] or None
    return actions


def _library_commands(session: Session, project: Project) -> Iterator[types.Command]:
    if project.summary and project.summary.unread:
        yield types.Command("Exclude the sources that could not be read", "ownwords.excludeUnread")
    if session.editor.options.get("offersLibrary") and (
        project.failure or not project.found.sources
    ):
        yield types.Command("Choose a sources folder…", "ownwords.addSources")


def _is_wanted(kind: types.CodeActionKind, only: object) -> bool:
    if not isinstance(only, list | tuple) or not only:
        return True
    names = (getattr(each, "value", each) for each in only)
    return any(not name or f"{kind.value}.".startswith(f"{name}.") for name in names)
