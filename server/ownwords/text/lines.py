"""Lines, as editors count them: a form feed or U+2028 does not end one."""

import re

LINE_END = re.compile(r"\r\n?|\n")


def line_starts(text: str) -> list[int]:
    return [0, *(line_end.end() for line_end in LINE_END.finditer(text))]
