"""pygls's protocol, less the parts that would lose a request, a draft or an exit status."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import JsonRPCNotification, LanguageServerProtocol

from ownwords.lsp.workers.lifetime import leave

_DOCUMENT_METHODS = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
)


class Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        # We keep the documents: pygls corrupts a text that holds a form feed, and its handlers
        # leave a future behind for every keystroke.
        for method in _DOCUMENT_METHODS:
            del self.fm.builtin_features[method]
        self.fm.add_builtin_feature(types.EXIT, lambda params: leave(0 if self._shutdown else 1))

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answers a malformed request, for which pygls would leave the editor waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" not in data:
                raise
            error = JsonRpcInvalidParams(f"Malformed message: {data.get('method', 'a response')}")
            if "method" not in data:
                return types.ResponseErrorMessage(id=data["id"], error=error.to_response_error())
            self._send_response(data["id"], error=error.to_response_error())
            return JsonRPCNotification("$/answered", self.VERSION, None)

    def notify_with_json(self, method: str, params: str) -> None:
        """Sends parameters that are JSON already. For diagnostics that is twenty times faster."""
        assert self.writer is not None
        body = f'{{"jsonrpc":"2.0","method":"{method}","params":{params}}}'.encode()
        self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
