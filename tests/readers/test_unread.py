"""A file that was not read, in whole or in part, never looks like one that was."""

import math
import random
import struct

import pytest

from ownwords.text.readers import archive
from ownwords.text.readers.layout.pages import MAX_PAGES
from tests.readers.builders import (
    Picture,
    Text,
    make_docx,
    make_epub,
    make_odt,
    make_pdf,
    make_zip,
    scan_of,
)
from tests.readers.reading import paged_sentences, read, refusal, sentences
from tests.support import FERRY, FERRY_TAMIL

SUFFIXES = ["pdf", "docx", "odt", "epub", "rtf"]
BAMINI = "nfhOk;gpy; giwa glF jpdKk; fhiyapy; cg;igAk; mhprpiaAk; nfhz;L nrd;wJ."
TSCII = "À¨ÆÂ À¼Ì ¾¢ÉÓõ ¸¡¨ÄÂ¢ø ¯ô¨ÀÔõ «Ã¢º¢¨ÂÔõ ¦¸¡ñÎ ¦ºýÈÐ."
BIRDS = ("heron", "crow", "tern", "gull", "kite")
PAGES = [f"The {bird} fed along the bank until the tide turned." for bird in BIRDS]


def photograph():
    chance = random.Random(1)
    return [
        bytes(
            int(120 + 90 * math.sin(x / 30) * math.cos(y / 45)) + chance.randrange(30)
            for x in range(300)
        )
        for y in range(400)
    ]


def bar_chart():
    return [
        bytes(60 if y % 12 < 6 and x < 80 + y // 2 else 255 for x in range(300)) for y in range(400)
    ]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_file(suffix):
    assert "it is empty" in refusal(b"", suffix)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("data", [b"<html>Please sign in</html>", make_zip({"other.txt": FERRY})])
def test_a_file_of_another_kind(suffix, data):
    assert "damaged" in refusal(data, suffix)


@pytest.mark.parametrize(
    ("data", "suffix"),
    [
        (make_pdf([""]), "pdf"),
        (make_docx([" "]), "docx"),
        (make_odt("<text:p/>"), "odt"),
        (make_epub({"cover.xhtml": '<img src="cover.png"/>'}), "epub"),
        (rb"{\rtf1 \par}", "rtf"),
    ],
    ids=SUFFIXES,
)
def test_a_file_without_text(data, suffix):
    assert "holds no text" in refusal(data, suffix)


@pytest.mark.parametrize(
    ("data", "suffix"),
    [
        (make_pdf([FERRY], locked=True), "pdf"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "docx"),
        (make_odt("", manifest="<manifest:encryption-data/>"), "odt"),
    ],
    ids=SUFFIXES[:3],
)
def test_a_locked_file(data, suffix):
    assert "password" in refusal(data, suffix)


def test_a_book_with_drm_is_refused_and_one_with_only_scrambled_fonts_is_read():
    def book(encrypted):
        listing = f'<encryption><CipherReference URI="book/{encrypted}"/></encryption>'
        return make_epub({"one.xhtml": FERRY}, extra={"META-INF/encryption.xml": listing})

    assert "DRM" in refusal(book("one.xhtml"), "epub")
    assert sentences(read(book("font.otf"), "epub")) == [FERRY]


def test_a_scan():
    assert "it is scanned" in refusal(make_pdf([[scan_of(FERRY)]]), "pdf")


def test_a_scan_with_a_cover_page_of_text():
    document = read(make_pdf([FERRY, *[[scan_of(FERRY)]] * 3]), "pdf")
    assert document.unread.startswith(
        "pages 2-4 are scanned, with no text layer (1 of 4 pages read)"
    )
    assert "OCR" in document.unread
    assert sentences(document) == [FERRY]


def test_a_scan_whose_only_text_is_a_library_stamp():
    page = [scan_of(" ".join(PAGES * 4)), Text("Downloaded from a library", y=30)]
    assert "it is scanned" in refusal(make_pdf([page] * 12), "pdf")


@pytest.mark.parametrize("amount", [1, 40])
def test_one_scanned_page_among_pages_of_text(amount):
    document = read(make_pdf([*PAGES[:2], [scan_of(f"{FERRY} " * amount)], *PAGES[2:]]), "pdf")
    assert document.unread.startswith("page 3 is scanned, with no text layer (5 of 6 pages read)")
    assert paged_sentences(document)[2] == (PAGES[2], 4)


def test_a_page_scanned_sideways():
    rows = scan_of(f"{FERRY} " * 40).rows
    turned = Picture([bytes(column) for column in zip(*rows, strict=True)], (0, 150, 612, 473))
    assert "page 6 is scanned" in read(make_pdf([*PAGES, [turned]]), "pdf").unread


def test_a_scan_with_a_text_layer_is_read():
    text = " ".join(PAGES)
    assert read(make_pdf([[scan_of(text), Text(text, size=3)]]), "pdf").unread is None


@pytest.mark.parametrize(
    "page",
    [
        [],
        [Picture([b"\xfa" * 10] * 10)],
        [Picture(photograph())],
        [Picture(bar_chart(), (72, 200, 468, 500))],
        [scan_of(f"{FERRY} " * 40), Text("Figure 3: A page of the ferry's log.", y=30)],
    ],
    ids=["blank", "blank scan", "photograph", "chart", "captioned"],
)
def test_a_blank_page_or_a_figure_leaves_a_paper_read(page):
    assert read(make_pdf([*PAGES, page]), "pdf").unread is None


@pytest.mark.parametrize(
    "scramble",
    [lambda c: chr(ord(c) - 29) if c.isalpha() else c, lambda c: chr(0xE000 + ord(c))],
    ids=["shifted", "private"],
)
def test_a_text_layer_that_is_rubbish(scramble):
    rubbish = " ".join("".join(map(scramble, word)) for word in " ".join([*PAGES, FERRY]).split())
    assert "rubbish" in refusal(make_pdf([rubbish]), "pdf")
    assert "page 2 is unreadable" in read(make_pdf([FERRY, rubbish]), "pdf").unread


@pytest.mark.parametrize(
    "text",
    [
        FERRY_TAMIL,
        "Le bac portait chaque matin, avant l’aube, du sel et du riz; il ne revenait qu’au soir.",
        "Stary prom przewoził sól i ryż przez ujście rzeki każdego ranka przed świtem.",
        "Старый паром каждое утро перевозил соль и рис через устье реки.",
        "¿Quién llevó la sal? ¡El viejo barco cruzó el río cada mañana!",
        "12.5 3.75 (0.21) 1,204 -3.2 45% 0.001 7.25 88.1 1990–1995 2.5e-3 14.0 " * 4,
        "for(i=0;i<n;i++){sum+=tide[i];last=i;}",
        "name;age;town;boat;cargo",
    ],
)
def test_other_languages_and_figures_are_not_rubbish(text):
    assert read(make_docx([text]), "docx").unread is None
    if not text.startswith("for("):
        assert read(make_pdf([text]), "pdf").unread is None


@pytest.mark.parametrize(("words", "is_read"), [(8, True), (80, False)])
def test_glyphs_without_letters_count_if_they_are_more_than_a_charts_labels(words, is_read):
    page = f"{FERRY}\n\n" + "\ue001\ue002\ue003\ue004\ue005 " * words
    assert (read(make_pdf([*PAGES, page]), "pdf").unread is None) == is_read


def test_a_page_of_gene_sequences_leaves_a_paper_read():
    sequences = "gctCGTcgtTGCctgcTTGC tgcgGTCTgctcCCGT " * 20
    assert read(make_pdf([*PAGES, sequences]), "pdf").unread is None


@pytest.mark.parametrize("legacy", [BAMINI, TSCII, "nfhOk;gpy;"])
def test_tamil_in_a_legacy_font(legacy):
    assert "legacy font" in refusal(make_docx([legacy]), "docx")
    assert "legacy font" in refusal(make_pdf([legacy]), "pdf")
    document = read(make_docx([FERRY, legacy, legacy]), "docx")
    assert document.unread.startswith("paragraphs 2-3 are in a legacy font")
    assert "1 of 3 paragraphs read" in document.unread
    assert sentences(document) == [FERRY]
    assert "1 of 2 pages read" in read(make_pdf([FERRY, legacy]), "pdf").unread


def test_a_missing_page_chapter_or_ending_is_reported():
    pdf = make_pdf(PAGES).replace(b"/Kids [6 0 R 8 0 R", b"/Kids [6 0 R 0 0 R")
    assert read(pdf, "pdf").unread.startswith("page 2 is damaged (4 of 5 pages read)")
    book = make_epub({"one.xhtml": FERRY, "two.xhtml": None})
    assert read(book, "epub").unread.startswith("chapter 2 is damaged (1 of 2 chapters read)")
    assert "damaged" in read(rb"{\rtf1 " + FERRY.encode(), "rtf").unread


def test_a_part_embedded_in_another_format_is_reported():
    assert "embedded" in read(make_docx([FERRY, "<w:altChunk/>"]), "docx").unread


def test_three_thousand_pages_are_read():
    document = read(make_pdf([f"Boat {number} left at dawn." for number in range(3001)]), "pdf")
    assert paged_sentences(document)[-1] == ("Boat 3000 left at dawn.", 3001)


def test_more_pages_than_the_limit_are_refused():
    assert "limit of 10,000" in refusal(make_pdf([[]] * (MAX_PAGES + 1)), "pdf")


def with_stated_size(data, member, size):
    """Changes the unpacked size that the archive's directory gives for a member."""
    entry = data.rindex(member.encode()) - 46
    return data[: entry + 24] + struct.pack("<I", size) + data[entry + 28 :]


def test_an_archive_that_unpacks_to_gigabytes():
    data = with_stated_size(make_docx([FERRY]), "word/document.xml", 4_000_000_000)
    assert "unpacks to more than" in refusal(data, "docx")


def test_an_archive_that_understates_its_size():
    data = with_stated_size(make_docx([" " * 5_000_000]), "word/document.xml", 1000)
    assert "damaged" in refusal(data, "docx")


def test_a_flood_of_tags():
    assert "XML tags" in refusal(make_odt("<a/>" * (archive.MAX_TAGS + 1)), "odt")


@pytest.mark.parametrize(
    ("build", "suffix"),
    [
        (
            lambda n: make_docx(["<w:sdt>" * n + "<w:p><w:t>Deep.</w:t></w:p>" + "</w:sdt>" * n]),
            "docx",
        ),
        (lambda n: make_odt("<text:section>" * n + "Deep." + "</text:section>" * n), "odt"),
        (lambda n: rb"{\rtf1" + b"{" * n + b"Deep." + b"}" * n + b"}", "rtf"),
    ],
)
def test_nesting_is_read_up_to_a_limit(build, suffix):
    assert sentences(read(build(115), suffix)) == ["Deep."]
    assert "nested too deeply" in refusal(build(240), suffix)
    assert "nested too deeply" in refusal(build(50_000), suffix)


def test_entities_neither_read_files_nor_multiply(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden words")
    content = (
        f'<!DOCTYPE d [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY a "ha ha">'
        '<!ENTITY b "&a;&a;&a;">]><d><body><p>Before &file;&b;after.</p></body></d>'
    )
    assert read(make_zip({"content.xml": content}), "odt").text == "Before after."
