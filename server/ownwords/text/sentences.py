"""Sentences, in the prose of any format."""

import re

import regex

from ownwords.text.document import BREAK, HIDDEN, Span

MAX_SENTENCE_LENGTH = 1000
"""Text that runs on for longer is cut at a space, so that the cost of a sentence is bounded."""

_STOPS = ".!?…।։۔؟"
_GAP = rf"\s{HIDDEN}\u200b-\u200d\u2060\ufeff"
_CLOSERS = rf"\"'”’»)\]{HIDDEN}"
# Typists drop the space after a full stop; a word that long before it is no abbreviation.
_RUN_ON = r"(?<=\p{Ll}{2}\.)\p{Lu}\p{Ll}|(?<=\p{Tamil}{6}\.)\p{Tamil}"
_END = regex.compile(rf"(?<![.!?…])[{_STOPS}]++[{_CLOSERS}]*+(?=[{_GAP}]|\Z|{_RUN_ON})")
_NEXT_LETTER = regex.compile(r"[^\p{L}\p{N}]{0,200}+(.?)")
_WORD_BEFORE = regex.compile(rf"(?r)[\p{{L}}\p{{M}}\p{{N}}.{HIDDEN}]{{0,16}}")
_OPENING = regex.compile(r"(?:[\"'“‘«(\[¿¡$£€₹]\x00{0,40}+){0,3}[\p{L}\p{N}]|_\x00?_\x00?_")
_TRAILING = " \t\r\n\f\v\xa0\x85\u2028\u2029" + HIDDEN
_INITIALS = regex.compile(r"(?:\p{L}\p{M}?\.)*+(?:\p{Lu}|\p{Tamil}\p{M}?)")

# A name or a clause always follows these.
_NEVER_FINAL = frozenset(
    """dr mr mrs ms prof st mt rev hon gen col capt lt sgt gov sen rep fr messrs mme mlle
    e.g i.e cf viz vs v approx ca
    திரு திருமதி செல்வி டாக்டர் ரூ கி.பி கி.மு எம் என் எஸ் ஆர் எல் எச் எஃப் எப்""".split()  # noqa: SIM905
)
# These end a sentence only if a capital follows.
_BEFORE_A_NUMBER = frozenset(
    """al fig figs eq eqs eqn no nos vol vols p pp ch chap sec sect tab ref refs art ed eds op
    c b d rs etc jan feb mar apr jun jul aug sep sept oct nov dec inc ltd co""".split()  # noqa: SIM905
)
# After `U.S.` or an initial, one of these shows that a sentence has begun.
_SENTENCE_OPENER = regex.compile(
    r"(?:The|This|That|These|Those|It|Its|In|He|She|They|We|However|But|There|As|If|When)\s"
)


def _stretch_pattern() -> re.Pattern[str]:
    """Matches up to each stop that surely ends a sentence. Group 1 is a single plain sentence.

    Most sentences are plain, and are found here without a line of Python being run for them.
    """
    not_abbreviation = "".join(
        rf"(?<!(?<![a-zA-Z])(?i:{'|'.join(re.escape(w) for w in _NEVER_FINAL if len(w) == n)})\.)"
        for n in sorted({len(word) for word in _NEVER_FINAL if len(word) > 1})
    )
    after_word = (
        r"(?:(?<=[a-z]{7}\.)|(?<=[\d)\"”]\.)|(?<=\0\0\0\.)"
        rf"|(?:(?<=[A-Za-z][a-z]\.)|(?<=[\u0b80-\u0bff]{{3}}\.)){not_abbreviation})"
    )
    sure = rf"{after_word}[\"”)]?(?=\0*+(?:[ \n]++[\"“]?[A-Z\u0b85-\u0bb9]| *+\Z))"
    words = rf"[^.]{{1,{MAX_SENTENCE_LENGTH // 2 - 10}}}+"
    plain = rf"[\"“]?[A-Z\u0b85-\u0bb9]{words}(?:\.(?=\d){words})?\.{sure}"
    other = rf"(?:[^.]++|\.(?!{sure}))++(?:\.[\"”)]?)?"
    return re.compile(rf"[\s\0]*+(?:({plain})|({other})|\.|\Z)")


_STRETCH = _stretch_pattern()


def sentence_spans(prose: str) -> list[Span]:
    """Splits `Document.prose`. A sentence starts at its first word or opening mark."""
    return paragraph_sentences(prose)


def paragraph_sentences(paragraph: str, offset: int = 0) -> list[Span]:
    """Splits a part of `Document.prose` that starts at `offset`."""
    spans: list[Span] = []
    # Scanning for one character is several times quicker than for any of a set.
    dotted = paragraph
    for stop in _STOPS[1:]:
        if stop in dotted:
            dotted = dotted.replace(stop, ".")
    at = 0
    for part in dotted.split(BREAK):
        for stretch in _STRETCH.finditer(part) if part else ():
            if kind := stretch.lastindex:
                start, end = stretch.span(kind)
                if kind == 1:
                    spans.append(tuple.__new__(Span, (offset + at + start, offset + at + end)))
                else:
                    spans += _doubtful_sentences(
                        paragraph[at + start : at + end], offset + at + start
                    )
        at += len(part) + 1
    return spans


def _doubtful_sentences(stretch: str, offset: int) -> list[Span]:
    spans = []
    start = 0
    stops = _END.finditer(stretch)
    ends = [s.end() for s in stops if s.end() < len(stretch) and _ends_sentence(stretch, s)]
    for end in (*ends, len(stretch)):
        while start < end and (opening := _OPENING.search(stretch, start, end)):
            first = opening.start()
            start = end
            if end - first > MAX_SENTENCE_LENGTH:
                space = stretch.rfind(" ", first + 1, first + MAX_SENTENCE_LENGTH)
                start = space if space > 0 else first + MAX_SENTENCE_LENGTH
            length = len(stretch[first:start].rstrip(_TRAILING))
            spans.append(Span(offset + first, offset + first + length))
        start = end
    return spans


def _ends_sentence(paragraph: str, stop: regex.Match[str]) -> bool:
    following = _NEXT_LETTER.match(paragraph, stop.end())
    before = _WORD_BEFORE.match(paragraph, 0, stop.start())
    assert following is not None
    assert before is not None
    letter: str = following[1]
    word: str = before[0].replace(HIDDEN, "")
    if stop[0].rstrip(HIDDEN) != ".":
        return not letter.islower()
    lower = word.lower()
    if lower in _NEVER_FINAL:
        return False
    if _INITIALS.fullmatch(word):
        return _SENTENCE_OPENER.match(paragraph, following.start(1)) is not None
    if lower in _BEFORE_A_NUMBER:
        return letter.isupper()
    # Careless writers start sentences in lower case, but a short word may be an abbreviation.
    # A citation or a formula can be a sentence's first word too.
    opens_hidden = HIDDEN * 2 in paragraph[stop.start() : following.end()]
    return not letter.islower() or ((len(word) > 4 or opens_hidden) and "." not in word)
