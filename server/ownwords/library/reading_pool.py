"""Reads sources in worker processes, where a hang or a crash costs only one file."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, NamedTuple

from ownwords.errors import UnreadableError
from ownwords.library.records import Reading, read_source

_MOST_WORKERS = 8
_SECONDS_PER_FILE = 60.0
_SECONDS_PER_MEGABYTE = 5.0


class Failure(NamedTuple):
    reason: str
    lasting: bool
    """Whether the same bytes would fail again. If not, the next run tries again."""


def read_sources(
    files: Sequence[tuple[str, int]],
    read: Callable[[Path], Reading] = read_source,
    seconds_per_file: float = _SECONDS_PER_FILE,
) -> Iterator[tuple[str, Reading | Failure]]:
    """Takes paths with their sizes, and yields each path with its result, in any order."""
    # The largest go first, so that no worker is left with one at the end.
    waiting = sorted(files, key=lambda file: file[1])
    workers = [_Worker(read) for _ in range(min(len(waiting), _cores(), _MOST_WORKERS))]
    try:
        while busy := _keep_busy(workers, waiting, seconds_per_file):
            patience = min(worker.deadline for worker in busy) - time.monotonic()
            ready = wait([worker.pipe for worker in busy], max(patience, 0))
            now = time.monotonic()
            done = [w.finish() for w in busy if w.pipe in ready or w.deadline <= now]
            _keep_busy(workers, waiting, seconds_per_file)
            yield from done
    finally:
        for worker in workers:
            worker.stop()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _keep_busy(
    workers: list["_Worker"], waiting: list[tuple[str, int]], seconds_per_file: float
) -> list["_Worker"]:
    for worker in workers:
        if waiting and not worker.path:
            path, size = waiting.pop()
            worker.begin(path, seconds_per_file + _SECONDS_PER_MEGABYTE * size / 1e6)
    return [worker for worker in workers if worker.path]


class _Worker:
    def __init__(self, read: Callable[[Path], Reading]) -> None:
        self._read = read
        self.path = ""
        self.deadline = 0.0
        self._start()

    def begin(self, path: str, seconds: float) -> None:
        if not self._process.is_alive():
            self._start()
        self.path, self.deadline = path, time.monotonic() + seconds
        self.pipe.send(path)

    def finish(self) -> tuple[str, Reading | Failure]:
        path, self.path = self.path, ""
        try:
            if self.pipe.poll():
                return path, self.pipe.recv()
            reason = "reading it took too long; save it again or in another format"
        except (EOFError, OSError):
            reason = "it crashed its reader; save it again or in another format"
        self.stop()
        return path, Failure(reason, lasting=False)

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        # Forking saves each worker its imports, but is safe only where no other thread runs.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, self._read), daemon=True)
        self._process.start()
        far_end.close()


def _serve(pipe: Connection, read: Callable[[Path], Reading]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a reader prints must not reach the JSON or the protocol on stdout.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(read, Path(pipe.recv())))


def _attempt(read: Callable[[Path], Reading], path: Path) -> Reading | Failure:
    try:
        return read(path)
    except UnreadableError as error:
        return Failure(str(error), lasting=not isinstance(error.__cause__, OSError))
    except Exception as error:
        # The error's own message could quote the source.
        return Failure(f"its reader failed ({type(error).__name__})", lasting=False)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
