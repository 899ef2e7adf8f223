"""Citations and quotations that are typed alike in every format."""

import pytest

from tests.support import FERRY, FERRY_TAMIL
from tests.text.prose import FORMATS, citations, quoted, sentences

CLAUSE = FERRY.removesuffix(".")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "mark",
    [
        "(Rao 2020)",
        "(Rao, 2020, p. 3)",
        "(Rao et al., 2020a)",
        "(Rao and Iyer 2020: 45)",
        "(see Rao 2020; van der Berg, 1999, 2003)",
        "(e.g., Müller, Rao, and Lee, 2020)",
        "(World Health Organization, n.d.)",
        "(Rao 45)",
        "(Rao, pp. 45–47)",
        "(Rao, “Tides” 45)",
        "(ibid.)",
        "(Rao, in press)",
        "(tides.pdf)",
        "(Source: Tides of the Delta)",
        "(tides.pdf, p. 3)",
        "(ராவ், 2020)",
        "(மணி, பக். 45)",
        "(ஆதாரம்: கடல்)",
        "[Rao 2020]",
    ],
)
def test_an_author_in_brackets_is_credit_and_not_prose(mark, format):
    text = f"{CLAUSE} {mark}. It sank."
    assert citations(text, format) == [("author", mark, mark[1:-1])]
    assert sentences(text, format) == [FERRY, "It sank."]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("ending", "keys"),
    [
        (" [3].", [("3",)]),
        ("[3].", [("3",)]),
        (".[3]", [("3",)]),
        (" [1, 4].", [("1", "4")]),
        (" [2–4].", [("2", "3", "4")]),
        (" [3, p. 12].", [("3",)]),
        (" [1][2].", [("1",), ("2",)]),
        (".¹²", [("12",)]),
    ],
)
def test_numbers_are_credit_and_not_prose(ending, keys, format):
    text = f"{CLAUSE}{ending} It sank."
    assert [(kind, found) for kind, _, found in citations(text, format)] == [
        ("numeric", group) for group in keys
    ]
    assert sentences(text, format) == [FERRY, "It sank."]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("According to Rao (2020), it sank.", "Rao (2020)"),
        ("Rao (2020) argues that it sank.", "Rao (2020)"),
        ("However, Rao and Iyer (2020, p. 3) doubt it.", "Rao and Iyer (2020, p. 3)"),
        ("Work by Rao et al. (2020) bears this out.", "Rao et al. (2020)"),
        ("In Rao's (2020) view it sank.", "Rao's (2020)"),
        ("Rao (p. 4) says that it sank.", "Rao (p. 4)"),
        ("Meena Rao (2020) found that it sank.", "Meena Rao (2020)"),
        ("Rao, Iyer, and Lee (2020) doubt it.", "Rao, Iyer, and Lee (2020)"),
        ("படகு மூழ்கியது என ராவ் (2020) குறிப்பிடுகிறார்.", "ராவ் (2020)"),
    ],
)
def test_a_narrative_author_stays_prose(text, mark):
    assert citations(text) == [("author", mark, mark)]
    assert sentences(text) == [text.replace(mark[mark.index(" (") :], "")]


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("Rao says the ferry sank.", "Rao"),
        ("The historian Meena Rao writes that it sank.", "Meena Rao"),
        ("As Rao puts it, the ferry sank.", "Rao"),
        ("Rao, a historian of the delta, has argued that it sank.", "Rao"),
        ("Rao and Iyer note that it sank.", "Rao and Iyer"),
        ("Rao et al. report that it sank.", "Rao et al."),
        ("“It sank,” said Dr. Rao.", "Rao"),
        ("“It sank,” Müller wrote.", "Müller"),
        ("According to the World Health Organization, it sank.", "World Health Organization"),
        ("According to Indian historian Meena Rao, it sank.", "Meena Rao"),
        ("According to a study by Rao, it sank.", "Rao"),
        ("Rao has shown that it sank.", "Rao"),
        ("Rao describes the ferry as doomed.", "Rao"),
        ("In the words of Rao, it sank.", "Rao"),
        ("“It sank.” — Meena Rao", "Meena Rao"),
        ("படகு மூழ்கியது என்று ராவ் கூறினார்.", "ராவ்"),
        ("படகு மூழ்கியது எனக் க. மணி குறிப்பிடுகிறார்.", "க. மணி"),
        ("“படகு மூழ்கியது” என்கிறார் மணி.", "மணி"),
        ("மணி, “படகு மூழ்கியது” என்று கூறினார்.", "மணி"),
        ("படகு மூழ்கியது என்று பிள்ளை அவர்கள் கூறினார்.", "பிள்ளை அவர்கள்"),
        ("ராவின் கூற்றுப்படி, படகு மூழ்கியது.", "ராவின்"),
        ("ராவ் கூறுகிறார்: படகு மூழ்கியது.", "ராவ்"),
    ],
)
def test_a_named_speaker_is_credit_and_stays_prose(text, speaker):
    assert [(kind, name) for kind, _, name in citations(text)] == [("speaker", speaker)]
    assert " ".join(sentences(text)).replace("— ", "") == text.replace("— ", "")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "text",
    [
        FERRY,
        FERRY_TAMIL,
        "It sank that winter (1920).",
        "It sank [1920].",
        "The Battle of Hastings (1066) ended it.",
        "The film Jaws (1975) made money.",
        "Jaws (1975) was a film.",
        "A cinema opened in Valencia (1939).",
        "Rao (1920–1985) sailed.",
        "It sank (January 2020).",
        "It sank (born 1920).",
        "It was shown there (Japan, 1988).",
        "It sank (Figure 2).",
        "It sank (see Table 3).",
        "It sank (see p. 3).",
        "Take a[3], items[2] and x[1][2] here.",
        "It lies in [0, 1] or the range [1, 5].",
        "It covers 30 km² and 10³ more.",
        "Write to rao@example.org today.",
        "He said that it sank.",
        "“It sank,” she said.",
        "Critics argue that it sank.",
        "Research suggests that it sank.",
        "Biographers noted that it sank.",
        "Table 2 shows that it sank.",
        "Dickens wrote fifteen novels.",
        "People in Kerala believe that it sank.",
        "According to the report, it sank.",
        "It sank—Rao had left.",
        "படகு மூழ்கியது என்று அவர் கூறினார்.",
        "படகு மூழ்கியது என்று ஆய்வாளர்கள் கூறுகின்றனர்.",
        "படகு மூழ்கியது (படம் 2).",
        "படகு மூழ்கியது என்று சிரித்துக்கொண்டே கூறினார்.",
        "படகு மூழ்கியது என்றார் ஒரு புலவர்.",
    ],
)
def test_what_only_looks_like_credit_is_none(text, format):
    assert citations(text, format) == []


@pytest.mark.parametrize("format", FORMATS)
def test_an_address_is_a_link_and_not_prose(format):
    text = f"{CLAUSE} (https://example.org/a_(b).html). It sank."
    address = "https://example.org/a_(b).html"
    assert citations(text, format) == [("link", address, address)]
    assert sentences(text, format) == [FERRY, "It sank."]


def test_keys_typed_by_hand():
    assert citations(f"{CLAUSE} [rao2020, Lee99].") == [
        ("key", "[rao2020, Lee99]", ("rao2020", "Lee99"))
    ]


def test_a_remark_before_a_citation_stays_prose():
    text = "It sank (though nobody on the bank saw it go down; Rao 2020)."
    assert sentences(text) == ["It sank (though nobody on the bank saw it go down)."]
    assert len(citations(text)) == 1


@pytest.mark.parametrize(
    "marked",
    [
        'She wrote ⟦"It sank. We swam."⟧ and ⟦"so on"⟧.',
        "She wrote ⟦“it ‘sank’ there”⟧ once.",
        "She wrote ⟦“it “sank” there”⟧ once.",
        "She wrote ⟦'it didn't reach the sailors' wives'⟧, once.",
        "She wrote ⟦‘it sank’⟧ of the sailors’ boat.",
        "She wrote ⟦‘the sailors’⟧ and left.",
        "She wrote ⟦«it sank»⟧ and ⟦„it sank“⟧.",
        'She wrote ⟦“it sank"⟧ once.',
        f"⟦“{FERRY_TAMIL}”⟧ ⟦'படகு'⟧",
        f"The '90s were dry. {FERRY} The sailors' wives didn't mind.",
        f"'Tis rock 'n' roll. {FERRY} It's the boys'.",
        f'It is 6" long. {FERRY} It is 7" wide.',
        f'She wrote ⟦"it sank⟧\n\n{FERRY} So ⟦"there"⟧.',
        f"She wrote ⟦“it sank⟧\n\n{FERRY}”",
    ],
)
def test_quotations_are_the_marked_stretches(marked):
    text = marked.replace("⟦", "").replace("⟧", "")
    assert quoted(text) == [part.partition("⟧")[0] for part in marked.split("⟦")[1:]]
