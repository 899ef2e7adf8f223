import json
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest

from tests.lsp.support import (
    HERONS,
    LIBRARY,
    OWN,
    checks_held,
    codes,
    messages,
    titled,
    wait_for_codes,
)
from tests.readers.builders import make_pdf
from tests.support import FERRY, FERRY_REWORDED, run, write_files

WORDY = "The committee rejected the proposal because it was very expensive and difficult."


@pytest.mark.parametrize("suffix", [".md", ".tex", ".typ", ".rst", ".org", ".html", ".txt"])
@pytest.mark.parametrize("sentence", [FERRY, FERRY_REWORDED])
def test_every_repair_clears_the_mark(client, draft, suffix, sentence):
    text = f"😀 {OWN} {sentence}\n"
    uri = draft(text, suffix)
    repairs = [each["title"] for each in client.actions(uri, len(text) - 9) if "edit" in each]
    assert repairs
    for title in repairs:
        client.replace(uri, text)
        client.run(titled(client.actions(uri, len(text) - 9), title))
        assert client.diagnostics(uri) == [], client.texts[uri]
        assert client.texts[uri].startswith(f"😀 {OWN} ")


def test_an_edit_for_an_older_draft_is_refused(client, draft):
    uri = draft(FERRY)
    repair = client.actions(uri, 5)[0]
    assert repair["isPreferred"]
    assert client.request("codeAction/resolve", repair)["edit"] == repair["edit"]
    client.edit(uri, 0, 0, "So. ")
    assert repair["edit"]["documentChanges"][0]["textDocument"] == {"uri": uri, "version": 1}
    assert "edit" not in client.request("codeAction/resolve", repair)
    assert messages(client, "The draft has changed")


def test_actions_on_saving_do_not_wait_for_a_check(client, draft):
    uri = draft(FERRY)
    with checks_held(client):
        client.edit(uri, 0, 0, " ")
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})
        assert client.actions(uri, 5, only=["source.fixAll"]) == []


def test_a_request_can_be_cancelled(client, draft):
    uri = draft(FERRY)
    with checks_held(client):
        client.edit(uri, 0, 0, " ")
        number = client.ask("textDocument/codeAction", client.actions_params(uri, 5))
        client.notify("$/cancelRequest", {"id": number})
        assert client.response(number)["error"]["code"] == -32800
    assert client.actions(uri, 5)


def test_ignoring_and_excluding_last_and_hold_on_the_command_line(client, tmp_path):
    text = f"{FERRY}\n\n{HERONS}\n"
    write_files(tmp_path, LIBRARY)
    uri = client.open(tmp_path / "essay.md", text)
    wait_for_codes(client, uri, "copied", "copied")
    client.run(titled(client.actions(uri, 5), "Ignore this match"))
    wait_for_codes(client, uri, "copied")
    client.edit(uri, 0, 0, f"{OWN}\n\n")
    [mark] = client.diagnostics(uri)
    assert client.covered(uri, mark) == HERONS
    client.run(titled(client.actions(uri, *client.span(uri, mark["range"])), "Exclude herons.txt"))
    wait_for_codes(client, uri)
    write_files(tmp_path, {"essay.md": client.texts[uri]})
    report = json.loads(run("check", tmp_path / "essay.md", "--format", "json").stdout)
    assert report["drafts"][0]["findings"] == []
    (tmp_path / ".ownwords-ignored.json").unlink()
    wait_for_codes(client, uri, "copied")


def test_a_pdf_opens_as_private_text_that_is_forgotten_with_it(client, tmp_path):
    source = tmp_path / "sources/tides.pdf"
    write_files(
        tmp_path, {"sources/tides.pdf": make_pdf([HERONS, FERRY]), "sources/other.txt": OWN}
    )
    uri = client.open(tmp_path / "essay.md", FERRY)
    wait_for_codes(client, uri, "copied")
    actions = client.actions(uri, 5)
    client.run(titled(actions, "Open tides.pdf"))
    client.run(next(each for each in actions if each["title"].endswith("PDF viewer")))
    as_text, in_viewer = client.sent("window/showDocument")
    assert in_viewer == {"uri": f"{source.as_uri()}#page=2", "external": True}
    extracted = Path(unquote(urlparse(as_text["uri"]).path))
    assert extracted.stat().st_mode & 0o077 == 0
    client.open(as_text["uri"], extracted.read_bytes().decode())
    assert client.covered(as_text["uri"], {"range": as_text["selection"]}).split() == FERRY.split()
    source.unlink()
    wait_for_codes(client, uri)
    assert not extracted.exists()
    assert as_text["uri"] not in client.published


def test_only_a_pdf_of_the_library_is_sent_to_a_viewer(client, workspace):
    client.command("ownwords.openPage", str(workspace / "sources/ferry.txt"), 1)
    assert client.sent("window/showDocument") == []


def choose_first(client):
    client.answers["window/showMessageRequest"] = lambda params: params["actions"][0]


def test_the_writer_asks_for_rewordings_and_picks_one(client, draft):
    uri = draft(f"{OWN} {WORDY}")
    cursor = len(OWN) + 1 + WORDY.index("difficult")
    assert client.actions(uri, cursor, triggerKind=2) == []
    actions = client.actions(uri, cursor)
    titles = ["Other words for “difficult”…", "Reword this sentence…"]
    assert [action["title"] for action in actions] == titles
    client.run(actions[1])
    assert client.texts[uri] == f"{OWN} {WORDY}"
    choose_first(client)
    client.run(actions[1])
    first_choice = client.sent("window/showMessageRequest")[-1]["actions"][0]["title"]
    assert first_choice != WORDY
    assert client.texts[uri] == f"{OWN} {first_choice}"
    client.run(actions[1])
    assert messages(client, "The draft has changed")


def test_an_editor_that_cannot_ask_gets_the_rewordings_as_actions(client, draft):
    def cannot(params):
        raise NotImplementedError

    client.answers["window/showMessageRequest"] = cannot
    uri = draft(WORDY)
    client.run(titled(client.actions(uri, 5), "Reword this sentence"))
    rewordings = client.actions(uri, 5)
    assert rewordings == client.actions(uri, 5, only=["refactor.rewrite"])
    client.run(rewordings[0])
    assert client.texts[uri] == rewordings[0]["title"] != WORDY


def test_a_marked_sentence_is_reworded_only_with_a_citation(client, draft):
    uri = draft(FERRY_REWORDED)
    [reword] = [each for each in client.actions(uri, 5) if each["title"].endswith("…")]
    assert reword["title"] == "Reword and cite…"
    assert all(
        "ferry.txt" in json.dumps(each["edit"])
        for each in client.actions(uri, 5, only=["refactor"])
    )
    choose_first(client)
    client.run(reword)
    assert FERRY_REWORDED[:-1] not in client.texts[uri]
    assert "ferry.txt" in client.texts[uri]
    assert codes(client.diagnostics(uri)) == []
