import json
import random

import pytest

from tests.lsp.support import HERONS, OWN, start
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, run, write_files

SENTENCES = [FERRY, FERRY_REWORDED, FERRY_TAMIL, HERONS, OWN]
PIECES = [
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    " ",
    ". ",
    "😀",
    "நதி",
    "é",
    "\f",
    "\u2028",
    "*",
    "“",
    "”",
    "[2]",
    "a",
]
EDITS, CHECKPOINTS, LONGEST = 10_000, 40, 700


def edit_at_random(client, uri, chance):
    text = client.texts[uri]
    places = [at for at in range(len(text) + 1) if text[at - 1 : at + 1] != "\r\n"]
    first = chance.randrange(len(places))
    removed = chance.choice([0, 0, 0, 1, 2] if len(text) < LONGEST else [150])
    new = f". {chance.choice(SENTENCES)} " if chance.random() < 0.4 else chance.choice(PIECES)
    client.edit(uri, places[first], places[min(first + removed, len(places) - 1)], new)


def private_memory(client):
    return sum(process.memory_full_info().uss for process in client.processes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_random_edits_give_the_findings_of_a_fresh_check(
    shared_server, workspace, caches, tmp_path, encoding
):
    chance = random.Random(encoding)
    shown, memory = {}, []
    with start(caches) as client:
        assert client.initialize(workspace, encoding=encoding)["positionEncoding"] == encoding
        uri = client.open(workspace / "essay.md", " ".join(SENTENCES))
        for checkpoint in range(CHECKPOINTS):
            for _ in range(EDITS // CHECKPOINTS):
                edit_at_random(client, uri, chance)
            marks = [each for each in client.diagnostics(uri) if each["code"] != "not-checked"]
            name = f"{checkpoint}.md"
            shown[name] = [(each["code"], *client.span(uri, each["range"])) for each in marks]
            write_files(tmp_path, {name: client.texts[uri]})
            memory.append(private_memory(client))
    report = run("check", tmp_path, "--sources", workspace / "sources", "--format", "json")
    fresh = {
        draft["path"].rsplit("/")[-1]: [
            (f["code"], f["start"], f["end"]) for f in draft["findings"]
        ]
        for draft in json.loads(report.stdout)["drafts"]
    }
    assert shown == fresh
    assert sum(map(len, shown.values())) > CHECKPOINTS
    assert memory[-1] - memory[CHECKPOINTS // 2] < 8 << 20
