"""Whatever is typed, a parser ends, and gives the same as a fresh parse."""

import random
from dataclasses import replace

import pytest

from ownwords.text import passages
from ownwords.text.formats import parse
from ownwords.text.sentences import sentence_spans
from tests.support import FERRY, FERRY_TAMIL
from tests.text.prose import FORMATS, sentences, sentences_of

COMMON = [
    *"\n \t\r\0\x1e\f\u2029\xad[](){}<>\"'“”‘’`$\\*_~^&#@|:;.,-=+/!%²😀", "\n\n", "\n\n", "\r\n",
    "\n    ", " ", "salt", "Rao", "2020", "3", "___", "(Rao 2020)", "[3]", " said ", "-\n",
    "According to ", "\nReferences\n", "\nAppendix\n", "https://a.org/", " என்று ", "கூறினார்", "ராவ் ",
    "\n> ", "\n- ", " et al. ", "— ", ", p. 3", FERRY, FERRY_TAMIL,
]  # fmt: skip
HTML = """<p> </p> <!-- --> <a~href="#fn1"> <a~href="x"> </a> <li~id="fn1"> <sup> </sup>
    <pre> </pre>
    <h2> </h2> <q> </q> <blockquote> </blockquote> <br> &amp; &#0; &#xd800; <code> </code> <meta~
    <title> </title> <cite> </cite> <a~href="#ref-a"> <span~data-cites="a"> </span>"""
LATEX = r"""\cite{ \cites( \footnote{ \emph{ \begin{ \end{ quote} align} document} tabular} \item
    \section{ \href{ \url{ \verb| \' \c~ \\ \[ \] \( \) $$ `` '' \iffalse \fi \input~ \def\a \title{
    \author{ \epigraph{ \enquote{ \textcquote{ \import{ \abstract{ \textsuperscript{ \ss }{ {a}"""
OWN = {
    "text": "• ¶1.~",
    "markdown": "¶``` ¶--- ---¶a:~ ¶+++ ¶#~ [^a] ¶[^a]:~ ^[ ]( ][ [@a @a ![ [[ ]] ¶[a]:~"
    f" {{{{ }}}} {{% %}} ¶| ¶::: ¶=== {{cite}} {HTML} {LATEX}",
    "latex": LATEX,
    "typst": r"""#let~ #f( #f[ #quote[ #quote( #footnote[ #cite( #link(" #super[ #heading[
        /* */ // @a <a>
        ¶=~ ¶``` \u{d800} #set~document( title:~ attribution:~ #bibliography( #include~" .a(""",
    "rst": "¶..~ [#] [#]_ [a]_ note:: epigraph:: :: ¶=== :cite:` `` `_ ¶:author:~ _a: "
    "¶+--- ¶>>>~ <a>",
    "org": "¶*~ ¶#+begin_src ¶#+end_src ¶#+begin_quote ¶#+end_quote ¶#+include: ¶#+caption: [fn:: "
    f"¶[fn:a] [fn:a] [cite:@a cite:a [[ ]] ][ ¶| ¶|- @@a: ~:a: ¶:END: {LATEX}",
    "html": HTML,
}


def tokens(format):
    return [token.replace("~", " ").replace("¶", "\n") for token in OWN[format].split()]


def soup(chance, format, size):
    return "".join(chance.choice(chance.choice([COMMON, tokens(format)])) for _ in range(size))


def assert_sound(text, format):
    document = parse(text, format)
    assert document.text == text
    assert len(document.prose) == len(text), text
    citations = [citation.span for citation in document.citations]
    for spans in (
        citations,
        document.quotations,
        document.headings,
        sentence_spans(document.prose),
    ):
        assert all(0 <= start <= end <= len(text) for start, end in spans), text
        assert list(spans) == sorted(spans), text
    return document


@pytest.mark.parametrize("format", FORMATS)
def test_any_text_is_read(format):
    chance = random.Random(format)
    for _ in range(1500):
        assert_sound(soup(chance, format, chance.randrange(25)), format)


@pytest.mark.parametrize("format", FORMATS)
def test_an_edited_text_reads_as_it_does_afresh(format):
    chance = random.Random(format)
    text = "\n\n".join(f"{FERRY * 3} {soup(chance, format, 8)}</p>" for _ in range(60))
    for _ in range(15):
        place = chance.randrange(len(text))
        text = text[:place] + soup(chance, format, 1) + text[place + chance.randrange(3) :]
        edited = assert_sound(text, format)
        passages._recent.clear()
        assert edited == parse(text, format)


@pytest.mark.parametrize("format", FORMATS)
def test_where_passages_are_cut_changes_nothing(format, monkeypatch):
    chance = random.Random(format)
    texts = [soup(chance, format, 40) for _ in range(300)]
    monkeypatch.setattr(passages, "_PASSAGE_LENGTH", {format: 1})
    cut_everywhere = [parse(text, format) for text in texts]
    monkeypatch.setattr(passages, "_stands_alone", lambda *_: False)
    for text, document in zip(texts, cut_everywhere, strict=True):
        whole = parse(text, format)
        assert sentences_of(whole) == sentences_of(document), text
        assert replace(whole, prose="") == replace(document, prose=""), text


@pytest.mark.parametrize(
    ("format", "opener", "closer"),
    [
        ("text", "(“", "”)"),
        ("markdown", "^[", "]"),
        ("markdown", "[", "](a)"),
        ("markdown", ">", ""),
        ("latex", "\\footnote{", "}"),
        ("latex", "\\begin{quote}", "\\end{quote}"),
        ("typst", "#f([", "])"),
        ("org", "[fn::", "]"),
        ("html", "<blockquote><q>", "</q></blockquote>"),
    ],
)
def test_deep_nesting_is_read(format, opener, closer):
    """A parser that recursed would crash here, and a quadratic one would run out of time."""
    text = f"{opener * 20_000}a{closer * 20_000}\n\n<p>{FERRY}".replace(
        "<p>", "<p>" * (format == "html")
    )
    assert sentences(text, format)[-1] == FERRY


def test_one_sentence_repeated_on_one_line():
    assert len(sentence_spans(parse(f"{FERRY} " * 100_000, "markdown").prose)) == 100_000
