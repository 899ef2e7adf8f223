import json

import pytest

from tests.support import FERRY, FERRY_TAMIL, run, write_files

ACTIVE, PASSIVE = "The committee approved the plan.", "The plan was approved by the committee."


def test_a_sentence_as_json(tmp_path):
    result = run("rephrase", ACTIVE, "--format", "json", cwd=tmp_path)
    first = json.loads(result.stdout)["candidates"][0]
    assert (result.returncode, first["text"], first["method"]) == (0, PASSIVE, "templates")


def test_stdin_keeps_its_markup(tmp_path):
    result = run("rephrase", input=r"They purchased \emph{huge} nets~\cite{rao}.", cwd=tmp_path)
    assert result.stdout == "They bought \\emph{huge} nets~\\cite{rao}.\n"


def test_a_file_is_printed_whole_and_left_as_it_was(tmp_path):
    draft = f"# Plans\n\n{ACTIVE} Gulls cried.\n"
    write_files(tmp_path, {"draft.md": draft.encode("utf-16")})
    assert run("rephrase", "draft.md", cwd=tmp_path).stdout == draft.replace(ACTIVE, PASSIVE)
    assert (tmp_path / "draft.md").read_text("utf-16") == draft


def test_a_borrowed_sentence_is_cited_in_every_candidate(tmp_path):
    write_files(tmp_path, {"sources/ferry.txt": FERRY})
    result = run("rephrase", FERRY, "--format", "json", cwd=tmp_path)
    texts = [candidate["text"] for candidate in json.loads(result.stdout)["candidates"]]
    assert texts
    assert all("ferry.txt" in text and FERRY[:-1] not in text for text in texts)
    assert "a citation is added" in result.stderr


def test_a_light_rewording_of_a_source_is_said_to_be_too_close(tmp_path):
    write_files(tmp_path, {"sources/ferry.txt": FERRY})
    options = ("--method", "synonyms", "--degree", "0", "--count", "1", "--format", "json")
    result = run("rephrase", FERRY, *options, cwd=tmp_path)
    assert [each["too_close"] for each in json.loads(result.stdout)["candidates"]] == [True]
    assert "still too close" in result.stderr


def test_rewording_a_source_itself_cites_it(tmp_path):
    write_files(tmp_path, {"sources/ferry.txt": FERRY})
    assert "ferry.txt" in run("rephrase", "sources/ferry.txt", cwd=tmp_path).stdout


def test_the_writers_own_sentence_is_not_cited_and_an_unread_source_is_named(tmp_path):
    write_files(tmp_path, {"read/ferry.txt": FERRY, "read/empty.docx": b""})
    result = run("rephrase", ACTIVE, "--sources", "read", cwd=tmp_path)
    assert result.stdout == f"{PASSIVE}\n"
    assert "empty.docx" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"), [(FERRY_TAMIL, "for English"), ("Gulls cried.", "No rewording")]
)
def test_having_nothing_to_offer_is_explained(tmp_path, text, message):
    result = run("rephrase", text, "--format", "json", cwd=tmp_path)
    assert (result.returncode, json.loads(result.stdout)) == (0, {"candidates": []})
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "no text"),
        (["absent.md"], "absent.md"),
        ([ACTIVE, "--degree", "2"], "--degree"),
        ([ACTIVE, "--degree", "nan"], "--degree"),
        ([ACTIVE, "--file", "draft.md"], "not both"),
    ],
)
def test_bad_usage_names_its_cause(tmp_path, arguments, cause):
    result = run("rephrase", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
