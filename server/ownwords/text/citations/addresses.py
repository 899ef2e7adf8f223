"""Web addresses and DOIs typed out in the text."""

from ownwords.text.mask import Mask, Match, Rule

_REST = r"(?:[^\s\0<>()\[\]{}\"“”]++|\([^\s()]{0,80}+\))++"


def addresses(mask: Mask) -> None:
    for sign, address in _ADDRESSES.items():
        if sign in mask.prose:
            address(mask)


def _link(mask: Mask, match: Match) -> None:
    address = match[0].rstrip(".,;:!?'’*_")
    start, end = match.start(), match.start() + len(address)
    mask.link(start, end, address)
    is_bracketed = mask.prose[start - 1] + mask.prose[end : end + 1] in ("()", "[]", "<>")
    mask.remove(start - is_bracketed, end + is_bracketed)


_ADDRESSES = {
    "://": Rule(rf"(?:https?|ftp|file)://{_REST}", _link),
    "www.": Rule(rf"www\.(?<!\wwww\.){_REST}", _link),
    "10.": Rule(rf"(?:doi|DOI): ?10\.\d{{4,9}}/{_REST}", _link, "/"),
}
