import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ownwords.credit.ignored import (
    EXCLUDED_FILE,
    IGNORED_FILE,
    exclude_sources,
    excluded_sources,
    ignore,
    ignore_keys,
    ignored_keys,
)
from ownwords.errors import OwnwordsError
from ownwords.settings import Settings
from tests.credit.drafts import HERONS, Project
from tests.support import FERRY, FERRY_TAMIL

VERSION_1 = Path(__file__).parent / "version-1"


def ignore_first(project, draft):
    document, findings = project.findings(draft)
    ignore(project.settings, ignore_keys(project.settings, document, findings[0]))


def test_an_ignored_match_stays_ignored_through_edits_around_it(tmp_path):
    project = Project(tmp_path)
    ignore_first(project, f"{FERRY}\n\n{HERONS}")
    edited = FERRY.replace("salt and", "*salt*\r\nand").upper()
    assert project.codes(f"A new opening.\n\n{edited}") == []
    assert Project(tmp_path).codes(f"{HERONS} {FERRY}") == ["copied"]


def test_a_changed_sentence_is_marked_again(tmp_path):
    project = Project(tmp_path)
    ignore_first(project, FERRY)
    assert project.codes(FERRY.replace("dawn", "noon")) == ["paraphrased"]


def test_a_list_that_is_deleted_is_noticed(tmp_path):
    project = Project(tmp_path)
    ignore_first(project, FERRY)
    assert project.codes(FERRY) == []
    (tmp_path / IGNORED_FILE).unlink()
    assert project.codes(FERRY) == ["copied"]


def test_the_lists_hold_no_text_or_absolute_path_and_survive_a_move(tmp_path):
    (tmp_path / "here").mkdir()
    project = Project(tmp_path / "here")
    ignore_first(project, FERRY)
    exclude_sources(project.settings, [tmp_path / "here/sources/கதை.pdf", tmp_path / "shelf/a.pdf"])
    moved = (tmp_path / "here").rename(tmp_path / "there")
    assert sorted(file.name for file in moved.iterdir()) == [EXCLUDED_FILE, IGNORED_FILE]
    stored = "".join(file.read_text("utf-8") for file in moved.iterdir())
    assert "salt" not in stored
    assert str(tmp_path) not in stored
    assert Project(moved).codes(FERRY) == []
    assert excluded_sources(Settings(moved)) == {
        moved / "sources/கதை.pdf",
        tmp_path / "shelf/a.pdf",
    }


def test_version_1_files_still_open_and_are_what_is_written(tmp_path):
    project = Project(VERSION_1)
    assert project.codes(f"{FERRY}\n\n{FERRY_TAMIL}\n\n{HERONS}") == ["copied"]
    assert excluded_sources(project.settings) == {VERSION_1 / "sources/scan.pdf"}
    fresh = Project(tmp_path)
    ignore_first(fresh, FERRY_TAMIL)
    ignore_first(fresh, FERRY)
    exclude_sources(fresh.settings, [tmp_path / "sources/scan.pdf"])
    for name in (IGNORED_FILE, EXCLUDED_FILE):
        assert (tmp_path / name).read_bytes() == (VERSION_1 / name).read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_saved_by_another_editor_is_read(tmp_path, encoding):
    text = '{"version": 1,\r\n"excluded": ["sources/café.pdf", "sources\\\\old.pdf"]}\r\n'
    (tmp_path / EXCLUDED_FILE).write_bytes(text.encode(encoding))
    expected = {tmp_path / "sources/café.pdf", tmp_path / "sources/old.pdf"}
    assert excluded_sources(Settings(tmp_path)) >= expected


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such names.")
def test_any_file_name_can_be_excluded(tmp_path):
    names = (os.fsdecode(b"caf\xe9.pdf"), 'a"\n.pdf', "a\\b.pdf")
    exclude_sources(Settings(tmp_path), [tmp_path / name for name in names])
    assert excluded_sources(Settings(tmp_path)) >= {tmp_path / name for name in names}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2, "ignored": []}', "version 2"),
        ('<<<<<<< HEAD\n{"version": 1}', "line 1"),
        ('{"version": 1, "ignored": ["a', "Unterminated"),
        ('{"version": 1, "ignored": [3]}', "list of strings"),
        ("[]", "version"),
        ("", "Could not read"),
        ("[" * 100_000, "Could not read"),
    ],
    ids=["newer", "conflict", "cut", "numbers", "list", "empty", "nested"],
)
def test_a_damaged_or_newer_list_is_named_and_never_overwritten(tmp_path, content, cause):
    file = tmp_path / IGNORED_FILE
    file.write_text(content)
    project = Project(tmp_path)
    with pytest.raises(OwnwordsError, match=cause):
        ignore(project.settings, ["key"])
    assert file.read_text() == content
    assessment = project.assess(FERRY)
    assert len(assessment.findings) == 1
    assert IGNORED_FILE in assessment.warnings[0]


def test_keys_added_to_the_file_are_kept(tmp_path):
    (tmp_path / IGNORED_FILE).write_text('{"version": 1, "note": "mine", "ignored": ["b"]}')
    ignore(Settings(tmp_path), ["a"])
    stored = json.loads((tmp_path / IGNORED_FILE).read_text())
    assert stored == {"version": 1, "note": "mine", "ignored": ["a", "b"]}


def test_a_full_disk_leaves_the_list_as_it_was(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    ignore(Settings(tmp_path), ["a"])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OwnwordsError, match="No space"):
        ignore(Settings(tmp_path), ["b"])
    assert ignored_keys(Settings(tmp_path)) == {"a"}
    assert [file.name for file in tmp_path.iterdir()] == [IGNORED_FILE]


def start_writer(folder, statement):
    script = (
        "import os, pathlib, sys\n"
        "from ownwords.credit.ignored import ignore\n"
        "from ownwords.settings import Settings\n"
        "settings = Settings(pathlib.Path(sys.argv[1]))\n"
    )
    return subprocess.Popen([sys.executable, "-c", script + statement, folder])


def test_two_processes_lose_none_of_each_others_entries(tmp_path):
    writers = [
        start_writer(tmp_path, f"for n in range(40): ignore(settings, [f'{name}{{n}}'])")
        for name in "ab"
    ]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(ignored_keys(Settings(tmp_path))) == 80


def test_a_process_that_dies_while_saving_blocks_nobody(tmp_path):
    ignore(Settings(tmp_path), ["a"])
    dying = "pathlib.Path.replace = lambda *_: os._exit(9)\nignore(settings, ['b'])"
    assert start_writer(tmp_path, dying).wait() == 9
    ignore(Settings(tmp_path), ["c"])
    assert ignored_keys(Settings(tmp_path)) == {"a", "c"}
    assert [file.name for file in tmp_path.iterdir()] == [IGNORED_FILE]
