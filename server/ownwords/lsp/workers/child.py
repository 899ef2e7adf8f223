"""A worker, seen from inside. `python -m` runs it, with modules to import as arguments."""

import gc
import pickle
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import Any, BinaryIO

from ownwords.lsp.workers import replies
from ownwords.lsp.workers.lifetime import explained, leave, take_pipes

_SECONDS_OF_PAUSE = 2


def main() -> None:
    requests, replies.pipe = take_pipes()
    # Ctrl+C in a terminal is for the server, which then ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A full collection takes longer than a keystroke's check, so it waits for a pause.
    gc.set_threshold(10_000, 10, 1 << 30)
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_receive, args=(requests, jobs), daemon=True).start()
    for module in sys.argv[1:]:
        # The job that needs a broken module will report it.
        with suppress(Exception):
            import_module(module)
    gc.freeze()
    while True:
        job, args, kwargs = _next_job(jobs)
        try:
            replies.send("result", job(*args, **kwargs))
        except Exception as error:
            replies.send("error", explained(error))


def _next_job(jobs: SimpleQueue[Any]) -> Any:
    try:
        return jobs.get(timeout=_SECONDS_OF_PAUSE)
    except Empty:
        gc.collect()
        return jobs.get()


def _receive(requests: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    """Reads on a thread of its own, so that the server's end is noticed in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        leave(0)


if __name__ == "__main__":
    main()
