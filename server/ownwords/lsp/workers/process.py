"""A worker, seen from the server. It imports little, so that a worker can be started first."""

import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from ownwords.errors import OwnwordsError
from ownwords.lsp.workers.lifetime import end_children

Argument = TypeVar("Argument")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class WorkerLostError(OwnwordsError):
    """The worker has ended, and with it all that it remembered. The next job starts another."""


class Worker:
    """A process that runs module-level functions, one at a time and in order.

    It starts with the first job. `on_progress` is called on another thread.
    """

    def __init__(self, on_progress: Callable[[str, int, int], None] | None = None) -> None:
        self._on_progress = on_progress
        self._process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(max_workers=1)

    def start(self, *modules: str) -> "subprocess.Popen[bytes]":
        """Starts the process, which imports `modules` while it waits for its first job."""
        # Without -P, a numpy.py in the folder that the writer opened would be run.
        command = [sys.executable, "-P", "-m", "ownwords.lsp.workers.child", *modules]
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return self._process

    def submit(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """A job that is cancelled before its turn is never run."""
        return self._queue.submit(self._exchange, (job, args, kwargs))

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        from asyncio import wrap_future

        return await wrap_future(self.submit(job, *args, **kwargs))

    def close(self) -> None:
        """Ends the process, whatever it is doing."""
        self._queue.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            ThreadPoolExecutor(max_workers=1).submit(_end, process)

    def _exchange(self, request: object) -> Any:
        process = self._process
        if process is None or process.poll() is not None:
            process = self.start()
        assert process.stdin is not None
        assert process.stdout is not None
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            kind, value = pickle.load(process.stdout)
            while kind == "progress":
                if self._on_progress:
                    self._on_progress(*value)
                kind, value = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            _end(process)
            raise WorkerLostError(
                "a process of ownwords was ended, perhaps for lack of memory"
            ) from error
        if kind == "error":
            raise value
        return value


async def twice(attempt: Callable[[], Awaitable[Result]]) -> Result:
    """Tries again if a worker was lost, but only once: the job may be what ends it."""
    try:
        return await attempt()
    except WorkerLostError:
        return await attempt()


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        end_children(process.pid)
        process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()
