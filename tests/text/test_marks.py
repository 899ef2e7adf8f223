"""Awkward markup through the real command. ⟦ ⟧ enclose what must be marked as copied."""

import json

from tests.support import FERRY, run, write_files

ENTRY = "Rao, K. (2020). Salt, rice and the old ferries of the eastern delta. Tides 12(3), 1–20."
MACROS = FERRY.replace("salt and rice", "\\emph{salt} and \\mine{rice}\\label{a.b}")
MATHS = "Let $\\beta = 1.5$ hold. It costs \\$4.\n\\begin{align}x_1 &= 2.\\end{align}\n"
DRAFTS = {
    "crlf.txt": f"Notes.\r\n\r\n⟦{FERRY}⟧",
    "form-feed.txt": f"One.\fTwo.\u2028Three.\n\n⟦{FERRY}⟧",
    "hyphen.txt": "⟦" + FERRY.replace("estuary", "estu-\nary") + "⟧",
    "apostrophe.md": f"The '90s were dry. ⟦{FERRY}⟧",
    "open-quote.md": f'She wrote "so\n\n⟦{FERRY}⟧',
    "quoted.md": f"“{FERRY}” [2]\n\n> {FERRY} [@rao]\n\n⟦{FERRY}⟧",
    "quoted.tex": f"\\begin{{quote}}\n{FERRY} \\cite{{rao}}\n\\end{{quote}}\n⟦{FERRY}⟧",
    "maths.tex": f"{MATHS}⟦{FERRY}⟧",
    "open-maths.tex": f"Let $x be.\n\n{MATHS}⟦{FERRY}⟧",
    "macros.tex": f"⟦{MACROS}⟧",
    "references.md": f"## References\n\n{ENTRY}\n\n## Appendix\n\n⟦{FERRY}⟧",
    "references.tex": f"\\begin{{thebibliography}}{{9}}\\bibitem{{a}} {ENTRY}\n"
    f"\\end{{thebibliography}}\n\\section{{Appendix}}\n⟦{FERRY}⟧",
    "code.typ": f"```\n{FERRY}\n```\n// {FERRY}\n⟦{FERRY}⟧",
    "code.rst": f"Run this::\n\n   {FERRY}\n\n⟦{FERRY}⟧",
    "code.org": f"#+begin_src c\n{FERRY}\n#+end_src\n⟦{FERRY}⟧",
    "code.html": f"<!-- {FERRY} --><p>⟦{FERRY}⟧</p>",
}


def test_only_the_bare_sentence_is_marked_and_its_range_fits_the_text(tmp_path):
    drafts = {name: text.replace("⟦", "").replace("⟧", "") for name, text in DRAFTS.items()}
    write_files(tmp_path, {**drafts, "sources/tides.md": f"{FERRY}\n\n## References\n\n{ENTRY}"})
    report = json.loads(run("check", *drafts, "--format", "json", cwd=tmp_path).stdout)
    marks = {
        draft["path"]: [(mark["code"], mark["start"], mark["end"]) for mark in draft["findings"]]
        for draft in report["drafts"]
    }
    assert marks == {
        name: [("copied", text.index("⟦"), text.index("⟧") - 1)] for name, text in DRAFTS.items()
    }
