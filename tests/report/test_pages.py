"""The pages, as a real browser shows them."""

import pytest
from playwright.sync_api import expect

from ownwords.text.readers import pdf
from tests.readers.builders import make_docx, make_pdf
from tests.report.browser import chromium
from tests.report.texts import HERONS, KILNS, LOOMS, OWN
from tests.support import FERRY, FERRY_TAMIL, run, write_files

pytestmark = pytest.mark.editor

SCRIPT = "<script>document.title = 'ran'</script>"
IMAGE = "<img src=x onerror=\"document.title='ran'\">"
SOURCE = f"{IMAGE} & #1.pdf"
UNREAD = "<i>{{ 7 * 7 }}.docx"
DRAFT = f"# Rivers\n\n{OWN[0]} {FERRY}\n\n{SCRIPT}\n\n{IMAGE}\n\n{FERRY_TAMIL}\n\n{OWN[1]}\n"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Fails the test if a page has an error, breaks its policy, or asks for anything but a page."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda each: each.is_navigation_request() or faults.append(each.url))
        yield page
    assert faults == []


@pytest.fixture
def report(tmp_path):
    files = {
        "<b>essay.md": DRAFT,
        f"sources/{SOURCE}": make_pdf([KILNS, FERRY]),
        "sources/படகு.txt": FERRY_TAMIL,
        f"sources/{UNREAD}": b"",
    }
    write_files(tmp_path, files)
    result = run("check", "<b>essay.md", "--format", "html", cwd=tmp_path)
    assert str(tmp_path) not in result.stdout
    return (write_files(tmp_path, {"report.html": result.stdout}) / "report.html").as_uri()


def test_markup_stays_text_and_the_figures_are_right(page, report):
    page.goto(report)
    assert page.title() == "Report on <b>essay.md"
    assert page.locator("img, b, i").count() == 0
    assert SCRIPT in page.locator(".text").inner_text()
    assert UNREAD in page.locator(".warning").inner_text()
    assert "translation is not detected" in page.locator("header").inner_text()
    assert "evidence to review, not a verdict" in page.locator("header").inner_text()

    ferry, tamil, own = (
        len(FERRY.split()),
        len(FERRY_TAMIL.split()),
        len(f"{OWN[0]} {OWN[1]}".split()),
    )
    words = ferry + tamil + own
    assert page.locator(".figures dd").all_inner_texts() == [
        "2",
        f"{(ferry + tamil) / words:.1%}",
        str(words),
    ]
    assert [row.split() for row in page.locator(".chart tr").all_inner_texts()] == [
        [*SOURCE.split(), f"{ferry / words:.1%}"],
        ["படகு.txt", f"{tamil / words:.1%}"],
        ["Copied", f"{(ferry + tamil) / words:.1%}"],
    ]


def test_the_original_is_shown_by_mouse_keyboard_and_map(page, report):
    page.goto(report)
    matches, shown = page.locator(".match"), page.locator(".original:visible")
    assert matches.all_inner_texts() == [FERRY, FERRY_TAMIL]
    colours = matches.evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    assert colours[0] != colours[1]
    expect(shown).to_have_count(0)

    matches.first.click()
    expect(shown).to_contain_text(FERRY)
    expect(shown).to_contain_text("page 2")
    assert shown.bounding_box()["x"] > page.locator(".text").bounding_box()["width"]

    page.keyboard.press("Tab")
    expect(shown).to_contain_text(FERRY_TAMIL)
    page.keyboard.press("Escape")
    expect(shown).to_have_count(0)

    page.locator(".map [data-shows]").first.click()
    expect(shown).to_contain_text(FERRY)
    expect(matches.first).to_be_focused()


def test_the_printed_page_holds_every_original(page, report, tmp_path):
    page.goto(report)
    page.pdf(path=tmp_path / "printed.pdf")
    printed = " ".join(pdf.read(tmp_path / "printed.pdf").text.split())
    assert printed.count("The old ferry") == 3
    assert "2. Copied from" in printed
    assert "Click" not in printed


def test_the_class_table_sorts_and_leads_to_each_essay(page, tmp_path):
    files = {
        "sources/ferry.txt": f"{FERRY}\n\n{LOOMS}",
        "essays/10 #<b>.md": f"{OWN[0]} {HERONS}",
        "essays/2.docx": make_docx([OWN[1], HERONS, f"{KILNS} {FERRY}"]),
        "essays/3.md": OWN[2],
        "essays/4.docx": b"",
    }
    write_files(tmp_path, files)
    assert run("check", "essays", "--among", "--output", "out", cwd=tmp_path).returncode == 2
    page.goto((tmp_path / "out" / "index.html").as_uri())
    assert "4.docx" in page.locator(".warning").inner_text()
    assert page.locator("#pairs a").all_inner_texts() == ["10 #<b>.md", "2.docx"]

    essays = page.locator("#essays a")
    page.get_by_role("button", name="Matches to review").click()
    assert essays.all_inner_texts() == ["2.docx", "10 #<b>.md", "3.md"]
    page.keyboard.press("Enter")
    assert essays.all_inner_texts() == ["3.md", "10 #<b>.md", "2.docx"]
    page.get_by_role("button", name="Essay", exact=True).click()
    assert essays.all_inner_texts() == ["2.docx", "3.md", "10 #<b>.md"]

    essays.first.click()
    page.locator(".match", has_text=FERRY).click()
    expect(page.locator(".shown")).to_contain_text("paragraph 3, “Brick kilns along the northern…”")
    page.get_by_role("link", name="Back to the class").click()
    page.locator("#pairs a").first.click()
    page.locator(".match").click()
    expect(page.locator(".shown h3")).to_have_text("1. Shares text with 2.docx.")
