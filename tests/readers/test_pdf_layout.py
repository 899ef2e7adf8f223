"""From the lines on a page to whole sentences, each on the page where it starts."""

import random

import pytest

from tests.readers.builders import Text, make_pdf, wrap
from tests.readers.reading import citations, paged_sentences, read, sentences, texts
from tests.support import FERRY

HERONS = "Herons waited in the shallows until the tide had turned against them."
NETS = "Nets were mended on the quay while the boats lay on the mud below."
OPENING = "The old ferry carried salt and rice across the"
CLOSING = "estuary every morning before dawn."


def pdf(*pages):
    return read(make_pdf(pages), "pdf")


def column(*parts, **place):
    return Text(wrap(" ".join(parts), 36), **place)


def cut_off(**place):
    """A column whose last line is full, and stops in the middle of the ferry's sentence."""
    return Text(wrap(HERONS, 46) + "\n" + wrap(NETS, 46) + "\n" + OPENING, **place)


@pytest.mark.parametrize("split", ["estu-\nary", "estu\xadary", "estu\xad\nary", "estu‐\nary"])
def test_a_word_split_at_a_line_end_is_whole(split):
    assert paged_sentences(pdf(NETS, FERRY.replace("estuary", split)))[-1] == (FERRY, 2)


@pytest.mark.parametrize(
    "compound",
    ["low-\nlying", "Anglo-\nSaxon", "self-\ndraining", "salt-and-\nrice", "1990-\n1995"],
)
def test_a_real_hyphen_stays(compound):
    sentence = f"The river flooded all of the {compound} fields."
    assert sentences(pdf(sentence)) == [sentence.replace("\n", "")]


def test_a_doubtful_hyphen_follows_the_spelling_elsewhere():
    document = pdf("The Saltgate was shut. They opened the Salt-\ngate for a make-\nup run.\n"
                   "A make-up run was rare.")  # fmt: skip
    assert "They opened the Saltgate for a make-up run." in sentences(document)


def test_a_hanging_hyphen_keeps_its_space():
    assert pdf("They counted the pre-\nand post-war boats.").text.count("pre- and post-war") == 1


def test_an_address_split_over_lines_is_one_link():
    document = pdf("The tables are kept at https://tides.example/\narchive/2020 for anyone.")
    assert [mark.text for mark in document.citations] == ["https://tides.example/archive/2020"]


@pytest.mark.parametrize("glyphs", ["\ufb01\ufb02", "\x00\x00", "\x1c\x1d", "\uf001\uf002"])
def test_ligatures_are_undone(glyphs):
    sentence = "The {}rst {}ood of spring closed the ferry for nine days."
    assert sentences(pdf(sentence.format(*glyphs))) == [sentence.format("fi", "fl")]


def test_loose_accents_sit_on_their_letters():
    assert pdf("G¨odel met Lo´pez at the caf´e.").text == "Gödel met López at the café."


def test_letters_outside_the_basic_plane_do_not_shift_what_follows():
    document = pdf([Text("Let 𝜀𝜀𝜀𝜀𝜀𝜀𝜀𝜀𝜀𝜀𝜀𝜀 be small."), cut_off(y=680)], CLOSING)
    assert FERRY in sentences(document)


def test_formulae_are_not_prose_but_words_with_signs_are():
    plain = "The boat(s) held H2O, α-salt and either|nothing for crews ≥18 (p = 0.05)."
    found = sentences(pdf(f"We bound H1(s) and |W(jω)| by 𝜀tot, as in L∞. {plain}"))
    assert found == ["We bound and by , as in .", plain]


def test_a_sentence_crosses_columns():
    assert FERRY in sentences(pdf([cut_off(x=30), column(CLOSING, HERONS, x=340)]))


def test_a_sentence_crosses_a_page_and_is_on_the_first():
    document = pdf([cut_off()], f"{CLOSING} {HERONS}")
    assert paged_sentences(document)[-2:] == [(FERRY, 1), (HERONS, 2)]
    assert "\n" not in document.text[document.text.index(OPENING) :]


@pytest.mark.parametrize("rest", [CLOSING, "Kaveri every morning before dawn."])
def test_a_sentence_passes_a_footnote_a_side_column_and_a_caption(rest):
    note, side = "1 Salt was taxed by the sack.", "This work had no funding at all."
    caption = "Figure 2: The landing stage at low water."
    document = pdf(
        [cut_off(x=200), Text(note, 200, 100, size=8), Text(wrap(side, 18), 30, 500, size=7)],
        [Text(caption, 200, 720), Text(wrap(f"{rest} {HERONS}", 46), 200, 600)],
    )
    found = paged_sentences(document)
    assert {(f"{OPENING} {rest}", 1), (note, 1), (side, 1), (caption, 2), (HERONS, 2)} < set(found)


def test_a_sentence_passes_a_page_that_holds_only_a_table():
    rows = [Text(f"Landing {n} takes nine small boats", y=690 - 30 * n) for n in range(12)]
    caption = Text("Table 1. Boats at each landing.")
    found = paged_sentences(pdf([cut_off()], [caption, *rows], f"{CLOSING} {HERONS}"))
    assert (FERRY, 1) in found
    assert ("Boats at each landing.", 2) in found
    assert found[-1] == (HERONS, 3)


def test_an_unfinished_paragraph_does_not_take_in_one_pages_later():
    later = Text(wrap(f"{HERONS} {HERONS}", 46))
    found = paged_sentences(
        pdf([cut_off(), later._replace(y=500)], [later._replace(y=300)], [later])
    )
    assert (OPENING, 1) in found
    assert found[-2:] == [(HERONS, 3)] * 2


def test_the_lines_of_a_centred_address_stand_alone():
    lines = ["Department of River Studies", "Delta College", "Thanjavur, Tamil Nadu", "India"]
    page = [Text(line, 300 - 3 * len(line), 720 - 12 * row) for row, line in enumerate(lines)]
    assert sentences(pdf(page)) == lines


def test_a_heading_is_not_part_of_the_sentence_below_it():
    document = pdf([Text("2 Crossings", size=14), Text(wrap(f"By Night\n{FERRY} {NETS}"), y=700)])
    assert sentences(document) == ["2 Crossings", "By Night", FERRY, NETS]
    assert texts(document, document.headings) == ["2 Crossings", "By Night"]


def test_paragraphs_are_parted_by_a_gap_an_indent_or_a_short_line():
    lines = [wrap(f"{FERRY} {NETS}"), "", wrap(f"{HERONS} {NETS}"), wrap(f"   {NETS} {FERRY}")]
    assert pdf("\n".join(lines)).text.split("\n\n") == [
        f"{FERRY} {NETS}",
        f"{HERONS} {NETS}",
        f"{NETS} {FERRY}",
    ]


def test_double_spacing_does_not_part_paragraphs():
    body = f"{FERRY} They saw Rao and Iyer and Mani and Devi and Kumar and Lata and Raj. {NETS}"
    assert pdf([Text(wrap(body, 40), leading=2.3)]).text == body


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_a_turned_page_is_read_like_an_upright_one(turn):
    page = [Text("Crossings", y=750, size=14, turn=turn), cut_off(turn=turn)]
    data = make_pdf([page, [Text(CLOSING, turn=turn)]])
    shown_upright = data.replace(b"/MediaBox", b"/Rotate %d /MediaBox" % (90 * turn))
    assert sentences(read(shown_upright, "pdf")) == ["Crossings", HERONS, NETS, FERRY]


def test_lines_whose_sizes_vary_as_after_ocr_stay_together():
    lines = [
        OPENING,
        "Kaveri and the sands beyond it to the old",
        "fort, where the carts were waiting for it",
    ]
    sizes = zip(lines, (10, 11.2, 9.8), (720, 707, 694), strict=True)
    page = [Text(line, y=y, size=size) for line, size, y in sizes]
    document = pdf(page, [Text("every morning.", size=11)])
    assert sentences(document) == [" ".join([*lines, "every morning."])]


def test_a_large_initial_joins_its_word():
    document = pdf([Text("T", y=708, size=26), Text(wrap(FERRY[1:], 50), x=88)])
    assert sentences(document) == [FERRY]


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("x", [40, 400])
def test_line_numbers_are_dropped(x, step):
    body = [HERONS, FERRY.replace("estuary", "estu-\nary"), NETS] * 4
    page = []
    for row, line in enumerate(wrap(" ".join(body), 50).split("\n"), 1):
        page.append(Text(line, y=720 - 12 * row))
        if row % step == 0:
            page.append(Text(str(row + 95), x, 720 - 12 * row, size=7))
    assert sentences(pdf(page)) == [HERONS, FERRY, NETS] * 4


def test_numbered_items_keep_their_numbers():
    document = pdf("\n".join(f"{n}. Load the boat with {n + 20} sacks." for n in range(1, 15)))
    assert document.text.split("\n\n")[13] == "14. Load the boat with 34 sacks."


def test_a_raised_number_cites_its_footnote():
    note = "Meena Rao, Tides of the South (Chennai: Delta, 2020), 14."
    page = [
        Text("The ferry left before dawn."),
        Text("3", 234, 724, size=6),
        Text(" It came back at dusk.", 238),
        Text(wrap(f"{HERONS} {NETS}"), y=690),
        Text(f"3 {note}", y=90, size=8),
    ]
    document = pdf(page)
    assert sentences(document) == [
        "The ferry left before dawn.",
        "It came back at dusk.",
        HERONS,
        NETS,
    ]
    assert citations(document) == [("footnote", "³", note)]


def test_an_indented_block_is_a_quotation():
    document = pdf([Text(wrap(f"{NETS} Rao wrote:")), Text(wrap(FERRY, 60), 108, 680)])
    assert texts(document, document.quotations) == [FERRY]


def test_the_reference_list_is_skipped_and_the_appendix_is_not():
    entry = "Rao, M. (2020). The carriage of salt and rice on southern rivers. Delta, 4, 1-9."
    page = [
        Text(NETS),
        Text("References", y=680, size=13),
        Text(wrap(entry), y=660),
        Text("Appendix", y=600, size=13),
        Text(wrap(FERRY), y=580),
    ]
    assert sentences(pdf(page)) == [NETS, "References", "Appendix", FERRY]


@pytest.mark.parametrize("lead", ["Appendix\n", "Figure 2: "])
def test_what_follows_the_reference_list_without_a_larger_heading_is_read(lead):
    entry = "Rao, M. (2020). The carriage of salt and rice on southern rivers. Delta, 4, 1-9."
    page = [Text(NETS), Text("References", y=680, size=13), Text(wrap(entry), y=660)]
    assert sentences(pdf(page, lead + NETS))[-1].endswith(NETS)


@pytest.mark.parametrize("seed", range(12))
def test_any_setting_of_a_text_gives_back_its_sentences_and_pages(seed):
    chance = random.Random(seed)
    names = ["Rao", "Iyer", "Mani", "the pilot", "a trader", "the monsoon"]
    body = [
        f"Boat {n} brought {' and then '.join(chance.choices(names, k=chance.randint(1, 6)))} home."
        for n in range(100, 520, 7)
    ]
    columns, height = chance.choice([1, 2]), chance.randint(6, 30)
    lines = wrap(" ".join(body), 76 // columns).split("\n")
    chunks = ["\n".join(lines[row : row + height]) for row in range(0, len(lines), height)]
    pages = []
    for index, chunk in enumerate(chunks):
        if index % columns == 0:
            pages.append([Text("River Studies", y=760, size=8), Text(str(len(pages) + 7), 300, 40)])
        pages[-1].append(Text(chunk, x=50 + 270 * (index % columns)))
        if index % columns == columns - 1 and chance.random() < 0.5:
            pages[-1].append(Text(f"* A note on {'x' * (index + 1)}.", y=100, size=8))
    starts = [
        index // columns + 1 for index, c in enumerate(chunks) for _ in range(c.count("Boat"))
    ]
    found = [pair for pair in paged_sentences(pdf(*pages)) if not pair[0].startswith("A note")]
    assert found == list(zip(body, starts, strict=True))
