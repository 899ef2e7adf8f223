"""Each format's own syntax. `{S}` stands for a whole sentence."""

import pytest

from ownwords.text.document import Metadata
from ownwords.text.formats import parse
from ownwords.text.sentences import sentence_spans
from tests.support import FERRY
from tests.text.prose import citations, headings, paragraphs, quoted, sentences

CLAUSE = FERRY.removesuffix(".")
REMARK = "Nobody on the bank could recall its name."


def cases(**by_format):
    return [
        (format, *(case if isinstance(case, tuple) else [case]))
        for format, listed in by_format.items()
        for case in listed
    ]


@pytest.mark.parametrize(
    ("format", "markup"),
    cases(
        markdown=[
            "*salt*", "**salt**", "_salt_", "__salt__", "___salt___", "***salt***", "s**al**t",
            "[salt](#a.b)", "[salt]{.mark}", "[salt][b]", "<b>salt</b>", "s&#97;lt", "==salt==",
            "salt <!-- no. Not\n\nthis -->", "salt `a. B`", "salt ``a ` b``", "salt $a. B$",
            "salt \\(x_1\\)", "salt @fig-a", "salt [@tbl:b]", "salt {{< var x >}}", "\\emph{salt}",
            "salt \\@ref(fig:a)", "salt {% raw %}", "salt\\\n", "salt {math}`x`",
            "salt ![An icon](a.png)",
        ],
        latex=[
            "\\emph{salt}", "\\mine{salt}", "salt\\label{a.b}", "{\\bf salt}", "s\\-alt",
            "\\textcolor{red}{salt}", "salt % no. Not\n% this\n", "salt $a. B$", "salt \\(a\\)",
            "salt \\[ a. B \\]", "salt \\begin{align*} a &= 1.\n\\\\ B \\end{align*}", "salt\\\\",
            "salt \\verb|%}$|", "salt~\\ref{a}", "salt \\iffalse no\n\nno \\fi", "\\mine[x]{salt}",
            "salt\\index{Salt. A}", "\\hyperref[a]{salt}", "salt \\todo{Check. This}",
        ],
        typst=[
            "*salt*", "_salt_", "#emph[salt]", '#text(fill: rgb("a)"))[salt]', "#strong([salt])",
            "salt // no. Not\n", "salt /* no.\n\n/* Not */ this */", "salt $a. B$", "salt `a. B`",
            "salt <a.b>", "salt @fig:a", "salt #h(1em)", "s\\u{61}lt", "salt #calc.pow(2, 3)",
            "#if f(a) [salt] else { b }", "#context [salt]", "salt #for a in (1, 2) { a }",
        ],
        rst=[
            "*salt*", "**salt**", "`salt`", "salt ``a. B``", "salt :math:`a. B`", "salt_",
            "salt :ref:`a`", ":ref:`salt <a>`", "salt |logo|", ":emphasis:`salt`", "s\\ *al*\\ t",
        ],
        org=[
            "*salt*", "/salt/", "_salt_", "*/salt/*", "salt =a. B=", "salt ~a~", "salt $x_1$",
            "[[#a][salt]]", "salt ref:fig:a", "salt <<here>>", "salt @@latex:\\x@@", "\\emph{salt}",
            "salt\n# no. Not this\n", "salt \\begin{equation}\na. B\n\\end{equation}",
        ],
        html=[
            "<em>salt</em>", "s<b>al</b>t", "s&#x61;lt", "salt<br>", "salt\n\n", "salt&nbsp;",
            '<span title="a > b. C">salt</span>', "salt <!-- no. <p>Not -->", "salt \\(a. B\\)",
            "salt <code>a. B</code>", "salt <math><mi>x</mi></math>", '<a href="#b">salt</a>',
        ],
    ),
)  # fmt: skip
def test_markup_within_a_sentence_leaves_it_whole(format, markup):
    text = FERRY.replace("salt", markup)
    assert sentences(text, format) == [FERRY]
    assert sentence_spans(parse(text, format).prose) == [(0, len(text))]
    assert citations(text, format) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("format", "block"),
    cases(
        markdown=[
            "---\ntitle: A\nabstract: |\n  {S}\n\n  {S}\n---", '+++\ntitle = "A b"\n+++',
            "```{r}\n{S}\n\n{S}\n```", "````\n```\n{S}\n```\n````", "~~~ py\n{S}\n~~~",
            "    {S}\n\n    {S}", "$$\nx_1 = y\n$$", "<script>\n{S}\n\n{S}</script>", "___",
            "* * *", '[a]: https://example.org "{S}"', "::: {.callout}\n:::",
            "{% highlight c %}\n{S}\n\n{% endhighlight %}", "\\begin{align}\nx\n\\end{align}",
        ],
        latex=[
            "\\documentclass{a}\n\\newcommand{\\x}{\n\n{S}}\n\\begin{document}", "% {S}",
            "\\begin{verbatim}\n{S}\n\n$\n\\end{verbatim}", "\\begin{comment}{S}\\end{comment}",
            "\\newcommand{\\x}[1]{{S}}", "\\def\\x#1{{S}}", "\\includegraphics[width=3cm]{a.png}",
            "\\begin{figure}[ht]\\centering\\vskip 2cm\\end{figure}", "% \\begin{comment}",
        ],
        typst=[
            '#import "a.typ": b, c', "#set text(\n  size: 9pt,\n\n  lang: \"en\",\n)", "// {S}",
            '#let f(x) = {\n  let y = "{S}"\n\n  y\n}', "```py\n{S}\n\n{S}\n```",
            '#show heading: it => [#it.body]', '#figure(image("a.png", width: 5%)) <a>',
        ],
        rst=[
            ".. {S}\n\n   {S}", ".. code-block:: python\n   :linenos:\n\n   {S}", "::\n\n  {S}",
            ".. math::\n\n   x_1", ":author: Meena Rao", ">>> {S}", ".. _a: https://example.org",
            ".. |a| replace:: {S}", ".. [Rao20] {S}", "----------",
        ],
        org=[
            "#+TITLE: {S}", "#+BEGIN_SRC c\n{S}\n\n{S}\n#+END_SRC", ": {S}", "# {S}", "-----",
            ":PROPERTIES:\n:ID: abc\n:END:", "#+begin_comment\n{S}\n#+end_comment",
        ],
        html=[
            "<!DOCTYPE html><head><title>{S}</title><style>p > a {b: c}</style></head>",
            "<script>if (a<b) { '{S}' }</script>", "<pre>{S}</pre>", "<nav><p>{S}</p></nav>",
        ],
    ),
)  # fmt: skip
def test_blocks_that_are_not_prose(format, block, line_end):
    text = f"{block}\n\nWe left.\n".replace("{S}", FERRY).replace("\n", line_end)
    assert sentences(text, format) == ["We left."]
    assert "_" not in parse(text, format).prose


@pytest.mark.parametrize(
    ("format", "opener"),
    cases(
        markdown=["`", "```", "\n```py", "$", "$$", "<!--", "[a](", "^[", "<pre>", "<b x='", "{{"],
        latex=["$", "$$", "\\[", "\\emph{", "\\cite{", "\\footnote{", "\\label{", "\\begin{align}",
               "\\begin{quote}", "\\iffalse", "\\verb|", "\\enquote{"],
        typst=["$", "`", "\n```py", "/*", "#figure(", '#f("', "#let a = {",
               "#quote[", "#footnote["],
        rst=["``", "`", ":cite:`", "*", "|"],
        org=["=", "$", "[[", "[cite:@", "[fn::", "\n#+begin_src c", "\n#+begin_quote"],
        html=["<!--", "<script>", '<a href="', "<code>", "<blockquote>", "<q>"],
    ),
)  # fmt: skip
def test_half_typed_markup_spoils_only_its_own_paragraph(format, opener):
    whole = {
        "markdown": "`a` $b$ <!-- c --> <pre>d</pre>\n\n```py\ne\n```",
        "latex": "$a$ \\[b\\] \\begin{align}c\\end{align} \\begin{quote}\\end{quote}",
        "typst": "$a$ `b` /* c */ #f(d)\n\n```py\ne\n```",
        "rst": "``a``",
        "org": "=a=\n#+begin_src c\nb\n#+end_src\n#+begin_quote\n#+end_quote",
        "html": "<!-- a --><script>b</script><code>c</code><blockquote></blockquote>",
    }[format]
    gap = "</p><p>" if format == "html" else "\n\n"
    text = gap.join([f"We left {opener}", FERRY, whole])
    assert sentences(text, format)[-1] == FERRY
    assert not any("ferry" in quotation for quotation in quoted(text, format))
    assert citations(text, format) == []


@pytest.mark.parametrize(
    ("format", "text"),
    cases(
        markdown=[
            "# One {#a}\nTwo\n- Three\n  1. Four\n\n| Five | Six |\n|---|:-:|",
            "One\n===\nTwo\n\n- Three\n\n    Four\n\n    ```\n    no\n    ```\n\n"
            "    Five\n\n![Six](a.png)",
            "## One ##\n\nTwo | Three\n--- | ---\nFour | Five\n\n<div>Six</div>",
        ],
        latex=[
            "\\section*{One}Two\\begin{itemize}\\item Three\\item Four\\end{itemize}"
            "\\begin{tabular}{l|r}Five & Six\\\\\\hline\\end{tabular}",
        ],
        typst=[
            "= One\nTwo\n- Three\n+ Four\n\n#table(columns: 2, [Five], [Six])",
            "#heading[One] Two\n#figure(\n  caption: [\n    Three\n\n    Four\n"
            "  ],\n  kind: a,\n)\nFive\n\nSix",
        ],
        rst=[
            "===\nOne\n===\nTwo\n\n- Three\n#. Four\n\n"
            "+------+-----+\n| Five | Six |\n+------+-----+",
            "One\n---\n\n.. note:: Two\n\n   Three\n\n.. figure:: a.png\n   :width: 3\n\n"
            "   Four\n\nFive\n\n- Six",
        ],
        org=["* TODO One :a:b:\nTwo\n- Three\n1. Four\n\n| Five | Six |\n|---+---|"],
        html=["<H1>One</H1>Two<ul><li>Three<li>Four</ul><table><tr><td>Five<td>Six</table>"],
    ),
)  # fmt: skip
def test_headings_items_and_cells_end_paragraphs(format, text):
    assert paragraphs(text, format) == ["One", "Two", "Three", "Four", "Five", "Six"]
    assert headings(text, format) == ["One"]
    assert quoted(text, format) == []


@pytest.mark.parametrize(
    ("format", "mark", "keys"),
    cases(
        markdown=[
            ("[@a]", "a"), ("[see @a, pp. 3-5; also -@b:c]", "a b:c"), ("@a [p. 3]", "a"),
            ("[@doi:10.1/x.y]", "doi:10.1/x.y"), ("[@{a;b}]", "a;b"), ("\\citep[3]{a}", "a"),
            ("{cite:p}`a{p. 3},b`", "a b"), ("{% cite a b --file c %}", "a b"), ("\\mine{a}", "a"),
        ],
        latex=[
            ("\\cite{a, b}", "a b"), ("\\citep[see][p.~3]{a}", "a"), ("\\Textcite*{a}", "a"),
            ("\\parencites(x)[3]{a}[4]{b}", "a b"), ("\\footcite{a,%\n b}", "a b"),
            ("\\mine[3]{a}", "a"),
        ],
        typst=[
            ("@a", "a"), ("@a-b.c[p. 3]", "a-b.c"), ('#cite(<a>, form: "prose")', "a"),
            ('#cite(label("a/b"), supplement: [p. 3])', "a/b"),
        ],
        rst=[(":cite:`a,b`", "a b"), (":cite:p:`{see}a{p. 3}`", "a"), (":footcite:t:`a`", "a")],
        org=[
            ("[cite:@a p. 3;@b]", "a b"), ("[cite/t:see @a]", "a"), ("cite:a,b", "a b"),
            ("citep:&a;&b", "a b"), ("[[cite:a][p. 3]]", "a"), ("[[citep:&a p. 3]]", "a"),
            ("\\cite{a}", "a"),
        ],
        html=[
            ('<span class="citation" data-cites="a b">(<a href="#ref-a">Rao</a>)</span>', "a b"),
        ],
    ),
)  # fmt: skip
def test_keys_are_credit_and_not_prose(format, mark, keys):
    text = f"{CLAUSE} {mark}. It sank."
    assert citations(text, format, ("mine",)) == [("key", mark, tuple(keys.split()))]
    assert sentences(text, format, ("mine",)) == [FERRY, "It sank."]


@pytest.mark.parametrize(
    ("format", "text"),
    cases(
        markdown=["`[@a]` and \\@a", "<!-- [@a] -->", "[a](#b) [c][d] [e]", "![a](b.png)", "[@]"],
        latex=["\\nocite{a} \\cite{} \\mine{a}", "% \\cite{a}", "\\citestyle{a}"],
        typst=["See @tides.\n\n= Tides <tides>", "\\@a // @b", "#link(<a>)[b]"],
        rst=["``:cite:`a```", "`a`_"],
        org=["[[file:a.png]] [[a heading]] excite:a", "=cite:a="],
        html=['<a href="mailto:a@b.c">a</a> m<sup>2</sup> <a href="#references">b</a>'],
    ),
)
def test_markup_that_gives_no_credit(format, text):
    assert citations(text, format) == []


@pytest.mark.parametrize(
    ("format", "link", "rest"),
    cases(
        markdown=[
            ('[salt](https://a.org/b_(c) "d")', ""),
            ("[salt][X]", "\n\n[x]: https://a.org/b_(c)"),
            ('<a href="https://a.org/b_(c)">salt</a>', ""),
        ],
        latex=[("\\href{https://a.org/b\\_(c)}{salt}", "")],
        typst=[('#link("https://a.org/b_(c)")[salt]', "")],
        rst=[
            ("`salt <https://a.org/b_(c)>`_", ""),
            ("`salt`_", "\n\n.. _Salt: https://a.org/b_(c)"),
        ],
        org=[("[[https://a.org/b_(c)][salt]]", "")],
        html=[("<a href='https://a.org/b_(c)'>salt</a>", "")],
    ),
)
def test_a_link_keeps_its_text_and_gives_its_target(format, link, rest):
    text = FERRY.replace("salt", link) + rest
    assert citations(text, format) == [("link", link, "https://a.org/b_(c)")]
    assert sentences(text, format) == [FERRY]


INLINE_NOTES = cases(
    markdown=["^[{}]"], latex=["\\footnote{{{}}}"], typst=["#footnote[{}]"], org=["[fn:: {}]"]
)
DEFINED_NOTES = cases(
    markdown=[("[^n]", "[^n]: {}")],
    rst=[(" [#]_", ".. [#] {}"), ("\\ [#n]_", ".. [#n] {}"), (" [1]_", ".. [1] {}")],
    org=[("[fn:n]", "[fn:n] {}")],
    html=[('<sup><a href="#fn1">1</a></sup>', '<ol><li id="fn1"><p>{}</p></li></ol>')],
)
NOTES = [(format, mark, "") for format, mark in INLINE_NOTES] + DEFINED_NOTES


@pytest.mark.parametrize(("format", "mark", "definition"), NOTES)
def test_a_note_that_names_a_work_is_credit_and_not_prose(format, mark, definition):
    body = "K. Rao, Salt and Rice in the Eastern Delta (Chennai, 2020), p. 3."
    text = f"{FERRY.replace('salt', 'salt' + mark)}\n\n{definition}".format(body)
    assert [(kind, found) for kind, _, found in citations(text, format)] == [("footnote", body)]
    assert sentences(text, format) == [FERRY]


@pytest.mark.parametrize(("format", "mark", "definition"), NOTES)
def test_a_note_that_says_something_is_prose_of_its_own(format, mark, definition):
    text = f"{FERRY}{mark} It sank.\n\n{definition}".format(REMARK)
    assert sorted(sentences(text, format)) == sorted([FERRY, "It sank.", REMARK])


@pytest.mark.parametrize(("format", "mark"), INLINE_NOTES)
def test_a_long_note_within_a_sentence_is_read_without_cutting_it(format, mark):
    text = FERRY.replace("salt", "salt" + mark.format(REMARK))
    assert sentences(text, format) == [FERRY.replace("salt", f"salt {REMARK[:-1]}")]


def test_a_note_carries_the_keys_cited_in_it():
    assert citations("It sank.[^a]\n\n[^a]: See @rao.", "markdown")[0] == (
        "footnote",
        "[^a]",
        ("rao",),
    )
    note = "\\footnote{See \\cite{rao}.}"
    assert citations(f"It sank.{note}", "latex")[0] == ("footnote", note, ("rao",))


def test_numbered_notes_go_with_their_marks_in_order():
    text = "A [#]_ b [#]_.\n\n.. [#] One.\n.. [#] Two."
    assert [body for _, _, body in citations(text, "rst")] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("format", "quotation"),
    cases(
        markdown=["> {S}", "> > {S}", "<blockquote>\n\n{S}\n\n</blockquote>", "&ldquo;{S}&rdquo;"],
        latex=["``{S}''", "`{S}'", "\\enquote{{S}}", "\\begin{quote}\n\n{S}\n\\end{quote}",
               "\\blockquote[\\cite{a}]{{S}}", "\\textcquote[3]{a}{{S}}"],
        typst=['"{S}"', "#quote[{S}]", '#quote(block: true, "{S}")',
               "#quote(block: true, attribution: <a>)[\n\n{S}\n]"],
        rst=["   {S}", ".. epigraph::\n\n   {S}"],
        org=["#+BEGIN_QUOTE\n\n{S}\n#+END_QUOTE"],
        html=["<q>{S}</q>", "<blockquote><p>{S}</p></blockquote>", "&quot;{S}&quot;"],
    ),
)  # fmt: skip
def test_a_quotation_holds_its_sentence_and_not_the_next(format, quotation):
    text = f"She wrote this.\n\n{quotation}\n\nWe left.".replace("{S}", FERRY)
    assert [words.strip("“”‘'\"") for words in quoted(text, format)] == [FERRY]


def test_a_latex_quotation_of_two_paragraphs():
    assert quoted("\\blockquote{One \\emph{two}.\n\nThree.} Four.", "latex") == ["One two. Three."]


def test_a_cite_element_is_credit_unless_it_only_mentions_a_title():
    text = f"{CLAUSE} <cite>Rao, Tides</cite>."
    assert citations(text, "html") == [("author", "<cite>Rao, Tides</cite>", "Rao, Tides")]
    assert sentences(text, "html") == [FERRY]
    assert citations("<cite>Jaws</cite> came first, as in <cite>Alien</cite>.", "html") == []


@pytest.mark.parametrize(
    ("format", "subject"), [("markdown", "@rao"), ("latex", "\\citet{rao}"), ("latex", "$x$")]
)
def test_a_sentence_can_open_with_what_is_hidden(format, subject):
    assert sentences(f"It sank. {subject} is right.", format) == ["It sank.", "is right."]


def test_a_markdown_paragraph_with_its_first_line_indented_is_not_code():
    assert sentences("\tIt sank and\nwe swam.", "markdown") == ["It sank and we swam."]
    assert sentences(f"\t{FERRY} {FERRY}", "markdown") == [FERRY, FERRY]


def test_a_commented_org_tree_is_not_prose():
    assert sentences("* COMMENT Old\nNo.\n** More\nNo.\n* New\nYes.", "org") == ["New", "Yes."]


def test_a_callout_is_not_a_quotation():
    assert quoted(f"> [!NOTE]\n> {FERRY}", "markdown") == []
    assert sentences(f"> [!NOTE]\n> {FERRY}", "markdown") == [FERRY]


@pytest.mark.parametrize("format", ["text", "markdown", "latex", "typst", "rst", "org", "html"])
@pytest.mark.parametrize(
    "blank", ["___", "res___", "_____", "___(a|b c|d)", "___(Rao 2020|x)", "___ing"]
)
def test_blanks_stay_as_typed(format, blank):
    text = f"It was {blank} there and ___ here."
    assert parse(text, format).prose == text


@pytest.mark.parametrize("format", ["markdown", "latex", "typst"])
def test_escaped_blanks(format):
    assert sentences("It was res\\_\\_\\_(a|b).", format) == ["It was res___(a|b)."]


def test_a_blank_in_a_table_keeps_its_options():
    assert paragraphs("| a ___(b|c) | d |\n|---|---|", "markdown") == ["a ___(b|c)", "d"]


def test_latex_maths_and_money():
    text = f"Let $\\beta = 1.5$ hold. It costs \\$4.\n\\begin{{align}}x_1\\end{{align}}\n{FERRY}"
    assert sentences(text, "latex") == ["Let hold.", "It costs $4.", FERRY]
    assert sentences("It costs $4 or $5, $6–$7.", "markdown") == ["It costs $4 or $5, $6–$7."]


def test_markdown_prices_and_wrapped_page_numbers_are_not_markup():
    assert sentences("It was $5 for rice. Now 10$ is.", "markdown") == [
        "It was $5 for rice.",
        "Now 10$ is.",
    ]
    assert sentences(f"{CLAUSE} (Rao 2020,\np. 3).", "markdown") == [FERRY]


def test_a_block_quotation_can_name_its_address():
    tag = '<blockquote cite="https://a.org">'
    assert citations(f"{tag}It sank.</blockquote>", "html") == [("link", tag, "https://a.org")]


def test_accents_and_entities_give_their_letter():
    text = 'Caf\\\'e, M\\"{u}ller, gar\\c con, na\\"\\i ve, Stra\\ss e, 5\\% \\& more.'
    assert sentences(text, "latex") == ["Café, Müller, garçon, naïve, Straße, 5% & more."]
    assert sentences("\\&amp; &amp;", "markdown") == ["amp; &"]
    assert sentences("Caf&eacute; &amp; &#2965; &lt;b&gt;", "html") == ["Café & க <b>"]


def test_a_macro_that_the_preamble_makes_a_citation_is_one():
    text = "\\newcommand{\\src}[1]{\\citep{#1}}\n\\begin{document}It sank \\src{a}."
    assert citations(text, "latex") == [("key", "\\src{a}", ("a",))]


@pytest.mark.parametrize(
    ("format", "text"),
    cases(
        markdown=[
            "---\ntitle: 'Tides'\nauthor:\n- name: {given: K., family: Rao}\n- Ann Müller\n"
            "date: 2020-03-01\nbibliography: [a.bib]\n---\n{{< include b >}}",
        ],
        latex=[
            '\\title{\\emph{Tides}\\thanks{No.}}\\author{K.~Rao\\\\A College \\and Ann M\\"uller}\n'
            "\\date{March 2020}\\addbibresource{a.bib}%\\bibliography{no}\n"
            "\\begin{document}\\input{b}\\end{document}\\input{no}",
        ],
        typst=[
            '#set document(title: "Tides", author: ("K. Rao", "Ann Müller"),\n'
            '  date: datetime(year: 2020, month: 3, day: 1))\n#include "b"\n'
            '#bibliography("a.bib", style: "apa")',
        ],
        rst=[
            ":title: Tides\n:authors: K. Rao; Ann Müller\n:date: 2020\n\n.. include:: b\n\n"
            ".. bibliography:: a.bib",
        ],
        org=[
            "#+TITLE: Tides\n#+author: K. Rao\n#+author: Ann Müller\n#+date: <2020-03-01>\n"
            '#+bibliography: a.bib\n#+include: "b" src',
        ],
    ),
)
def test_what_a_text_says_of_itself(format, text):
    document = parse(text, format)
    assert document.metadata == Metadata("Tides", ("K. Rao", "Ann Müller"), 2020)
    assert (document.bibliographies, document.includes) == (("a.bib",), ("b",))


def test_meta_tags_win_over_the_page_title():
    text = (
        '<title>Tides | A Site</title><meta name="citation_title" content="Tides">'
        '<meta content="Rao, K." name="citation_author">'
        '<meta name="DC.identifier" content="doi:10.1234/a">'
    )
    assert parse(text, "html").metadata == Metadata("Tides", ("Rao, K.",), None, "10.1234/a")


def test_nothing_is_guessed_and_broken_front_matter_hides_no_prose():
    assert parse("# Tides\n\nBy K. Rao, 2020.", "markdown").metadata == Metadata()
    assert parse("---\ntitle: [a\n---\n", "markdown").metadata == Metadata()
    assert FERRY in sentences(f"---\ntitle: A\n\n{FERRY}\n\n---\n", "markdown")
