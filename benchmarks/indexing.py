"""Indexing and checking from the command line, beside semhash, MiniLM and bare PDF extraction."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.corpus import Corpus
from benchmarks.rows import Row

USUAL, LARGE = 300_000, 3_000_000
PEERS_PYTHON = Path(__file__).parent.parent / ".tools/peers/bin/python"

_PDFS = 500
_UNREADABLE_PDFS = ("password-protected.pdf", "scanned-no-text.pdf")
_MINILM_SAMPLE = 2_000
_BARE_EXTRACTION = """
import sys, pathlib, pypdfium2
for file in pathlib.Path(sys.argv[1]).iterdir():
    for page in pypdfium2.PdfDocument(file):
        page.get_textpage().get_text_range()
"""


def indexing_rows(corpus: Corpus) -> Iterator[Row]:
    library = corpus.library(USUAL)
    draft = corpus.scratch / "draft.md"
    draft.write_text(corpus.draft(10_000, 200), encoding="utf-8")
    model = corpus.scratch / "static-model"
    if not model.exists():
        _peer("prepare", model)
    runs = [_cold("index", "--sources", library) for _ in range(3)]
    cold, size = median(seconds for seconds, _ in runs), runs[0][1]
    measure = f"Cold index, {USUAL:,} sentences"
    yield Row(measure, cold, "semhash", _peer("semhash", model, library)[0], "s", 3)
    yield Row(measure, cold, "MiniLM", _peer("minilm", library, _MINILM_SAMPLE)[0], "s", 100)
    ours = _cold("check", draft, "--sources", library)[0]
    theirs = _peer("semhash", model, library, draft)[1]
    yield Row("Cold index and check of 10,000 words", ours, "semhash", theirs, "s", 2)
    yield from _added_source_rows(library, cold)
    tamil = corpus.tamil_library(USUAL // 2)
    ours, theirs = _cold("index", "--sources", tamil)[0], _peer("semhash", model, tamil)[0]
    yield Row(f"Cold index, {USUAL // 2:,} Tamil sentences", ours, "semhash", theirs, "s", 2)
    pdfs = _pdf_library(corpus)
    bare = seconds_of([sys.executable, "-c", _BARE_EXTRACTION, pdfs])
    ours = _cold("index", "--sources", pdfs)[0]
    yield Row(f"Cold index, {_PDFS} PDFs", ours, "bare pypdfium2, one core", bare, "s", 1 / 1.2)
    seconds, large_size = _cold("index", "--sources", corpus.library(LARGE))
    peer = f"ours at {USUAL:,}"
    yield Row(f"Cold index, {LARGE:,} sentences", seconds, peer, cold, "s", 1 / 11)
    yield Row(f"Index on disk, {LARGE:,} sentences", large_size, peer, size, "MB", 1 / 11)


def seconds_of(command: list[object], cache: Path | None = None) -> float:
    """Times a whole process. Status 1 means findings; any other but 0 is a failure."""
    environment = os.environ | ({"OWNWORDS_CACHE": str(cache)} if cache else {})
    start = time.perf_counter()
    result = subprocess.run(list(map(str, command)), capture_output=True, env=environment)
    if result.returncode not in (0, 1) or b"Traceback" in result.stderr:
        raise SystemExit(f"{command} failed: {result.stderr.decode()[-2000:]}")
    return time.perf_counter() - start


def ownwords_seconds(*arguments: object, cache: Path | None = None) -> float:
    return seconds_of([sys.executable, "-m", "ownwords", *arguments], cache)


def _cold(*arguments: object) -> tuple[float, float]:
    """Returns the seconds taken with an empty cache, and the megabytes left in it."""
    with TemporaryDirectory() as cache:
        seconds = ownwords_seconds(*arguments, cache=Path(cache))
        return seconds, sum(file.stat().st_size for file in Path(cache).rglob("*")) / 1e6


def _added_source_rows(library: Path, cold: float) -> Iterator[Row]:
    with TemporaryDirectory() as name:
        sources, cache = Path(name, "sources"), Path(name, "cache")
        shutil.copytree(library, sources)
        ownwords_seconds("index", "--sources", sources, cache=cache)
        times = []
        for number, file in enumerate(sorted(library.iterdir())[:5]):
            shutil.copy(file, sources / f"added-{number}.txt")
            times.append(ownwords_seconds("index", "--sources", sources, cache=cache))
    yield Row("One source added, whole process", median(times), "our cold index", cold, "s", 20)


def _peer(*arguments: object) -> tuple[float, float]:
    """Returns the seconds that a peer reports for its work, and those of its whole process."""
    start = time.perf_counter()
    command = [PEERS_PYTHON, "-P", Path(__file__).with_name("peers.py"), *arguments]
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True)
    return float(result.stdout or 0), time.perf_counter() - start


def _pdf_library(corpus: Corpus) -> Path:
    """The data folder's readable PDFs, over and over. The index does not notice copies."""
    folder = corpus.scratch / "pdfs"
    if not folder.exists():
        folder.mkdir()
        files = sorted((corpus.data / "documents").glob("*.pdf"))
        readable = cycle(file for file in files if file.name not in _UNREADABLE_PDFS)
        for number in range(_PDFS):
            shutil.copyfile(next(readable), folder / f"{number}.pdf")
    return folder
