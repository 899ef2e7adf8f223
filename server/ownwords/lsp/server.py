"""Starts the server, and says which function answers which message."""

import gc
import inspect
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer

from ownwords.lsp.editor import Editor
from ownwords.lsp.features import actions, hover, sources, status
from ownwords.lsp.features.blanks import Blanks
from ownwords.lsp.features.rewording import Rewording
from ownwords.lsp.protocol import Protocol
from ownwords.lsp.session import Session
from ownwords.lsp.workers import checking
from ownwords.lsp.workers.lifetime import explained, leave
from ownwords.lsp.workers.process import Worker

_REQUEST_FAILED = types.LSPErrorCodes.RequestFailed.value


class Server(LanguageServer):
    def report_server_error(self, error: Exception, source: object) -> None:
        # A request's error is in its response. pygls's own text could quote a draft.
        if source is not FeatureRequestError:
            message = "ownwords could not follow a message from the editor."
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, message))


def serve(checker: Worker, stdin: BinaryIO, stdout: BinaryIO) -> None:
    checker.submit(checking.warm_up)
    # pygls logs whole messages, also on some error paths, and ours quote drafts and sources.
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
    server = Server("ownwords", version("ownwords"), protocol_cls=Protocol)
    session = Session(Editor(server), checker)
    session.on_status = status.StatusBar(session).update
    blanks, rewording = Blanks(session), Rewording(session)
    _add_features(session, blanks, rewording)
    _add_commands(session, blanks, rewording)
    gc.freeze()
    try:
        server.start_io(stdin, stdout)
    finally:
        leave(0)


def _add_features(session: Session, blanks: Blanks, rewording: Rewording) -> None:
    def on(method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        session.editor.server.feature(method, options)(_guarded(handler))

    on(types.INITIALIZE, partial(_initialize, session))
    on(types.TEXT_DOCUMENT_DID_OPEN, lambda params: session.open(params.text_document))
    on(types.TEXT_DOCUMENT_DID_CHANGE, session.change)
    on(types.TEXT_DOCUMENT_DID_CLOSE, lambda params: session.close(params.text_document.uri))
    on(types.TEXT_DOCUMENT_DID_SAVE, lambda params: session.look_at_files())
    on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lambda params: session.folders_changed())
    on(types.TEXT_DOCUMENT_HOVER, partial(hover.hover, session))
    on(types.TEXT_DOCUMENT_DEFINITION, partial(sources.definition, session))
    on(types.TEXT_DOCUMENT_INLAY_HINT, blanks.inlay_hints)
    on(
        types.TEXT_DOCUMENT_COMPLETION,
        blanks.completion,
        types.CompletionOptions(trigger_characters=["_"]),
    )
    on(
        types.TEXT_DOCUMENT_CODE_ACTION,
        partial(actions.code_actions, session, blanks, rewording),
        types.CodeActionOptions([actions.FIX, actions.REWORD], resolve_provider=True),
    )
    on(types.CODE_ACTION_RESOLVE, partial(actions.resolve, session))


def _add_commands(session: Session, blanks: Blanks, rewording: Rewording) -> None:
    def original(at: Any) -> object:
        return hover.original(session, at["uri"], types.Position(**at["position"]))

    async def project(at: Any) -> object:
        return await status.project_at(session, at["uri"])

    commands: dict[str, Callable[..., Any]] = {
        "openSource": partial(sources.open_source, session),
        "openPage": partial(sources.open_page, session),
        "ignore": partial(sources.ignore_match, session),
        "exclude": partial(sources.exclude_source, session),
        "excludeUnread": partial(sources.exclude_unread, session),
        "reindex": partial(sources.reindex, session),
        "reword": rewording.reword,
        "download": blanks.downloads.download,
        "original": original,
        "project": project,
    }
    for name, handler in commands.items():
        session.editor.server.command(f"ownwords.{name}")(_guarded(handler))


def _guarded(handler: Callable[..., Any]) -> Callable[..., Any]:
    """Turns a failure into a response that names its cause, with no traceback."""

    def refusal(error: Exception) -> JsonRpcException:
        if isinstance(error, JsonRpcException):
            return error
        return JsonRpcException(str(explained(error)), _REQUEST_FAILED)

    def at_once(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            raise refusal(error) from None

    async def in_time(*arguments: Any) -> Any:
        try:
            return await handler(*arguments)
        except Exception as error:
            raise refusal(error) from None

    return in_time if inspect.iscoroutinefunction(handler) else at_once


def _initialize(session: Session, params: types.InitializeParams) -> None:
    if isinstance(params.initialization_options, dict):
        session.editor.options = params.initialization_options
    session.editor.spawn(session.watch_files())
    if params.process_id:
        threading.Thread(target=_end_with, args=(params.process_id,), daemon=True).start()


def _end_with(editor_pid: int) -> None:
    import psutil

    # An editor outside our container has no process here. Its end still closes stdin.
    with suppress(psutil.Error, ValueError):
        psutil.Process(editor_pid).wait()
        leave(1)
