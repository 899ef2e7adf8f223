"""Credit given in English by naming who says so. The name and the verb stay prose."""

import re
from string import ascii_uppercase

from ownwords.text.citations.names import authors_after, authors_before
from ownwords.text.mask import Mask, Match, Rule, rule

# These report speech whatever follows them.
_SAYING = (
    r"says?|said|argues?|argued|contends?|contended|asserts?|asserted|insists?|insisted|told"
    r"|describe[sd](?= [^.\x1e]{1,60} as )"
)
# These have other senses (`wrote a novel`, `Indian states`), so a clause must follow.
_REPORTING = (
    r"writes?|wrote|written|(?:not|stat|observ|conclud|declar|propos|emphasi[sz]|believ)e[sd]?"
    r"|(?:claim|explain|report|suggest|remark|maintain|warn|add|recall|comment|mention)(?:s|ed)?"
    r"|point(?:s|ed)? out|puts? it|tells us|reminds us|found|finds?|show(?:s|ed|n)?"
)
_VERB = (
    r"(?: et al\.?| and colleagues)?"
    r"(?P<rest>(?:, (?:an?|the) [^,.\x1e]{3,60}+,)?[ \n]{1,3}+(?=[a-z])"
    r"(?:ha(?:s|ve|d) |also |once |later |rightly |correctly |famously |further ){0,2}+"
    rf"(?:(?P<saying>{_SAYING})|{_REPORTING})\b)"
)
_NAME_THEN_VERB = re.compile(rf"[A-Z][\w\u0300-\u036f'’\0-]{{0,40}}+(?<!\0\0\0\0){_VERB}")
_CAPITALS_ALIKE = bytes.maketrans(ascii_uppercase.encode(), b"A" * len(ascii_uppercase))
_CAPITAL_THEN_VERB = re.compile(rf"A[a-z?\0'-]{{0,40}}+(?=[ \n][a-z]| \n|, [at]){_VERB}".encode())
_CLAUSE = re.compile(
    r"[ \n\t\0]*+(?:that\b|how\b|[:\"“‘']|,[ \n]*+[\"“‘']|in [^.,\x1e]{3,80}?(?:,| that\b))"
)
_SINGULAR_OR_PAST = re.compile(r"(?:s|ed|said|told|wrote|written|found|shown)(?: out| it| us)?\Z")
_AFTER_ATTRIBUTION = re.compile(r"[ \0]*+(?:[\n\x1e]|\Z|, ?[\0\"“A-Z\d])")
_INTRODUCED = re.compile(r"(?:\b[Aa]s(?: the)?(?: [a-z]+)?|[,\"”’'])[ \n\t\0]+\Z")
_DESCRIPTION = (
    r"(?:(?:the|an?)[ \n])?(?:[A-Z][a-z]++(?<=an|sh|ch)[ \n](?=[a-z]))?"
    r"(?:[a-z]{4,20}[ \n](?:by )?|(?:Dr|Mrs?|Ms|Prof)\.[ \n]){0,2}"
)
# A year or a number after the name makes a fuller citation, which is found as such.
_FULLER = re.compile(r"[ \n]?[(\[]\d|(?<=\0\0\0\0)")


def speakers(mask: Mask) -> None:
    _name_then_verb(mask)
    _verb_then_name(mask)
    for form in (*_PHRASES, *_ATTRIBUTIONS):
        form(mask)


def _name_then_verb(mask: Mask) -> None:
    # With all capitals made one byte, the search can leap from each to the next.
    leaps = mask.prose.encode("ascii", "replace").translate(_CAPITALS_ALIKE)
    for candidate in _CAPITAL_THEN_VERB.finditer(leaps):
        if match := _NAME_THEN_VERB.match(mask.prose, candidate.start()):
            _cite_subject(mask, match)


def _cite_subject(mask: Mask, match: Match) -> None:
    prose = mask.prose
    name_end = match.start("rest")
    is_clear = match["saying"] or _CLAUSE.match(prose, match.end())
    if not is_clear and prose[match.end() : match.end() + 1] not in ",.":
        return
    start = authors_before(prose, name_end)
    if start is None or prose.endswith(("'s", "’s"), 0, name_end):
        return
    name = mask.shown(start, name_end)
    # `Actors claim`: a plural verb needs several names.
    is_plural = " have " in match["rest"] or not _SINGULAR_OR_PAST.search(match["rest"])
    if is_plural and not any(word in name for word in (" and ", " & ", " et al")):
        return
    if is_clear or _INTRODUCED.search(prose, max(0, start - 30), start):
        mask.cite(start, match.end(), "speaker", name)


def _cite_following_name(mask: Mask, start: int, name: int) -> None:
    end = authors_after(mask.prose, name)
    if end is not None and not _FULLER.match(mask.prose, end):
        mask.cite(start, end, "speaker", mask.shown(name, end))


@rule(
    r",[\"”’'\0]{0,3}+[ \n]{1,3}+"
    r"(?P<verb>sa(?:ys|id)|wr(?:ites|ote)|argue[sd]|notes|observes|explains)"
    rf"[ \n]{_DESCRIPTION}(?=[A-Z])"
)
def _verb_then_name(mask: Mask, match: Match) -> None:
    _cite_following_name(mask, match.start("verb"), match.end())


def _attribution(mask: Mask, match: Match) -> None:
    """A name after a dash, below or just after a quotation."""
    start = match.start()
    before = mask.prose[max(0, start - 12) : start].rstrip(" \t\0")
    if before.endswith(("\n", "\x1e", "”", '"')):
        end = authors_after(mask.prose, match.end())
        if end is not None and _AFTER_ATTRIBUTION.match(mask.prose, end):
            mask.cite(match.end(), end, "speaker", mask.shown(match.end(), end))


_ATTRIBUTIONS = [
    Rule(rf"{dash}[ \0]{{0,3}}+(?=[A-Z])", _attribution, dash[0]) for dash in ("—", "―", "–", "--")
]


def _name_after_phrase(mask: Mask, match: Match) -> None:
    _cite_following_name(mask, match.start() - match[0].startswith("c"), match.end())


# A pattern that starts with a literal is found much sooner, so the first letter is left out.
_PHRASES = [
    Rule(rf"{phrase}[ \n]{{1,3}}{_DESCRIPTION}\0{{0,10}}(?=[A-ZÀ-Þ])", _name_after_phrase)
    for phrase in (r"ccording(?<=[Aa]ccording)[ \n]+to", r"words of(?<=[Ii]n the words of)")
]
