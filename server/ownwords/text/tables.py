"""Tables as people really save them: CSV, TSV and JSON Lines in, and CSV that stays text out."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ownwords.errors import OwnwordsError, UnreadableError
from ownwords.text.decoding import read_text

_SEPARATORS = "\t,;|"
_LINES_SEARCHED_FOR_HEADER = 50
_FORMULA_SIGNS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Row:
    line: int
    """Where the row starts in its file, from 1."""
    cells: Mapping[str, str]
    """Trimmed, by column. Every column of the table is present; a missing cell is empty."""
    problem: str | None = None
    """Why the cells cannot be trusted. The caller either refuses the file or reports the row."""


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    """In lower case, with only letters and digits: `Sentence 1` is `sentence1`, `a)` is `a`."""
    rows: tuple[Row, ...]


def read_table(
    path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> Table:
    """Reads the rows below the first line that names every required column.

    `aliases` gives the column meant by each other name for it, spelled as in `Table.columns`.
    """
    try:
        # Only these three end a line: `splitlines` would also cut at form feeds.
        lines = io.StringIO(read_text(path), newline=None).readlines()
        header = _Header(required, aliases or {})
        first = next((line.lstrip() for line in lines if line.strip()), "")
        if not first:
            raise UnreadableError("it is empty")
        if path.suffix.lower() == ".jsonl" or re.match(r'\{\s*("|$)|\[\s*(\{|$)', first):
            return _json_table(lines, header)
        return _separated_table(lines, header)
    except UnreadableError as error:
        raise OwnwordsError(f"Could not read {path}: {error}.") from error


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    path.write_bytes(table_bytes(header, rows))


def table_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Returns CSV in which no text can be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    # Excel needs the byte order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{cell}" if is_formula else cell


@dataclass(frozen=True)
class _Header:
    required: Sequence[str]
    aliases: Mapping[str, str]

    def columns(self, names: Iterable[str]) -> list[str]:
        plain = ["".join(filter(str.isalnum, name.casefold())) for name in names]
        return [
            name if self.aliases.get(name) in plain else self.aliases.get(name, name)
            for name in plain
        ]

    def missing(self, columns: Sequence[str]) -> list[str]:
        return [name for name in self.required if name not in columns]

    def refusal(self, nearest: Sequence[str]) -> UnreadableError:
        missing = " or ".join(f"`{name}`" for name in self.missing(nearest))
        return UnreadableError(
            f"it has no column {missing}; its header must name {', '.join(self.required)}"
        )


def _separated_table(lines: list[str], header: _Header) -> Table:
    top, separator, names = _find_header(lines, header)
    columns = tuple(filter(None, names))
    for name in columns:
        if columns.count(name) > 1 and name in (*header.required, *header.aliases.values()):
            raise UnreadableError(f"line {top + 1} names the column `{name}` twice")
    rows = []
    for line, cells, problem in _records(lines, top + 1, separator, len(names)):
        if not any(cells) or header.columns(cells) == names:
            continue
        if any(cells[len(names) :]):
            problem = (
                f"it has {len(cells)} cells where the header has {len(names)}; "
                f"put double quotes around any cell that holds {separator!r}"
            )
        named = dict.fromkeys(columns, "") | dict(zip(names, cells, strict=False))
        named.pop("", None)
        rows.append(Row(line, named, problem))
    return Table(columns, tuple(rows))


def _find_header(lines: list[str], header: _Header) -> tuple[int, str, list[str]]:
    """Skips titles and Excel's `sep=` line. The separator is the one that reveals the columns."""
    nearest: list[str] = []
    for index, line in enumerate(lines[:_LINES_SEARCHED_FOR_HEADER]):
        readings = [
            (separator, header.columns(_quoted_record(iter([line]), separator)[0] or []))
            for separator in _SEPARATORS
        ]
        for separator, names in sorted(readings, key=lambda reading: -len(reading[1])):
            if not header.missing(names):
                return index, separator, names
            nearest = min(nearest, names, key=lambda columns: len(header.missing(columns)))
    raise header.refusal(nearest)


def _records(
    lines: list[str], index: int, separator: str, width: int
) -> Iterator[tuple[int, list[str], str | None]]:
    """Takes quote marks for CSV quoting, except in a row that only fits the header without."""
    while index < len(lines):
        rest = (lines[following] for following in range(index, len(lines)))
        cells, length = _quoted_record(rest, separator)
        bare = [line.split(separator) for line in lines[index : index + length]]
        problem = None
        if cells is None and separator != "\t" and len(bare[0]) != width:
            problem = "a quote mark in it is not closed, or not doubled inside a quoted cell"
        # Tabs are rare inside text, so lines with the header's number of them are whole rows.
        is_plain_tsv = separator == "\t" and len(bare[0]) == len(bare[-1]) == width > 1
        if cells is None or (is_plain_tsv and (length > 1 or len(cells) < width)):
            cells, length = bare[0], 1
        yield index + 1, [cell.strip() for cell in cells], problem
        index += length


def _quoted_record(lines: Iterator[str], separator: str) -> tuple[list[str] | None, int]:
    """Returns the next row, or None if it is not valid CSV, and the number of lines it takes."""
    quoted_cell = re.compile(rf'((?:^|[{separator}]) *"(?:[^"]|"")*+") *(?=[{separator}]|$)')
    unpadded = (quoted_cell.sub(r"\1", line) for line in lines)
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, 1


def _json_table(lines: list[str], header: _Header) -> Table:
    records = []
    for line, value in _json_values("".join(lines)):
        if not isinstance(value, dict):
            raise UnreadableError(f"line {line} is not a JSON object")
        texts = map(_json_cell, value.values())
        records.append((line, dict(zip(header.columns(value), texts, strict=True))))
    columns = tuple({name: None for _, cells in records for name in cells})
    if header.missing(columns):
        raise header.refusal(columns)
    empty = dict.fromkeys(columns, "")
    return Table(columns, tuple(Row(line, empty | cells) for line, cells in records if cells))


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    """Reads one object to a line, objects spread over lines, and an array of objects alike."""
    decoder, between = json.JSONDecoder(strict=False), re.compile(r"[\s,\[\]]*")
    line, counted, position = 1, 0, 0
    while (gap := between.match(text, position)) and gap.end() < len(text):
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too large or too deeply nested")
            raise UnreadableError(f"line {line} is not valid JSON ({cause})") from error
        yield line, value


def _json_cell(value: object) -> str:
    if value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
