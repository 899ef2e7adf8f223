"""Running heads, page numbers, and what a PDF says of itself."""

import pytest

from ownwords.text.document import Metadata
from tests.readers.builders import Text, make_pdf, wrap
from tests.readers.reading import read, sentences
from tests.support import FERRY

BODIES = [
    f"The {bird} fed along the bank until the tide turned."
    for bird in ["heron", "crow", "tern", "gull"]
]
TITLE = "Salt Ferries of the South"


def with_margins(head=None, foot=None, **options):
    pages = [[Text(body)] for body in BODIES]
    for lines, y in ((head, 760), (foot, 40)):
        for page, line in zip(pages, lines or (), strict=False):
            page += [Text(line, y=y, size=9)] if line else []
    return read(make_pdf(pages, **options), "pdf")


def labels(document):
    return [page.label for page in document.pages]


@pytest.mark.parametrize(
    "form",
    ["{}", "- {} -", "Page {} of 300", "{} / 300", "River Studies 12 (2020) {}", "{} Meena Rao"],
)
@pytest.mark.parametrize("place", ["head", "foot"])
def test_printed_numbers_are_labels_and_not_text(form, place):
    document = with_margins(**{place: [form.format(number) for number in range(211, 215)]})
    assert labels(document) == ["211", "212", "213", "214"]
    assert sentences(document) == BODIES


def test_heads_that_alternate_are_dropped():
    assert sentences(with_margins(head=["Meena Rao", TITLE] * 2)) == BODIES


def test_a_head_set_close_to_the_text_is_dropped():
    document = read(
        make_pdf([f"River Studies\n{body}\n{n}" for n, body in enumerate(BODIES, 5)]), "pdf"
    )
    assert sentences(document) == BODIES


def test_a_page_between_numbered_pages_has_its_number_and_a_cover_has_none():
    assert labels(with_margins(foot=[None, "45", None, "47"])) == [None, "45", "46", "47"]


def test_roman_numbers_are_labels():
    assert labels(with_margins(foot=["iii", "iv", "1", "2"])) == ["iii", "iv", "1", "2"]


@pytest.mark.parametrize(
    "margins",
    [
        {},
        {"catalog": "/PageLabels << /Nums [0 << /S /D >>] >>"},
        {"foot": [f"{n} Ibid., at the same place." for n in range(1, 5)]},
        {"head": [f"Table {n}" for n in range(1, 5)]},
        {"foot": ["2020"]},
    ],
)
def test_no_page_number_is_invented(margins):
    assert labels(with_margins(**margins)) == [None] * 4


def test_labels_that_the_publisher_set_are_kept():
    document = with_margins(catalog="/PageLabels << /Nums [0 << /S /D /St 88 >>] >>")
    assert labels(document) == ["88", "89", "90", "91"]


@pytest.mark.parametrize("page", [FERRY, FERRY[:-1], f"{FERRY}\n\n{{}}"])
def test_a_sentence_on_every_page_is_not_a_running_head(page):
    document = read(make_pdf([page.format(body) for body in BODIES]), "pdf")
    assert document.text.count(FERRY[:-1]) == 4


def metadata(*lines, foot=None, **info):
    page = [Text(line, y=720 - 30 * row) for row, line in enumerate((*lines, wrap(FERRY)))]
    margin = [Text(foot, y=40, size=8)] if foot else []
    return read(make_pdf([page + margin, [Text(BODIES[0]), *margin]], info), "pdf").metadata


def test_properties_count_where_the_first_page_agrees():
    found = metadata(
        TITLE.upper(),
        "Meena Rao1, K. S. Iyer2*",
        "Published: 3 March 2021",
        "https://doi.org/10.1234/river.7",
        Title=TITLE,
        Author="Rao, Meena; K. S. Iyer",
    )
    assert found == Metadata(TITLE, ("Meena Rao", "K. S. Iyer"), 2021, "10.1234/river.7")


@pytest.mark.parametrize(
    "info",
    [
        {"Title": "Microsoft Word - draft7.doc", "Author": "Kavya Typist"},
        {"Title": "Untitled", "Author": "salt"},
        {"Author": "Meena Ra"},
        {"Author": "Meena Rao, Kavya Typist"},
        {"CreationDate": "D:19990101"},
    ],
)
def test_properties_that_the_page_does_not_bear_out_are_ignored(info):
    assert metadata("Untitled", "Meena Rao", **info) == Metadata()


@pytest.mark.parametrize(
    ("line", "info", "year"),
    [
        ("Meena Rao (2020)", {"Author": "Meena Rao"}, 2020),
        ("Harbour Trust report, 2020", {"CreationDate": "D:20200301"}, 2020),
        ("The harbour in 1920", {"CreationDate": "D:20200301"}, None),
        ("Received 4 May 2020", {"CreationDate": "D:20200301"}, None),
    ],
)
def test_a_year_above_the_text_needs_the_byline_or_the_files_date(line, info, year):
    assert metadata(line, **info).year == year


def test_the_year_and_doi_of_a_cited_work_are_not_taken():
    assert metadata("As Iyer showed in 1999 (doi:10.1234/other.1), salt keeps.") == Metadata()


def test_a_running_foot_gives_the_year_and_doi():
    found = metadata(foot="River Studies 12 (2020) | doi:10.1234/river.7")
    assert (found.year, found.doi) == (2020, "10.1234/river.7")


def test_a_preprints_stamp_gives_the_year():
    stamp = Text("arXiv:2103.01234v2 [physics.geo-ph] 3 Mar 2021", 200, 760, size=20, turn=1)
    assert read(make_pdf([[Text(wrap(FERRY)), stamp]]), "pdf").metadata == Metadata(year=2021)


def test_the_day_of_download_is_not_the_year():
    assert metadata(foot="Downloaded by a library on 4 May 2024").year is None


@pytest.mark.parametrize(("largest", "title"), [(TITLE, TITLE), ("Journal of River Studies", None)])
def test_the_largest_type_is_the_title_unless_it_is_a_masthead(largest, title):
    page = [Text(largest, size=18), Text(wrap(FERRY), y=660)]
    assert read(make_pdf([page]), "pdf").metadata.title == title
