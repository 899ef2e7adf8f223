"""What our editor plugins show in a status bar. docs/editors.md describes the messages."""

import json
from pathlib import Path

from ownwords.lsp.drafts import path_of
from ownwords.lsp.projects import Project
from ownwords.lsp.session import Session
from ownwords.settings import Settings


class StatusBar:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: object = None

    def update(self) -> None:
        session = self._session
        if not session.editor.options.get("status"):
            return
        projects = [project for project in session.projects.values() if project.opened.is_set()]
        busy = [project.indexing for project in projects if project.indexing]
        progress = {"done": sum(done for done, _ in busy), "total": sum(of for _, of in busy)}
        status = {
            "indexing": progress if busy else None,
            "projects": [_describe(session, project) for project in projects],
            "marks": {
                uri: sum(note.severity != "hint" for _, note in draft.checked.marks)
                for uri, draft in session.drafts.items()
                if draft.is_compared
            },
        }
        if status != self._last:
            self._last = status
            session.editor.protocol.notify_with_json("ownwords/status", json.dumps(status))


async def project_at(session: Session, uri: str) -> dict[str, object]:
    """Describes the project that governs a file or a folder, whether or not a draft is open."""
    path = path_of(uri)
    folder = path if path and path.is_dir() else session.folder_of(path)
    found, error = session.folders.settings_in(folder)
    _, refused = await session.trust.permitted(found)
    if project := session.projects.get(found):
        await project.opened.wait()
        return _describe(session, project)
    unopened = {"sources": 0, "unread": [], "drafts": [], "error": error}
    return _describe_settings(session, found, refused) | unopened


def _describe(session: Session, project: Project) -> dict[str, object]:
    return _describe_settings(session, project.found, project.refused) | {
        "sources": len(project.summary.sources) if project.summary else 0,
        "unread": [{"path": str(each.path), "reason": each.reason} for each in project.unread],
        "drafts": [draft.uri for draft, its in session.project_of.items() if its is project],
        "error": session.settings_errors.get(project.found.root) or project.failure,
    }


def _describe_settings(
    session: Session, found: Settings, refused: tuple[Path, ...]
) -> dict[str, object]:
    return {
        "root": str(found.root),
        "settingsFile": found.file and str(found.file),
        "library": [*map(str, found.sources)],
        "outside": [*map(str, session.trust.outside(found))],
        "refused": [*map(str, refused)],
    }
