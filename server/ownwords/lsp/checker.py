"""The server's end of the checker. Only what has changed crosses the pipe, in either direction."""

from dataclasses import dataclass, field

from ownwords.lsp.marks import Checked, Mark, Note, Setup
from ownwords.lsp.splices import difference
from ownwords.lsp.workers import checking
from ownwords.lsp.workers.process import Worker, twice
from ownwords.text.document import Span


@dataclass
class _Shared:
    """What both ends know of a draft."""

    text: str = ""
    notes: dict[int, Note] = field(default_factory=dict)


class Checker:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._shared: dict[str, _Shared] = {}

    async def check(self, uri: str, setup: Setup, text: str) -> Checked:
        return await twice(lambda: self._check(uri, setup, text))

    def forget(self, uri: str) -> None:
        if self._shared.pop(uri, None):
            self.worker.submit(checking.forget_draft, uri)

    async def _check(self, uri: str, setup: Setup, text: str) -> Checked:
        known = self._shared.get(uri)
        shared = self._shared[uri] = known or _Shared()
        change = difference(shared.text, text) if known else text
        try:
            reply = await self.worker.run(checking.check, uri, setup, change)
        except BaseException:
            self.forget(uri)
            raise
        notes = shared.notes | reply.new_notes
        shared.text = text
        shared.notes = {number: notes[number] for _, _, number in reply.marks}
        return Checked(
            text,
            tuple(Mark(Span(start, end), notes[number]) for start, end, number in reply.marks),
            tuple(Span(*blank) for blank in reply.blanks),
            reply.warnings,
            reply.gaps,
            reply.watched_files,
        )
