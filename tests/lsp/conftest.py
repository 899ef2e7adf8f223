"""One server does for most tests, as it does for a writer with several projects."""

from itertools import count

import pytest

from tests.lsp.support import LIBRARY, start
from tests.support import write_files

_numbers = count()


@pytest.fixture(scope="session")
def caches(tmp_path_factory):
    return tmp_path_factory.mktemp("server-caches")


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """A project that no test changes."""
    return write_files(tmp_path_factory.mktemp("workspace"), LIBRARY)


@pytest.fixture(scope="session")
def shared_server(caches, workspace):
    with start(caches) as client:
        client.initialize(workspace, initializationOptions={"status": True})
        client.diagnostics(client.open(workspace / "keeps-the-project-open.md", ""))
        yield client
        assert "NETWORK" not in client.log()
        assert "Traceback" not in client.log()


@pytest.fixture
def client(shared_server):
    already_open, answers = set(shared_server.texts), dict(shared_server.answers)
    shared_server.received.clear()
    yield shared_server
    shared_server.answers = answers
    for uri in set(shared_server.texts) - already_open:
        shared_server.close(uri)
        del shared_server.texts[uri]


@pytest.fixture
def draft(client, workspace):
    """Opens a new draft in the workspace's project."""
    return lambda text, suffix=".md": client.open(workspace / f"{next(_numbers)}{suffix}", text)
