import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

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
def empty_hub():
    """A model hub that has no model, and remembers what it was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{hub.server_port}", asked
        hub.shutdown()


def test_a_model_is_fetched_only_after_a_yes(tmp_path, empty_hub):
    address, asked = empty_hub
    hub = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / "hub"), "no_proxy": "127.0.0.1"}
    with start(tmp_path, **hub) as client:
        client.initialize(tmp_path)
        uri = client.open(tmp_path / "essay.md", BLANK)
        for _ in range(3):
            assert completions(client, uri, CURSOR)
        [question] = messages(client, "is not on this machine")
        assert " MB)?" in question
        assert asked == []
        client.answers["window/showMessageRequest"] = lambda params: {"title": "Download"}
        command = titled(client.actions(uri, CURSOR), "Download")["command"]
        failure = client.response(client.ask("workspace/executeCommand", command))["error"]
        assert asked
        assert asked[0].split("/")[2] in failure["message"]
        assert "Traceback" not in client.log()
        assert completions(client, uri, CURSOR)
