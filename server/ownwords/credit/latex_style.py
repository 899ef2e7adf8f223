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
_PACKAGES = re.compile(
    r"(?m)^[ \t]*\\usepackage\s*(?:\[[^\]]{0,2000}\])?\s*\{[\w\s,-]*?(biblatex|natbib)"
)
_LONGEST_PREAMBLE = 20_000


def parenthetical_command(citations: Iterable[str]) -> str | None:
    """Returns the commonest among citations as typed, or else the partner of a narrative one."""
    names = [found[1] for found in map(_NAME.match, citations) if found]
    names = [_singular(name) for name in names if "quote" not in name]
    usable = [name for name in names if name not in _IN_THE_SENTENCE]
    partners = filter(None, map(_IN_THE_SENTENCE.get, names))
    return next((name for name, _ in Counter(usable or partners).most_common(1)), None)


def package_command(text: str) -> str | None:
    """Returns the usual command of the citation package that a file loads."""
    found = _PACKAGES.search(text, 0, _LONGEST_PREAMBLE)
    return {"biblatex": "autocite", "natbib": "citep"}[found[1]] if found else None


def _singular(name: str) -> str:
    """`\\Parencites` is `\\parencite` for several works at the start of a sentence."""
    lower = name.lower()
    if lower in _IN_THE_SENTENCE or lower == "citep":
        return lower
    return lower.removesuffix("s") if re.fullmatch(r"[A-Za-z][a-z]*cites?", name) else name
