import threading
from http.server import ThreadingHTTPServer

import pytest

from tests.lsp.support import checks_held, messages, start, titled

BLANK = "She opened the ___ and walked into the room."
CURSOR = BLANK.index(" and")


def completions(client, uri, offset):
    found = client.request("textDocument/completion", client.at(uri, offset))
    return found["items"] if found else []


def accept(client, uri, item):
    edits = [item["textEdit"], *item.get("additionalTextEdits", [])]
    document = {"uri": uri, "version": client.versions[uri]}
    client.apply({"documentChanges": [{"textDocument": document, "edits": edits}]})


def test_completion_actions_and_the_hint_agree(client, draft):
    uri = draft(f"😀 {BLANK}")
    [diagnostic] = client.diagnostics(uri)
    assert (diagnostic["code"], diagnostic["severity"]) == ("blank", 4)
    assert client.covered(uri, diagnostic) == "___"
    items = completions(client, uri, CURSOR + 2)
    words = [item["label"] for item in items]
    assert "door" in words[:3]
    assert items == sorted(items, key=lambda item: item["sortText"])
    assert {(item["filterText"], client.covered(uri, item["textEdit"])) for item in items} == {
        ("___", "___")
    }
    params = {"textDocument": {"uri": uri}, "range": client.range(uri, 0, len(BLANK))}
    [hint] = client.request("textDocument/inlayHint", params)
    assert (hint["label"], hint["position"]) == (words[0], diagnostic["range"]["end"])
    fills = [each for each in client.actions(uri, CURSOR) if "edit" in each]
    assert [each["title"] for each in fills] == [f"Fill in “{word}”" for word in words[:5]]
    client.run(fills[0])
    assert client.texts[uri] == f"😀 {BLANK}".replace("___", words[0])
    assert client.diagnostics(uri) == []


@pytest.mark.parametrize("text", ["Plain words here", "`a ___`", "Above\n\n___", "$x_1 ___$"])
def test_nothing_is_offered_away_from_a_blank(client, draft, text):
    uri = draft(text)
    assert completions(client, uri, len(text) - 1) == []
    assert client.diagnostics(uri) == []
    assert completions(client, uri, len(text) - 1) == []


def test_an_article_on_the_line_above_is_put_right(client, draft):
    text = "He ate a\n___(apple|egg) at noon."
    uri = draft(text)
    item = completions(client, uri, text.index("("))[0]
    assert item["textEdit"]["range"]["start"]["line"] == 1
    accept(client, uri, item)
    assert client.texts[uri] == f"He ate an\n{item['label']} at noon."


def test_suggestions_do_not_wait_for_a_check(client, draft):
    uri = draft("Notes.\n" * 10_000 + "\n")
    with checks_held(client):
        end = len(client.texts[uri])
        client.edit(uri, end, end, BLANK)
        assert completions(client, uri, end + CURSOR)
        assert titled(client.actions(uri, end + CURSOR), "Fill in")


@pytest.fixture
def hub(tmp_path):
    """A model hub of our own, which holds one tiny model and remembers what it was asked."""
    from tests.blanks.test_transformer import Hub
    from tests.blanks.tiny import save_tiny_model

    class Remembering(Hub):
        def log_message(self, *arguments):
            self.server.asked.append(self.path)

    save_tiny_model(tmp_path / "model", "modernbert")
    with ThreadingHTTPServer(("127.0.0.1", 0), Remembering) as server:
        server.folder, server.is_failing, server.asked = tmp_path / "model", True, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_model_is_fetched_only_after_a_yes(tmp_path, hub):
    address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "127.0.0.1"}
    with start(tmp_path, HF_HOME=str(tmp_path / "hf"), **address) as client:
        client.initialize(tmp_path)
        uri = client.open(tmp_path / "essay.md", BLANK)
        for _ in range(3):
            before = completions(client, uri, CURSOR)
        [question] = messages(client, "is not on this machine")
        assert " MB)?" in question
        assert hub.asked == []
        client.answers["window/showMessageRequest"] = lambda params: {"title": "Download"}
        download = titled(client.actions(uri, CURSOR), "Download")
        failed = client.response(client.ask("workspace/executeCommand", download["command"]))
        assert failed["error"]["message"].startswith("Could not download")
        assert completions(client, uri, CURSOR) == before
        hub.is_failing = False
        client.run(download)
        assert any(each["value"]["kind"] == "report" for each in client.sent("$/progress"))
        assert client.sent("workspace/inlayHint/refresh")
        assert completions(client, uri, CURSOR) not in ([], before)
        assert not any(
            "command" in action for action in client.actions(uri, CURSOR, only=["quickfix"])
        )
        assert "Traceback" not in client.log()
