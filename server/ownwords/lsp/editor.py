"""Speaking to the editor, in the ways that it says it understands."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from pathlib import Path
from typing import Any, cast

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.lsp.server import LanguageServer

from ownwords.lsp.drafts import Draft, path_of
from ownwords.lsp.protocol import Protocol
from ownwords.lsp.workers.lifetime import explained
from ownwords.text.document import Span

CHANGED = "The draft has changed since that was offered, so nothing was done. Please ask again."


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.protocol = cast(Protocol, server.protocol)
        self.options: dict[str, object] = {}
        """What our own plugins send when they start the server; docs/editors.md lists them."""
        self._told: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.server.workspace.position_encoding).value

    @property
    def folders(self) -> list[Path]:
        workspace = self.server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    def capability(self, name: str) -> Any:
        return get_capability(self.server.client_capabilities, name)

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs work in the background, and tells the writer if it fails."""

        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()):
                self.tell_once(str(explained(error)), types.MessageType.Error)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, self._inert(message)))

    def tell_once(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        if self.is_news(message):
            self.tell(message, kind)

    def is_news(self, fact: str) -> bool:
        """Returns True the first time for each fact."""
        new = fact not in self._told
        self._told.add(fact)
        return new

    async def ask(self, question: str, answers: Sequence[str]) -> int | None:
        """Returns the answer chosen. Raises `JsonRpcException` if the editor cannot ask."""
        items = [types.MessageActionItem(answer) for answer in answers]
        params = types.ShowMessageRequestParams(
            types.MessageType.Info, self._inert(question), items
        )
        chosen = await self.server.window_show_message_request_async(params)
        return answers.index(chosen.title) if chosen and chosen.title in answers else None

    async def choose(self, title: str, choices: Sequence[str]) -> int | None:
        """Like `ask`, for answers that are too long for buttons."""
        if not self.options.get("chooses"):
            return await self.ask(title, choices)
        chosen = await self.request("ownwords/choose", {"title": title, "choices": choices})
        return chosen if chosen in range(len(choices)) else None

    async def request(self, method: str, params: object) -> Any:
        return await self.protocol.send_request_async(method, params)

    def action(
        self,
        title: str,
        kind: types.CodeActionKind,
        draft: Draft,
        edits: Iterable[tuple[Span, str]],
    ) -> types.CodeAction:
        """The edit names the draft's version, so that it is refused for any other."""
        changes = [types.TextEdit(draft.range(span), text) for span, text in edits]
        if self.capability("workspace.workspace_edit.document_changes"):
            document = types.OptionalVersionedTextDocumentIdentifier(draft.uri, draft.version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])
        else:
            edit = types.WorkspaceEdit(changes={draft.uri: changes})
        data = {"uri": draft.uri, "version": draft.version}
        return types.CodeAction(title, kind, edit=edit, data=data)

    @staticmethod
    def _inert(message: str) -> str:
        # VS Code makes a link of `[text](command:...)`, which a file's name could hold.
        return message.replace("](", "]\u200b(")
