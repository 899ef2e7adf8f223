"""The numbers that manuscripts and statutes print beside their lines."""

import re

# These two are far quicker to look for than the numbers themselves.
_AT_START = re.compile(r"\n[0-9]")
_AT_END = re.compile(r"\r(?:(?<=[0-9]\r)|(?<=[0-9] \r))")
_SHORT_PAGE = 400
_LEADING = re.compile(r"[0-9](?<![^\n\ufffe][0-9])[0-9]{0,4}(?![^ \r])")
_TRAILING = re.compile(r"[0-9](?<![^ \n][0-9])[0-9]{0,4}(?= ?(?:\r|\Z))")


def without_line_numbers(page: str) -> str:
    """Overwrites the line numbers in a page's text with spaces."""
    # Footnotes also start with numbers that count up, so more of those are needed.
    for hint, pattern, enough in ((_AT_END, _TRAILING, 5), (_AT_START, _LEADING, 12)):
        hints = len(hint.findall(page))
        if hints < 3 and (not hints or len(page) > _SHORT_PAGE):
            continue
        numbers = list(pattern.finditer(page))
        lines = page.count("\n") + page.count("\ufffe") + 1
        every_line, every_fifth = _counting(numbers, 1), _counting(numbers, 5)
        if len(every_line) >= min(max(4, lines * 0.4), max(2, lines * 0.8), enough):
            page = _overwrite(page, every_line)
        elif len(every_fifth) >= max(3, lines / 8):
            page = _overwrite(page, every_fifth)
    return page


def _counting(numbers: list[re.Match[str]], step: int) -> list[re.Match[str]]:
    """Keeps the numbers that count on from one shortly before, or are counted on from."""
    values = [int(number[0]) for number in numbers]
    return [
        number
        for index, (number, value) in enumerate(zip(numbers, values, strict=True))
        if value % step == 0
        and (
            value - step in values[max(0, index - 2) : index]
            or value + step in values[index + 1 : index + 3]
        )
    ]


def _overwrite(page: str, numbers: list[re.Match[str]]) -> str:
    parts: list[str] = []
    position = 0
    for number in numbers:
        parts += page[position : number.start()], " " * len(number[0])
        position = number.end()
    return "".join(parts) + page[position:]
