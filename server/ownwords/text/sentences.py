"""Sentences, in the prose of any format."""

import regex

from ownwords.text.document import BREAK, HIDDEN, Span

MAX_SENTENCE_LENGTH = 1000
"""Text that runs on for longer is cut at a space, so that the cost of a sentence is bounded."""

_GAP = rf"\s{HIDDEN}\u200b-\u200d\u2060\ufeff"
_CLOSERS = rf"\"'”’»)\]{HIDDEN}"
_END = regex.compile(
    rf"(?<![.!?…])[.!?…।։۔؟]++[{_CLOSERS}]*+(?=[{_GAP}]|\Z|(?<=\p{{Ll}}{{2}}\.)\p{{Lu}}\p{{Ll}})"
)
_NEXT_LETTER = regex.compile(r"[^\p{L}\p{N}]{0,200}+(.?)")
_WORD_BEFORE = regex.compile(rf"(?r)[\p{{L}}\p{{M}}\p{{N}}.{HIDDEN}]{{0,16}}")
_OPENING = regex.compile(r"[\"'“‘«(\[¿¡$£€₹]{0,3}[\p{L}\p{N}]|___")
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


def sentence_spans(prose: str) -> list[Span]:
    """Splits `Document.prose`. A sentence starts at its first word or opening mark."""
    spans: list[Span] = []
    offset = 0
    for paragraph in prose.split(BREAK):
        if paragraph:
            spans += paragraph_sentences(paragraph, offset)
        offset += len(paragraph) + 1
    return spans


def paragraph_sentences(paragraph: str, offset: int = 0) -> list[Span]:
    """Splits prose that holds no `BREAK`, and starts at `offset` in its document."""
    spans = []
    start = 0
    ends = [stop.end() for stop in _END.finditer(paragraph) if _ends_sentence(paragraph, stop)]
    for end in (*ends, len(paragraph)):
        while opening := _OPENING.search(paragraph, start, end):
            first = opening.start()
            start = end
            if end - first > MAX_SENTENCE_LENGTH:
                space = paragraph.rfind(" ", first + 1, first + MAX_SENTENCE_LENGTH)
                start = space if space > 0 else first + MAX_SENTENCE_LENGTH
            length = len(paragraph[first:start].rstrip(_TRAILING))
            spans.append(Span(offset + first, offset + first + length))
        start = end
    return spans


def _ends_sentence(paragraph: str, stop: regex.Match[str]) -> bool:
    following = _NEXT_LETTER.match(paragraph, stop.end())
    before = _WORD_BEFORE.match(paragraph, 0, stop.start())
    assert following is not None
    assert before is not None
    letter = following[1]
    word = before[0].replace(HIDDEN, "")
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
    return not letter.islower() or (len(word) > 4 and "." not in word)
