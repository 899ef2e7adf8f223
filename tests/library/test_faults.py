"""Whatever happens to an indexer or its cache, the next run finds what a clean one does."""

import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ownwords.library import store
from ownwords.library.indexing import update_library
from ownwords.library.reading_pool import Failure, read_sources
from ownwords.library.records import read_source
from ownwords.project.reviewer import Reviewer
from ownwords.runtime.folders import index_folder
from ownwords.settings import find_settings
from tests.support import FERRY, SCRIPTS, check, findings_in, write_files

SOURCES = {f"sources/{n}.txt": f"Entry {n} in the harbour log was left blank." for n in range(5)}

# Dies at the nth step that touches the disk, with a segment for every two sources.
DYING_INDEXER = """
import os, sys
from pathlib import Path
from ownwords.library import indexing
from ownwords.settings import find_settings

steps, parent = int(sys.argv[1]), os.getpid()
def count(event, arguments):
    global steps
    creates = event == "open" and arguments[1] == "w"
    writes = creates or event in ("os.rename", "os.remove", "os.mkdir")
    if writes and os.getpid() == parent and (steps := steps - 1) < 0:
        os._exit(9)

indexing._SEGMENT_SENTENCES = 2
sys.addaudithook(count)
indexing.update_library(find_settings(Path.cwd()))
"""


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path, {**SOURCES, "sources/ferry.txt": FERRY, "essay.md": FERRY})


def assert_sound(project):
    settings = find_settings(project)
    library = update_library(settings)
    review = Reviewer(settings, library, project / "essay.md", "markdown").review(FERRY)
    assert [finding.match.original.text for finding in review.findings] == [FERRY]
    assert (len(library.summary.sources), review.unread) == (6, ())
    assert all((project / name).read_text() == text for name, text in SOURCES.items())
    return library


def test_a_kill_at_any_step_leaves_an_index_that_recovers(project):
    for step in range(0, 100, 2):
        write_files(project, dict(list(SOURCES.items())[:3]))
        died = subprocess.run([sys.executable, "-c", DYING_INDEXER, str(step)], cwd=project)
        library = assert_sound(project)
        assert len(list(index_folder().glob("*/*.segment"))) == len(library.segments)
        if died.returncode == 0:
            break
        assert died.returncode == 9
    assert 4 < step < 98


@pytest.mark.parametrize("name", ["*.segment", "manifest.json"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-40] + bytes(40),
        lambda data: data.replace(b"estuary", b"estuaRy").replace(b"ferry.txt", b"ferrY.txt"),
        None,
    ],
)
def test_a_damaged_cache_is_rebuilt(project, name, damage):
    assert_sound(project)
    (file,) = index_folder().glob(f"*/{name}")
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    assert_sound(project)


def test_a_cache_that_cannot_be_written_costs_only_time(project, monkeypatch):
    monkeypatch.setenv("OWNWORDS_CACHE", str(project / "essay.md" / "cache"))
    assert "could not be saved" in assert_sound(project).summary.unsaved
    status, report = check(project, "essay.md")
    assert (status, len(findings_in(report))) == (1, 1)


def test_a_full_disk_leaves_no_part_of_a_segment(project, monkeypatch):
    def fill_the_disk(path, segment):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(store, "save_segment", fill_the_disk)
        assert os.strerror(errno.ENOSPC) in assert_sound(project).summary.unsaved
    assert not list(index_folder().glob("*/*.segment"))
    assert assert_sound(project).summary.unsaved is None


def test_commands_that_index_at_once_agree(project):
    command = [SCRIPTS / "ownwords", "check", "essay.md", "--format", "json"]
    processes = [subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE) for _ in range(3)]
    reports = [json.loads(process.communicate()[0]) for process in processes]
    assert reports[0] == reports[1] == reports[2]
    assert len(findings_in(reports[0])) == len(assert_sound(project).segments) == 1


def misbehave(path):
    print("x", flush=True)
    os.write(1, b"y")
    if path.name == "0.txt":
        os._exit(11)
    if path.name == "1.txt":
        time.sleep(600)
    if path.name == "2.txt":
        raise ValueError(FERRY)
    return read_source(path)


def test_a_reader_that_crashes_hangs_or_prints_costs_only_its_file(project, capfd):
    # A file's time grows with its stated size, so only the one that hangs is cut short.
    files = [(str(project / name), 0 if "1" in name else 10**8) for name in SOURCES]
    results = {Path(path).name: result for path, result in read_sources(files, misbehave, 0.5)}
    failures = {name: r.reason for name, r in results.items() if isinstance(r, Failure)}
    assert len(results) == 5
    assert [failures.pop(name)[:22] for name in ("0.txt", "1.txt", "2.txt")] == [
        "it crashed its reader;",
        "reading it took too lo",
        "its reader failed (Val",
    ]
    assert not failures
    assert capfd.readouterr().out == ""
