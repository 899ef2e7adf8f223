"""A damaged file is read or refused with a reason, and every span lies inside its text."""

import io
import random
import re
import zipfile
from contextlib import suppress

import pytest

from ownwords.errors import UnreadableError
from tests.readers.builders import Text, make_docx, make_epub, make_odt, make_pdf, make_zip
from tests.readers.reading import read
from tests.support import FERRY, FERRY_TAMIL

ROUNDS = 150
WORDS = [
    *FERRY.split(), *FERRY_TAMIL.split(), "-", "estu-", "\xad", "\x00", "\x02", "\x1e",
    "ீ", "ெ", "¾", "◌", "´", "𝜀", "\ufb01", "\uffff", "•", "1", "2", "3", "iv", "[4]", "“", "”",
    "Fig. 1.", "al.", "References", "https://a.example/", "(Rao, 2020)", "nfhOk;gpy;",
    "\n", "\n", "\u2029", "²",
]  # fmt: skip
WORD_PIECES = [
    *(f'<w:fldChar w:fldCharType="{kind}"/>' for kind in ("begin", "separate", "end")),
    *(f"<w:instrText>{code}</w:instrText>" for code in ("CITATION {", "TOC ", 'HYPERLINK "a"')),
    '<w:footnoteReference w:id="1"/>', '<w:pPr><w:pStyle w:val="Quote"/></w:pPr>', "<w:br/>",
    "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "<w:altChunk/>", '<w:ind w:left="²"/>',
    "<w:t> </w:t>", f"<w:t>{FERRY}</w:t>", "<w:t>References</w:t>",
]  # fmt: skip
WORD_PARENTS = ["w:p", "w:p", "w:r", "w:sdt", "w:txbxContent", "w:hyperlink", "m:oMath", "w:pPr"]
ODT_PIECES = [
    '<text:reference-mark-start text:name="ZOTERO_ITEM {"/>', "<text:line-break/>", " ", FERRY,
    '<text:reference-mark-end text:name="ZOTERO_ITEM {"/>', "References",
]  # fmt: skip
ODT_PARENTS = [
    f"text:{name}"
    for name in ["p", "h", "a", "note", "note-body", "bibliography", "bibliography-mark"]
]
HTML_PIECES = ["&amp;", "&#0;", "&nope;", " \n ", "<", "<!--", "(Rao, 2020)", "References", FERRY]
RTF_PIECES = [
    "{", "{", "}", "}", r"\par ", r"\u-10179?", r"\u55 ", r"\uc-4 ", r"\'e", r"\'81",
    r"\bin9 ", "\\",
    r"{\footnote ", r"{\field{\*\fldinst CITATION}", r"{\shptxt ", r"\deleted ", r"\super 1", FERRY,
    r"{\stylesheet{\s0\sbasedon0 Quote;}}", r"{\info{\title \u-10179}}", r"\ansicpg0 ", r"\li999 ",
]  # fmt: skip


def tree(chance, parents, pieces, depth=4):
    def child():
        if depth == 0 or chance.random() < 0.5:
            return chance.choice(pieces)
        name = chance.choice(parents)
        return f"<{name}>{tree(chance, parents, pieces, depth - 1)}</{name}>"

    return "".join(child() for _ in range(chance.randint(0, 5)))


def random_pdf(chance):
    def text():
        words = " ".join(chance.choices(WORDS, k=chance.choice([1, 1, 3, 30])))
        place = chance.choice([72, 72, 320]), chance.choice([760, 700, 688, 400, 40])
        return Text(words, *place, size=chance.choice([10, 10, 10, 7, 18, 0, -10]))

    return make_pdf(
        [[text() for _ in range(chance.randint(0, 6))] for _ in range(chance.randint(1, 5))]
    )


def random_docx(chance):
    body, note = (tree(chance, WORD_PARENTS, WORD_PIECES) for _ in range(2))
    return make_docx([f"<w:p>{body}</w:p>"], footnotes=f'<w:footnote w:id="1">{note}</w:footnote>')


BUILDERS = {
    "pdf": random_pdf,
    "docx": random_docx,
    "odt": lambda chance: make_odt(tree(chance, ODT_PARENTS, ODT_PIECES)),
    "epub": lambda chance: make_epub(
        {name: tree(chance, ["p", "h2", "q", "script", "sup"], HTML_PIECES) for name in "ab"}
    ),
    "rtf": lambda chance: (r"{\rtf1 " + "".join(chance.choices(RTF_PIECES, k=30))).encode(),
}


def damaged(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        length = chance.choice([0, 1, 1, 1, 8, 200])
        data[start : start + length] = chance.randbytes(chance.choice([0, length]))
    return bytes(data[: chance.randrange(len(data) + 1)] if chance.random() < 0.1 else data)


def with_a_damaged_member(chance, data):
    if not data.startswith(b"PK"):
        return damaged(chance, data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(members))
    return make_zip(members | {name: damaged(chance, members[name])})


@pytest.mark.parametrize("suffix", BUILDERS)
@pytest.mark.parametrize("harm", [lambda chance, data: data, damaged, with_a_damaged_member])
def test_any_file_is_read_soundly_or_refused(suffix, harm):
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        with suppress(UnreadableError):
            assert_sound(read(harm(chance, BUILDERS[suffix](chance)), suffix))


def assert_sound(document):
    length = len(document.text)
    assert len(document.prose) == length
    assert not re.search("[\ud800-\udfff]", document.text + repr(document.metadata))
    marks = [citation.span for citation in document.citations]
    for start, end in (*marks, *document.quotations, *document.headings):
        assert 0 <= start <= end <= length
    starts = [page.start for page in document.pages]
    assert starts == sorted(starts)
    assert all(start <= length for start in starts)
