"""A sentence as tagged tokens that still hold its markup, so that edits can work around it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from ownwords.detect.grammar.tokens import TOKEN
from ownwords.rephrase.synonym_table import is_common_word
from ownwords.rephrase.tagging import tag_words
from ownwords.text.document import BREAK, HIDDEN, Document, Span
from ownwords.text.inflection import lemma
from ownwords.text.words import is_tamil, visible

OPAQUE = frozenset({"QUOTE", "CITE", "CODE", "MARK"})
"""The tags of a quotation, a citation, maths or code, and markup that is attached to a word."""

# Compounds, addresses and abbreviations are one token.
_TOKEN = regex.compile(
    rf"(?=[\p{{L}}\p{{N}}])(?:{TOKEN.pattern}\n)(?:[-‐/_@&+.:=]++[\p{{L}}\p{{N}}]++)*+"
    rf"(?:\.(?=[ ,;]*+[\p{{L}}\p{{N}}(]))?|{TOKEN.pattern}",
    regex.VERBOSE,
)
_ENGLISH = 0.7
"""The least share of common English words in an English sentence, names apart."""
_FINAL_ABBREVIATIONS = frozenset({"al", "etc", "inc", "ltd", "co", "corp", "jr", "sr"})
_AUXILIARIES = {"'ve": "have", "'re": "be", "'m": "be", "'s": "be", "ca": "can", "wo": "will"}


@dataclass(frozen=True, slots=True)
class Token:
    span: Span
    gap: str
    """The white space before it."""
    text: str
    """As it is typed."""
    plain: str
    """As it is read: nothing, for markup and citations."""
    tag: str = ""
    lemma: str = ""
    is_name: bool = False
    is_marked: bool = False
    """Whether markup is attached to it, as to a term in italics or the text of a link."""

    @property
    def word(self) -> str:
        return self.plain.lower().replace("’", "'")

    @property
    def is_fixed(self) -> bool:
        """Says whether it may only be moved, and never changed or dropped."""
        has_digit = any(map(str.isdigit, self.text))
        return self.tag in OPAQUE or self.is_name or self.is_marked or has_digit


@dataclass(frozen=True)
class Sentence:
    span: Span
    tokens: tuple[Token, ...]
    ending: tuple[Token, ...]
    """The final punctuation and the citations beside it, which stay at the end."""
    is_whole: bool
    """Whether it is a statement that no markup begins or ends, so that its parts can move."""

    @cached_property
    def plain(self) -> str:
        return visible("".join(token.gap + token.plain for token in self.tokens + self.ending))

    @property
    def is_english(self) -> bool:
        words = [token.word for token in self.tokens if token.word.isalpha() and not token.is_fixed]
        return not is_tamil(self.plain) and sum(map(is_common_word, words)) >= _ENGLISH * len(words)

    @property
    def is_tokenised(self) -> bool:
        """Says whether a space stands before its punctuation, as in many data sets."""
        return any(token.gap for token in self.tokens + self.ending if token.text in ",.")


def read_sentence(document: Document, span: Span) -> Sentence:
    tokens = _tagged(list(_tokens(document, span)))
    end = len(tokens)
    while end > 1 and (tokens[end - 1].tag == "CITE" or tokens[end - 1].text in ".!?…"):
        end -= 1
    body, ending = tuple(tokens[:end]), tuple(tokens[end:])
    is_whole = _starts_cleanly(document, body[0]) and _ends_cleanly(document, body[-1], ending)
    return Sentence(span, body, ending, is_whole)


def _tokens(document: Document, span: Span) -> Iterator[Token]:
    text, prose = document.text, document.prose
    position = span.start
    for stretch, kind in _stretches(document, span):
        gap = text[position : stretch.start]
        plain = "" if kind in OPAQUE - {"QUOTE"} else visible(prose[slice(*stretch)])
        yield Token(stretch, gap, text[slice(*stretch)], plain, kind)
        position = stretch.end


def _stretches(document: Document, span: Span) -> Iterator[tuple[Span, str]]:
    """Covers all but the white space of the sentence. Words come without a tag."""
    closed = [(quotation, "QUOTE") for quotation in document.quotations]
    closed += [(citation.span, "CITE") for citation in document.citations]
    position = span.start
    for (start, end), kind in sorted(
        item for item in closed if item[0].start < span.end and item[0].end > span.start
    ):
        if min(end, span.end) > position:
            yield from _open_stretches(document, Span(position, max(start, position)))
            yield Span(max(start, position), min(end, span.end)), kind
            position = min(end, span.end)
    yield from _open_stretches(document, Span(position, span.end))


def _open_stretches(document: Document, span: Span) -> Iterator[tuple[Span, str]]:
    position = span.start
    for match in _TOKEN.finditer(document.prose, *span):
        yield from _markup(document, Span(position, match.start()))
        is_as_typed = match[0] == document.text[match.start() : match.end()]
        yield Span(*match.span()), "" if is_as_typed else "QUOTE"
        position = match.end()
    yield from _markup(document, Span(position, span.end))


def _markup(document: Document, between: Span) -> Iterator[tuple[Span, str]]:
    typed = document.text[slice(*between)]
    if document.format == "latex":
        typed = typed.replace("~", " ")
    if markup := typed.strip():
        start = between.start + typed.index(markup)
        end = start + len(markup)
        neighbours = document.prose[start - 1 : start] + document.prose[end : end + 1]
        yield Span(start, end), "MARK" if any(map(str.isalnum, neighbours)) else "CODE"


def _tagged(tokens: list[Token]) -> list[Token]:
    read = [index for index, token in enumerate(tokens) if token.tag not in ("CITE", "MARK")]
    tags = tag_words(["X" if tokens[index].tag else tokens[index].plain for index in read])
    for index, guess in zip(read, tags, strict=True):
        token = tokens[index]
        if token.tag:
            continue
        following = tokens[index + 1] if index + 1 < len(tokens) else None
        is_name = _is_name(token, guess, tokens[index + 1 : index + 4], is_first=index == read[0])
        tokens[index] = replace(
            token,
            tag="NN" if guess == "NNP" and not is_name else guess,
            lemma=_lemma(token.word, guess),
            is_name=is_name,
            is_marked=(index > 0 and tokens[index - 1].tag == "MARK" and not token.gap)
            or (following is not None and following.tag == "MARK" and not following.gap),
        )
    return tokens


def _is_name(token: Token, guess: str, after: list[Token], is_first: bool) -> bool:
    if token.plain == token.plain.lower():
        before_et_al = [each.word for each in after[:1]] == ["et"]
        return before_et_al or (guess.startswith("NNP") and not is_common_word(token.word))
    if not is_first or token.plain == "I" or token.plain[1:] != token.plain[1:].lower():
        return True
    # As in "Big Ben", and "Lord of the Flies".
    between = "(of (the )?)?" if guess == "NN" else ""
    rest = " ".join(each.plain for each in after)
    opens_a_name = guess[:2] in ("NN", "JJ") and regex.match(rf"{between}\p{{Lu}}", rest)
    first_part = token.word.partition("-")[0]
    return bool(opens_a_name) or guess.startswith("NNP") or not is_common_word(first_part)


def _lemma(word: str, guess: str) -> str:
    if word in _AUXILIARIES and guess != "POS":
        return _AUXILIARIES[word]
    # The inflection tables guess slowly and badly at words that they lack.
    is_inflected = guess in ("NNS", "JJR", "JJS") or guess.startswith("VB")
    return lemma(word, guess) if is_inflected and is_common_word(word) else word


def _starts_cleanly(document: Document, first: Token) -> bool:
    """A sentence's span starts at its first word, so markup or maths may come before it."""
    start = first.span.start
    line = document.text[max(start - 200, 0) : start].replace("\r", "\n").rpartition("\n")[2]
    read = document.prose[start - len(line) : start]
    after_prose = line[len(read.rstrip(HIDDEN + " \t")) :].strip()
    is_attached = line[-1:].strip() != "" and read[-1] != BREAK
    return not is_attached and (first.text[0].isupper() or not after_prose)


def _ends_cleanly(document: Document, last: Token, ending: tuple[Token, ...]) -> bool:
    marks = "".join(token.plain for token in ending)
    if marks:
        return marks == "." and last.word not in _FINAL_ABBREVIATIONS
    end = (ending or (last,))[-1].span.end
    return last.text[-1].isalnum() and document.text[end : end + 1] in ("", "\n", "\r")
