import os
import stat
import threading
from dataclasses import replace

import pytest

from ownwords.errors import OwnwordsError
from ownwords.library import indexing
from ownwords.library.indexing import update_library
from ownwords.library.library import open_library
from ownwords.library.status import is_current
from ownwords.library.watching import watch_library
from ownwords.runtime.folders import index_folder
from ownwords.settings import Settings
from tests.support import FERRY, FERRY_TAMIL, write_files

HERONS = "Herons wait in the shallows until the tide turns."


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "sources", {"ferry.txt": FERRY, "birds/herons.md": HERONS})


@pytest.fixture
def settings(folder):
    return Settings(folder.parent, sources=(folder,))


def names(items):
    return [item.path.name for item in items]


def cached_bytes():
    return b"".join(path.read_bytes() for path in index_folder().rglob("*") if path.is_file())


def files_read(settings):
    totals = [0]
    update_library(settings, progress=lambda done, total: totals.append(total))
    return totals[-1]


def test_only_what_changed_is_read_again(folder, settings):
    assert open_library(settings) is None
    assert [files_read(settings), files_read(settings)] == [2, 0]
    assert is_current(settings)
    write_files(folder, {"tamil.txt": FERRY_TAMIL})
    assert not is_current(settings)
    assert files_read(settings) == 1
    assert [s.language for s in open_library(settings).summary.sources] == ["en", "en", "ta"]


def test_a_change_that_keeps_the_size_and_the_time_is_noticed(folder, settings):
    update_library(settings)
    file = folder / "ferry.txt"
    before = file.stat()
    file.write_text(FERRY.replace("salt", "coal"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "coal" in update_library(settings).text_of(file)


@pytest.mark.parametrize("how", ["removed", "excluded", "changed"])
def test_the_cache_forgets_a_source(folder, settings, how):
    update_library(settings).text_file(folder / "ferry.txt")
    assert cached_bytes().count(b"estuary") == 3
    if how == "removed":
        (folder / "ferry.txt").unlink()
    elif how == "changed":
        write_files(folder, {"ferry.txt": "Nothing sails now."})
    library = update_library(replace(settings, exclude=("FERRY.*",) * (how == "excluded")))
    assert b"estuary" not in cached_bytes()
    assert library.text_of(folder / "birds/herons.md") == HERONS


def test_the_index_of_a_library_that_is_gone_is_deleted(folder, settings, tmp_path):
    update_library(settings)
    moved = folder.rename(tmp_path / "moved")
    (moved / "ferry.txt").unlink()
    update_library(replace(settings, sources=(moved,)))
    assert b"estuary" not in cached_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_its_owner_can_read_the_index(settings):
    update_library(settings)
    paths = [index_folder(), *index_folder().rglob("*")]
    assert len(paths) > 3
    assert not any(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) for path in paths)


def test_sources_added_one_by_one_share_few_segments(folder, settings):
    for number in range(15):
        write_files(folder, {f"{number}.txt": f"Note {number}. {HERONS}"})
        library = update_library(settings)
    assert len(library.segments) <= 7
    assert library.text_of(folder / "3.txt") == f"Note 3. {HERONS}"


def test_what_is_not_a_document_is_passed_over_and_the_rest_is_accounted_for(folder, settings):
    others = ["a.PNG", "b.zip", ".hidden.txt", ".git/x.txt", "~$draft.docx", "refs.bib"]
    write_files(folder, dict.fromkeys([*others, "old.doc", "NOTES", "LOUD.TXT"], HERONS))
    write_files(folder, {"report.html": f'<meta name="generator" content="ownwords"><p>{FERRY}'})
    summary = update_library(settings).summary
    assert names(summary.sources) == ["LOUD.TXT", "NOTES", "herons.md", "ferry.txt"]
    assert (names(summary.unread), names(summary.excluded)) == (["old.doc"], ["report.html"])


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_link_loops_broken_links_and_pipes_do_no_harm(folder, settings):
    (folder / "birds/up").symlink_to(folder)
    (folder / "alias.txt").symlink_to("ferry.txt")
    (folder / "itself.txt").symlink_to("itself.txt")
    (folder / "gone.pdf").symlink_to("nowhere.pdf")
    os.mkfifo(folder / "pipe.txt")
    summary = update_library(settings).summary
    assert names(summary.sources) == ["herons.md", "ferry.txt"]
    assert names(summary.unread) == ["gone.pdf", "itself.txt", "pipe.txt"]


def test_a_source_changed_or_removed_during_indexing_ends_as_it_now_is(folder, settings):
    def interfere(done, total):
        if (done, total) == (1, 2):
            write_files(folder, {"ferry.txt": "The ferry was sold."})
            (folder / "birds/herons.md").unlink()

    library = update_library(settings, progress=interfere)
    assert (names(library.summary.sources), library.summary.unread) == (["ferry.txt"], ())
    assert library.text_of(folder / "ferry.txt") == "The ferry was sold."


def test_a_library_past_the_limit_is_refused(settings, monkeypatch):
    monkeypatch.setattr(indexing, "MAX_SENTENCES", 1)
    with pytest.raises(OwnwordsError, match="more than the limit of 1 sentences"):
        update_library(settings)


def test_the_watcher_notices_a_source_and_a_folder_that_did_not_exist(folder, settings):
    later = folder.parent / "later"
    stop = threading.Event()
    changes = watch_library(replace(settings, sources=(folder, later)), stop)
    next(changes)
    write_files(folder, {"new.txt": HERONS})
    next(changes)
    write_files(later, {"new.txt": HERONS})
    next(changes)
    stop.set()
    assert list(changes) == []
