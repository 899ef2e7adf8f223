import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.lsp.support import HERONS, LIBRARY, checker_of, codes, messages, reading_held, start
from tests.support import FERRY, check, write_files


def still_running(processes):
    def is_alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    for _ in range(200):
        if not (processes := [each for each in processes if is_alive(each)]):
            break
        psutil.wait_procs(processes, timeout=0.1)
    return processes


def test_a_checker_that_is_killed_is_replaced(workspace, caches, shared_server):
    with start(caches) as client:
        client.initialize(workspace)
        uri = client.open(workspace / "essay.md", FERRY)
        assert codes(client.diagnostics(uri)) == ["copied"]
        # With a warm index, no indexer is started.
        assert client.processes()[1:] == [checker_of(client)]
        assert "numpy" not in " ".join(each.path for each in client.processes()[0].memory_maps())
        checker_of(client).kill()
        client.edit(uri, 0, 0, f"{HERONS} ")
        assert codes(client.diagnostics(uri)) == ["copied", "copied"]
        client.processes()[1].kill()
        assert client.actions(uri, 5)
        client.request("shutdown")
        client.notify("exit")
        assert client.process.wait(60) == 0


def test_two_servers_and_a_command_share_one_index(tmp_path, monkeypatch):
    project = write_files(tmp_path / "project", LIBRARY | {"essay.md": FERRY})
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path / "index"))
    with start(tmp_path) as first, start(tmp_path) as second:
        for client in (first, second):
            client.initialize(project)
        uris = [client.open(project / "essay.md", FERRY) for client in (first, second)]
        assert check(project, "essay.md")[0] == 1
        for client, uri in zip((first, second), uris, strict=True):
            assert codes(client.diagnostics(uri, bool)) == ["copied"]
    assert len(list(tmp_path.glob("index/*/*.segment"))) == 1


def test_exit_without_shutdown_has_status_1(tmp_path):
    with start(tmp_path) as client:
        client.initialize(tmp_path)
        client.notify("exit")
        assert client.process.wait(60) == 1


@pytest.mark.parametrize("ending", ["stdin closes", "the editor dies", "the server is killed"])
def test_no_process_is_left_behind_while_indexing(tmp_path, ending):
    write_files(tmp_path, {"sources/slow.txt": FERRY})
    waiting = [sys.executable, "-S", "-c", "input()"]
    with (
        subprocess.Popen(waiting, stdin=subprocess.PIPE) as editor,
        reading_held(tmp_path),
        start(tmp_path) as client,
    ):
        client.initialize(tmp_path, processId=editor.pid)
        client.open(tmp_path / "essay.md", FERRY)
        client.wait(lambda: len(client.sent("$/progress")) > 1)
        processes = client.processes()
        if ending == "stdin closes":
            client.process.stdin.close()
        elif ending == "the editor dies":
            editor.kill()
            editor.wait()
        else:
            client.process.kill()
        assert still_running(processes) == []
        editor.kill()


def test_an_index_that_cannot_be_saved_is_kept_in_memory(tmp_path):
    # The folder's own numpy.py must not be run, and the cache's place is taken by a file.
    write_files(tmp_path, LIBRARY | {"index": "", "numpy.py": "raise SystemExit"})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        client = start(tmp_path)
    with client:
        client.initialize(capabilities={})
        uri = client.open("untitled:1", FERRY)
        assert codes(client.diagnostics(uri)) == ["copied"]
        assert uri in client.actions(uri, 5)[0]["edit"]["changes"]
        assert len(messages(client, "could not be saved")) == 1


def test_a_malformed_message_is_answered_and_never_logged(client, draft):
    uri = draft(FERRY)
    number = client.ask("textDocument/hover", {"textDocument": {"uri": uri}})
    assert client.response(number)["error"]["code"] == -32602
    change = {"range": "estuary", "text": "estuary"}
    client.notify("textDocument/didChange", {"textDocument": {}, "contentChanges": [change]})
    number = client.ask("workspace/executeCommand", {"command": "ownwords.nothing"})
    assert "error" in client.response(number)
    assert codes(client.diagnostics(uri)) == ["copied"]
    assert "estuary" not in client.log()
