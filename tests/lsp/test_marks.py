import pytest
from markdown_it import MarkdownIt

from tests.lsp.support import HERONS, OWN, checks_held, codes, messages, wait_for_codes
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, write_files


def start_of(diagnostic):
    return diagnostic["range"]["start"]["line"], diagnostic["range"]["start"]["character"]


def test_typing_brings_a_mark_and_deleting_clears_it(client, draft):
    uri = draft(f"{OWN} ")
    assert client.diagnostics(uri) == []
    for character in FERRY_REWORDED:
        end = len(client.texts[uri])
        client.edit(uri, end, end, character)
    [mark] = client.diagnostics(uri)
    assert (mark["code"], mark["severity"], mark["source"]) == ("paraphrased", 2, "ownwords")
    assert client.covered(uri, mark) == FERRY_REWORDED
    client.edit(uri, *client.span(uri, mark["range"]), "")
    assert client.diagnostics(uri) == []


def test_a_mark_and_its_definition_point_at_the_original(client, draft, workspace):
    uri = draft(f"{OWN} {FERRY}")
    [mark] = client.diagnostics(uri)
    [related] = mark["relatedInformation"]
    place = {"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": len(FERRY)}}
    location = {"uri": (workspace / "sources/ferry.txt").as_uri(), "range": place}
    assert related == {"location": location, "message": f"ferry.txt: {FERRY}"}
    assert client.request("textDocument/definition", client.at(uri, len(OWN) + 5)) == location
    assert client.request("textDocument/definition", client.at(uri, 5)) is None


def test_tamil_is_marked_and_credited_text_is_not(client, draft):
    uri = draft(f"{FERRY_TAMIL}\n\n“{FERRY}” [2]")
    assert [client.covered(uri, mark) for mark in client.diagnostics(uri)] == [FERRY_TAMIL]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_line_end_gives_the_same_range(client, draft, end):
    [mark] = client.diagnostics(draft(f"Notes.{end}{end}{FERRY}"))
    assert start_of(mark) == (2, 0)
    assert mark["range"]["end"] == {"line": 2, "character": len(FERRY)}


def test_form_feeds_and_line_separators_end_no_line(client, draft):
    before = "One.\fTwo.\u2028Three.\n\n"
    uri = draft(before + FERRY)
    assert start_of(client.diagnostics(uri)[0]) == (2, 0)
    client.edit(uri, len(before), len(before), " ")
    assert start_of(client.diagnostics(uri)[0]) == (2, 1)


@pytest.mark.parametrize(("before", "column"), [("😀 ", 3), ("நதி. ", 5), ("\ud83d ", 2)])
def test_columns_are_in_utf_16(client, draft, before, column):
    assert start_of(client.diagnostics(draft(before + FERRY))[0]) == (0, column)


@pytest.mark.parametrize(
    "uri",
    [
        "untitled:Draft-7",
        "file://",
        "file:///d%3A/My%20Work/கதை.md",
        "file:///D:/My%20Work/கதை.md",
    ],
)
def test_a_buffer_with_no_file_here_belongs_to_the_workspace(client, uri):
    assert codes(client.diagnostics(client.open(uri, FERRY))) == ["copied"]


def test_the_suffix_then_the_language_gives_the_format(client, workspace):
    comment = f"% {FERRY}\n"
    assert client.diagnostics(client.open(workspace / "a.tex", comment, "plaintext")) == []
    assert client.diagnostics(client.open("untitled:b", comment, "latex")) == []
    assert codes(client.diagnostics(client.open("untitled:c", comment, "mail"))) == ["copied"]


def test_sources_in_another_language_are_pointed_out(client, tmp_path):
    write_files(tmp_path, {"sources/padagu.txt": FERRY_TAMIL})
    assert client.diagnostics(client.open(tmp_path / "essay.md", f"{FERRY} " * 5)) == []
    client.wait(lambda: messages(client, "Translation is not detected"))
    only_source = client.open(tmp_path / "sources/padagu.txt", FERRY_TAMIL)
    assert codes(client.diagnostics(only_source)) == ["not-checked"]


def test_a_source_is_not_marked_against_itself(client, workspace):
    uri = client.open(workspace / "sources/herons.txt", f"{HERONS}\n", "plaintext")
    assert client.diagnostics(uri) == []


@pytest.mark.parametrize("settings", [None, {}, []])
def test_settings_from_the_editor_are_ignored(client, draft, settings):
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert codes(client.diagnostics(draft(FERRY))) == ["copied"]
    assert messages(client) == []
    assert client.sent("window/logMessage") == []


def test_edits_merge_and_a_late_result_is_dropped(client, draft):
    uri = draft(OWN)
    client.diagnostics(uri)
    with checks_held(client):
        client.replace(uri, FERRY)
        for count in range(30):
            client.replace(uri, OWN + "!" * count)
            assert client.request("textDocument/hover", client.at(uri, 0)) is None
    assert client.diagnostics(uri) == []
    published = [
        each for each in client.sent("textDocument/publishDiagnostics") if each["uri"] == uri
    ]
    assert [(each["version"], each["diagnostics"]) for each in published] == [(1, []), (32, [])]


def test_closing_clears_the_marks_for_good(client, draft):
    uri = draft(FERRY)
    client.diagnostics(uri)
    with checks_held(client):
        client.replace(uri, f"{FERRY} {HERONS}")
        assert client.request("textDocument/hover", client.at(uri, 5))
        client.close(uri)
        assert client.request("textDocument/hover", client.at(uri, 5)) is None
    client.diagnostics(draft(OWN))
    assert client.published[uri]["diagnostics"] == []


def test_hover_follows_the_text_while_a_check_is_awaited(client, draft):
    uri = draft(FERRY_REWORDED)
    client.diagnostics(uri)
    with checks_held(client):
        client.edit(uri, 0, 0, f"{OWN}\n\n")
        assert client.request("textDocument/hover", client.at(uri, 5)) is None
        hover = client.request("textDocument/hover", client.at(uri, len(OWN) + 5))
    assert client.covered(uri, hover) == FERRY_REWORDED
    source, original, reason = hover["contents"]["value"].split("\n\n")
    assert source == "From ferry.txt:"
    assert original.replace("**", "") == f"> {FERRY}"
    assert "across **the estuary" in original
    assert "**carried" not in original
    assert reason


def test_a_sources_markup_stays_text_in_a_hover(client, tmp_path):
    sentence = (
        "The <img src=x> ferry ![carried](command:x) `salt` and *rice* &amp; $(zap) tea "
        "across the wide grey estuary every morning before dawn."
    )
    write_files(tmp_path, {"sources/[a](b) *c*.txt": sentence})
    uri = client.open(tmp_path / "draft.txt", sentence)
    [mark] = client.diagnostics(uri)
    hover = client.request("textDocument/hover", client.at(uri, len(sentence) - 5))
    blocks = [token.children for token in MarkdownIt().parse(hover["contents"]["value"])]
    inline = [token for block in blocks for token in block or ()]
    assert {token.type for token in inline} == {"text", "strong_open", "strong_close"}
    shown = "".join(token.content for token in inline)
    assert mark["relatedInformation"][0]["message"].split(": ", 1)[1] in shown
    assert "[a](b) *c*.txt" in shown


def test_the_nearest_original_is_given_for_a_side_by_side_view(client, draft):
    uri = draft(f"{HERONS} {OWN} {FERRY_REWORDED}")
    wait_for_codes(client, uri, "copied", "paraphrased")
    near_the_second = client.position(uri, len(HERONS) + len(OWN) - 2)
    pair = client.command("ownwords.original", {"uri": uri, "position": near_the_second})
    assert (pair["draft"]["text"], pair["source"]["text"]) == (FERRY_REWORDED, FERRY)
    assert "salt" in [FERRY[start:end] for start, end in pair["source"]["shared"]]
    assert client.sent("ownwords/status")[-1]["marks"][uri] == 2
