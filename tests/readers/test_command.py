"""The formats through `ownwords check`, as sources and as drafts."""

import json

from tests.readers.builders import (
    as_drawn,
    control,
    field,
    make_docx,
    make_epub,
    make_odt,
    make_pdf,
    scan_of,
    word_paragraph,
    word_run,
)
from tests.support import FERRY, FERRY_TAMIL, run, write_files

REWORDED = "Every morning before dawn, salt and rice went across the estuary on the old ferry."
FLOOD = "The first flood of spring closed the ferry for nine days."
FIELDS = "Farmers on the low-lying fields beyond the dyke planted a second crop of millet."
HERONS = "Grey herons waited in the shallows until the tide had turned against them."
NETS = "Torn nets were mended on the quay while the boats lay on the mud below."
LAMPS = "Oil lamps were hung from the bowsprit whenever fog rolled in from the sea."


def check(folder, files, *options):
    result = run("check", "drafts", "--format", "json", *options, cwd=write_files(folder, files))
    return result.returncode, json.loads(result.stdout)


def test_copies_from_every_format_are_found_on_their_pages(tmp_path):
    pages = [
        FLOOD.replace("fi", "\ufb01").replace("fl", "\ufb02"),
        FERRY.replace("estuary", "estu-\nary"),
        FIELDS.replace("low-", "low-\n"),
        as_drawn(FERRY_TAMIL),
    ]
    files = {
        "sources/a.pdf": make_pdf(pages),
        "sources/b.odt": make_odt(f"<text:p>{HERONS}</text:p>"),
        "sources/c.epub": make_epub({"one.xhtml": f"<p>{NETS}</p>"}),
        "sources/d.rtf": rf"{{\rtf1 {LAMPS}}}",
        "drafts/essay.md": "\n\n".join((FLOOD, FERRY, FIELDS, FERRY_TAMIL, HERONS, NETS, LAMPS)),
    }
    findings = check(tmp_path, files)[1]["drafts"][0]["findings"]
    assert [finding["code"] for finding in findings] == ["copied"] * 7
    assert [finding["source"]["page"] for finding in findings] == [1, 2, 3, 4, None, None, None]


def test_each_way_of_citing_in_word_gives_credit(tmp_path):
    clause = f"{REWORDED[:-1]} "

    def with_note(kind):
        anchor = f'<w:r><w:{kind}Reference w:id="2"/></w:r>'
        note = f'<w:{kind} w:id="2">{word_paragraph("Rao, Tides (2020), 14.")}</w:{kind}>'
        return make_docx([word_paragraph(REWORDED, anchor)], **{f"{kind}s": note})

    zotero = field("ADDIN ZOTERO_ITEM CSL_CITATION {}", "(Rao 2020)")
    drafts = {
        "control": make_docx([word_paragraph(clause, control("", word_run("(Rao, 2020)")), ".")]),
        "zotero": make_docx([word_paragraph(clause, zotero, ".")]),
        "footnote": with_note("footnote"),
        "endnote": with_note("endnote"),
        "quote": make_docx([word_paragraph(f"{FERRY} (Rao, 2020)", style="Quote")]),
        "bare": make_docx([REWORDED]),
    }
    files = {f"drafts/{name}.docx": data for name, data in drafts.items()}
    report = check(tmp_path, files | {"sources/log.txt": FERRY}, "--all")[1]
    codes = {
        draft["path"].removesuffix(".docx")[len("drafts/") :]: [
            f["code"] for f in draft["findings"]
        ]
        for draft in report["drafts"]
    }
    assert codes == {name: ["paraphrased" if name == "bare" else "credited"] for name in drafts}


def test_unread_files_and_parts_are_each_named_once_and_the_result_is_not_clean(tmp_path):
    unread = {
        "empty.docx": (b"", "empty"),
        "locked.pdf": (make_pdf([NETS], locked=True), "password"),
        "scan.pdf": (make_pdf([[scan_of(NETS)]]), "scanned"),
        "cover.pdf": (make_pdf([LAMPS, [scan_of(NETS)]]), "1 of 2 pages read"),
        "legacy.docx": (make_docx([HERONS, "nfhOk;gpy; kio nga;jJ."]), "1 of 2 paragraphs read"),
    }
    files = {f"sources/{name}": data for name, (data, _) in unread.items()}
    status, report = check(tmp_path, files | {"sources/log.txt": FERRY, "drafts/essay.md": FIELDS})
    assert status == 2
    assert len(report["unread"]) == len(unread)
    for problem in report["unread"]:
        assert unread[problem["path"][len("sources/") :]][1] in problem["reason"]
