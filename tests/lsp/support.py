"""Starting `ownwords serve`, and reading what it says."""

import os
from contextlib import contextmanager
from pathlib import Path

from tests.lsp.client import Client
from tests.support import FERRY, FERRY_TAMIL, SCRIPTS

HERONS = "Grey herons wait motionless in the shallows until the falling tide exposes the mudflats."
OWN = "My grandmother never learned to swim, and she distrusted every kind of boat."
LIBRARY = {
    "sources/ferry.txt": f"Crossings\n\n{FERRY}\n",
    "sources/herons.txt": f"{HERONS}\n",
    "sources/padagu.txt": f"{FERRY_TAMIL}\n",
}

_TRIPWIRES = str(Path(__file__).parent / "tripwires")


def start(caches, **environment):
    return Client(
        [SCRIPTS / "ownwords", "serve", "--stdio"],
        env=os.environ
        | {
            "OWNWORDS_CACHE": str(caches / "index"),
            "OWNWORDS_MODELS": str(caches / "models"),
            "PYTHONPATH": os.pathsep.join(filter(None, [_TRIPWIRES, os.getenv("PYTHONPATH")])),
        }
        | environment,
    )


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def wait_for_codes(client, uri, *expected):
    return client.diagnostics(uri, lambda found: codes(found) == list(expected))


def titled(actions, start):
    matching = [action for action in actions if action["title"].startswith(start)]
    assert matching, [action["title"] for action in actions]
    return matching[0]


def messages(client, holding=""):
    shown = client.sent("window/showMessage") + client.sent("window/showMessageRequest")
    return [each["message"] for each in shown if holding in each["message"]]


def checker_of(client):
    children = client.processes()[0].children()
    return next(child for child in children if "ownwords.project.reviewer" in child.cmdline())


@contextmanager
def checks_held(client):
    checker = checker_of(client)
    checker.suspend()
    try:
        yield
    finally:
        checker.resume()


@contextmanager
def reading_held(caches):
    """Meanwhile, a source named slow.txt cannot be opened."""
    hold = caches / "index.hold"
    hold.touch()
    try:
        yield
    finally:
        hold.unlink()
