"""Which words may be offered for a gap. A writer's own options are never filtered."""

import codecs
from dataclasses import dataclass

import regex

from ownwords.blanks.cloze import ARTICLE, OPEN, Cloze
from ownwords.blanks.finding import Blank
from ownwords.text.articles import indefinite_article
from ownwords.text.words import Language

_SHAPES = {
    "ta": regex.compile(r"(?:[\p{Tamil}&&\p{L}][\p{M}\u200c\u200d]*){2,}|நீ|வா|போ|கை|தீ|பூ", regex.V1),
    "en": regex.compile(
        r"[\p{Latin}\d]*\p{Latin}{3}[\p{Latin}\d]*(?:'\p{Ll}+)?|[A-Z][A-Z\d]+|[AaI]|pH"
        r"|(?i:a[hmnst]|b[ey]|do|go|he|i[fnst]|m[ey]|no|o[fhnrx]|so|to|u[ps]|we)"
        r"|(?i:i|he|we|it)'\p{Ll}+|o'clock"
    ),
}
# Cut from contractions, or prefixes that a hyphen parts from their word.
_FRAGMENTS = regex.compile(
    r"(?:could|did|does|had|has|is|should|was|were|would|are|ai|must|need)n"
    r"|anti|non|pre|semi|sub|mid|multi|inter|neo|pseudo|dis|ing|tion|ment|ness|est|ful|ble|com"
    r"|con|der|des|tis|twas"
)
# In ROT13, so that nobody meets them by opening this file. Old books are full of them.
_SLURS = regex.compile(
    codecs.decode(
        "(?:avtt(?:re|n|nu|ne|hu)|avten|arte(?:b|rff|bvq)|qnex(?:l|rl|vr)|pbba|fnzob|cvpx?n?avaa(?:l|vr)"
        "|wvtnobb|zhynggb|dhnqebba|bpgbebba|xnss?ve|ubggragbg|jbt|tbyyvjbt|pbbyv?r|pbbyl|puvax"
        "|puvanz[nr]a|tbbx|wnc|cnxv|fcvpx?|jrgonpx|ornare|qntb|jbc|xenhg|cbynpx|xvxr|lvq|furral|urro"
        "|wrjrff|enturnq|gbjryurnq|erqfxva|vawha|fdhnj|unysoerrq|nob|tlcc?b|cvxrl|ubax(?:l|vr)"
        "|snt|sntt?bg|qlxr|ubzb|genaa(?:l|vr)|furznyr|ergneq|ergneqrq|fcnm|fcnfgvp|zbatbybvq"
        "|phag|fyhg|juber|ovgpu|gjng)(?:r?f)?",
        "rot13",
    )
    + r"|(?:பறைய|பறைச்சி|சக்கிலி|சண்டாள|தேவடியா|தேவிடியா|பள்ளப்பய|அம்பட்ட|பாப்பாத்தி|துலுக்க"
    r"|நீக்ரோ|வேசி|புண்டை|கூதி[^ர]).*|அலி(?:கள்)?|பொட்டை|கூதி"
)
_NEXT_WORD = regex.compile(r" [\"“‘$£€₹]?([\p{L}\p{N}_]\S*)")


@dataclass(frozen=True)
class Place:
    """A single gap, with what was typed around it."""

    cloze: Cloze
    blank: Blank
    language: Language

    @property
    def is_narrowed(self) -> bool:
        return bool(self.blank.prefix or self.blank.suffix)

    def suits(self, word: str) -> bool:
        lower, prefix, suffix = word.lower(), self.blank.prefix.lower(), self.blank.suffix.lower()
        return (
            lower.startswith(prefix)
            and lower.endswith(suffix)
            and len(lower) > len(prefix) + len(suffix)
            and _SHAPES[self.language].fullmatch(word) is not None
            and not _FRAGMENTS.fullmatch(lower)
            and not _SLURS.fullmatch(lower)
            and self._articles_agree(word)
        )

    def as_typed(self, word: str) -> str:
        """Keeps the capitals that the writer gave the first letters."""
        prefix = self.blank.prefix
        if len(prefix) > 1 and prefix.isupper():
            return word.upper()
        return word if prefix == prefix.lower() else prefix + word[len(prefix) :]

    def _articles_agree(self, word: str) -> bool:
        left, right = self.cloze.pieces
        if word.lower() in ("a", "an", "the"):
            following = _NEXT_WORD.match(right)
            if following is None:
                return False
            if word.lower() != "the" and not following[1].startswith(OPEN):
                return word.lower() == indefinite_article(following[1])
        # Letters typed in the blank outrank the article, which the edit then puts right.
        found = None if self.blank.prefix else ARTICLE.match(left)
        return (
            not found
            or bool(found["either"])
            or found["article"].lower() == indefinite_article(word)
        )
