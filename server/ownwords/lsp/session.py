"""The open drafts, their projects, and when each is checked. Only the event loop changes them."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate

from lsprotocol import types

from ownwords.credit.stamps import stamp
from ownwords.errors import OwnwordsError
from ownwords.lsp.checker import Checker
from ownwords.lsp.diagnostics import Publisher
from ownwords.lsp.drafts import Draft
from ownwords.lsp.editor import Editor
from ownwords.lsp.folders import Folders
from ownwords.lsp.marks import Checked, Setup
from ownwords.lsp.projects import Project
from ownwords.lsp.trust import Trust
from ownwords.lsp.workers.process import Arguments, Result, Worker, WorkerLostError
from ownwords.runtime.folders import index_folder
from ownwords.settings import Settings

_SECONDS_BETWEEN_LOOKS = 1


class Session:
    def __init__(self, editor: Editor, checker: Worker) -> None:
        self.editor = editor
        self.drafts: dict[str, Draft] = {}
        self.projects: dict[Settings, Project] = {}
        self.project_of: dict[Draft, Project] = {}
        self.settings_errors: dict[Path, str] = {}
        """By the project's root."""
        self.trust = Trust(editor)
        self.folders = Folders()
        self.on_status: Callable[[], None] = lambda: None
        self._checker = Checker(checker)
        self._publisher = Publisher(editor)
        self._stale: dict[Draft, None] = {}
        self._checking: asyncio.Task[None] | None = None

    def open(self, item: types.TextDocumentItem) -> None:
        if item.uri in self.drafts:
            self.close(item.uri)
        draft = Draft(item, self.editor.encoding)
        # The text of a PDF, which go-to-definition opens, is no draft.
        if not (draft.path and draft.path.is_relative_to(index_folder().resolve())):
            self.drafts[item.uri] = draft
            self.look_at_files()

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        if draft := self.drafts.get(params.text_document.uri):
            draft.edit(params.text_document.version, params.content_changes)
            self.check_soon(draft)

    def close(self, uri: str) -> None:
        if draft := self.drafts.pop(uri, None):
            del self.project_of[draft]
            self._stale.pop(draft, None)
            draft.settled.set()
            self._checker.forget(uri)
            self._publisher.clear(draft)
            self.on_status()

    def holds(self, draft: Draft, version: int) -> bool:
        """Says whether the draft is still open, and still that version."""
        return self.drafts.get(draft.uri) is draft and draft.version == version

    def folder_of(self, path: Path | None) -> Path:
        return path.parent if path else next(iter(self.editor.folders), None) or Path.cwd()

    def check_soon(self, draft: Draft) -> None:
        """Edits that arrive during a check merge into the next one, so no delay is needed."""
        draft.settled.clear()
        if not self.project_of[draft].opened.is_set():
            return
        self._stale.pop(draft, None)
        self._stale[draft] = None
        if self._checking is None or self._checking.done():
            self._checking = self.editor.spawn(self._check_stale_drafts())

    async def ask_checker(
        self,
        draft: Draft,
        job: Callable[Concatenate[str, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result | None:
        """Runs a job on the draft's review. Returns None if the draft changes meanwhile."""
        version = draft.version
        for _ in range(2):
            while not draft.settled.is_set():
                await draft.settled.wait()
            if not self.holds(draft, version) or draft.checked.failed:
                return None
            try:
                result = await self._checker.worker.run(job, draft.uri, *args, **kwargs)
                return result if self.holds(draft, version) else None
            except WorkerLostError:
                if self.holds(draft, version):
                    self.check_soon(draft)
        return None

    async def watch_files(self) -> None:
        """A few `stat` calls a second cost less than a watcher, and work on any drive."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            self.look_at_files()

    def look_at_files(self) -> None:
        """Acts on changes to settings, bibliographies and the ignore and exclude lists."""
        self._assign_projects()
        for project in self.projects.values():
            project.look_at_files()
        for draft in self.drafts.values():
            if any(stamp(path) != seen for path, seen in draft.checked.watched_files):
                self.check_soon(draft)

    def folders_changed(self) -> None:
        """What was outside the workspace may now be inside it."""
        for project in list(self.projects.values()):
            if project.refused and not self.trust.outside(project.found):
                self.projects.pop(project.found).close()
        self.look_at_files()

    def _assign_projects(self) -> None:
        folders = {draft: self.folder_of(draft.path) for draft in self.drafts.values()}
        found = {folder: self.folders.settings_in(folder) for folder in set(folders.values())}
        before = self.settings_errors
        self.settings_errors = {each.root: error for each, error in found.values() if error}
        for root, error in self.settings_errors.items():
            if before.get(root) != error:
                self.editor.tell(error, types.MessageType.Error)
        for draft, folder in folders.items():
            project = self._project_with(found[folder].settings)
            if self.project_of.get(draft) is not project or before != self.settings_errors:
                self.project_of[draft] = project
                self._stale.pop(draft, None)
                draft.is_compared = False
                self.check_soon(draft)
        self._close_unused_projects()

    def _project_with(self, found: Settings) -> Project:
        if found not in self.projects:
            self.projects[found] = Project(
                found, self.editor, self.trust, self._checker.worker, self._recheck, self.on_status
            )
        return self.projects[found]

    def _close_unused_projects(self) -> None:
        used = set(self.project_of.values())
        roots = {project.found.root for project in used}
        for project in set(self.projects.values()) - used:
            # Closing the last draft for a moment should not throw a long indexing away.
            if not project.indexing or project.found.root in roots:
                self.projects.pop(project.found).close()
                self.on_status()

    def _recheck(self, project: Project) -> None:
        for draft, its_project in self.project_of.items():
            if its_project is project:
                draft.is_compared = False
                self.check_soon(draft)
        self.on_status()

    async def _check_stale_drafts(self) -> None:
        while self._stale:
            # The draft that changed last is the one that the writer is looking at.
            draft, _ = self._stale.popitem()
            project = self.project_of[draft]
            draft.checked = await self._check(draft, project)
            if draft not in self._stale and self.project_of.get(draft) is project:
                self._publisher.publish(draft, project, self.settings_errors)
                draft.is_compared = not project.awaits_first_index
                draft.settled.set()
                for warning in draft.checked.warnings:
                    self.editor.tell_once(warning)
                self.on_status()

    async def _check(self, draft: Draft, project: Project) -> Checked:
        text, indexed = draft.text, project.summary is not None
        setup = Setup(project.settings, indexed, draft.path, draft.format, draft.lines.encoding)
        try:
            return await self._checker.check(draft.uri, setup, text)
        except OwnwordsError as error:
            return Checked(text, gaps=(f"This draft was not checked: {error}.",), failed=True)
