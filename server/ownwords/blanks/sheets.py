"""Tables of questions and of their answers, as a teacher saves them from a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ownwords.blanks.questions import BadQuestionError, Question, parse_question
from ownwords.errors import OwnwordsError
from ownwords.text.tables import Row, read_table
from ownwords.text.words import normal_words

_LETTERS = "abcdefghij"
_ALIASES = {
    **dict.fromkeys(
        ("sentence", "questions", "questiontext", "text", "stem", "prompt"), "question"
    ),
    **dict.fromkeys(("ans", "answers", "key", "answerkey", "solution"), "answer"),
    **dict.fromkeys(("correct", "correctanswer", "correctoption", "rightanswer"), "answer"),
    **dict.fromkeys(("no", "number", "qid", "qno", "questionid", "questionnumber"), "id"),
    "choices": "options",
    **{
        f"{word}{mark}": letter
        for number, letter in enumerate(_LETTERS, 1)
        for word in ("", "option", "opt", "choice", "answer")
        for mark in (letter, number)
        if f"{word}{mark}" != letter
    },
}
_LABEL = re.compile(r"(?:option ?)?\(?([a-j]|10|[1-9])(?:\.0|[.):])?", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """One row: a question, or the reason why it is not one."""

    id: str
    text: str
    place: str = ""
    """The file and line, for messages."""
    question: Question | None = None
    options: Mapping[str, str] | None = None
    """By their letters."""
    expected: str | None = None
    problem: str | None = None


@dataclass(frozen=True)
class _Key:
    place: str
    answer: str
    problem: str | None = None


def read_sheet(questions: Path, answers: Path | None = None) -> list[Entry]:
    """Takes the answers from their own file, or else from a column beside the questions."""
    table = read_table(questions, ["question"], _ALIASES)
    if not table.rows:
        raise OwnwordsError(f"{questions} has no questions below its header.")
    entries = [_entry(questions, number, row) for number, row in enumerate(table.rows, 1)]
    if answers:
        keys = _read_keys(answers, entries)
    elif "answer" in table.columns:
        keys = [_key(questions, row) for row in table.rows]
    else:
        return entries
    return _with_answers(entries, keys)


def same_words(first: str, second: str) -> bool:
    return normal_words(first) == normal_words(second) and (
        any(normal_words(first)) or first == second
    )


def _entry(file: Path, number: int, row: Row) -> Entry:
    text, options = row.cells["question"], _options(row)
    entry = Entry(row.cells.get("id") or str(number), text, f"{file}:{row.line}", options=options)
    if row.problem:
        return replace(entry, problem=row.problem)
    try:
        given = None if options is None else list(options.values())
        return replace(entry, question=parse_question(text, given))
    except BadQuestionError as error:
        return replace(entry, problem=str(error))


def _options(row: Row) -> dict[str, str] | None:
    """Returns None if the table has no column for options, and so asks open questions."""
    cells = {letter: row.cells[letter] for letter in _LETTERS if letter in row.cells}
    if not cells and "options" in row.cells:
        listed = row.cells["options"]
        separator = next((mark for mark in "\n|;,/" if mark in listed), ",")
        cells = dict(
            zip((*_LETTERS, *map(str, range(11, 999))), listed.split(separator), strict=False)
        )
    if not cells:
        return None
    return {
        letter: _unlabelled(letter, cell.strip()) for letter, cell in cells.items() if cell.strip()
    }


def _unlabelled(letter: str, cell: str) -> str:
    return re.sub(rf"^\(?{letter}(?:\)\s*|\.\s+)(?=[^\s.])", "", cell, flags=re.IGNORECASE)


def _key(file: Path, row: Row) -> _Key:
    return _Key(f"{file}:{row.line}", row.cells["answer"], row.problem)


def _read_keys(file: Path, entries: Sequence[Entry]) -> list[_Key]:
    table = read_table(file, ["answer"], _ALIASES)
    if "id" not in table.columns:
        if len(table.rows) != len(entries):
            raise OwnwordsError(
                f"{file} has {len(table.rows)} answers for {len(entries)} questions. "
                "Give both files an `id` column, or one answer for each question."
            )
        return [_key(file, row) for row in table.rows]
    found: defaultdict[str, list[_Key]] = defaultdict(list)
    for row in table.rows:
        found[_plain_id(row.cells["id"])].append(_key(file, row))
    keys = [found[_plain_id(entry.id)] for entry in entries]
    if not any(keys):
        raise OwnwordsError(f"No `id` in {file} is that of a question.")
    return [_only(key) for key in keys]


def _plain_id(written: str) -> str:
    """A spreadsheet may turn `007` into `7` or `7.0`."""
    return re.sub(r"^0+(?=\d)|\.0?$", "", written.casefold())


def _only(keys: list[_Key]) -> _Key:
    if len({key.answer.casefold() for key in keys}) > 1:
        return replace(keys[-1], problem=f"its id also has another answer, at {keys[0].place}")
    return keys[0] if keys else _Key("", "")


def _with_answers(entries: list[Entry], keys: list[_Key]) -> list[Entry]:
    """An answer `a` may be a letter or a word. The reading that fits more of the file wins."""
    pairs = list(zip(entries, keys, strict=True))
    readings = sorted(
        (_by_label, _by_text),
        key=lambda read: (
            -sum(read(entry.options or {}, key.answer) is not None for entry, key in pairs)
        ),
    )
    return [_with_answer(entry, key, readings) for entry, key in pairs]


def _with_answer(
    entry: Entry, key: _Key, readings: Sequence[Callable[[Mapping[str, str], str], str | None]]
) -> Entry:
    if entry.problem or not key.answer:
        return entry
    found = (
        (read(entry.options, key.answer) for read in readings) if entry.options else [key.answer]
    )
    expected = next(filter(None, found), None)
    if expected and not key.problem:
        return replace(entry, expected=expected)
    cause = (
        key.problem or f"its answer, “{key.answer}”, is neither an option nor an option's letter"
    )
    where = "" if key.place == entry.place else f" (at {key.place})"
    return replace(entry, question=None, problem=cause + where)


def _by_label(options: Mapping[str, str], answer: str) -> str | None:
    if (label := _LABEL.fullmatch(answer)) is None:
        return None
    return options.get(_LETTERS[int(label[1]) - 1] if label[1].isdigit() else label[1].lower())


def _by_text(options: Mapping[str, str], answer: str) -> str | None:
    if answer in options.values():
        return answer
    matching = (
        option
        for letter, option in options.items()
        if same_words(option, _unlabelled(letter, answer))
    )
    return next(matching, None)
