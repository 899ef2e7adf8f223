"""The way back from a worker to the server."""

import pickle
from typing import BinaryIO, Literal

from ownwords.lsp.workers.lifetime import leave

pipe: BinaryIO | None = None


def send(kind: Literal["result", "error", "progress"], value: object) -> None:
    assert pipe is not None
    try:
        pipe.write(pickle.dumps((kind, value)))
        pipe.flush()
    except OSError:
        leave(0)


def report_progress(stage: str, done: int, total: int) -> None:
    send("progress", (stage, done, total))
