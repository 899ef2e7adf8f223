"""Whatever the draft and the repair, the real reviewer then finds the mark gone."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.library.indexing import update_library
from ownwords.project.reviewer import Reviewer
from ownwords.repair.edits import apply_edits
from ownwords.repair.offers import repairs
from ownwords.settings import Settings
from ownwords.text.words import normal_words
from tests.credit.drafts import BIBLIOGRAPHY, HERONS, HERONS_REWORDED, PILOT, TOLL
from tests.readers.builders import make_pdf
from tests.support import FERRY, FERRY_REWORDED, FERRY_TAMIL, write_files

PRICES = 'Traders paid $4 & 5% more for "grey_salt" at stall #7 when the {old} harbour *flooded*.'
TAG = re.compile(r"<p>(?:<li>)?")
LAST = "My grandmother never once believed any of these stories."
SOURCES = {
    "sources/boats.pdf": make_pdf([f"{FERRY} {PILOT}", TOLL]),
    "sources/wading_birds (1) [50%].txt": f"{HERONS} {PRICES}",
    "sources/கதை.md": f"---\ntitle: ஆற்றின் கதை\nauthor: க. மணி\ndate: 1998\n---\n\n{FERRY_TAMIL}",
    "refs.bib": BIBLIOGRAPHY,
}
BORROWED = [
    FERRY,
    FERRY_REWORDED,
    FERRY.replace("every", "each"),
    FERRY.replace("salt and rice", "“salt and rice”"),
    f"It is often forgotten that t{FERRY[1:]}",
    f"{FERRY} {PILOT} {TOLL}",
    f"{PILOT}\n\n{TOLL}",
    HERONS,
    HERONS_REWORDED,
    "Traders paid 4 and 5 more for grey salt at stall 7 once the old harbour flooded.",
    FERRY_TAMIL,
]
# Emphasis, a link, a citation of another work, and a block, in each format.
MARKUP = {
    "markdown": ("*{}*", "[{}](https://example.org)", "[@smith2019]", "- {}"),
    "latex": (
        "\\emph{{{}}}",
        "\\href{{https://example.org}}{{{}}}",
        "\\citep{smith2019}",
        "{} % c",
    ),
    "typst": ("_{}_", '#link("https://example.org")[{}]', "@smith2019", "- {}"),
    "rst": ("*{}*", "`{} <https://example.org>`_", ":cite:`smith2019`", "* {}"),
    "org": ("/{}/", "[[https://example.org][{}]]", "[cite:@smith2019]", "- {}"),
    "html": ("<i>{}</i>", '<a href="https://example.org">{}</a>', "(Smith, 2019)", "<li>{}</li>"),
    "text": ("{}", "{}", "(Smith, 2019)", "{}"),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("project"), SOURCES)
    settings = Settings(root, sources=(root / "sources",), bibliography=(root / "refs.bib",))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OWNWORDS_CACHE", str(root / "cache"))
        library = update_library(settings)
        yield {format: Reviewer(settings, library, None, format) for format in MARKUP}


@st.composite
def drafts(draw, format):
    emphasis, link, citation, block = MARKUP[format]
    first, *others = draw(st.sampled_from(BORROWED)).split("\n\n")
    words = first[:-1].split()
    start = draw(st.integers(0, len(words) - 1))
    end = draw(st.integers(start + 1, min(start + 3, len(words))))
    wrapper = draw(st.sampled_from(["{}", emphasis, link]))
    words[start:end] = [wrapper.format(" ".join(words[start:end]))]
    sentence = draw(st.sampled_from(["{}.", "{}", "“{}.”", "{} {}.", "{} [1].", "{}. {}"]))
    sentence = sentence.format(" ".join(words), citation)
    opening = draw(
        st.sampled_from(["", "I was there. ", "The '90s were dry. ", '"No" is a word. '])
    )
    paragraph = draw(st.sampled_from(["{}", block])).format(opening + sentence)
    paragraphs = [paragraph, *others, LAST]
    text = "\n\n".join(f"<p>{each}</p>" if format == "html" else each for each in paragraphs)
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def moved(offset, edits):
    return offset + sum(len(text) - (end - start) for (start, end), text in edits if end < offset)


def assert_cleared(reviewer, before, finding, repair):
    text = apply_edits(before.document.text, repair.edits)
    after = reviewer.review(text)
    middle = moved(sum(finding.match.span) // 2, repair.edits)
    left = [each for each in after.findings if each.needs_fixing]
    assert not any(each.match.span.start <= middle < each.match.span.end for each in left), text
    assert len(left) < sum(each.needs_fixing for each in before.findings), text
    # Markup left open would hide the last sentence, or draw it into a quotation.
    last = text.index(LAST)
    assert after.document.prose[last : last + len(LAST)] == LAST, text
    assert all(quotation.end <= last for quotation in after.document.quotations), text
    assert TAG.findall(text)[:1] == TAG.findall(before.document.text)[:1], text
    assert [text.count(opening) for opening in "{[("] == [text.count(end) for end in "}])"], text
    if "exact words" not in repair.title and "whole" not in repair.title:
        kept = " ".join(normal_words(after.document.prose))
        assert " ".join(normal_words(before.document.prose)) in kept, text


@pytest.mark.parametrize("format", MARKUP)
@settings(max_examples=60)
@given(st.data())
def test_every_repair_clears_its_mark_and_leaves_sound_markup(project, format, data):
    reviewer = project[format]
    before = reviewer.review(data.draw(drafts(format)))
    for finding in before.findings:
        offered = repairs(before.document, before.findings, finding)
        assert bool(offered) == finding.needs_fixing
        for repair in offered:
            assert_cleared(reviewer, before, finding, repair)


@pytest.mark.parametrize("format", MARKUP)
def test_the_first_repair_each_time_leads_to_a_clean_draft(project, format):
    paragraphs = (f"<p>{each}</p>" if format == "html" else each for each in BORROWED)
    text = "\n\n".join(paragraphs)
    review = project[format].review(text)
    marked = [finding for finding in review.findings if finding.needs_fixing]
    assert len(marked) >= len(BORROWED)
    for _ in range(len(marked)):
        if marked:
            text = apply_edits(text, repairs(review.document, review.findings, marked[0])[0].edits)
            review = project[format].review(text)
            marked = [finding for finding in review.findings if finding.needs_fixing]
    assert (marked, review.untied_citations) == ([], 0), text
