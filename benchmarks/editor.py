"""How quickly the language server answers, over stdio, beside other checkers of prose.

    npm install --prefix .tools/harper harper.js
    python -m benchmarks.editor DATA_FOLDER SCRATCH_FOLDER

ltex-ls-plus is timed as well if it is on PATH. The quicker peer is the one that counts.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from benchmarks.corpus import Corpus
from benchmarks.rows import Row
from tests.lsp.client import Client

USUAL_LIBRARY = 300_000

_HARPER = Path(__file__).parent.parent / ".tools/harper/node_modules/harper.js"
_OWNWORDS = [sys.executable, "-m", "ownwords"]
_EMPTY_SERVER = "from pygls.lsp.server import LanguageServer; LanguageServer('a', '1').start_io()"
_KEYSTROKES, _PEER_KEYSTROKES = 120, 12
_STARTS = 5
_SETTLING_SECONDS, _IDLE_SECONDS = 3, 10
_MEMORY_LIMIT_MB = 300
_IDLE_LIMIT_PERCENT = 1


def editor_rows(corpus: Corpus, sizes: Sequence[int] = (USUAL_LIBRARY,)) -> list[Row]:
    """Keystrokes are timed for each size of library, and the rest for the usual one."""
    draft = corpus.draft(10_000, 200)
    # A borrowed sentence is the most work to type: each keystroke brings candidates to judge.
    typed = " ".join(corpus.borrowed_draft(200).split())[:_KEYSTROKES]
    peer, peer_time = _quickest_peer(draft, typed[:_PEER_KEYSTROKES])

    def against_peer(measure: str, milliseconds: float, target: float) -> Row:
        return Row(measure, milliseconds, f"{peer}, keystroke", peer_time, "ms", target)

    rows = []
    for size in sizes:
        with _project(corpus.library(size)) as folder, _server(folder) as client:
            uri = client.open(folder / "draft.md", draft)
            keystroke = _keystroke_time(client, uri, typed)
            measure = f"Keystroke, 10,000 words, {size:,} sentences"
            rows.append(against_peer(measure, keystroke, 4 if size <= USUAL_LIBRARY else 2))
            if size != USUAL_LIBRARY:
                continue
            rows += _resting_rows(client)
            for measure, milliseconds in _request_times(client, uri, corpus.library(size)):
                rows.append(against_peer(measure, milliseconds, 20))
            for measure, text, target in (
                ("Keystroke, 100,000 words", corpus.draft(100_000, 200), 2),
                ("Keystroke, 100,000 words, all borrowed", corpus.borrowed_draft(100_000), 0),
            ):
                uri = client.open(folder / f"{len(rows)}.md", text)
                rows.append(against_peer(measure, _keystroke_time(client, uri, typed), target))
                client.close(uri)
            rows.append(_start_row(folder, corpus.draft(1_000, 20)))
    return rows


def _keystroke_time(client: Client, uri: str, typed: str) -> float:
    client.diagnostics(uri)
    cursor = _middle(client.texts[uri])
    times = []
    for offset, character in enumerate(typed, cursor):
        sent = client.edit(uri, offset, offset, character)
        client.diagnostics(uri)
        times.append(1000 * (client.published_at - sent))
        client.received.clear()
    return _95th_percentile(times)


def _request_times(client: Client, uri: str, library: Path) -> Iterator[tuple[str, float]]:
    """Times the slowest kind of request, each made on a mark."""
    marks = [mark["range"] for mark in client.diagnostics(uri)]

    def slowest(go_on: Callable[[], object]) -> float:
        times: dict[str, list[float]] = {"hover": [], "codeAction": [], "completion": []}
        for mark in marks:
            where = {"position": mark["start"], "range": mark, "context": {"diagnostics": []}}
            for method, taken in times.items():
                extra = {"context": {"triggerKind": 1}} if method == "completion" else {}
                start = time.perf_counter()
                client.request(
                    f"textDocument/{method}", {"textDocument": {"uri": uri}} | where | extra
                )
                taken.append(1000 * (time.perf_counter() - start))
            if not go_on():
                break
        return max(map(_95th_percentile, times.values()))

    def indexing() -> object:
        return client.sent("ownwords/status")[-1]["indexing"]

    yield "Hover, code actions, completion", slowest(lambda: True)
    with tempfile.TemporaryDirectory() as other:
        shutil.copytree(library, Path(other, "sources"))
        unindexed = client.open(Path(other, "draft.md"), "")
        client.wait(lambda: client.sent("$/progress")[1:])
        yield "Hover, code actions, completion, while indexing", slowest(indexing)
        client.diagnostics(unindexed)
        client.close(unindexed)


def _resting_rows(client: Client) -> list[Row]:
    """Memory is taken straight after typing, and includes the mapped pages of the index."""
    processes = client.processes()
    megabytes = sum(process.memory_full_info().uss for process in processes) / 1e6
    time.sleep(_SETTLING_SECONDS)
    before = sum(sum(process.cpu_times()[:2]) for process in processes)
    time.sleep(_IDLE_SECONDS)
    used = sum(sum(process.cpu_times()[:2]) for process in processes) - before
    percent = 100 * used / _IDLE_SECONDS
    return [
        Row("Private memory of all processes", megabytes, "limit", _MEMORY_LIMIT_MB, "MB", 1),
        Row("Processor use when idle", percent, "limit", _IDLE_LIMIT_PERCENT, "% of a core", 1),
    ]


def _start_row(folder: Path, draft: str) -> Row:
    ours, empty = [], []
    for _ in range(_STARTS):
        start = time.perf_counter()
        with _server(folder) as client:
            assert client.diagnostics(client.open(folder / "short.md", draft))
            ours.append(1000 * (client.published_at - start))
        start = time.perf_counter()
        with Client([sys.executable, "-c", _EMPTY_SERVER]) as client:
            client.initialize(folder)
            empty.append(1000 * (time.perf_counter() - start))
    measure = "Start to first diagnostics, 1,000 words"
    return Row(measure, median(ours), "an empty pygls server's start", median(empty), "ms", 1 / 3)


def _quickest_peer(draft: str, typed: str) -> tuple[str, float]:
    times = {}
    if _HARPER.is_dir():
        times["harper.js"] = _harper_time(draft, typed)
    if ltex := shutil.which("ltex-ls-plus"):
        times["ltex-ls-plus"] = _ltex_time(ltex, draft, typed)
    if not times:
        raise SystemExit(
            "There is no peer to time. Run: npm install --prefix .tools/harper harper.js"
        )
    return min(times.items(), key=lambda peer: peer[1])


def _harper_time(draft: str, typed: str) -> float:
    script = Path(__file__).with_name("harper.mjs")
    versions = json.dumps(_versions(draft, typed)).encode()
    output = subprocess.check_output(["node", script, _HARPER], input=versions)
    # The first is the opening of the draft.
    return _95th_percentile(json.loads(output)[1:])


def _ltex_time(program: str, draft: str, typed: str) -> float:
    """It takes whole texts, and does not say which version its diagnostics are for."""
    times = []
    with tempfile.TemporaryDirectory() as folder, Client([program]) as client:
        client.answers["workspace/configuration"] = lambda asked: [{} for _ in asked["items"]]
        client.initialize(Path(folder))
        uri = client.open(Path(folder, "draft.md"), draft)
        client.wait(lambda: client.published.pop(uri, None))
        for version in _versions(draft, typed)[1:]:
            sent = client.replace(uri, version)
            client.wait(lambda: client.published.pop(uri, None))
            times.append(1000 * (client.published_at - sent))
    return _95th_percentile(times)


def _versions(draft: str, typed: str) -> list[str]:
    cursor = _middle(draft)
    return [draft[:cursor] + typed[:count] + draft[cursor:] for count in range(len(typed) + 1)]


def _middle(draft: str) -> int:
    """Returns the start of a paragraph."""
    return draft.index("\n\n", len(draft) // 2) + 2


@contextmanager
def _project(library: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        settings = f"sources = {json.dumps(library.resolve().as_posix())}"
        Path(folder, "ownwords.toml").write_text(settings, encoding="utf-8")
        subprocess.run([*_OWNWORDS, "index"], cwd=folder, check=True, capture_output=True)
        yield Path(folder)


@contextmanager
def _server(folder: Path) -> Iterator[Client]:
    with Client([*_OWNWORDS, "serve"]) as client:
        client.initialize(folder, initializationOptions={"status": True})
        yield client


def _95th_percentile(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


if __name__ == "__main__":
    for row in editor_rows(Corpus(Path(sys.argv[1]), Path(sys.argv[2]))):
        print(f"{row.measure}: {row.ours:.1f} {row.unit}; {row.peer}: {row.theirs:.1f}")
