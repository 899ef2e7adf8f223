"""Telling an author's name from the other words that begin with a capital."""

import re
from functools import cache

import regex

TAMIL_WORD = r"[\u0b80-\u0bff]{1,30}"
PARTICLE = r"(?:van|von|de|der|den|del|di|da|du|la|le|al|el|bin|ibn|ter)"
YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?(?:/\d{4})?|n\. ?d\.|in press|forthcoming)"
PAGES = r"\d{1,4}(?: ?(?:[-–—]{1,2}|,) ?\d{1,4}){0,5}(?: ?ff?\.?)?"
PAGE_LABEL = r"(?:pp?|pg|pages?|paras?|ch|chap|chapter|sec|பக்?|பக்கம்)\.? ?"

CROSS_REFERENCE = re.compile(
    r"(?i:fig|tbl|tab|eq|sec|lst|thm|lem|cor|prp|cnj|def|exm|exr|apx|suppfig|supptbl)[:-]"
)
"""The start of a label that names a part of the writer's own text, not a work."""

_NAME = r"(?<![\p{L}\p{M}])\p{Lu}[\p{L}\p{M}'’\0-]{0,40}"
_GAP = r"[\0 \n\t\xa0]{1,12}"
_FULL_NAME = rf"(?:\b\p{{Lu}}\.{_GAP}|{_NAME}{_GAP}|\b{PARTICLE}{_GAP}){{0,4}}{_NAME}"
_AUTHORS = (
    rf"{_FULL_NAME}(?:(?:(?:,{_GAP}{_NAME}){{1,4}},)?{_GAP}(?:and|&){_GAP}{_FULL_NAME})?"
    rf"(?:,?{_GAP}(?:et{_GAP}al\.?|and{_GAP}(?:colleagues|others))(?:['’]s)?)?"
)
_WORD = re.compile(r"[\w\u0300-\u036f\u0b80-\u0bff][\w\u0300-\u036f\u0b80-\u0bff\0-]*")

# Words that can open a sentence just before a name.
_LEADING_WORDS = frozenset(
    """a an the as and but or so yet if when while although though because since after before in on
    at by for from to with of see per following unlike like however thus here there then later now
    also both even only recently similarly moreover furthermore finally indeed what where how why
    """.split()  # noqa: SIM905
)
# A bracket that holds one of these points at a date, or at a part of the writer's own text.
_LABELS = frozenset(
    """january february march april june july august september october november december may jan feb
    mar apr jun jul aug sep sept oct nov dec spring summer autumn fall winter monday tuesday
    wednesday thursday friday saturday sunday ad bc bce ce circa born died est since until fig figs
    figure figures table tables tab section sections sec chapter chapters ch appendix eq eqs eqn
    equation equations page pages line lines step steps part phase stage level grade class group
    type model version volume vol no number item note box panel rule theorem lemma definition
    example exercise question problem case study experiment algorithm listing article act scene
    book day week month year age room route option task test trial sample round season episode
    total mean median range score max min row column slide unit lesson hypothesis condition iso
    windows python opus op ஜனவரி பிப்ரவரி மார்ச் ஏப்ரல் மே ஜூன் ஜூலை ஆகஸ்ட் செப்டம்பர் அக்டோபர் நவம்பர் டிசம்பர்
    படம் அட்டவணை இயல் பகுதி பிறப்பு இறப்பு ஆண்டு சுமார் கி பொ கிபி கிமு வயது
    """.split()  # noqa: SIM905
)
# With a year these date a film or an event: `(Japan, 1988)`.
_PLACES = frozenset(
    """us usa uk u ussr america britain england scotland wales ireland france germany italy spain
    portugal greece russia poland sweden norway denmark netherlands belgium austria switzerland
    turkey egypt iran israel india pakistan china japan korea canada mexico brazil argentina
    australia london paris berlin rome vienna madrid moscow tokyo beijing delhi mumbai chennai
    madras colombo boston chicago oxford cambridge geneva american british english french german
    russian indian chinese japanese greek roman european western சென்னை இந்தியா இலங்கை
    """.split()  # noqa: SIM905
)
# Subjects that name nobody.
_NOBODY = frozenset(
    """i he she it we you they who one this that these those some many most few all each others
    other another several none nobody everyone everybody someone somebody anyone his her their my
    our its people critics experts scholars researchers authors author writers sources studies
    research evidence data results findings analysis science history legend tradition experience
    reports officials police witnesses observers supporters opponents proponents advocates doctors
    teachers students parents residents locals farmers workers leaders philosophers analysts work
    theory literature logic wisdom surveys polls records documents accounts estimates rumour myth
    mother father mum mom dad grandmother grandfather god law papers sailors travellers skeptics
    """.split()  # noqa: SIM905
)
_COMMON_ENDINGS = (
    "ists",
    "ians",
    "tion",
    "tions",
    "ment",
    "ments",
    "ness",
    "ology",
    "ism",
    "ities",
)


def authors_before(prose: str, end: int) -> int | None:
    """Returns the start of the authors' names that end at `end`, if they are names."""
    match = _pattern(f"(?r){_AUTHORS}").match(prose, max(0, end - 200), end)
    if match is None:
        return None
    for word in _WORD.finditer(prose, *match.span()):
        if word[0].lower() not in _LEADING_WORDS:
            return word.start() if is_name(prose[word.start() : end]) else None
    return None


def authors_after(prose: str, start: int) -> int | None:
    """Returns the end of the authors' names that begin at `start`, if they are names."""
    match = _pattern(_AUTHORS).match(prose, start, start + 200)
    return match.end() if match and is_name(match[0]) else None


def role_keys(content: str) -> list[str]:
    """Returns the keys of Sphinx's `cite` role, whose notes are in braces: `{see}rao{p. 3}`."""
    return re.sub(r"\{[^{}]*+\}", "", content).split(",")


def is_name(text: str) -> bool:
    words = _WORD.findall(text.replace("\0", "").lower())
    if len(words) == 1:
        word = words[0]
        if len(word) < 2 or word in _LEADING_WORDS or word.endswith(_COMMON_ENDINGS):
            return False
        if word in _PLACES or (len(word) > 8 and word.endswith(("ers", "ors"))):
            return False
    if not words or words[0] in _NOBODY:
        return False
    return "al" in words or (words[0] not in _LABELS and words[-1] not in _LABELS)


@cache
def _pattern(source: str) -> regex.Pattern[str]:
    return regex.compile(source)
