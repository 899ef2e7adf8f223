import pytest

from tests.lsp.support import (
    HERONS,
    LIBRARY,
    OWN,
    codes,
    messages,
    reading_held,
    start,
    titled,
    wait_for_codes,
)
from tests.support import FERRY, FERRY_REWORDED, write_files


def marked(client, uri, *sentences):
    def is_so(found):
        return [client.covered(uri, mark) for mark in found] == list(sentences)

    return client.diagnostics(uri, is_so) is not None


def test_sources_are_noticed_without_a_keystroke(client, tmp_path):
    uri = client.open(tmp_path / "essay.md", f"{FERRY} {HERONS}")
    [gap] = client.diagnostics(uri)
    assert gap["code"] == "not-checked"
    assert gap["message"].startswith("There are no sources")
    write_files(tmp_path, {"sources/a.txt": FERRY})
    assert marked(client, uri, FERRY)
    write_files(tmp_path, {"sources/a.txt": HERONS})
    assert marked(client, uri, HERONS)
    (tmp_path / "sources/a.txt").unlink()
    [gap] = wait_for_codes(client, uri, "not-checked")
    assert "is empty" in gap["message"]


def test_the_old_index_serves_while_a_new_source_is_read(client, caches, tmp_path):
    write_files(tmp_path, {"sources/a.txt": FERRY})
    uri = client.open(tmp_path / "essay.md", FERRY)
    assert marked(client, uri, FERRY)
    with reading_held(caches):
        client.received.clear()
        write_files(tmp_path, {"sources/slow.txt": HERONS})
        client.wait(lambda: any(each["indexing"] for each in client.sent("ownwords/status")))
        client.replace(uri, f"{HERONS} {FERRY}")
        assert marked(client, uri, FERRY)
        assert client.actions(uri, len(HERONS) + 5)
    assert marked(client, uri, HERONS, FERRY)
    kinds = [each["value"]["kind"] for each in client.sent("$/progress")]
    assert (kinds[0], kinds[-2], kinds[-1]) == ("begin", "report", "end")


def test_a_draft_does_not_look_clean_before_its_sources_are_read(client, caches, tmp_path):
    write_files(tmp_path, {"sources/slow.txt": FERRY})
    with reading_held(caches):
        uri = client.open(tmp_path / "essay.md", FERRY)
        assert client.actions(uri, 5) == []
        assert uri not in client.published
    assert codes(client.diagnostics(uri)) == ["copied"]


def test_an_unread_source_is_named_once_and_noted_until_excluded(client, tmp_path):
    write_files(tmp_path, LIBRARY | {"sources/empty.docx": b"", "sources/noisy.txt": "Hush."})
    uri = client.open(tmp_path / "essay.md", OWN)
    [gap] = client.diagnostics(uri)
    assert gap["code"] == "not-checked"
    assert gap["relatedInformation"][0]["location"]["uri"].endswith("/empty.docx")
    client.command("ownwords.reindex")
    assert len(messages(client, "empty.docx")) == 1
    [project] = [each for each in client.sent("ownwords/status")[-1]["projects"] if each["unread"]]
    assert (project["sources"], project["drafts"]) == (4, [uri])
    client.run(titled(client.actions(uri, 0, diagnostics=[gap]), "Exclude the sources"))
    wait_for_codes(client, uri)
    # The client has refused anything on stdout but messages.
    assert client.log().count("stray print") == client.log().count("stray write") >= 2


def test_broken_settings_leave_the_last_good_ones_in_use(client, tmp_path):
    files = {"a/a.txt": FERRY, "b/b.txt": HERONS, "ownwords.toml": 'sources = "a"'}
    write_files(tmp_path, files)
    uri = client.open(tmp_path / "essay.md", f"{FERRY} {HERONS}")
    assert marked(client, uri, FERRY)
    write_files(tmp_path, {"ownwords.toml": "[sources]\nfolder = 'b'"})
    wait_for_codes(client, uri, "copied", "not-checked")
    chapter = client.open(tmp_path / "chapters/one.md", FERRY)
    assert codes(client.diagnostics(chapter)) == ["copied", "not-checked"]
    [message] = messages(client)
    assert "`sources` must be a string or a list of strings" in message
    write_files(tmp_path, {"ownwords.toml": 'sources = "b"'})
    assert marked(client, uri, HERONS)


def test_a_change_to_the_bibliography_is_noticed(client, tmp_path):
    entry = "@book{%s, title = {%s}, author = {Rao, A.}, year = 2020, file = {sources/%s}}\n"
    settings = {"ownwords.toml": 'bibliography = "works.bib"'}
    write_files(tmp_path, LIBRARY | settings | {"works.bib": entry % ("a", "Boats", "ferry.txt")})
    uri = client.open(tmp_path / "essay.md", FERRY_REWORDED)
    client.diagnostics(uri)
    client.run(client.actions(uri, 5)[0])
    assert "[@a]" in client.texts[uri]
    assert client.diagnostics(uri) == []
    entries = entry % ("a", "Birds", "herons.txt") + entry % ("b", "Boats", "ferry.txt")
    write_files(tmp_path, {"works.bib": entries})
    wait_for_codes(client, uri, "cites-another-source")


@pytest.mark.parametrize("trusted", [True, False])
def test_nothing_outside_the_workspace_is_read_without_leave(tmp_path, trusted):
    write_files(tmp_path, {f"{name}/ferry.txt": FERRY for name in ("allowed", "private")})
    folders = {name: tmp_path / f"uses-{name}" for name in ("allowed", "private")}
    for name, folder in folders.items():
        write_files(folder, {"ownwords.toml": f'sources = "../{name}"'})
    with start(tmp_path) as client:
        options = {"trusted": trusted, "confirmOutside": True}
        client.answers["ownwords/confirmOutside"] = lambda asked: (
            asked["paths"] == [str(tmp_path / "allowed")]
        )
        client.initialize(*folders.values(), initializationOptions=options)
        allowed, private = (client.open(folder / "a.md", FERRY) for folder in folders.values())
        assert codes(client.diagnostics(allowed)) == ["copied" if trusted else "not-checked"]
        assert codes(client.diagnostics(private)) == ["not-checked"]
        project = client.command("ownwords.project", {"uri": folders["private"].as_uri()})
        assert project["refused"] == project["outside"] == [str(tmp_path / "private")]
        assert len(client.sent("ownwords/confirmOutside")) == (2 if trusted else 0)
        added = [{"uri": (tmp_path / "private").as_uri(), "name": "private"}]
        client.notify(
            "workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": []}}
        )
        wait_for_codes(client, private, "copied")
