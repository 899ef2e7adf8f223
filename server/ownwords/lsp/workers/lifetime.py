"""What the server and its workers do alike: keep their pipes to themselves, and end together."""

import os
import sys
import traceback
from contextlib import suppress
from typing import BinaryIO, NoReturn

from ownwords.errors import OwnwordsError


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Returns stdin and stdout, and puts them out of the reach of libraries and child processes.

    What a library prints would corrupt the stream, so it goes to stderr. And on Windows, loading
    a native library hangs while another thread waits on descriptor 0.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def end_children(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()


def leave(status: int) -> NoReturn:
    """Ends this process and all that it started, at once. Files are all written atomically."""
    try:
        end_children(os.getpid())
    finally:
        os._exit(status)


def explained(error: BaseException) -> OwnwordsError:
    """Returns what to tell the writer. A fault of ours is logged, without its message.

    The message of an unforeseen error could quote a draft, and the editor keeps stderr in a file.
    """
    if isinstance(error, OwnwordsError):
        return error
    if isinstance(error, OSError):
        return OwnwordsError(str(error))
    if isinstance(error, MemoryError):
        return OwnwordsError("there is not enough memory")
    traceback.print_tb(error.__traceback__)
    print(type(error).__name__, file=sys.stderr, flush=True)
    return OwnwordsError(f"ownwords has a fault ({type(error).__name__}); its log says where")
