"""The command with which a LaTeX text cites at the end of a sentence."""

import re
from collections import Counter
from collections.abc import Iterable

_NAME = re.compile(r"~?\\?([A-Za-z]+)")
_IN_THE_SENTENCE = {
    "citet": "citep",
    "citealt": "citep",
    "citealp": "citep",
    "citeauthor": None,
    "citeyear": None,
    "citeyearpar": None,
    "citetitle": None,
    "citea": "cite",
    "textcite": "parencite",
    "fullcite": "autocite",
    "nocite": None,
}
_PACKAGES = re.compile(r"(?m)^[^%\r\n]*\\usepackage\s*(?:\[[^\]]*\])?\s*\{[^}]*?(biblatex|natbib)")


def parenthetical_command(citations: Iterable[str]) -> str | None:
    """Returns the commonest among citations as typed, or else the partner of a narrative one."""
    names = [found[1] for found in map(_NAME.match, citations) if found]
    names = [_singular(name) for name in names if "quote" not in name]
    usable = [name for name in names if name not in _IN_THE_SENTENCE]
    partners = filter(None, map(_IN_THE_SENTENCE.get, names))
    return next((name for name, _ in Counter(usable or partners).most_common(1)), None)


def package_command(preamble: str) -> str | None:
    found = _PACKAGES.search(preamble)
    return found and {"biblatex": "autocite", "natbib": "citep"}[found[1]]


def _singular(name: str) -> str:
    """`\\Parencites` is `\\parencite` for several works at the start of a sentence."""
    lower = name.lower()
    if lower in _IN_THE_SENTENCE or lower == "citep":
        return lower
    return lower.removesuffix("s") if re.fullmatch(r"[A-Za-z][a-z]*cites?", name) else name
