"""The drafts that share one set of settings, and keeping their index up to date."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from ownwords.credit.ignored import EXCLUDED_FILE
from ownwords.credit.stamps import stamp
from ownwords.errors import OwnwordsError
from ownwords.library.summary import LibrarySummary, Problem
from ownwords.lsp.editor import Editor
from ownwords.lsp.progress import ProgressBar, run_apart
from ownwords.lsp.trust import Trust
from ownwords.lsp.workers import libraries, long_jobs
from ownwords.lsp.workers.process import Worker, twice
from ownwords.settings import Settings

NO_LIBRARY = (
    "There are no sources to check against. Put what you read in a folder named “sources” beside "
    "the draft, or name your folder in ownwords.toml."
)
_SECONDS_OF_SILENCE = 4
_MOST_NAMED = 10


class Project:
    """Its settings never change: new settings make a new project."""

    def __init__(
        self,
        found: Settings,
        editor: Editor,
        trust: Trust,
        checker: Worker,
        on_library: Callable[["Project"], None],
        on_progress: Callable[[], None],
    ) -> None:
        self.found = found
        """The settings as they were written."""
        self.settings = Settings(found.root)
        """What is permitted of them, once `permitted` is set."""
        self.refused: tuple[Path, ...] = ()
        self.summary: LibrarySummary | None = None
        """None while there is no index to check against."""
        self.failure: str | None = None
        self.indexing: tuple[int, int] | None = None
        self.permitted = asyncio.Event()
        self.opened = asyncio.Event()
        """Set once the index on disk, if there is one, has been opened."""
        self._editor, self._checker = editor, checker
        self._on_library, self._on_progress = on_library, on_progress
        self._sources_changed = asyncio.Event()
        self._excluded = stamp(found.root / EXCLUDED_FILE)
        self._updating = asyncio.Lock()
        self._closed = threading.Event()
        self._task = editor.spawn(self._keep_up_to_date(trust))

    @property
    def unread(self) -> tuple[Problem, ...]:
        reason = "it is outside the workspace, and reading there was not allowed"
        refused = (Problem(path, reason) for path in self.refused)
        return (*refused, *(self.summary.unread if self.summary else ()))

    @property
    def awaits_first_index(self) -> bool:
        return bool(self.settings.sources) and self.summary is None and self.failure is None

    def look_at_files(self) -> None:
        """Notices that a source has been excluded, or let back in."""
        before, self._excluded = self._excluded, stamp(self.found.root / EXCLUDED_FILE)
        if before != self._excluded:
            self._sources_changed.set()

    async def reindex(self) -> None:
        await self.opened.wait()
        if self.settings.sources:
            await self._update(always=True)

    def close(self) -> None:
        self._closed.set()
        self._task.cancel()
        self.permitted.set()
        self.opened.set()
        self._checker.submit(libraries.forget, self.settings)

    async def _keep_up_to_date(self, trust: Trust) -> None:
        self.settings, self.refused = await trust.permitted(self.found)
        self.permitted.set()
        if self.settings.sources:
            with suppress(OwnwordsError):
                await self._load()
        self.opened.set()
        self._on_library(self)
        if not self.settings.sources:
            return self._tell_problems()
        # The first check is queued before the files are looked at.
        await asyncio.sleep(0)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._watch, args=(loop,), daemon=True).start()
        while True:
            self._sources_changed.clear()
            await self._update(always=False)
            await self._sources_changed.wait()

    async def _update(self, always: bool) -> None:
        async with self._updating:
            before = self.failure
            try:
                # A command or another server may have done the work already.
                stale = always or not await twice(
                    lambda: self._checker.run(libraries.is_current, self.settings)
                )
                unsaved = await self._index() if stale else None
                changed = await self._load(in_memory=unsaved is not None)
                if self.summary is None:
                    # After an upgrade, a new process writes an index that the checker cannot open.
                    changed = await self._load(in_memory=True)
            except OwnwordsError as error:
                changed, self.summary, self.failure = True, None, str(error)
            self.indexing = None
            if changed or self.failure != before:
                self._on_library(self)
            self._on_progress()
            self._tell_problems()

    async def _load(self, in_memory: bool = False) -> bool:
        """Has the checker open the index, and says whether it is a new one."""
        loaded = await twice(lambda: self._checker.run(libraries.load, self.settings, in_memory))
        self.summary, self.failure = loaded.summary, loaded.why_empty
        return loaded.is_new

    async def _index(self) -> str | None:
        """Returns the reason if the index could not be saved."""

        def report(stage: str, done: int, total: int) -> None:
            bar.report(f"{done} of {total}", done, total)
            self._report(done, total)

        self._report(0, 0)
        slow = asyncio.get_running_loop().call_later(_SECONDS_OF_SILENCE, self._explain_silence)
        try:
            with ProgressBar(self._editor, "Reading sources") as bar:
                return await twice(lambda: run_apart(long_jobs.update_index, self.settings, report))
        finally:
            slow.cancel()

    def _report(self, done: int, total: int) -> None:
        self.indexing = done, total
        self._on_progress()

    def _explain_silence(self) -> None:
        if self.awaits_first_index and not self._editor.capability("window.work_done_progress"):
            self._editor.tell(
                "ownwords is reading your sources. Marks will appear when it is done."
            )

    def _tell_problems(self) -> None:
        editor = self._editor
        if not self.found.sources and not editor.options.get("offersLibrary"):
            editor.tell_once(NO_LIBRARY)
        if self.failure:
            editor.tell_once(self.failure)
        if self.summary and self.summary.unsaved:
            editor.tell_once(self.summary.unsaved)
        if new := [problem for problem in self.unread if editor.is_news(repr(problem))]:
            lines = [f"Could not read {each.path.name}: {each.reason}." for each in new]
            if len(lines) > _MOST_NAMED:
                lines[_MOST_NAMED:] = [f"`ownwords index` lists all {len(lines)}."]
            editor.tell("\n".join(lines), types.MessageType.Warning)

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        from ownwords.library.watching import watch_library

        try:
            for _ in watch_library(self.settings, self._closed):
                loop.call_soon_threadsafe(self._sources_changed.set)
        except (OwnwordsError, OSError) as error:
            message = f"Changes to the sources will not be noticed until you reindex: {error}"
            loop.call_soon_threadsafe(self._editor.tell_once, message)
