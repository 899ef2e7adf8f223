"""What LaTeX's common commands and environments do with their arguments."""


def _each(names: str, value: int) -> dict[str, int]:
    return dict.fromkeys(names.split(), value)


ALL = 9

DROPPED_ARGUMENTS = (
    _each("vskip hskip kern", 0)
    | _each(
        """label ref eqref pageref autoref cref Cref vref nameref subref cpageref index glossary
        includegraphics includepdf includesvg vspace hspace phantom hphantom vphantom usepackage
        RequirePackage documentclass bibliographystyle citestyle setcitestyle nocite pagestyle
        thispagestyle pagenumbering color pagecolor textcolor colorbox hypertarget hyperlink
        foreignlanguage selectlanguage graphicspath includeonly todo marginpar thanks ensuremath
        lstinline lstinputlisting verbatiminput cline cmidrule rowcolor cellcolor parbox scalebox
        rotatebox raisebox captionsetup hypersetup geometry lstset tikzset sisetup stepcounter
        affil affiliation address institute email orcid keywords deleted sout linespread bibitem
        markright enlargethispage setmainfont setmainlanguage setotherlanguage""",
        1,
    )
    | _each(
        """setlength addtolength setcounter addtocounter rule multicolumn multirow resizebox
        fontsize markboth crefrange Crefrange mintinline inputminted fcolorbox numberwithin""",
        2,
    )
    | _each(
        """newcommand renewcommand providecommand DeclareRobustCommand NewDocumentCommand def gdef
        edef let newenvironment renewenvironment newtheorem definecolor DeclareMathOperator
        newcolumntype newlength addcontentsline newacronym newglossaryentry""",
        ALL,
    )
)
"""How many of a command's first arguments are not prose."""

ENVIRONMENT_ARGUMENTS = _each(
    "tabular longtable array minipage subfigure subtable multicols spacing otherlanguage", 1
) | _each("tabularx tabulary wrapfigure wraptable list adjustwidth", 2)

HEADING_LEVELS = {
    name: level
    for level, names in enumerate(
        ("part title", "chapter addchap", "section addsec frametitle", "subsection",
         "subsubsection", "paragraph", "subparagraph"),
        1,
    )
    for name in names.split()
}  # fmt: skip

PARAGRAPH_ENDS = frozenset(
    """par item newpage clearpage maketitle tableofcontents printbibliography appendix bigskip
    medskip smallskip hline toprule midrule bottomrule tabularnewline""".split()  # noqa: SIM905
)

SYMBOLS = {
    **dict(zip(("ss", "o", "O", "ae", "AE", "oe", "OE"), "ßøØæÆœŒ", strict=True)),
    **dict(zip(("aa", "AA", "l", "L", "i", "j"), "åÅłŁij", strict=True)),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "…"),
    **dict.fromkeys(("newline", "linebreak", "quad", "qquad", "hfill", "space", "and"), " "),
    **{name: name for name in ("LaTeX", "TeX", "BibTeX")},
    "textendash": "–",
    "textemdash": "—",
    "textquotedblleft": "“",
    "textquotedblright": "”",
    "textquoteleft": "‘",
    "textquoteright": "’",
    "textquotesingle": "'",
    "textquotedbl": '"',
    "textunderscore": "_",
    "ast": "*",
    "pounds": "£",
    "euro": "€",
    "etal": "et al.",
}

ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
