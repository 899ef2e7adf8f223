import json

import pytest
from playwright.sync_api import expect

from tests.editors.vscode import PATIENCE, Window, code_server
from tests.readers.builders import make_pdf
from tests.report.browser import chromium
from tests.report.texts import HERONS
from tests.support import FERRY, FERRY_REWORDED, SCRIPTS, write_files

pytestmark = [pytest.mark.editor, pytest.mark.timeout(900)]

SETTINGS = {"ownwords.path": str(SCRIPTS / "ownwords")}
QUESTIONS = "question,a,b,c\nShe poured herself a cup of ___.,granite,tea,Tuesday\n"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def trusting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    with code_server(folder, SETTINGS, "--disable-workspace-trust") as address:
        yield address


@pytest.fixture
def window(browser):
    with browser.new_context(viewport={"width": 1400, "height": 850}) as context:
        yield Window(context.new_page())


def test_a_writer_settles_a_mark_and_fills_a_blank(trusting, window, tmp_path):
    files = {"sources/ferry.txt": FERRY, "essay.md": "# Crossings\n\n", "quiz.csv": QUESTIONS}
    write_files(tmp_path, files)
    window.open(trusting, tmp_path / "essay.md")
    window.shows(window.status, "0 marks")

    window.append(FERRY_REWORDED[:-8])
    window.page.keyboard.type(FERRY_REWORDED[-8:])
    window.shows(window.status, "1 mark")
    expect(window.marks.first).to_be_attached(timeout=PATIENCE)
    window.press("Control+ArrowLeft", "Control+ArrowLeft")
    window.shows(window.hover(FERRY), "ferry.txt")

    window.command("ownwords: Compare with the Source")
    window.shows(window.page.locator(".editor-instance .view-lines").nth(1), FERRY)

    window.focus_draft()
    window.command("ownwords: Show the Report")
    report = window.page.frame_locator("iframe.webview").frame_locator("#active-frame")
    report.locator(".match").click()
    window.shows(report.locator(".original:visible"), FERRY)
    window.editor.click(position={"x": 60, "y": 48})

    window.act("Cite ferry.txt")
    window.shows(window.status, "0 marks")
    expect(window.marks).to_have_count(0, timeout=PATIENCE)

    window.append("\n\nShe poured herself a cup of ___")
    word = window.suggestion()
    window.press("Enter")
    window.shows(window.editor, f"a cup of {word}")
    expect(window.editor).not_to_contain_text("_")

    window.command("ownwords: Ask a Fill-in Question")
    window.page.get_by_placeholder("She poured").fill("He drank a cup of ___(granite|tea).")
    window.press("Enter")
    window.shows(window.choices.first, "tea")

    window.press("Escape")
    window.open_file("quiz.csv")
    window.shows(window.editor, "granite")
    window.command("ownwords: Answer a CSV")
    window.choose("ngram")
    window.shows(window.editor, "answer")


def test_first_use_asks_for_the_sources_and_names_what_is_unread(trusting, window, tmp_path):
    settings = "# Mine.\nsensitivity = 'normal'\n"
    files = {
        "essay.typ": f"{FERRY}\n\n{HERONS}",
        "ownwords.toml": settings,
        "my papers/ferry.pdf": make_pdf([FERRY]),
        "my papers/empty.docx": b"",
        "notes/herons.pdf": make_pdf([HERONS]),
    }
    write_files(tmp_path, files)
    window.open(trusting, tmp_path / "essay.typ")
    window.shows(window.status, "no sources")

    window.answer("Choose a folder")
    window.choose("my papers")
    window.shows(window.status, "1 mark, 1 source unread")

    window.status.click()
    window.shows(window.choices.first, "empty.docx")
    window.choose("Exclude all")
    expect(window.status).to_have_text("ownwords: 1 mark", timeout=PATIENCE)

    window.command("ownwords: Add a Sources Folder")
    window.choose("notes")
    window.shows(window.status, "2 marks")
    written = (tmp_path / "ownwords.toml").read_text()
    assert written == f'sources = ["my papers", "notes"]\n{settings}'


def test_a_workspace_names_no_program_and_reads_outside_only_if_allowed(window, tmp_path):
    project, program = tmp_path / "project", tmp_path / "project" / "program"
    files = {
        "elsewhere/ferry.txt": FERRY,
        "project/essay.md": FERRY,
        "project/ownwords.toml": "sources = '../elsewhere'",
        "project/program": '#!/bin/sh\ntouch "$0.ran"\n',
        "project/.vscode/settings.json": json.dumps({"ownwords.path": str(program)}),
    }
    write_files(tmp_path, files)
    program.chmod(0o755)
    with code_server(tmp_path / "vscode", SETTINGS) as address:
        window.open(address, project / "essay.md")
        window.shows(window.status, "0 marks, 1 source unread")

        window.command("Workspaces: Manage Workspace Trust")
        window.page.get_by_role("button", name="Trust", exact=True).click()
        window.shows(window.dialog, str(tmp_path / "elsewhere"))
        window.dialog.get_by_role("button", name="Allow").click()
        trust_editor = window.page.get_by_role("dialog").filter(has_text="You trust this folder")
        trust_editor.get_by_role("button", name="Close").click()
        window.shows(window.status, "1 mark")

        window.command("ownwords: Restart the Server")
        window.append(f"\n\n{FERRY}")
        window.shows(window.status, "2 marks")
        expect(window.dialog).to_have_count(0)
    assert not program.with_suffix(".ran").exists()
