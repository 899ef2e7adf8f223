"""A small editor: it starts a real language server and talks to it over stdio.

The tests and benchmarks/editor.py use it. It shares no code with the server.
"""

import json
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

Json = Any

CAPABILITIES = {
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True},
        "workspaceFolders": True,
        "inlayHint": {"refreshSupport": True},
    },
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}, "showMessage": {}},
}
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LINE_END = re.compile(r"\r\n|\r|\n")


class Client:
    def __init__(self, command: Sequence[str | Path], **options: Any) -> None:
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr, **options
        )
        self.encoding = "utf-16"
        self.received: list[Json] = []
        self.published: dict[str, Json] = {}
        self.published_at = 0.0
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.answers: dict[str, Callable[[Json], Json]] = {
            "workspace/applyEdit": lambda params: {"applied": self.apply(params["edit"])},
            "workspace/configuration": lambda params: [None for _ in params["items"]],
            "window/showDocument": lambda params: {"success": True},
        }
        self._responses: dict[int, Json] = {}
        self._ids = count(1)
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        self._failure: str | None = None
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        self._stderr.close()

    def initialize(self, *folders: Path, encoding: str = "utf-16", **params: Json) -> Json:
        general = {"general": {"positionEncodings": [encoding]}}
        defaults = {
            "processId": None,
            "rootUri": folders[0].as_uri() if folders else None,
            "workspaceFolders": [{"uri": path.as_uri(), "name": path.name} for path in folders],
            "capabilities": CAPABILITIES | general,
        }
        capabilities = self.request("initialize", defaults | params)["capabilities"]
        self.encoding = capabilities.get("positionEncoding", "utf-16")
        self.notify("initialized", {})
        return capabilities

    def notify(self, method: str, params: Json = None) -> None:
        self._send({"method": method, "params": params})

    def ask(self, method: str, params: Json = None) -> int:
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        return number

    def response(self, number: int) -> Json:
        return self.wait(lambda: self._responses.pop(number, None))

    def request(self, method: str, params: Json = None) -> Json:
        response = self.response(self.ask(method, params))
        assert "error" not in response, response
        return response["result"]

    def wait(self, condition: Callable[[], Json], timeout: float = 120) -> Json:
        with self._changed:
            value = self._changed.wait_for(lambda: condition() or self._failure, timeout)
        assert value and value is not self._failure, (  # noqa: PT018
            f"{value or 'timed out'}\n{self.received[-5:]}\n{self.published}\n{self.log()}"
        )
        return value

    def log(self) -> str:
        self._stderr.seek(0)
        return self._stderr.read().decode(errors="replace")

    def processes(self) -> list[psutil.Process]:
        try:
            server = psutil.Process(self.process.pid)
            return [server, *server.children(recursive=True)]
        except psutil.Error:
            return []

    def sent(self, method: str) -> list[Json]:
        """Returns the parameters of each message of that kind from the server."""
        return [message["params"] for message in self.received if message["method"] == method]

    def open(self, draft: Path | str, text: str, language: str = "markdown") -> str:
        uri = draft.as_uri() if isinstance(draft, Path) else draft
        self.texts[uri], self.versions[uri] = text, 1
        self.published.pop(uri, None)
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def edit(self, uri: str, start: int, end: int, text: str) -> float:
        """Returns the time at which the edit was sent."""
        change = {"range": self.range(uri, start, end), "text": text}
        self.texts[uri] = self.texts[uri][:start] + text + self.texts[uri][end:]
        return self._change(uri, change)

    def replace(self, uri: str, text: str) -> float:
        self.texts[uri] = text
        return self._change(uri, {"text": text})

    def diagnostics(self, uri: str, until: Callable[[Json], Json] = lambda found: True) -> Json:
        """Waits for diagnostics of the draft as it now is."""

        def arrived() -> Json:
            params = self.published.get(uri, {})
            current = params.get("version") == self.versions[uri]
            return params if current and until(params["diagnostics"]) else None

        return self.wait(arrived)["diagnostics"]

    def at(self, uri: str, offset: int) -> Json:
        return {"textDocument": {"uri": uri}, "position": self.position(uri, offset)}

    def actions_params(self, uri: str, start: int, end: int | None = None, **context: Json) -> Json:
        return {
            "textDocument": {"uri": uri},
            "range": self.range(uri, start, start if end is None else end),
            "context": {"diagnostics": [], "triggerKind": 1} | context,
        }

    def actions(self, uri: str, start: int, end: int | None = None, **context: Json) -> Json:
        params = self.actions_params(uri, start, end, **context)
        return self.request("textDocument/codeAction", params) or []

    def run(self, action: Json) -> None:
        if "edit" in action:
            assert self.apply(action["edit"])
        if command := action.get("command"):
            self.command(command["command"], *command.get("arguments", ()))

    def command(self, name: str, *arguments: Json) -> Json:
        return self.request("workspace/executeCommand", {"command": name, "arguments": arguments})

    def apply(self, edit: Json) -> bool:
        for change in edit["documentChanges"]:
            uri = change["textDocument"]["uri"]
            if change["textDocument"]["version"] != self.versions[uri]:
                return False
            spans = [(*self.span(uri, each["range"]), each["newText"]) for each in change["edits"]]
            for start, end, text in sorted(spans, reverse=True):
                self.edit(uri, start, end, text)
        return True

    def position(self, uri: str, offset: int) -> Json:
        lines = _LINE_END.split(self.texts[uri][:offset])
        codec, unit = _CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // unit}

    def range(self, uri: str, start: int, end: int) -> Json:
        return {"start": self.position(uri, start), "end": self.position(uri, end)}

    def span(self, uri: str, range: Json) -> tuple[int, int]:
        text = self.texts[uri]
        starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
        codec, unit = _CODECS[self.encoding]

        def offset(position: Json) -> int:
            start: int = starts[position["line"]]
            units = text[start:].encode(codec)[: position["character"] * unit]
            return start + len(units.decode(codec))

        return offset(range["start"]), offset(range["end"])

    def covered(self, uri: str, item: Json) -> str:
        """Returns the text in the range of a diagnostic or an edit."""
        return self.texts[uri][slice(*self.span(uri, item["range"]))]

    def _change(self, uri: str, change: Json) -> float:
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        sent = time.perf_counter()
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )
        return sent

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        assert self.process.stdin is not None
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self.process.stdin.flush()

    def _read(self) -> None:
        stream = self.process.stdout
        assert stream is not None
        failure = "the server ended"
        while line := stream.readline():
            if not (header := re.fullmatch(rb"Content-Length: (\d+)\r\n", line)):
                failure = f"stdout holds something else than a message: {line!r}"
                break
            while stream.readline().strip():
                pass
            body = stream.read(int(header[1]))
            arrived = time.perf_counter()
            with self._changed:
                self._handle(json.loads(body), arrived)
                self._changed.notify_all()
        with self._changed:
            self._failure = failure
            self._changed.notify_all()

    def _handle(self, message: Json, arrived: float) -> None:
        method = message.get("method")
        if method is None:
            self._responses[message["id"]] = message
            return
        message.setdefault("params", None)
        self.received.append(message)
        if method == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
            self.published_at = arrived
        if "id" in message:
            try:
                reply = {"result": self.answers.get(method, lambda _: None)(message["params"])}
            except NotImplementedError:
                reply = {"error": {"code": -32601, "message": "Method not found"}}
            with suppress(OSError, ValueError):
                self._send({"id": message["id"]} | reply)
