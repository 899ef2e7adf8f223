from ownwords.text.document import Metadata
from tests.readers.builders import make_epub
from tests.readers.reading import citations, read, sentences, texts
from tests.support import FERRY, FERRY_TAMIL


def test_chapters_come_in_the_order_of_the_spine():
    book = make_epub({"z first.xhtml": f"<p>{FERRY}</p>", "a/next.xhtml": f"<p>{FERRY_TAMIL}</p>"})
    assert sentences(read(book, "epub")) == [FERRY, FERRY_TAMIL]


def test_the_text_has_no_tags_and_its_spans_still_fit():
    chapter = (
        "<h1>Boats</h1>\n<p>Salt &amp; <em>ri</em>ce\n   were sold at the caf&#233; (Rao, 2020)."
        f"</p><blockquote><p>{FERRY}</p></blockquote>"
    )
    document = read(make_epub({"one.xhtml": "<p>First.</p>", "two.xhtml": chapter}), "epub")
    assert document.text.split("\n\n")[:4] == [
        "First.",
        "Boats",
        "Salt & rice were sold at the café (Rao, 2020).",
        FERRY,
    ]
    assert sentences(document)[2] == "Salt & rice were sold at the café."
    assert [text.strip() for text in texts(document, document.headings)] == ["Boats"]
    assert [text.strip() for text in texts(document, document.quotations)] == [FERRY]
    assert citations(document) == [("author", "(Rao, 2020)", "Rao, 2020")]


def test_the_package_gives_the_metadata():
    metadata = (
        "<dc:title>Salt Ferries</dc:title><dc:creator>Meena Rao</dc:creator>"
        '<dc:creator role="ill">K. Iyer</dc:creator><dc:date event="modification">1999</dc:date>'
        "<dc:date>2021-03-01</dc:date><dc:identifier>doi:10.1234/salt</dc:identifier>"
    )
    found = read(make_epub({"one.xhtml": FERRY}, metadata), "epub").metadata
    assert found == Metadata("Salt Ferries", ("Meena Rao",), 2021, "10.1234/salt")
