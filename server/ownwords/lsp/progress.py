"""Long jobs: each runs in a process of its own, with a progress bar in the editor."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Self
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from ownwords.lsp.editor import Editor
from ownwords.lsp.workers.process import Argument, Result, Worker


async def run_apart(
    job: Callable[[Argument], Result],
    argument: Argument,
    on_progress: Callable[[str, int, int], None],
) -> Result:
    """The process ends with the job, or when the task is cancelled, and its memory is freed."""
    loop = asyncio.get_running_loop()

    def report(stage: str, done: int, total: int) -> None:
        if running:
            on_progress(stage, done, total)

    def report_from_thread(stage: str, done: int, total: int) -> None:
        loop.call_soon_threadsafe(report, stage, done, total)

    running = True
    worker = Worker(report_from_thread)
    try:
        return await worker.run(job, argument)
    finally:
        running = False
        worker.close()


class ProgressBar:
    """It never waits for the editor, and shows nothing until the editor is ready."""

    def __init__(self, editor: Editor, title: str) -> None:
        self._bars = editor.server.work_done_progress
        self._token = str(uuid4())
        self._begun = self._ended = False
        self._percentage = -1
        if editor.capability("window.work_done_progress"):
            editor.spawn(self._begin(title))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._ended = True
        if self._begun:
            self._bars.end(self._token, types.WorkDoneProgressEnd())

    def report(self, message: str, done: int, total: int) -> None:
        percentage = min(100, 100 * done // max(total, 1))
        if self._begun and percentage != self._percentage:
            self._percentage = percentage
            report = types.WorkDoneProgressReport(message=message, percentage=percentage)
            self._bars.report(self._token, report)

    async def _begin(self, title: str) -> None:
        with suppress(JsonRpcException):
            await self._bars.create_async(self._token)
            self._bars.begin(self._token, types.WorkDoneProgressBegin(title, percentage=0))
            self._begun = True
            if self._ended:
                self.__exit__()
