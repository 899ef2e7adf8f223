"""Going to a source, and setting a match or a source aside."""

import asyncio
import webbrowser
from pathlib import Path
from threading import Thread

from lsprotocol import types

from ownwords.credit.ignored import exclude_sources, ignore
from ownwords.lsp.drafts import Draft
from ownwords.lsp.marks import Note, Offers, Place
from ownwords.lsp.session import Session


def definition(session: Session, params: types.DefinitionParams) -> types.Location | None:
    draft = session.drafts.get(params.text_document.uri)
    mark = draft.mark_at(params.position) if draft else None
    return _location(mark.note.place) if mark else None


def source_commands(draft: Draft, note: Note, offers: Offers) -> list[types.Command]:
    name, source = note.source.name, str(note.source)
    file, start, end = note.place
    commands = [
        types.Command(
            f"Open {note.source_and_page}",
            "ownwords.openSource",
            arguments=[file.as_uri(), start, end],
        ),
        types.Command(
            "Ignore this match", "ownwords.ignore", arguments=[draft.uri, offers.ignore_keys]
        ),
        types.Command(
            f"Exclude {name} from the sources", "ownwords.exclude", arguments=[draft.uri, source]
        ),
    ]
    if note.page and note.source.suffix.lower() == ".pdf":
        title = f"Open {note.source_and_page} in the PDF viewer"
        commands.insert(1, types.Command(title, "ownwords.openPage", arguments=[source, note.page]))
    return commands


async def open_source(session: Session, uri: str, start: list[int], end: list[int]) -> None:
    editor = session.editor
    if not editor.capability("window.show_document.support"):
        editor.tell("This editor cannot be asked to open a file. Use its go-to-definition.")
        return
    selection = types.Range(types.Position(*start), types.Position(*end))
    params = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
    await editor.server.window_show_document_async(params)


async def open_page(session: Session, source: str, page: int) -> None:
    """Only a PDF of the library is opened, since a viewer would run some other kinds of file."""
    path = Path(source)
    summaries = (project.summary for project in session.projects.values() if project.summary)
    known = any(each.path == path for summary in summaries for each in summary.sources)
    if not known or path.suffix.lower() != ".pdf":
        session.editor.tell(f"{path.name} is no longer among the sources.")
        return
    uri = f"{path.as_uri()}#page={page}"
    if session.editor.capability("window.show_document.support"):
        params = types.ShowDocumentParams(uri, external=True)
        if (await session.editor.server.window_show_document_async(params)).success:
            return
    Thread(target=webbrowser.open, args=(uri,), daemon=True).start()


async def ignore_match(session: Session, uri: str, keys: list[str]) -> None:
    if draft := session.drafts.get(uri):
        await asyncio.to_thread(ignore, session.project_of[draft].settings, keys)
        session.look_at_files()


async def exclude_source(session: Session, uri: str, source: str) -> None:
    if draft := session.drafts.get(uri):
        await asyncio.to_thread(exclude_sources, session.project_of[draft].settings, [Path(source)])
        session.look_at_files()


async def exclude_unread(session: Session) -> None:
    for project in list(session.projects.values()):
        if project.summary and project.summary.unread:
            unread = [problem.path for problem in project.summary.unread]
            await asyncio.to_thread(exclude_sources, project.settings, unread)
    session.look_at_files()


async def reindex(session: Session) -> None:
    session.look_at_files()
    for project in list(session.projects.values()):
        await project.reindex()


def _location(place: Place) -> types.Location:
    range = types.Range(types.Position(*place.start), types.Position(*place.end))
    return types.Location(place.file.as_uri(), range)
